//! `crossing`: two edges share one point, strictly inside both.

use core::ops::ControlFlow;

use super::violation::{Emit, Hit, Identity};
use crate::index::{Bounds, Enclosure, Reach};
use crate::level::geometry::network::Network;
use crate::level::geometry::scene::Scene;
use crate::level::report::finding::Reason;
use crate::predicate::intersect;
use crate::{Intersection, Scalar};

pub(super) fn run<T: Scalar, const D: usize>(scene: &Scene<T, D>, network: &Network<T, D>, emit: Emit) {
    for edge in network.edges() {
        let segment = scene.segment(edge);
        let ends = [segment.a, segment.b].map(Bounds::of_point);
        let is_barred =
            |subtree: &Enclosure<D>| subtree.fence.as_ref().is_some_and(|fence| fence.bars_crossing(&ends));
        let _ = network.tree.probe(ends, Reach::covering(0.0), is_barred, |entry, _| {
            let other = network.piece(entry);
            let is_new_pair = edge < other && !other.ends.iter().any(|&vertex| edge.has(vertex));
            if is_new_pair && intersect(segment.planar(), entry.segment.planar()) == Intersection::Crossing {
                let hit = Hit::new(Reason::Crossing, 0.0, [edge, other]);
                emit(hit, &[Identity::between(edge.ends, other.ends)]);
            }
            ControlFlow::Continue(())
        });
    }
}
