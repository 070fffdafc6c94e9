//! The storage behind a level. It isn't generic, so that this crate compiles it.

mod rebuilding;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Display, Write};
use core::num::NonZeroU32;
use core::ops::Range;

pub(crate) use rebuilding::Raised;

use super::label::Label;
use super::lattice::{Board, Cell, JoinedCells, Lattice};
use super::limits::{LAYER_SIZE, NAME_BYTES, require_room};
use super::remark::Remarks;
use crate::Error;
use crate::handle::{Handle, PerHandle, handles};
use crate::plane::Fill;
use crate::words::listed;

handles! {
    /// A named layer.
    LayerId,
    /// A point, polyline or polygon.
    ShapeId,
    /// One vertex of one shape, as given.
    CornerId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub dimensions: usize,
    pub layers: PerHandle<LayerId, Label>,
    layer_ids: BTreeMap<Label, LayerId>,
    pub shapes: PerHandle<ShapeId, ShapeRecord>,
    /// Those of every corner, one run after another. A run is a point, a polyline or a ring.
    coordinates: Vec<f64>,
    /// The number of corners up to the end of each run.
    run_ends: Vec<u32>,
    ids: String,
    /// Those of the points and lines that have one, in the order of their shapes.
    radii: Vec<(ShapeId, f64)>,
    /// In the order of their shapes.
    joined_cells: Vec<(Range<ShapeId>, JoinedCells)>,
    /// Present if the whole level is one grid.
    pub board: Option<Board>,
    pub y_points_down: bool,
    /// The shape whose origin is that. The level gave no such shape, and doesn't list it.
    pub bounds_for_reach: Option<ShapeId>,
    /// Whether it came from a file, so that the limits on size apply.
    pub is_limited: bool,
    /// What its layers and joined cells count towards the limit.
    overhead: usize,
    pub provenance: Provenance,
}

/// What is known of a level beside its shapes. A pass may rest on any of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub remarks: Remarks,
    /// The tilesets and templates that couldn't be opened, in words.
    pub missing_files: Vec<String>,
    /// The level as strict rules would have read it, or why they would refuse it, if tiles were skipped.
    pub with_skipped_tiles: Option<Box<Result<Store, Error>>>,
    /// Whether a grid has empty cells, which are on no layer.
    pub has_bare_cells: bool,
    /// The coordinate that a projection dropped from each corner.
    pub heights: Vec<f64>,
}

impl Provenance {
    /// What a level lacks may be in a file that couldn't be opened.
    pub fn explain(&self, mut error: Error) -> Error {
        if let Error::InvalidSetting { reason, hint } | Error::Empty { reason, hint } = &mut error
            && !self.missing_files.is_empty()
        {
            *reason = format!("{} couldn't be opened, and without that {reason}", self.missing());
            *hint = None;
        }
        error
    }

    pub fn missing(&self) -> String {
        listed(self.missing_files.iter().cloned(), 5)
    }
}

/// A shape's runs and id start where those of the shape before it end.
#[derive(Clone, Debug)]
pub(crate) struct ShapeRecord {
    pub layer: LayerId,
    pub is_polygon: bool,
    pub fill: Fill,
    pub kind: ShapeKind,
    /// Its position among the parts of one feature, from 1, if there are several.
    pub part: Option<NonZeroU32>,
    /// Whether, as a start, goal or key, it is one thing with the shape before it.
    pub continues_marker: bool,
    runs_end: u32,
    id_end: usize,
}

/// Which rules see a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShapeKind {
    Plain,
    /// A point or line that has a thickness. It is counted and measured as given, but has no role.
    CentreLine,
    /// A polygon for that thickness, of which the reverse is true.
    Body,
}

/// Gives the coordinates of each corner of a shape, with `None` after each run.
pub(crate) type Corners<'a> = &'a mut dyn FnMut(&mut dyn FnMut(Option<&[f64]>));

impl Store {
    pub fn new(dimensions: usize) -> Self {
        Self { dimensions, ..Self::default() }
    }

