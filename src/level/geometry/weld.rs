//! Closes the cracks between floors and solids, by merging vertices and bending edges.
//!
//! Every choice is made on the level as given, in the order of its vertices, so the order of its
//! shapes doesn't matter.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::edge_graph::lies_on;
use super::piece::VertexId;
use super::scene::Scene;
use super::threshold::{Threshold, compare_with};
use crate::handle::{Handle, PerHandle};
use crate::index::{Entry, SegmentTree, Tree};
use crate::level::Length;
use crate::level::model::store::{CornerId, ShapeId};
use crate::number::{Number, decide, dot, vector};
use crate::{Error, Scalar, Segment};

#[derive(PartialEq)]
pub(crate) struct Weld {
    /// Where each vertex goes that moves.
    moves: BTreeMap<VertexId, VertexId>,
    /// For each edge that is bent, what it passes through from its lower end on.
    bends: BTreeMap<[VertexId; 2], Vec<VertexId>>,
}

impl Weld {
    pub fn of<T: Scalar, const D: usize>(scene: &Scene<T, D>, tolerance: &Length) -> Self {
        let mut edges: Vec<[VertexId; 2]> =
            scene.wall_shapes().flat_map(|shape| scene.pieces(shape)).map(|piece| piece.ends).collect();
        edges.sort_unstable();
        edges.dedup();
        let mut vertices = edges.concat();
        vertices.sort_unstable();
        vertices.dedup();
        let entry = |&vertex: &VertexId| Entry { segment: scene.point(vertex), index: vertex.index() };
        let tree = Tree::new(vertices.iter().map(entry).collect());
        let near = NearVertices { tree, tolerance: Threshold::new(tolerance, scene.grid) };

        // Each vertex that hasn't moved takes in those around it, so none moves twice.
        let mut weld = Self { moves: BTreeMap::new(), bends: BTreeMap::new() };
        for vertex in vertices {
            if !weld.moves.contains_key(&vertex) {
                for other in near.to(scene.point(vertex)).into_iter().filter(|&other| other > vertex) {
                    weld.moves.entry(other).or_insert(vertex);
                }
            }
        }
        for edge in edges {
            if let Some(stops) = weld.stops_along(scene, &near, edge) {
                weld.bends.insert(edge, stops);
            }
        }
        weld
    }

    /// The vertices that moved, and each vertex that an edge was bent through.
    pub fn changes(&self) -> usize {
        self.moves.len() + self.bends.values().map(Vec::len).sum::<usize>()
    }

    fn moved(&self, vertex: VertexId) -> VertexId {
        self.moves.get(&vertex).copied().unwrap_or(vertex)
    }

    /// What an edge must pass through, unless it does so already. A vertex that it only touches
    /// counts too, or bending the edge would open a crack there.
    fn stops_along<T: Scalar, const D: usize>(
        &self,
        scene: &Scene<T, D>,
        near: &NearVertices<T, D>,
        edge: [VertexId; 2],
    ) -> Option<Vec<VertexId>> {
        let ends = edge.map(|end| self.moved(end));
        if ends[0] == ends[1] {
            return None;
        }
        let segment = |[a, b]: [VertexId; 2]| Segment { a: scene.at(a), b: scene.at(b) };
        let order = |x: VertexId, y: VertexId| order_along(segment(edge), scene.at(x), scene.at(y));
        let is_beside = |&vertex: &VertexId| {
            !ends.contains(&self.moved(vertex))
                && order(edge[0], vertex).is_lt()
                && order(vertex, edge[1]).is_lt()
        };
        let beside = near.to(segment(edge)).into_iter().filter(is_beside);
        let mut stops: Vec<VertexId> = beside.map(|vertex| self.moved(vertex)).collect();
        stops.sort_unstable_by(|&x, &y| order(x, y).then(x.cmp(&y)));
        stops.dedup();
        stops.iter().any(|&stop| !lies_on(scene.at(stop), segment(ends))).then_some(stops)
    }

    /// Lets `ask` look at the welded scene, which has the same shapes and layers.
    pub fn with_scene<T: Scalar, const D: usize, R>(
        &self,
        given: &Scene<T, D>,
        ask: impl FnOnce(&Scene<T, D>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        if self.changes() == 0 {
            return ask(given);
        }
        let mut is_wall = PerHandle::filled(given.store.shapes.len(), false);
        given.wall_shapes().for_each(|shape| is_wall[shape] = true);
        let (store, sources) = given.store.reshaped(|shape, run, corners| match is_wall[shape] {
            true => self.weld_run(given, shape, run, corners),
            false => corners.extend(run.map(CornerId::new)),
        })?;
        let position = |corner: CornerId| Ok(given.at(given.vertex_at[sources[corner]]));
        ask(&Scene::new(&store, given.layer_uses, given.grid, &position)?)
    }

    fn weld_run<T: Scalar, const D: usize>(
        &self,
        scene: &Scene<T, D>,
        shape: ShapeId,
        run: Range<usize>,
        corners: &mut Vec<CornerId>,
    ) {
        let corner = |&vertex: &VertexId| scene.first_corner[vertex];
        for [from, to] in scene.run_edges(shape, run.clone()) {
            corners.push(corner(&self.moved(from)));
            let stops = self.bends.get(&[from.min(to), from.max(to)]).into_iter().flatten().map(corner);
            if from < to { corners.extend(stops) } else { corners.extend(stops.rev()) }
        }
        if !scene.is_polygon(shape) && run.len() > 1 {
            corners.push(corner(&self.moved(scene.vertex_at[CornerId::new(run.end - 1)])));
        }
    }
}

/// Lets `ask` look at a scene once it is welded, if there is a tolerance, and gives the changes.
pub(crate) fn with_weld<T: Scalar, const D: usize, R>(
    given: &Scene<T, D>,
    tolerance: Option<&Length>,
    ask: impl FnOnce(&Scene<T, D>) -> Result<R, Error>,
) -> Result<(R, Option<usize>), Error> {
    match tolerance.map(|tolerance| Weld::of(given, tolerance)) {
        Some(weld) => Ok((weld.with_scene(given, ask)?, Some(weld.changes()))),
        None => Ok((ask(given)?, None)),
    }
}

/// The vertices of floors and solids.
struct NearVertices<T, const D: usize> {
    tree: SegmentTree<T, D>,
    tolerance: Threshold,
}

impl<T: Scalar, const D: usize> NearVertices<T, D> {
    /// Those within the tolerance of a segment, but for its own ends.
    fn to(&self, segment: Segment<T, D>) -> Vec<VertexId> {
        let mut found = Vec::new();
        self.tree.for_each_around(segment, self.tolerance.search_radius(), |entry| {
            let is_own = entry.segment.a == segment.a || entry.segment.a == segment.b;
            if !is_own && compare_with(entry.segment, segment, &self.tolerance).is_le() {
                found.push(VertexId::new(entry.index));
            }
        });
        found
    }
}

/// Orders two points by their projections onto a segment's line.
fn order_along<T: Scalar, const D: usize>(Segment { a, b }: Segment<T, D>, p: [T; D], q: [T; D]) -> Ordering {
    decide!(N => dot::<N, D>(&vector(q, p), &vector(a, b)).sign())
}
