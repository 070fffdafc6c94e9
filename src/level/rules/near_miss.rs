//! `near-miss`: a vertex that almost touches an edge or lone point outside its own stretch.

use alloc::vec;
use alloc::vec::Vec;

use crate::Scalar;
use crate::level::Rule;
use crate::level::hits::{Emit, Hit, Identity};
use crate::level::length::Limit;
use crate::level::network::{Network, lies_on};
use crate::level::scene::Scene;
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
    let mut stretch_of = vec![u32::MAX; scene.vertices.len()];
    let (mut close, mut pending) = (Vec::new(), Vec::new());
    for vertex in 0..scene.vertices.len() as u32 {
        let (point, mut touches) = (scene.point(vertex), false);
        close.clear();
        network.tree.for_each_around(point, threshold.reach(), |entry| {
            if entry.segment.a == point.a || entry.segment.b == point.a {
                return;
            }
            if lies_on(point.a, entry.segment) {
                touches = true;
            } else if threshold.exceeds(point, entry.segment) {
                close.push(*entry);
            }
        });
        contacts += usize::from(touches);
        if close.is_empty() {
            continue;
        }

        stretch_of[vertex as usize] = vertex;
        pending.push(vertex);
        while let Some(reached) = pending.pop() {
            for next in network.meeting_at(reached).map(|(_, piece)| piece.other_end(reached)) {
                if stretch_of[next as usize] != vertex && threshold.exceeds(point, scene.point(next)) {
                    stretch_of[next as usize] = vertex;
                    pending.push(next);
                }
            }
        }

        let mut race = Race::default();
        for entry in &close {
            if network.pieces[entry.index].ends.iter().all(|&end| stretch_of[end as usize] != vertex) {
                race.enter(Contender::new(point, entry.segment, entry.index));
            }
        }
        if let Some(nearest) = race.leader {
            let piece = network.pieces[nearest.index];
            let message = if piece.is_point() {
                "a vertex almost touches a point"
            } else {
                "a vertex almost touches an edge"
            };
            let (share, pieces) = (nearest.distance / threshold.rounded, [scene.vertex_piece(vertex), piece]);
            emit(
                Hit { rule: Rule::NearMiss, message, share, pieces },
                &[Identity::between([vertex; 2], [vertex; 2])],
            );
        }
    }
    contacts
}
