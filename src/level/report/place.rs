//! Points of a level, and distances between them.

use alloc::string::String;
use alloc::vec::Vec;

/// One end of a measurement: a point, and a shape that it lies on.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub(crate) point: Vec<f64>,
    pub(crate) layer: String,
    pub(crate) id: String,
    pub(crate) part: Option<usize>,
}

impl Place {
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