    /// Adds a shape, or else changes nothing.
    pub fn add(
        &mut self,
        label: &Label,
        id: &dyn Display,
        is_polygon: bool,
        corners: Corners,
    ) -> Result<(), Error> {
        let first_coordinate = self.coordinates.len();
        let first_run = self.run_ends.len();
        corners(&mut |corner| match corner {
            // Adding zero turns −0 into +0, so that equal positions have equal bits.
            Some(coordinates) => self.coordinates.extend(coordinates.iter().map(|x| x + 0.0)),
            None => self.run_ends.push(self.corner_count() as u32),
        });
        if let Err(error) = self.validate(first_coordinate, first_run) {
            self.coordinates.truncate(first_coordinate);
            self.run_ends.truncate(first_run);
            return Err(error.at(format!("layer {:?}, feature {id}", label.name)));
        }

        let _ = write!(self.ids, "{id}");
        let layer = self.declare(label);
        self.shapes.push(ShapeRecord {
            layer,
            is_polygon,
            fill: Fill::OuterLessHoles,
            kind: ShapeKind::Plain,
            part: None,
            continues_marker: false,
            runs_end: self.run_ends.len() as u32,
            id_end: self.ids.len(),
        });
        Ok(())
    }

    /// Adds a shape that has no z.
    pub fn add_planar(
        &mut self,
        label: &Label,
        id: &dyn Display,
        is_polygon: bool,
        runs: impl IntoIterator<Item: IntoIterator<Item = [f64; 2]>>,
    ) -> Result<(), Error> {
        let dimensions = self.dimensions;
        let mut runs = runs.into_iter();
        self.add(label, id, is_polygon, &mut |take| {
            for run in &mut runs {
                run.into_iter().for_each(|[x, y]| take(Some(&[x, y, 0.0][..dimensions])));
                take(None);
            }
        })
    }

    /// The shape must come after any other that has one.
    pub fn set_radius(&mut self, shape: ShapeId, radius: f64) {
        self.overhead += 1;
        self.radii.push((shape, radius));
    }

    pub fn has_radii(&self) -> bool {
        !self.radii.is_empty()
    }

    pub fn radius(&self, shape: ShapeId) -> Option<f64> {
        self.radii.binary_search_by_key(&shape, |&(own, _)| own).ok().map(|found| self.radii[found].1)
    }

    /// Makes a layer known, even if it gets no shapes.
    pub fn declare(&mut self, label: &Label) -> LayerId {
        let last =
            self.shapes.values().last().map(|shape| shape.layer).filter(|&last| self.layers[last] == *label);
        last.or_else(|| self.layer_ids.get(label).copied()).unwrap_or_else(|| {
            let names = label.tiers().flatten().map(|name| 1 + 2 * name.len() / NAME_BYTES);
            self.overhead += LAYER_SIZE - 1 + names.sum::<usize>();
            let new = self.layers.push(label.clone());
            self.layer_ids.insert(label.clone(), new);
            new
        })
    }

    /// Records the cells that the shapes from `first` on were joined from.
    pub fn add_joined_cells(&mut self, first: ShapeId, cells: JoinedCells) {
        self.overhead += size_of_val(&cells.runs[..]) / NAME_BYTES;
        self.joined_cells.push((first..self.next_shape(), cells));
    }

    /// That of the level's grid, or of its first tiles.
    pub fn lattice(&self) -> Option<Lattice> {
        self.board.map(|board| board.lattice).or(self.joined_cells.first().map(|(_, cells)| cells.lattice))
    }

    pub fn has_joined_cells(&self) -> bool {
        !self.joined_cells.is_empty()
    }

    /// The cells that a shape was joined from, if it was.
    pub fn joined_cells(&self, shape: ShapeId) -> Option<&JoinedCells> {
        let ended = self.joined_cells.partition_point(|(shapes, _)| shapes.end <= shape);
        self.joined_cells.get(ended).filter(|(shapes, _)| shapes.contains(&shape)).map(|(_, cells)| cells)
    }

    /// The cells that hold a point, each with a shape of its layer.
    pub fn cells_at(&self, point: [f64; 2]) -> impl Iterator<Item = (ShapeId, Cell)> {
        self.joined_cells
            .iter()
            .filter_map(move |(shapes, cells)| Some((shapes.start, cells.holding(point)?)))
    }

    /// Refuses a limited level that would be too large with so much more.
    pub fn require_room(&self, more: usize) -> Result<(), Error> {
        let size = self.corner_count() + self.shapes.len() + self.ids.len() / NAME_BYTES + self.overhead;
        if self.is_limited { require_room(size + more) } else { Ok(()) }
    }

    fn validate(&self, first_coordinate: usize, first_run: usize) -> Result<(), Error> {
        self.require_room(1)?;
        if self.corner_count() > i32::MAX as usize {
            return Err(Error::invalid("a level holds fewer than 2³¹ vertices"));
        }
        let mut runs = first_run..self.run_ends.len();
        if runs.is_empty() || runs.any(|run| self.run(run).is_empty()) {
            return Err(Error::empty("a shape or ring has no vertices"));
        }
        match self.coordinates[first_coordinate..].iter().position(|x| !x.is_finite()) {
            Some(position) => Err(Error::NonFinite { point: "a vertex", axis: position % self.dimensions }),
            None => Ok(()),
        }
    }

