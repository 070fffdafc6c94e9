//! A grid in which each symbol is a layer.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::cell_layers::{CellLayerId, CellLayers, add_bounds};
use crate::Error;
use crate::handle::Handle;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::lattice::{Board, Cell, Lattice, Run};
use crate::level::model::store::Store;
use crate::level::{Level, Role, Rules};

impl Level<2> {
    /// A level from rows of cells, the top row first. Each symbol is a layer, named as it is
    /// displayed and matched in exact letter case.
    ///
    /// Cell (column, row) is the square from (column, row) times `tile_size`. Cells that `rules`
    /// make a start, goal or agent are points at their centres, so check with the same roles. `#`
    /// is solid unless it has another role, and so is what a short row lacks. If no layer
    /// is a floor, the grid's rectangle is. A finding's places name their cells.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if `tile_size` isn't positive and finite, [`Error::Empty`] if there
    /// are no cells, and [`Error::At`] if a corner overflows.
    ///
    /// ```
    /// use segdist::level::{Level, Role, Rules};
    ///
    /// let cells = [[2, 1, 3], [0, 0, 0]];
    /// let rules = Rules::default().with_role("1", Role::Solid).with_start("2").with_goal("3");
    /// let report = Level::from_tiles(&cells, 16.0, &rules)?.check(&rules)?;
    ///
    /// let goal = &report.reach().unwrap().goals()[0];
    /// assert_eq!((goal.place().id(), goal.widest_radius()), ("column 2, row 0", 8.0));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn from_tiles<T: PartialEq + Display>(
        rows: &[impl AsRef<[T]>],
        tile_size: f64,
        rules: &Rules,
    ) -> Result<Self, Error> {
        let mut symbols = Symbols::new(tile_size, rules)?;
        for row in rows {
            for same in row.as_ref().chunk_by(T::eq) {
                symbols.push(&same[0].to_string(), same.len())?;
            }
            symbols.end_row()?;
        }
        let mut level = Self::new();
        symbols.add_to(&mut level.store)?;
        Ok(level)
    }
}

pub(crate) struct Symbols<'a> {
    rules: &'a Rules,
    pub cell_layers: CellLayers,
    layers: BTreeMap<String, CellLayerId>,
    /// Symbols that the format gives a role, each with the name of that role.
    pub terrains: &'a [(&'a str, &'a str)],
    /// The length of each row that has ended.
    widths: Vec<i32>,
    /// The length of the longest row, unless the format gives more.
    pub columns: i32,
    /// Whether a start, goal or key is a whole patch of one symbol.
    pub has_patches: bool,
    column: i32,
    has_bare_cells: bool,
}

impl<'a> Symbols<'a> {
    pub fn new(tile_size: f64, rules: &'a Rules) -> Result<Self, Error> {
        if !(tile_size > 0.0 && tile_size.is_finite()) {
            return Err(Error::invalid(format!("a tile size must be positive and finite, not {tile_size}")));
        }
        let cell_layers = CellLayers::new(Lattice { origin: [0.0; 2], cell_size: [tile_size; 2] });
        Ok(Self {
            rules,
            cell_layers,
            layers: BTreeMap::new(),
            terrains: &[],
            widths: Vec::new(),
            columns: 0,
            has_patches: false,
            column: 0,
            has_bare_cells: false,
        })
    }

    /// Adds cells to the current row. Those with an empty symbol are on no layer.
    pub fn push(&mut self, symbol: &str, count: usize) -> Result<(), Error> {
        let end = index(self.column as usize + count)?;
        if !symbol.is_empty() {
            let layer = self.layers.get(symbol).copied().unwrap_or_else(|| self.add_layer(symbol));
            self.cell_layers.fill(layer, Run { row: self.widths.len() as i32, start: self.column, end });
        }
        self.has_bare_cells |= symbol.is_empty();
        self.column = end;
        Ok(())
    }

    fn add_layer(&mut self, symbol: &str) -> CellLayerId {
        let mut label = Label::new(symbol, Origin::Symbol(CellShape::Area));
        let roles = self.terrains.iter().filter(|(terrain, _)| *terrain == symbol);
        label.aliases.extend(roles.map(|&(_, role)| [role.into()].into()));
        label.origin = Origin::Symbol(self.rules.form_of(&label).unwrap_or(CellShape::Area));
        let is_place = matches!(self.rules.role_of(&label), Some(Role::Start | Role::Goal | Role::Key));
        let layer = self.cell_layers.add_layer(label);
        self.cell_layers.patches.extend((self.has_patches && is_place).then_some(layer));
        self.layers.insert(symbol.into(), layer);
        layer
    }

    pub fn end_row(&mut self) -> Result<(), Error> {
        self.columns = self.columns.max(self.column);
        self.widths.push(core::mem::take(&mut self.column));
        self.cell_layers.size += 1;
        index(self.widths.len()).map(drop)
    }

    /// What each short row lacks.
    pub fn missing_cells(&self) -> impl Iterator<Item = Run> {
        let runs = (0..).zip(&self.widths).map(|(row, &start)| Run { row, start, end: self.columns });
        runs.filter(|run| run.start < run.end)
    }

    pub fn add_to(mut self, store: &mut Store) -> Result<(), Error> {
        if self.columns == 0 {
            return Err(Error::empty("the grid has no cells, so there is no geometry"));
        }
        let missing: Vec<Run> = self.missing_cells().collect();
        if !missing.is_empty() {
            let layer = self.cell_layers.add_layer(Label::new("missing", Origin::AssumedSolid));
            self.cell_layers.runs[layer] = missing;
        }
        store.provenance.has_bare_cells = self.has_bare_cells;
        self.lay_floor_under_markers();
        let lattice = self.cell_layers.lattice;
        self.cell_layers.add_to(store)?;
        let corner = Cell { column: self.columns, row: self.widths.len() as i32 };
        store.board = Some(Board { lattice, end: corner });
        add_bounds(store, lattice.corner(corner), Origin::Bounds)
    }

    /// A cell has one symbol, so one that blocks nothing can't also say that it stands on the floor.
    fn lay_floor_under_markers(&mut self) {
        let CellLayers { labels, runs, .. } = &mut self.cell_layers;
        let is_floor =
            |label: &Label| self.rules.checks(label) && self.rules.role_of(label) == Some(Role::Floor);
        let Some(floor) = labels.values().iter().position(is_floor).map(CellLayerId::new) else { return };
        let needs_floor = |label: &Label| {
            let is_open = self
                .rules
                .given_roles(label, core::slice::from_ref(&label.name))
                .any(|role| role == Role::Open);
            is_open || label.form() == Some(CellShape::Centre)
        };
        for marker in labels.handles().filter(|&layer| needs_floor(&labels[layer])) {
            let under = runs[marker].clone();
            runs[floor].extend(under);
        }
    }
}

fn index(count: usize) -> Result<i32, Error> {
    count.try_into().map_err(|_| Error::invalid("a grid has fewer than 2³¹ rows and columns"))
}
