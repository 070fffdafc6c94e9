//! A start, goal or key, as the points, lines and polygons that it is made of.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::area::{Area, area_of};
use super::scene::Scene;
use super::threshold::{Threshold, compare_separation};
use crate::Location;
use crate::level::model::store::ShapeId;
use crate::plane::{RationalPoint, RationalSegment};

pub(crate) struct Marker {
    /// A point is an edge of no length.
    pub edges: Vec<[RationalPoint; 2]>,
    pub areas: Vec<Box<dyn Area>>,
}

impl Marker {
    /// The marker that starts with this shape. The scene must be 2D.
    pub fn of(scene: &Scene, first: ShapeId) -> Self {
        let shapes = scene.store.marker(first);
        let pieces = shapes.clone().flat_map(|shape| scene.pieces(shape));
        Self {
            edges: pieces.map(|piece| piece.ends.map(|end| scene.in_plane(end))).collect(),
            areas: shapes
                .filter(|&shape| scene.is_polygon(shape))
                .map(|shape| area_of(scene, shape))
                .collect(),
        }
    }

    /// Whether the marker that starts with this shape is a single point.
    pub fn is_point(scene: &Scene, first: ShapeId) -> bool {
        scene.store.is_point(first) && scene.store.marker(first).nth(1).is_none()
    }

    pub fn holds(&self, point: &RationalPoint) -> bool {
        self.is_within(point, &Threshold::exactly(0.0))
    }

    /// Whether a point is on it, or no farther from it than the limit.
    pub fn is_within(&self, point: &RationalPoint, limit: &Threshold) -> bool {
        let is_near = |[a, b]: &[RationalPoint; 2]| {
            compare_separation(RationalSegment::new(a, b).separation(point), limit).is_le()
        };
        self.areas.iter().any(|area| area.locate(point) != Location::Outside)
            || self.edges.iter().any(is_near)
    }
}
