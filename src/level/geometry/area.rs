//! Locates points in one polygon of a 2D scene.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::piece::VertexId;
use super::points::Coordinates;
use super::scene::Scene;
use crate::handle::Handle;
use crate::index::{Bounds, Entry, Item, SearchRadius, SegmentTree, Tree};
use crate::level::model::store::ShapeId;
use crate::plane::RationalPoint;
use crate::predicate::RayCast;
use crate::sorting::sort_by_key;
use crate::{Location, Scalar, Segment, project};

/// A polygon in a scene's own type of coordinate.
pub(crate) trait Area {
    fn bounds(&self) -> Bounds<2>;
    /// The point of its outline that is nearest to `p`, roughly.
    fn nearest_on_outline(&self, p: [f64; 2]) -> Option<[f64; 2]>;
    fn locate(&self, point: &RationalPoint) -> Location;
    /// The point itself, or on a grid a step beside it.
    fn held(&self, p: [f64; 2]) -> RationalPoint;
}

pub(crate) fn area_of(scene: &Scene, polygon: ShapeId) -> Box<dyn Area> {
    let mut edges = Vec::new();
    for (ring, run) in scene.store.runs(polygon).enumerate() {
        edges.extend(scene.run_edges(polygon, run).map(|ends| (ring, ends)));
    }
    match &scene.coordinates {
        Coordinates::Floats(all) => Box::new(Outline::of(scene, all, &edges)),
        Coordinates::Steps(all) => Box::new(Outline::of(scene, all, &edges)),
    }
}

struct Outline<T> {
    /// Each edge's index is the number of its ring.
    edges: SegmentTree<T, 2>,
}

impl<T: Scalar> Outline<T> {
    fn of(scene: &Scene, coordinates: &[T], edges: &[(usize, [VertexId; 2])]) -> Self {
        let [x, y] = scene.plane();
        let at = |vertex: VertexId| {
            let point = &coordinates[vertex.index() * scene.dimensions()..];
            [point[x], point[y]]
        };
        let entry = |&(index, [a, b]): &(usize, [VertexId; 2])| Entry {
            segment: Segment { a: at(a), b: at(b) },
            index,
        };
        Self { edges: Tree::new(edges.iter().map(entry).collect()) }
    }
}

impl<T: Scalar> Area for Outline<T> {
    fn held(&self, p: [f64; 2]) -> RationalPoint {
        RationalPoint::at(p.map(T::of_f64))
    }

    fn bounds(&self) -> Bounds<2> {
        self.edges.items().iter().map(Item::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    fn nearest_on_outline(&self, p: [f64; 2]) -> Option<[f64; 2]> {
        let p = p.map(T::of_f64);
        let Segment { a, b } =
            self.edges.nearest(Segment::point(p), SearchRadius::UNLIMITED, |_| true)?.segment;
        let [p, a, b] = [p, a, b].map(|point| point.map(T::as_f64));
        Some(project(p, Segment { a, b }).ok()?.closest())
    }

    fn locate(&self, point: &RationalPoint) -> Location {
        let mut met = Vec::new();
        let mut ray = point.bounds();
        ray.high[0] = f64::INFINITY;
        let _ = self.edges.meeting(ray, |&Entry { segment, index }| {
            met.push((index, [segment.a, segment.b].map(RationalPoint::at)));
            ControlFlow::Continue(())
        });
        locate_by_ray(point, met)
    }
}

/// `met` has the edges that a ray along x may meet, each with the number of its ring.
fn locate_by_ray(point: &RationalPoint, mut met: Vec<(usize, [RationalPoint; 2])>) -> Location {
    sort_by_key(&mut met, |&(ring, _)| ring);
    let mut location = Location::Outside;
    for ring in met.chunk_by(|x, y| x.0 == y.0) {
        let mut cast = RayCast::default();
        for (_, [a, b]) in ring {
            cast.edge(
                |axis| [a.compare_along(point, axis), b.compare_along(point, axis)],
                || point.side_of([a, b]),
            );
        }
        location = if ring[0].0 == 0 { cast.location() } else { location.without_hole(cast.location()) };
    }
    location
}
