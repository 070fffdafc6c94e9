//! `near-miss`: a vertex that almost touches an edge or lone point outside its own stretch.

use alloc::vec::Vec;

use super::violation::{Emit, Hit, Identity};
use crate::Scalar;
use crate::handle::{Handle, PerHandle};
use crate::level::geometry::network::{Network, PieceId, lies_on};
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::{Limit, closer_than};
use crate::level::report::finding::Reason;
use crate::rounded::{Contender, Race};

/// Returns the number of vertices that touch an edge exactly.
pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    threshold: &Limit,
    emit: Emit,
) -> usize {
    let mut contacts = 0;
    // The last vertex whose stretch each vertex was found in.
    let mut stretch_of = PerHandle::filled(scene.vertices.len(), None);
    let mut close = Vec::new();
    let mut pending = Vec::new();
    for vertex in network.vertices(scene) {
        let point = scene.point(vertex);
        let mut touches = false;
        close.clear();
        network.tree.for_each_around(point, threshold.reach(), |entry| {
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
            for next in network.meeting_at(reached).map(|piece| piece.other_end(reached)) {
                if stretch_of[next] != Some(vertex) && closer_than(point, scene.point(next), threshold) {
                    stretch_of[next] = Some(vertex);
                    pending.push(next);
                }
            }
        }

        let mut race = Race::default();
        for entry in &close {
            if network.piece(entry).ends.iter().all(|&end| stretch_of[end] != Some(vertex)) {
                race.enter(Contender::new(point, entry.segment, entry.index));
            }
        }
        if let Some(nearest) = race.leader {
            let piece = network.pieces[PieceId::new(nearest.index)];
            let reason = if piece.is_point() { Reason::NearAPoint } else { Reason::NearAnEdge };
            let share = nearest.distance / threshold.rounded;
            let pieces = [scene.vertex_piece(vertex), piece];
            emit(Hit::new(reason, share, pieces), &[Identity::between([vertex; 2], [vertex; 2])]);
        }
    }
    contacts
}
