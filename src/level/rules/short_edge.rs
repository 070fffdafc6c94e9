//! `short-edge`: an edge shorter than the threshold.

use super::violation::{Emit, Hit, Identity};
use crate::Scalar;
use crate::level::geometry::network::Network;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::{Limit, closer_than};
use crate::level::report::finding::Reason;
use crate::rounded::pair_distance_f64;

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    threshold: &Limit,
    emit: Emit,
) {
    for edge in network.edges() {
        let [a, b] = edge.ends.map(|vertex| scene.point(vertex));
        let length = pair_distance_f64(a, b);
        if length <= threshold.rounded && closer_than(a, b, threshold) {
            let pieces = edge.ends.map(|vertex| Piece::new([vertex; 2], edge.shape));
            let hit = Hit::new(Reason::ShortEdge, length / threshold.rounded, pieces);
            emit(hit, &[Identity::between(edge.ends, edge.ends)]);
        }
    }
}
