//! Points of a level, and distances between them.

use alloc::boxed::Box;
use alloc::string::ToString;
use core::num::NonZeroU32;

use crate::level::model::lattice::Cell;
use crate::level::model::store::{ShapeId, Store};

#[cfg(target_has_atomic = "ptr")]
type SharedName = alloc::sync::Arc<str>;
/// An `Rc` would keep a report from being `Send`.
#[cfg(not(target_has_atomic = "ptr"))]
type SharedName = Box<str>;

/// One end of a measurement: a point, and a shape that it lies on.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// A report may list millions of goals, so these are kept small.
    coordinates: [f64; 3],
    dimensions: u8,
    pub(crate) layer: SharedName,
    id: Box<str>,
    cell: Option<Cell>,
    /// From 1.
    part: Option<NonZeroU32>,
}

impl Place {
    /// Where cells meet, it names the one that lies most `towards` a point.
    pub(crate) fn on(store: &Store, shape: ShapeId, point: &[f64], towards: [f64; 2]) -> Self {
        let planar = [point[0], point[1]];
        let joined = store.joined_cells(shape).map(|cells| cells.cell_at(planar, towards));
        let id: Box<str> = joined.map_or_else(|| store.id(shape).into(), |cell| cell.to_string().into());
        let is_named_for_a_cell = store.board.is_some() || store.label(shape).form().is_some();
        let named = || Cell::named(&id).filter(|_| is_named_for_a_cell);
        let cell = joined.or_else(named).or_else(|| store.board?.holding(planar));
        Self {
            coordinates: core::array::from_fn(|axis| point.get(axis).copied().unwrap_or(0.0)),
            dimensions: point.len() as u8,
            layer: store.layer_name(shape).into(),
            id,
            cell,
            part: store.shapes[shape].part,
        }
    }

    /// The point, in world units.
    pub fn point(&self) -> &[f64] {
        &self.coordinates[..self.dimensions.into()]
    }

    /// The shape's layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// The shape's id. For tiles it names the cell, as in `column 3, row 5`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its column and row, counted from 0, if it is on a grid or a tile.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.cell.map(|cell| [cell.column, cell.row])
    }

    /// Which part of its feature the shape is, from 0, if the file gave the feature several.
    pub fn part(&self) -> Option<usize> {
        self.part.map(|part| part.get() as usize - 1)
    }
}

/// A distance, and the two places that it is measured between.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    pub(crate) distance: f64,
    pub(crate) places: [Place; 2],
}

impl Measurement {
    /// The correctly rounded distance, in world units.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The nearest points.
    pub fn places(&self) -> &[Place; 2] {
        &self.places
    }
}
