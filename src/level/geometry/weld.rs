//! Closes the cracks between floors and solids, by merging vertices and bending edges.
//!
//! Every choice is made on the level as given, in the order of its vertices, so the order of its
//! shapes doesn't matter.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::edge_graph::lies_on;
use super::piece::VertexId;
use super::points::{Points, with_points};
use super::scene::Scene;
use super::threshold::{Threshold, compare_with};
use crate::handle::{Handle, PerHandle};
use crate::index::{Entry, SegmentTree, Tree};
use crate::level::Length;
use crate::level::model::store::{CornerId, ShapeId, Store};
use crate::predicate::sign_of_dot;
use crate::sorting::sort_by;
use crate::{Error, Scalar, Segment};

#[derive(PartialEq)]
pub(crate) struct Weld {
    /// Where each vertex goes, which for most is where it is.
    moves: PerHandle<VertexId, VertexId>,
    /// Each edge that is bent, in order, and what it passes through from its lower end on.
    bends: Vec<([VertexId; 2], Vec<VertexId>)>,
}

impl Weld {
    pub fn of(scene: &Scene, tolerance: &Length) -> Self {
        let mut edges: Vec<[VertexId; 2]> =
            scene.wall_shapes().flat_map(|shape| scene.pieces(shape)).map(|piece| piece.ends).collect();
        edges.sort_unstable();
        edges.dedup();
        let mut vertices = edges.concat();
        vertices.sort_unstable();
        vertices.dedup();
        let tolerance = Threshold::new(tolerance, scene.grid);
        let near: Box<dyn Nearness> =
            with_points!(scene, points => Box::new(NearVertices::of(points, &vertices, tolerance)));

        // Each vertex that hasn't moved takes in those around it, so none moves twice.
        let mut weld = Self { moves: scene.vertices().collect(), bends: Vec::new() };
        for vertex in vertices {
            if weld.moves[vertex] == vertex {
                for other in near.to([vertex; 2]).into_iter() {
                    weld.moves[other] = weld.moves[other].min(vertex);
                }
            }
        }
        weld.bends =
            edges.into_iter().filter_map(|edge| Some((edge, weld.stops_along(&*near, edge)?))).collect();
        weld
    }

    /// The vertices that moved, and each vertex that an edge was bent through.
    pub fn changes(&self) -> usize {
        let moved = self.moves.handles().filter(|&vertex| self.moves[vertex] != vertex).count();
        moved + self.bends.iter().map(|(_, stops)| stops.len()).sum::<usize>()
    }

    /// What an edge must pass through, unless it does so already. A vertex that it only touches
    /// counts too, or bending the edge would open a crack there.
    fn stops_along(&self, near: &dyn Nearness, edge: [VertexId; 2]) -> Option<Vec<VertexId>> {
        let ends = edge.map(|end| self.moves[end]);
        if ends[0] == ends[1] {
            return None;
        }
        let order = |x: VertexId, y: VertexId| near.order_along(edge, x, y);
        let is_beside = |&vertex: &VertexId| {
            !ends.contains(&self.moves[vertex])
                && order(edge[0], vertex).is_lt()
                && order(vertex, edge[1]).is_lt()
        };
        let beside = near.to(edge).into_iter().filter(is_beside);
        let mut stops: Vec<VertexId> = beside.map(|vertex| self.moves[vertex]).collect();
        sort_by(&mut stops, |&x, &y| order(x, y).then(x.cmp(&y)));
        stops.dedup();
        stops.iter().any(|&stop| !near.lies_on(stop, ends)).then_some(stops)
    }

    /// Lets `ask` look at the welded scene, which has the same shapes and layers.
    pub fn with_scene<R>(
        &self,
        given: &Scene,
        ask: impl FnOnce(&Scene) -> Result<R, Error>,
    ) -> Result<R, Error> {
        if self.changes() == 0 {
            return ask(given);
        }
        let (store, sources) = self.reshaped(given)?;
        ask(&moved_scene(given, &store, &sources)?)
    }

