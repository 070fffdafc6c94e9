//! `crossing`: two edges share one point, strictly inside both.

use core::ops::ControlFlow;

use super::violation::{Emit, Violation, ViolationKey};
use crate::index::{BoundingVolume, Bounds, SearchRadius};
use crate::level::geometry::edge_graph::EdgeGraph;
use crate::level::report::finding::Reason;
use crate::predicate::intersect;
use crate::{Intersection, Scalar};

pub(super) fn run<T: Scalar, const D: usize>(graph: &EdgeGraph<T, D>, emit: Emit) {
    for edge in graph.edges() {
        let segment = graph.points.segment(edge);
        let ends = [segment.a, segment.b].map(Bounds::of_point);
        let is_barred = |subtree: &BoundingVolume<D>, _| {
            subtree.fence.as_ref().is_some_and(|fence| fence.bars_crossing(&ends))
        };
        let _ = graph.tree().probe(ends, SearchRadius::covering(0.0), Some(&is_barred), &mut |entry, _| {
            let other = graph.piece(entry);
            let is_new_pair = edge < other && !other.ends.iter().any(|&vertex| edge.has(vertex));
            if is_new_pair && intersect(segment.planar(), entry.segment.planar()) == Intersection::Crossing {
                let violation = Violation::new(Reason::Crossing, 0.0, [edge, other]);
                emit(violation, &[ViolationKey::between(edge.ends, other.ends)]);
            }
            ControlFlow::Continue(())
        });
    }
}
