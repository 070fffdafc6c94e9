//! Points of a level, and distances between them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::level::model::store::{ShapeId, Store};

/// One end of a measurement: a point, and a shape that it lies on.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub(crate) point: Vec<f64>,
    pub(crate) layer: String,
    pub(crate) id: String,
    pub(crate) part: Option<usize>,
}

impl Place {
    /// Where cells meet, it names the one that lies most `towards` a point.
    pub(crate) fn on(store: &Store, shape: ShapeId, point: Vec<f64>, towards: [f64; 2]) -> Self {
        let id = match store.joined_cells(shape) {
            Some(cells) => cells.cell_at([point[0], point[1]], towards).to_string(),
            None => store.id(shape).into(),
        };
        let part = store.shapes[shape].part.map(|part| part.get() as usize - 1);
        Self { point, layer: store.layer_name(shape).into(), id, part }
    }

    /// The point, in world units.
    pub fn point(&self) -> &[f64] {
        &self.point
    }

    /// The shape's layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// The shape's id. For tiles it names the cell, as in `column 3, row 5`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Which part of its feature the shape is, from 0, if the file gave the feature several.
    pub fn part(&self) -> Option<usize> {
        self.part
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