    /// The welded shapes, and for each of their corners the given one that it is at.
    fn reshaped(&self, given: &Scene) -> Result<(Store, PerHandle<CornerId, CornerId>), Error> {
        let mut is_wall = PerHandle::filled(given.store.shapes.len(), false);
        given.wall_shapes().for_each(|shape| is_wall[shape] = true);
        given.store.reshaped(|shape, run, corners| match is_wall[shape] {
            true => self.weld_run(given, shape, run, corners),
            false => corners.extend(run.map(CornerId::new)),
        })
    }

    fn weld_run(&self, scene: &Scene, shape: ShapeId, run: Range<usize>, corners: &mut Vec<CornerId>) {
        let corner = |&vertex: &VertexId| scene.first_corner[vertex];
        for [from, to] in scene.run_edges(shape, run.clone()) {
            corners.push(corner(&self.moves[from]));
            let bend = self.bends.binary_search_by_key(&[from.min(to), from.max(to)], |bend| bend.0);
            let stops = bend.map_or(&[][..], |bend| &self.bends[bend].1).iter().map(corner);
            if from < to { corners.extend(stops) } else { corners.extend(stops.rev()) }
        }
        if !scene.is_polygon(shape) && run.len() > 1 {
            corners.push(corner(&self.moves[scene.vertex_at[CornerId::new(run.end - 1)]]));
        }
    }
}

fn moved_scene<'a>(
    given: &Scene<'a>,
    store: &'a Store,
    sources: &PerHandle<CornerId, CornerId>,
) -> Result<Scene<'a>, Error> {
    let empty = Scene::empty(store, given.layer_uses, given.grid);
    with_points!(given, points => empty.placed(&|corner| Ok(points.at(given.vertex_at[sources[corner]]))))
}

/// Lets `ask` look at a scene once it is welded, if there is a tolerance, and gives the changes.
pub(crate) fn with_weld<R>(
    given: &Scene,
    tolerance: Option<&Length>,
    ask: impl FnOnce(&Scene) -> Result<R, Error>,
) -> Result<(R, Option<usize>), Error> {
    match tolerance.map(|tolerance| Weld::of(given, tolerance)) {
        Some(weld) => Ok((weld.with_scene(given, ask)?, Some(weld.changes()))),
        None => Ok((ask(given)?, None)),
    }
}

/// The measurements that a weld needs.
trait Nearness {
    /// The vertices of floors and solids that are within the tolerance of an edge, but for its own ends.
    fn to(&self, edge: [VertexId; 2]) -> Vec<VertexId>;
    /// Orders two vertices by their projections onto an edge's line.
    fn order_along(&self, edge: [VertexId; 2], first: VertexId, second: VertexId) -> Ordering;
    fn lies_on(&self, vertex: VertexId, edge: [VertexId; 2]) -> bool;
}

struct NearVertices<'a, T, const D: usize> {
    points: Points<'a, T, D>,
    tree: SegmentTree<T, D>,
    tolerance: Threshold,
}

impl<'a, T: Scalar, const D: usize> NearVertices<'a, T, D> {
    fn of(points: Points<'a, T, D>, vertices: &[VertexId], tolerance: Threshold) -> Self {
        let entry = |&vertex: &VertexId| Entry { segment: points.point(vertex), index: vertex.index() };
        Self { points, tree: Tree::new(vertices.iter().map(entry).collect()), tolerance }
    }

    fn segment(&self, [a, b]: [VertexId; 2]) -> Segment<T, D> {
        Segment { a: self.points.at(a), b: self.points.at(b) }
    }
}

impl<T: Scalar, const D: usize> Nearness for NearVertices<'_, T, D> {
    fn to(&self, edge: [VertexId; 2]) -> Vec<VertexId> {
        let (segment, mut found) = (self.segment(edge), Vec::new());
        self.tree.for_each_around(segment, self.tolerance.search_radius(), &mut |entry| {
            let is_own = entry.segment.a == segment.a || entry.segment.a == segment.b;
            if !is_own && compare_with(entry.segment, segment, &self.tolerance).is_le() {
                found.push(VertexId::new(entry.index));
            }
        });
        found
    }

    fn order_along(&self, edge: [VertexId; 2], first: VertexId, second: VertexId) -> Ordering {
        sign_of_dot(self.segment([second, first]), self.segment(edge))
    }

    fn lies_on(&self, vertex: VertexId, edge: [VertexId; 2]) -> bool {
        lies_on(self.points.at(vertex), self.segment(edge))
    }
}