    pub fn corner_count(&self) -> usize {
        self.coordinates.len() / self.dimensions
    }

    /// `D` must be the store's own.
    pub fn corners<const D: usize>(&self) -> &[[f64; D]] {
        self.coordinates.as_chunks().0
    }

    pub fn position(&self, corner: usize) -> &[f64] {
        &self.coordinates[corner * self.dimensions..][..self.dimensions]
    }

    fn run(&self, run: usize) -> Range<usize> {
        run.checked_sub(1).map_or(0, |previous| self.run_ends[previous] as usize)..self.run_ends[run] as usize
    }

    fn before(&self, shape: ShapeId) -> Option<&ShapeRecord> {
        self.shapes.values()[..shape.index()].last()
    }

    /// The corners of each of a shape's runs, as given.
    pub fn given_runs(&self, shape: ShapeId) -> impl ExactSizeIterator<Item = Range<usize>> {
        let first = self.before(shape).map_or(0, |previous| previous.runs_end);
        (first..self.shapes[shape].runs_end).map(|run| self.run(run as usize))
    }

    /// The same, less the last corner of a ring that repeats its first.
    pub fn runs(&self, shape: ShapeId) -> impl Iterator<Item = Range<usize>> {
        self.given_runs(shape).map(move |run| {
            let repeats = self.shapes[shape].is_polygon
                && run.len() > 1
                && self.position(run.start) == self.position(run.end - 1);
            run.start..run.end - usize::from(repeats)
        })
    }

    /// The least and the greatest coordinate of a shape along an axis.
    pub fn extent(&self, shape: ShapeId, axis: usize) -> [f64; 2] {
        let values = self.runs(shape).flatten().map(|corner| self.position(corner)[axis]);
        values.fold([f64::MAX, f64::MIN], |[low, high], x| [low.min(x), high.max(x)])
    }

    /// A shape's corners in the first two axes.
    pub fn planar_corners(&self, shape: ShapeId) -> Vec<[f64; 2]> {
        self.runs(shape).flatten().map(|corner| [0, 1].map(|axis| self.position(corner)[axis])).collect()
    }

    /// The greatest magnitude of a coordinate, apart from those of bounds that the rules give.
    pub fn largest_coordinate(&self, is_checked: &dyn Fn(LayerId) -> bool) -> f64 {
        let mut largest = 0.0;
        for shape in self.shapes.handles() {
            if is_checked(self.shapes[shape].layer) && !self.label(shape).is_limit() {
                for run in self.given_runs(shape) {
                    let coordinates =
                        &self.coordinates[run.start * self.dimensions..run.end * self.dimensions];
                    largest = coordinates.iter().fold(largest, |largest, x| x.abs().max(largest));
                }
            }
        }
        largest
    }

    /// Whether all of a shape's corners are one.
    pub fn is_point(&self, shape: ShapeId) -> bool {
        let mut corners = self.runs(shape).flatten().map(|corner| self.position(corner));
        corners.next().is_none_or(|first| corners.all(|other| other == first))
    }

    /// The shapes that are one start, goal or key with the first of them.
    pub fn marker(&self, first: ShapeId) -> impl Iterator<Item = ShapeId> + Clone {
        let later = (first.index() + 1..self.shapes.len()).map(ShapeId::new);
        [first].into_iter().chain(later.take_while(|&shape| self.shapes[shape].continues_marker))
    }

    /// What the next shape will be.
    pub fn next_shape(&self) -> ShapeId {
        ShapeId::new(self.shapes.len())
    }

    pub fn shapes_from(&self, first: ShapeId) -> impl Iterator<Item = ShapeId> + use<> {
        (first.index()..self.shapes.len()).map(ShapeId::new)
    }

    pub fn shape_at(&self, corner: CornerId) -> ShapeId {
        let ends_before =
            |shape: &ShapeRecord| self.run_ends[shape.runs_end as usize - 1] as usize <= corner.index();
        ShapeId::new(self.shapes.values().partition_point(ends_before))
    }

    pub fn label(&self, shape: ShapeId) -> &Label {
        &self.layers[self.shapes[shape].layer]
    }

    pub fn layer_name(&self, shape: ShapeId) -> &str {
        &self.label(shape).name
    }

    pub fn id(&self, shape: ShapeId) -> &str {
        &self.ids[self.before(shape).map_or(0, |previous| previous.id_end)..self.shapes[shape].id_end]
    }
}
