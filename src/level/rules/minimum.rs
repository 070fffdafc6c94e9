//! The minimum clearance: the least positive distance from a vertex to an edge or lone point.

use crate::Scalar;
use crate::handle::Handle;
use crate::index::Reach;
use crate::level::geometry::network::{Network, PieceId, lies_on};
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::scene::Scene;
use crate::rounded::Contender;

/// The vertex and the piece. Ties go to the first vertex.
pub(super) fn minimum_clearance<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
) -> Option<[Piece; 2]> {
    let mut best: Option<(VertexId, Contender<T, D>)> = None;
    for vertex in network.vertices(scene) {
        let p = scene.at(vertex);
        let reach = best.map_or(Reach::UNLIMITED, |(_, best)| Reach::covering(best.distance));
        let nearest = network.tree.nearest(scene.point(vertex), reach, |entry| {
            entry.segment.a != p && entry.segment.b != p && !lies_on(p, entry.segment)
        });
        if let Some(nearest) =
            nearest.filter(|nearest| best.is_none_or(|(_, best)| nearest.compare(&best).is_lt()))
        {
            best = Some((vertex, nearest));
        }
    }
    best.map(|(vertex, nearest)| [scene.vertex_piece(vertex), network.pieces[PieceId::new(nearest.index)]])
}
