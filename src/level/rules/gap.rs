//! `gap`: two walls that face each other across narrow open space.
//!
//! Think of two points, each on a wall. A pair of wall pieces is a cell of their positions, and
//! distance is convex in a cell, so the part of it that is under the width is connected. Two cells
//! connect where a vertex that they share is under the width from their other piece. Each connected
//! group of cells is one passage, and is reported at its least local minimum that is in the open.

use alloc::vec::Vec;

use super::passage::{is_in_the_open, is_local_minimum, run_parallel};
use crate::exact::{formula, region};
use crate::handle::{Groups, Handle, PerHandle, handles};
use crate::level::hits::{Emit, Hit, Identity};
use crate::level::length::{Limit, closer_than};
use crate::level::network::{Network, PieceId, lies_on};
use crate::level::piece::{Piece, VertexId};
use crate::level::rule::Reason;
use crate::level::scene::{Scene, planar};
use crate::level::spot::Spot;
use crate::level::walls::Walls;
use crate::predicate::intersect;
use crate::rounded::{Contender, pair_distance_f64};
use crate::{Intersection, Scalar};

handles! {
    ApproachId,
    CellId,
}

/// A wall's vertex that is under the width from a wall piece.
#[derive(Clone, Copy)]
struct Approach {
    vertex: VertexId,
    piece: PieceId,
    distance: f64,
    /// False if the piece is just the vertex's own wall leading away. Sliding along that would
    /// join every notch of a wall into one passage.
    is_across: bool,
}

/// A local minimum: an approach, or the stretch where a cell's pieces run parallel.
#[derive(Clone, Copy)]
struct Minimum {
    cell: CellId,
    approach: Approach,
    parallel: bool,
}

/// The cells that have an approach, how they connect, and their local minima.
#[derive(Default)]
struct Survey {
    cells: PerHandle<CellId, [PieceId; 2]>,
    passages: Groups<CellId>,
    minima: Vec<Minimum>,
}

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls: &Walls<T, D>,
    width: &Limit,
    emit: Emit,
) {
    let search = Search { scene, walls, network: &walls.network, width };
    let Survey { cells, mut passages, mut minima } = search.survey(&search.approaches());
    let passage_of: PerHandle<CellId, CellId> = cells.handles().map(|cell| passages.root(cell)).collect();
    let mut by_passage: Vec<CellId> = cells.handles().collect();
    by_passage.sort_unstable_by_key(|&cell| passage_of[cell]);
    minima.sort_by(|x, y| {
        passage_of[x.cell].cmp(&passage_of[y.cell]).then(x.approach.distance.total_cmp(&y.approach.distance))
    });

    for group in minima.chunk_by(|x, y| passage_of[x.cell] == passage_of[y.cell]) {
        let Some(least) = search.least_in_the_open(&cells, group) else { continue };
        let passage = passage_of[group[0].cell];
        let first_cell = by_passage.partition_point(|&cell| passage_of[cell] < passage);
        let own_cells = by_passage[first_cell..].iter().take_while(|&&cell| passage_of[cell] == passage);
        let identities: Vec<Identity> = own_cells.map(|&cell| search.identity(cells[cell])).collect();
        emit(search.hit(least), &identities);
    }
}

struct Search<'a, T, const D: usize> {
    scene: &'a Scene<'a, T, D>,
    walls: &'a Walls<T, D>,
    network: &'a Network<T, D>,
    width: &'a Limit,
}

