//! `near-miss`: a vertex that almost touches an edge or lone point outside its own stretch.

use alloc::vec::Vec;

use super::violation::{Emit, Violation, ViolationKey};
use crate::Scalar;
use crate::handle::{Handle, PerHandle};
use crate::level::geometry::edge_graph::{EdgeGraph, PieceId, lies_on};
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::{Threshold, closer_than};
use crate::level::report::finding::Reason;
use crate::rounded::{Candidate, NearestSoFar};

/// Returns the number of vertices that touch an edge exactly.
pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene,
    graph: &EdgeGraph<T, D>,
    threshold: &Threshold,
    emit: Emit,
) -> usize {
    let mut contacts = 0;
    // The last vertex whose stretch each vertex was found in.
    let mut stretch_of = PerHandle::filled(scene.vertex_count(), None);
    let mut close = Vec::new();
    let mut pending = Vec::new();
    for vertex in graph.vertices(scene) {
        let point = graph.points.point(vertex);
        let mut touches = false;
        close.clear();
        graph.tree().for_each_around(point, threshold.search_radius(), &mut |entry| {
            if entry.segment.a == point.a || entry.segment.b == point.a {
                return;
            }
            if lies_on(point.a, entry.segment) {
                touches = true;
            } else if closer_than(point, entry.segment, threshold) {
                close.push(*entry);
            }
        });
        contacts += usize::from(touches);
        if close.is_empty() {
            continue;
        }

        stretch_of[vertex] = Some(vertex);
        pending.push(vertex);
        while let Some(reached) = pending.pop() {
            for next in graph.meeting_at(reached).map(|piece| piece.other_end(reached)) {
                if stretch_of[next] != Some(vertex) && closer_than(point, graph.points.point(next), threshold)
                {
                    stretch_of[next] = Some(vertex);
                    pending.push(next);
                }
            }
        }

        let mut so_far = NearestSoFar::default();
        for entry in &close {
            if graph.piece(entry).ends.iter().all(|&end| stretch_of[end] != Some(vertex)) {
                so_far.offer(Candidate::new(point, entry.segment, entry.index));
            }
        }
        if let Some(nearest) = so_far.best {
            let piece = graph.pieces[PieceId::new(nearest.index)];
            let reason = if piece.is_point() { Reason::NearAPoint } else { Reason::NearAnEdge };
            let share = nearest.distance / threshold.rounded;
            let pieces = [scene.vertex_piece(vertex), piece];
            emit(Violation::new(reason, share, pieces), &[ViolationKey::between([vertex; 2], [vertex; 2])]);
        }
    }
    contacts
}
