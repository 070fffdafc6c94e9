//! `gap`: two walls that face each other across narrow open space.
//!
//! Think of two points, each on a wall. A pair of wall pieces is a cell of their positions, and
//! distance is convex in a cell, so the part of it that is under the width is connected. Two cells
//! connect where a vertex that they share is under the width from their other piece. Each connected
//! group of cells is one passage, and is reported at its least local minimum that is in the open.

use alloc::vec;
use alloc::vec::Vec;

use super::passage::{is_in_the_open, is_local_minimum, run_parallel};
use crate::exact::{formula, region};
use crate::level::Rule;
use crate::level::hits::{Emit, Hit, Identity};
use crate::level::length::Limit;
use crate::level::network::{Network, Piece, lies_on};
use crate::level::scene::{Scene, planar};
use crate::level::spot::Spot;
use crate::level::walls::Walls;
use crate::predicate::intersect;
use crate::rounded::{Contender, pair_distance_f64};
use crate::{Intersection, Scalar};

/// A wall's vertex that is under the width from a wall piece.
#[derive(Clone, Copy)]
struct Approach {
    vertex: u32,
    piece: u32,
    distance: f64,
    /// False if the piece is just the vertex's own wall leading away. Sliding along that would
    /// join every notch of a wall into one passage.
    is_across: bool,
}

/// A local minimum: an approach, or the stretch where a cell's pieces run parallel.
#[derive(Clone, Copy)]
struct Minimum {
    cell: usize,
    approach: Approach,
    parallel: bool,
}

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls: &Walls<T, D>,
    width: &Limit,
    emit: Emit,
) {
    let network = &walls.network;
    let piece = |index: u32| network.pieces[index as usize];
    let approaches = approaches(scene, network, width);
    let (cells, mut passages, mut minima) = survey(scene, network, &approaches);

    let passage_of: Vec<usize> = (0..cells.len()).map(|cell| passages.root(cell)).collect();
    let mut identities: Vec<(usize, Identity)> = cells
        .iter()
        .zip(&passage_of)
        .map(|(cell, &passage)| (passage, Identity::between(piece(cell[0]).ends, piece(cell[1]).ends)))
        .collect();
    identities.sort_unstable();
    let (identity_passages, identities): (Vec<usize>, Vec<Identity>) = identities.into_iter().unzip();
    minima.sort_by(|x, y| {
        passage_of[x.cell].cmp(&passage_of[y.cell]).then(x.approach.distance.total_cmp(&y.approach.distance))
    });

    let contender = |Approach { vertex, piece: index, distance, .. }| Contender {
        query: scene.point(vertex),
        segment: scene.segment(piece(index)),
        index: index as usize,
        distance,
    };
    let qualifies = |minimum: &Minimum| {
        let [first, second] = cells[minimum.cell].map(|index| scene.segment(piece(index)).planar());
        let (here, facing) = if minimum.parallel {
            let [from, to] = [second.a, second.b].map(|end| Spot::at(end).nearest_on(first));
            (from.halfway_to(&to), second)
        } else {
            (
                Spot::at(planar(scene.at(minimum.approach.vertex))),
                scene.segment(piece(minimum.approach.piece)).planar(),
            )
        };
        is_in_the_open(walls, &here, &here.nearest_on(facing))
    };
    for group in minima.chunk_by(|x, y| passage_of[x.cell] == passage_of[y.cell]) {
        let Some(first) = group.iter().position(qualifies) else { continue };
        let mut least = group[first].approach;
        for tied in group[first + 1..]
            .iter()
            .take_while(|other| other.approach.distance == group[first].approach.distance)
        {
            if contender(tied.approach).compare(&contender(least)).is_lt() && qualifies(tied) {
                least = tied.approach;
            }
        }
        let passage = passage_of[group[0].cell];
        let own = identity_passages.partition_point(|&p| p < passage)
            ..identity_passages.partition_point(|&p| p <= passage);
        let owner =
            network.meeting_at(least.vertex).map(|(_, wall)| Piece::new([least.vertex; 2], wall.shape)).min();
        let pieces = [owner.unwrap_or_else(|| scene.vertex_piece(least.vertex)), piece(least.piece)];
        let share = least.distance / width.rounded;
        emit(
            Hit { rule: Rule::Gap, message: "the way between two walls is too narrow", share, pieces },
            &identities[own],
        );
    }
}

fn approaches<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    width: &Limit,
) -> Vec<Approach> {
    let mut approaches = Vec::new();
    // The last vertex that each piece was found to lead steadily away from.
    let mut leads_from = vec![u32::MAX; network.pieces.len()];
    let mut pending = Vec::new();
    for vertex in network.vertices() {
        let point = scene.point(vertex);
        pending.push(vertex);
        while let Some(reached) = pending.pop() {
            for (index, piece) in network.meeting_at(reached) {
                let segment = scene.segment(piece);
                if leads_from[index] != vertex
                    && formula::closest_end(segment, region(point.a, segment)) == Some(scene.at(reached))
                {
                    leads_from[index] = vertex;
                    let next = piece.other_end(reached);
                    pending.extend(width.exceeds(point, scene.point(next)).then_some(next));
                }
            }
        }
        network.tree.for_each_around(point, width.reach(), |entry| {
            if !network.pieces[entry.index].has(vertex)
                && width.exceeds(point, entry.segment)
                && !lies_on(point.a, entry.segment)
            {
                let distance = pair_distance_f64(point, entry.segment);
                approaches.push(Approach {
                    vertex,
                    piece: entry.index as u32,
                    distance,
                    is_across: leads_from[entry.index] != vertex,
                });
            }
        });
    }
    approaches
}

/// The cells that have an approach, how they connect, and their local minima.
fn survey<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    approaches: &[Approach],
) -> (Vec<[u32; 2]>, Groups, Vec<Minimum>) {
    let mut borders = Vec::new();
    for (number, approach) in approaches.iter().enumerate() {
        let cell = |own: u32| [own.min(approach.piece), own.max(approach.piece)];
        borders.extend(network.meeting_at(approach.vertex).map(|(own, _)| (cell(own as u32), number)));
    }
    borders.sort_unstable();

    let (mut cells, mut passages, mut minima) = (Vec::new(), Groups(Vec::new()), Vec::new());
    let mut first_cell = vec![None; approaches.len()];
    for same in borders.chunk_by(|x, y| x.0 == y.0) {
        let [first, second] = same[0].0.map(|index| network.pieces[index as usize]);
        if intersect(scene.segment(first).planar(), scene.segment(second).planar()) != Intersection::Disjoint
        {
            continue;
        }
        let cell = passages.add();
        cells.push(same[0].0);
        for &(_, number) in same {
            let approach = approaches[number];
            match first_cell[number] {
                _ if !approach.is_across => {}
                Some(earlier) => passages.join(earlier, cell),
                None => {
                    first_cell[number] = Some(cell);
                    if is_local_minimum(
                        scene,
                        network,
                        approach.vertex,
                        network.pieces[approach.piece as usize],
                    ) {
                        minima.push(Minimum { cell, approach, parallel: false });
                    }
                }
            }
        }
        if run_parallel(scene, first, second) {
            minima.extend(same.iter().map(|&(_, number)| Minimum {
                cell,
                approach: approaches[number],
                parallel: true,
            }));
        }
    }
    (cells, passages, minima)
}

/// Disjoint sets, each number pointing towards its set's root.
struct Groups(Vec<usize>);

impl Groups {
    fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second)] = first.min(second);
    }
}