impl<T: Scalar, const D: usize> Search<'_, T, D> {
    fn approaches(&self) -> PerHandle<ApproachId, Approach> {
        let Self { scene, network, width, .. } = *self;
        let mut approaches = PerHandle::default();
        // The last vertex that each piece was found to lead steadily away from.
        let mut leads_from = PerHandle::filled(network.pieces.len(), None);
        for vertex in network.vertices() {
            self.mark_own_wall(vertex, &mut leads_from);
            let point = scene.point(vertex);
            network.tree.for_each_around(point, width.reach(), |entry| {
                let piece = PieceId::new(entry.index);
                if !network.pieces[piece].has(vertex)
                    && closer_than(point, entry.segment, width)
                    && !lies_on(point.a, entry.segment)
                {
                    let distance = pair_distance_f64(point, entry.segment);
                    approaches.push(Approach {
                        vertex,
                        piece,
                        distance,
                        is_across: leads_from[piece] != Some(vertex),
                    });
                }
            });
        }
        approaches
    }

    /// Marks the pieces that lead steadily away from a vertex, as far as the width.
    fn mark_own_wall(&self, vertex: VertexId, leads_from: &mut PerHandle<PieceId, Option<VertexId>>) {
        let Self { scene, network, width, .. } = *self;
        let point = scene.point(vertex);
        let mut pending = alloc::vec![vertex];
        while let Some(reached) = pending.pop() {
            for (id, piece) in network.meeting_at(reached) {
                let segment = scene.segment(piece);
                if leads_from[id] != Some(vertex)
                    && formula::closest_end(segment, region(point.a, segment)) == Some(scene.at(reached))
                {
                    leads_from[id] = Some(vertex);
                    let next = piece.other_end(reached);
                    pending.extend(closer_than(point, scene.point(next), width).then_some(next));
                }
            }
        }
    }

    fn survey(&self, approaches: &PerHandle<ApproachId, Approach>) -> Survey {
        let Self { scene, network, .. } = *self;
        let mut borders = Vec::new();
        for id in approaches.handles() {
            let Approach { vertex, piece, .. } = approaches[id];
            borders.extend(network.meeting_at(vertex).map(|(own, _)| ([own.min(piece), own.max(piece)], id)));
        }
        borders.sort_unstable();

        let mut survey = Survey::default();
        let mut first_cell = PerHandle::filled(approaches.len(), None);
        for same in borders.chunk_by(|x, y| x.0 == y.0) {
            let [first, second] = same[0].0.map(|id| network.pieces[id]);
            if intersect(scene.segment(first).planar(), scene.segment(second).planar())
                != Intersection::Disjoint
            {
                continue;
            }
            let cell = survey.cells.push(same[0].0);
            survey.passages.add();
            for &(_, id) in same {
                let approach = approaches[id];
                match first_cell[id] {
                    _ if !approach.is_across => {}
                    Some(earlier) => survey.passages.join(earlier, cell),
                    None => {
                        first_cell[id] = Some(cell);
                        if is_local_minimum(scene, network, approach.vertex, network.pieces[approach.piece]) {
                            survey.minima.push(Minimum { cell, approach, parallel: false });
                        }
                    }
                }
            }
            if run_parallel(scene, first, second) {
                let minimum = |&(_, id)| Minimum { cell, approach: approaches[id], parallel: true };
                survey.minima.extend(same.iter().map(minimum));
            }
        }
        survey
    }

    /// `minima` are those of one passage, by rising rounded distance.
    fn least_in_the_open(
        &self,
        cells: &PerHandle<CellId, [PieceId; 2]>,
        minima: &[Minimum],
    ) -> Option<Approach> {
        let is_open = |minimum: &Minimum| self.is_open(cells[minimum.cell], minimum);
        let first = minima.iter().position(is_open)?;
        let mut least = minima[first].approach;
        for tied in &minima[first + 1..] {
            if tied.approach.distance != least.distance {
                break;
            }
            if self.contender(tied.approach).compare(&self.contender(least)).is_lt() && is_open(tied) {
                least = tied.approach;
            }
        }
        Some(least)
    }

    fn is_open(&self, cell: [PieceId; 2], minimum: &Minimum) -> bool {
        let segment = |piece: PieceId| self.scene.segment(self.network.pieces[piece]).planar();
        let [first, second] = cell.map(segment);
        let (here, facing) = if minimum.parallel {
            let [from, to] = [second.a, second.b].map(|end| Spot::at(end).nearest_on(first));
            (from.halfway_to(&to), second)
        } else {
            (Spot::at(planar(self.scene.at(minimum.approach.vertex))), segment(minimum.approach.piece))
        };
        is_in_the_open(self.walls, &here, &here.nearest_on(facing))
    }

    fn contender(&self, approach: Approach) -> Contender<T, D> {
        Contender {
            query: self.scene.point(approach.vertex),
            segment: self.scene.segment(self.network.pieces[approach.piece]),
            index: approach.piece.index(),
            distance: approach.distance,
        }
    }

    fn identity(&self, [first, second]: [PieceId; 2]) -> Identity {
        Identity::between(self.network.pieces[first].ends, self.network.pieces[second].ends)
    }

    fn hit(&self, Approach { vertex, piece, distance, .. }: Approach) -> Hit {
        let owner =
            self.network.meeting_at(vertex).map(|(_, wall)| Piece::new([vertex; 2], wall.shape)).min();
        let pieces = [owner.unwrap_or_else(|| self.scene.vertex_piece(vertex)), self.network.pieces[piece]];
        Hit { reason: Reason::NarrowWay, share: distance / self.width.rounded, pieces }
    }
}
