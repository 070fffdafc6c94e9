//! `crossing`: two edges share one point, strictly inside both.

use crate::index::Reach;
use crate::level::hits::{Emit, Hit, Identity};
use crate::level::network::Network;
use crate::level::rule::Reason;
use crate::level::scene::Scene;
use crate::predicate::intersect;
use crate::{Intersection, Scalar};

pub(super) fn run<T: Scalar, const D: usize>(scene: &Scene<T, D>, network: &Network<T, D>, emit: Emit) {
    for edge in network.edges() {
        let segment = scene.segment(edge);
        network.tree.for_each_around(segment, Reach::covering(0.0), |entry| {
            let other = network.piece(entry);
            let is_new_pair = edge < other && !other.ends.iter().any(|&vertex| edge.has(vertex));
            if is_new_pair && intersect(segment.planar(), entry.segment.planar()) == Intersection::Crossing {
                let hit = Hit { reason: Reason::Crossing, share: 0.0, pieces: [edge, other] };
                emit(hit, &[Identity::between(edge.ends, other.ends)]);
            }
        });
    }
}
