//! Locates points in one polygon of a 2D scene.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::scene::Scene;
use crate::index::{Bounds, Entry, Item, SearchRadius, SegmentTree, Tree};
use crate::level::model::store::ShapeId;
use crate::plane::RationalPoint;
use crate::predicate::RayCast;
use crate::{Location, Scalar, Segment, project};

pub(crate) struct Area<T> {
    /// Each edge's index is the number of its ring.
    edges: SegmentTree<T, 2>,
}

impl<T: Scalar> Area<T> {
    pub fn of<const D: usize>(scene: &Scene<T, D>, polygon: ShapeId) -> Self {
        let mut edges = Vec::new();
        for (index, run) in scene.store.runs(polygon).enumerate() {
            for [a, b] in scene.run_edges(polygon, run) {
                edges.push(Entry { segment: Segment { a: scene.in_plane(a), b: scene.in_plane(b) }, index });
            }
        }
        Self { edges: Tree::new(edges) }
    }

    pub fn bounds(&self) -> Bounds<2> {
        self.edges.items().iter().map(Item::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The point of its outline that is nearest to `p`, roughly.
    pub fn nearest_on_outline(&self, p: [T; 2]) -> Option<[f64; 2]> {
        let Segment { a, b } =
            self.edges.nearest(Segment::point(p), SearchRadius::UNLIMITED, |_| true)?.segment;
        let [p, a, b] = [p, a, b].map(|point| point.map(T::as_f64));
        Some(project(p, Segment { a, b }).ok()?.closest())
    }

    pub fn locate(&self, point: &RationalPoint) -> Location {
        let mut rings = BTreeMap::<usize, RayCast>::new();
        let mut ray = point.bounds();
        ray.high[0] = f64::INFINITY;
        let _ = self.edges.meeting(ray, |&Entry { segment, index }| {
            let [a, b] = [segment.a, segment.b].map(RationalPoint::at);
            let ends = |axis| [a.compare_along(point, axis), b.compare_along(point, axis)];
            rings.entry(index).or_default().edge(ends, || point.side_of([&a, &b]));
            ControlFlow::Continue(())
        });
        let outer = rings.remove(&0).unwrap_or_default().location();
        rings.values().fold(outer, |location, hole| location.without_hole(hole.location()))
    }
}
