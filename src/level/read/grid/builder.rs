//! Adds the cells of a grid to a level, within the limits.

use anyhow::{Result, bail};

use super::maze::Maze;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::limits::require_room;
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::read::limits::require_cells;
use crate::level::tiles::Symbols;
use crate::level::{Role, Rules};
use crate::text::{excerpt, number};

pub struct GridBuilder<'a> {
    symbols: Symbols<'a>,
    /// Present if cells are wall bits. They are then on no layer.
    maze: Option<Maze>,
    cells: u64,
}

impl<'a> GridBuilder<'a> {
    pub fn new(symbols: Symbols<'a>, draft: &Draft) -> Self {
        Self { symbols, maze: draft.wall_bits.map(Maze::new), cells: 0 }
    }

    pub fn push(&mut self, symbol: &str, count: usize) -> Result<()> {
        self.cells += count as u64;
        require_cells(self.cells, || "the grid has".into())?;
        self.maze.iter_mut().try_for_each(|maze| maze.push(symbol, count))?;
        self.symbols.push(if self.maze.is_some() { "" } else { symbol }, count)?;
        Ok(require_room(self.symbols.cell_layers.size)?)
    }

    pub fn end_row(&mut self, draft: &Draft) -> Result<()> {
        self.maze.iter_mut().try_for_each(Maze::end_row)?;
        self.symbols.end_row()?;
        draft.require_room(self.symbols.cell_layers.size)
    }

    pub fn characters(&mut self, row: &str) -> Result<()> {
        let mut characters = cells_of(row).peekable();
        let mut column = 1;
        while let Some(symbol) = characters.next() {
            if symbol == '\u{fffd}' || symbol.is_control() {
                bail!("column {column}: there is no telling how many cells {symbol:?} stands for");
            }
            let count = 1 + std::iter::from_fn(|| characters.next_if_eq(&symbol)).count();
            self.push(symbol.encode_utf8(&mut [0; 4]), count)?;
            column += count;
        }
        Ok(())
    }

    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        self.maze.iter().try_for_each(|maze| maze.add_walls(self.symbols.cell_layers.lattice, draft))?;
        for _ in self.symbols.missing_cells() {
            draft.remark(Remark::note("a row is short, so the cells that it lacks are solid"));
        }
        let labels = self.symbols.cell_layers.labels.values();
        let is_terrain = |label: &&Label| {
            label.form() == Some(CellShape::Area) && draft.rules.role_of(label) != Some(Role::Open)
        };
        let has_walls = !self.symbols.terrains.is_empty() || labels.iter().any(|label| draft.is_wall(label));
        if labels.iter().filter(is_terrain).count() > 1 && !has_walls {
            draft.remark(Remark::warning(
                "grids in which no symbol is solid, so that only the edge is a wall",
            ));
        }
        Ok(self.symbols.add_to(draft.store())?)
    }
}

/// Variation selectors only choose how the symbol before them is drawn.
pub fn cells_of(row: &str) -> impl DoubleEndedIterator<Item = char> + Clone {
    row.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
}

/// A number is named by its value, so that `1`, `1.0` and `1e+00` are one symbol.
pub fn symbol(cell: &str) -> Result<String> {
    match number::finite_without_comma(cell) {
        Ok(number) => Ok((number + 0.0).to_string()),
        Err(_) if cells_of(cell).nth(1).is_none() && cell != "\u{fffd}" => Ok(cell.into()),
        Err(_) => bail!("{} is neither a number nor one character", excerpt(cell.as_bytes())),
    }
}

pub fn role_of(symbol: impl ToString, rules: &Rules) -> Option<Role> {
    rules.role_of(&Label::new(&symbol.to_string(), Origin::Symbol(CellShape::Area)))
}

/// Whether a symbol shows that open ground is written with something other than blanks.
pub fn is_written_ground(symbol: &str, rules: &Rules) -> bool {
    match role_of(symbol, rules) {
        None => symbol == "." || symbol == "0",
        Some(role) => symbol != " " && matches!(role, Role::Floor | Role::Open),
    }
}
