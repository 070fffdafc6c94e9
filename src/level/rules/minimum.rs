//! The minimum clearance: the least positive distance from a vertex to an edge or lone point.

use crate::Scalar;
use crate::handle::Handle;
use crate::index::SearchRadius;
use crate::level::geometry::edge_graph::{EdgeGraph, PieceId, lies_on};
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::scene::Scene;
use crate::rounded::Candidate;

/// The vertex and the piece. Ties go to the first vertex.
pub(super) fn minimum_clearance<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    graph: &EdgeGraph<T, D>,
) -> Option<[Piece; 2]> {
    let mut best: Option<(VertexId, Candidate<T, D>)> = None;
    for vertex in graph.vertices(scene) {
        let p = scene.at(vertex);
        let radius = best.map_or(SearchRadius::UNLIMITED, |(_, best)| SearchRadius::covering(best.distance));
        let nearest = graph.tree.nearest(scene.point(vertex), radius, |entry| {
            entry.segment.a != p && entry.segment.b != p && !lies_on(p, entry.segment)
        });
        if let Some(nearest) =
            nearest.filter(|nearest| best.is_none_or(|(_, best)| nearest.compare(&best).is_lt()))
        {
            best = Some((vertex, nearest));
        }
    }
    best.map(|(vertex, nearest)| [scene.vertex_piece(vertex), graph.pieces[PieceId::new(nearest.index)]])
}
