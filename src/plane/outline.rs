//! What an arrangement is made from.

use alloc::vec::Vec;

use super::rational_point::RationalPoint;
use crate::handle::{PerHandle, handles};

handles! {
    /// A vertex of the plan, or after those, a crossing of its edges.
    NodeId,
    /// A ring, polyline or point.
    OutlineId,
}

#[derive(Clone, Copy)]
pub(crate) enum Outline {
    Floor(PolygonRing),
    Solid(PolygonRing),
    /// A polyline or point, which blocks the way but covers nothing.
    Thin,
}

/// What the rings of a polygon cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fill {
    /// What is inside the first and in none of the others, each by the even-odd rule.
    OuterLessHoles,
    /// What they wind round an odd number of times. They are all one outline.
    EvenOdd,
    /// What they wind round at all. They are all one outline.
    NonZero,
}

#[derive(Clone, Copy)]
pub(crate) struct PolygonRing {
    /// The outer ring of its polygon, which may be itself.
    pub outer: OutlineId,
    pub fill: Fill,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// The lower node first. They are the same for a point.
    pub ends: [NodeId; 2],
    pub outline: OutlineId,
    /// Whether its outline runs from the higher node.
    pub is_reversed: bool,
}

/// Its width and height.
pub(crate) type TileSize = [f64; 2];

pub(crate) struct Plan {
    /// Distinct, and in rising order.
    pub vertices: PerHandle<NodeId, RationalPoint>,
    pub outlines: PerHandle<OutlineId, Outline>,
    /// For each outline of tiles whose corners can be stepped past, the size of a tile.
    pub tile_sizes: PerHandle<OutlineId, Option<TileSize>>,
    pub edges: Vec<Edge>,
    /// Vertices that need no edge, but whose cover is wanted. Walls are split at them.
    pub probes: Vec<NodeId>,
}
