//! The minimum clearance: the least positive distance from a vertex to an edge or lone point.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::handle::{Handle, PerHandle};
use crate::index::{Entry, Item, LEAF_SIZE, SearchRadius, SegmentTree, Tree};
use crate::level::geometry::edge_graph::{EdgeGraph, PieceId, lies_on};
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::points::Points;
use crate::level::geometry::scene::Scene;
use crate::plane::lattice_spacing;
use crate::predicate::{Radius, compare_radius};
use crate::rounded::Candidate;
use crate::{Scalar, Segment};

/// The vertex and the piece. Ties go to the first vertex.
pub(super) fn minimum_clearance<T: Scalar, const D: usize>(
    scene: &Scene,
    graph: &EdgeGraph<T, D>,
) -> Option<[Piece; 2]> {
    let on_tiles = if const { D == 2 } { least_on_a_lattice(scene, graph) } else { None };
    let least = on_tiles.or_else(|| least_among(scene, graph, graph.tree()))?;
    Some([scene.vertex_piece(least.vertex), graph.pieces[PieceId::new(least.nearest.index)]])
}

/// Where the edges follow a lattice, only a lone point can be nearer to anything than its spacing. And the first
/// vertex to be that near is usually in the first few columns. So this searches just those parts, and None means
/// that they weren't enough.
fn least_on_a_lattice<T: Scalar, const D: usize>(
    scene: &Scene,
    graph: &EdgeGraph<T, D>,
) -> Option<Least<T, D>> {
    let planar = |p: [T; D]| [p[0].as_f64(), p[1].as_f64()];
    let edges = graph.edges().map(|edge| graph.points.segment(edge));
    let spacing =
        lattice_spacing(edges.map(|Segment { a, b }| Some(Segment { a: planar(a), b: planar(b) })))?;

    let left = |entry: &Entry<T, D>| entry.segment.a[0].as_f64();
    let last_column = left(&graph.entries().nth(graph.pieces.len().isqrt())?) + 2.0 * spacing;
    let lone_points = Tree::new(graph.entries().filter(|entry| graph.piece(entry).is_point()).collect());
    let is_searched = |entry: &Entry<T, D>| {
        left(entry) <= last_column
            || lone_points.meeting(entry.bounds().grown(spacing), |_| ControlFlow::Break(())).is_break()
    };
    let least = least_among(scene, graph, &Tree::new(graph.entries().filter(is_searched).collect()))?;

    let Candidate { distance, segment, .. } = least.nearest;
    let p = graph.points.at(least.vertex);
    // No earlier vertex can tie, if all that is as near to those was searched.
    let is_first =
        p[0].as_f64() <= last_column - spacing && compare_radius(p, segment, Radius::of(spacing)).is_le();
    (distance < spacing || is_first).then_some(least)
}

fn least_among<T: Scalar, const D: usize>(
    scene: &Scene,
    graph: &EdgeGraph<T, D>,
    tree: &SegmentTree<T, D>,
) -> Option<Least<T, D>> {
    let mut least: Option<Least<T, D>> = None;
    let mut is_measured = PerHandle::filled(scene.vertex_count(), false);
    let mut scratch = Tree::new(Vec::new());
    for leaf in tree.items().chunks(LEAF_SIZE) {
        let near = tree.near(leaf, search_radius(&least), &mut scratch);
        for vertex in leaf.iter().flat_map(|entry| graph.piece(entry).ends) {
            if !core::mem::replace(&mut is_measured[vertex], true) {
                improve(&mut least, graph.points, near, vertex);
            }
        }
    }
    least
}

struct Least<T, const D: usize> {
    vertex: VertexId,
    nearest: Candidate<T, D>,
    /// Whether the rounded distance is finite, and no less than the true one.
    is_upper_bound: bool,
}

fn search_radius<T, const D: usize>(least: &Option<Least<T, D>>) -> SearchRadius {
    least.as_ref().map_or(SearchRadius::UNLIMITED, |least| SearchRadius::covering(least.nearest.distance))
}

fn improve<T: Scalar, const D: usize>(
    least: &mut Option<Least<T, D>>,
    points: Points<T, D>,
    tree: &SegmentTree<T, D>,
    vertex: VertexId,
) {
    let p = points.at(vertex);
    let compare = |segment, distance: f64| compare_radius(p, segment, Radius::of(distance));
    // A later vertex can't win a tie, and on a lattice most vertices have several.
    let to_beat = least.as_ref().filter(|least| least.vertex < vertex && least.is_upper_bound);
    let nearest = tree.nearest(points.point(vertex), search_radius(least), |&Entry { segment, .. }| {
        segment.a != p
            && segment.b != p
            && to_beat.is_none_or(|least| compare(segment, least.nearest.distance).is_lt())
            && !lies_on(p, segment)
    });
    let Some(nearest) = nearest else { return };
    if least
        .as_ref()
        .is_none_or(|least| nearest.compare(&least.nearest).then(vertex.cmp(&least.vertex)).is_lt())
    {
        let is_upper_bound =
            nearest.distance.is_finite() && compare(nearest.segment, nearest.distance).is_le();
        *least = Some(Least { vertex, nearest, is_upper_bound });
    }
}
