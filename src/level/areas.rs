//! Finds the polygons that cover a point.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::piece::VertexId;
use super::scene::{Scene, planar};
use super::spot::Spot;
use super::store::ShapeId;
use crate::index::{Bounds, Entry, SegmentTree, Tree};
use crate::predicate::RayCast;
use crate::{Location, Scalar, Segment};

struct Polygon<T> {
    shape: ShapeId,
    /// Each edge's index is the number of its ring.
    edges: SegmentTree<T, 2>,
}

impl<T: Scalar> Polygon<T> {
    fn locate(&self, spot: &Spot) -> Location {
        let mut rings = BTreeMap::<usize, RayCast>::new();
        let mut ray = spot.bounds();
        ray.high[0] = f64::INFINITY;
        self.edges.for_each_meeting(ray, |&Entry { segment, index }| {
            let ends = |axis| [spot.compare(segment.a, axis), spot.compare(segment.b, axis)];
            rings.entry(index).or_default().edge(ends, || spot.side_of(segment));
        });
        let outer = rings.remove(&0).unwrap_or_default().location();
        rings.values().fold(outer, |location, hole| location.without_hole(hole.location()))
    }
}

/// Some of a 2D scene's polygons. A 3D scene has no areas.
pub(super) struct Areas<T>(Tree<Polygon<T>, 2>);

impl<T: Scalar> Areas<T> {
    pub fn new<const D: usize>(scene: &Scene<T, D>, shapes: impl Iterator<Item = ShapeId>) -> Self {
        let polygon = |shape: ShapeId| {
            let mut edges = Vec::new();
            for (index, run) in scene.store.runs(shape).enumerate() {
                let segment =
                    |[a, b]: [VertexId; 2]| Segment { a: planar(scene.at(a)), b: planar(scene.at(b)) };
                edges.extend(scene.run_edges(shape, run).map(|ends| Entry { segment: segment(ends), index }));
            }
            Polygon { shape, edges: Tree::new(edges, |entry| Bounds::of(entry.segment)) }
        };
        let polygons = shapes.filter(|&shape| D == 2 && scene.is_polygon(shape)).map(polygon).collect();
        Self(Tree::new(polygons, |polygon| polygon.edges.bounds))
    }

    pub fn is_empty(&self) -> bool {
        self.0.items().is_empty()
    }

    pub fn bounds(&self) -> Bounds<2> {
        self.0.bounds
    }

    /// The first shape that covers the spot in a way that `accept` takes.
    pub fn find(&self, spot: &Spot, mut accept: impl FnMut(ShapeId, Location) -> bool) -> Option<ShapeId> {
        let mut found = None;
        self.0.for_each_meeting(spot.bounds(), |polygon| {
            if found.is_none_or(|shape| polygon.shape < shape) && polygon.edges.bounds.meets(&spot.bounds()) {
                let location = polygon.locate(spot);
                if location != Location::Outside && accept(polygon.shape, location) {
                    found = Some(polygon.shape);
                }
            }
        });
        found
    }

    /// Whether the spot is inside a polygon or on its boundary.
    pub fn cover(&self, spot: &Spot) -> bool {
        self.find(spot, |_, _| true).is_some()
    }
}
