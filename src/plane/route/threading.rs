//! Finds some certified route through a row of gates.
//!
//! It goes straight from bend to bend. Where a leg isn't clear, it stops at a gate between. Where there is none, both
//! ends of the leg are in one cell, and they climb towards its summit until they see each other. A climber never loses
//! room, so that finds a route wherever there is room to spare.

use alloc::vec::Vec;

use super::clearance::Clearance;
use super::mesh::GateKind;
use super::search::Crossing;
use crate::plane::cells::PortId;
use crate::plane::climb::{Climber, MayStep};
use crate::plane::passages::Passages;
use crate::plane::position::Position;
use crate::plane::rational_point::RationalPoint;
use crate::plane::vector::Vector;

/// A stop that isn't clear moves along its gate by the radius, and then by twice that, at most so often.
const DOUBLINGS: usize = 8;

pub(super) struct Threading<'a> {
    pub clearance: &'a Clearance<'a>,
    pub passages: &'a Passages,
    /// Whether it stops on diagonals, which rounding may have put outside their cells.
    pub trusts_mesh: bool,
}

/// A clear point of the route.
#[derive(Clone, Copy)]
struct Stop<'a> {
    at: Vector,
    /// How many gates are behind one who has got there.
    passed: usize,
    /// None for the start and the goal.
    crossing: Option<&'a Crossing>,
}

impl Threading<'_> {
    pub fn route(
        &self,
        ends: [Vector; 2],
        cells: [PortId; 2],
        crossings: &[Crossing],
    ) -> Option<Vec<Vector>> {
        let stop_on = |gate: usize| self.stop_on(&crossings[gate], gate);
        let mut here = Stop { at: ends[0], passed: 0, crossing: None };
        let mut ahead = vec![Stop { at: ends[1], passed: crossings.len() + 1, crossing: None }];
        ahead.extend((0..crossings.len()).rev().filter(|&gate| crossings[gate].is_bend).filter_map(stop_on));

        let mut route = vec![here.at];
        while let Some(&next) = ahead.last() {
            if !self.clearance.is_clear(here.at, next.at) {
                let (between, middle) = (here.passed..next.passed - 1, here.passed.midpoint(next.passed - 1));
                if let Some(stop) =
                    (middle..between.end).chain((between.start..middle).rev()).find_map(stop_on)
                {
                    ahead.push(stop);
                    continue;
                }
                let cell = here.crossing.map_or(cells[0], |crossing| crossing.cell_beyond);
                route.extend(self.way_through(cell, here, next)?);
            }
            route.push(next.at);
            here = next;
            ahead.pop();
        }
        Some(route)
    }

    fn stop_on<'a>(&self, crossing: &'a Crossing, gate: usize) -> Option<Stop<'a>> {
        let Crossing { at, safest, kind, .. } = *crossing;
        // A stop that is farther along the gate than it need be may see past an obstacle on the wrong side.
        let doubling =
            core::iter::successors(Some(self.clearance.agent.radius / (safest - at).length()), |share| {
                Some(2.0 * share)
            });
        let onward =
            doubling.take(DOUBLINGS).take_while(|&share| share < 0.5).map(|share| at.towards(safest, share));
        let near = [at]
            .into_iter()
            .chain(onward)
            .filter(|_| self.trusts_mesh || matches!(kind, GateKind::Bridge(_)));
        let last = Some(safest).filter(|_| self.trusts_mesh || kind != GateKind::Diagonal);
        let at = near.chain(last).find(|&at| self.clearance.is_clear(at, at))?;
        Some(Stop { at, passed: gate + 1, crossing: Some(crossing) })
    }

    /// The points between two stops in or beside a cell.
    fn way_through(&self, cell: PortId, from: Stop, to: Stop) -> Option<Vec<Vector>> {
        let walls = self.clearance.walls;
        let may_step = |from: Vector, to: Vector| {
            let point = RationalPoint::of_f64(to.array());
            self.passages.cell_at(walls, Position::of(walls, &point)) == Some(cell)
                && self.clearance.is_clear(from, to)
        };
        let stride = (to.at - from.at).largest();
        let mut climbers =
            [self.climber(from, 1.0, stride, &may_step), self.climber(to, -1.0, stride, &may_step)];
        let mut can_climb = [true; 2];
        loop {
            let [first, second] = &climbers;
            if self.clearance.is_clear(first.place(), second.place()) {
                return Some(
                    first.trail[1..].iter().chain(second.trail[1..].iter().rev()).copied().collect(),
                );
            }
            let lower = (0..2)
                .filter(|&i| can_climb[i])
                .min_by(|&i, &j| climbers[i].room.total_cmp(&climbers[j].room))?;
            can_climb[lower] = climbers[lower].climb();
        }
    }

    /// From a bridge, it first goes to the middle, and from there straight into the cell: forwards or backwards.
    fn climber<'a>(&'a self, stop: Stop, heading: f64, stride: f64, may_step: MayStep<'a>) -> Climber<'a> {
        let mut climber = Climber::new(self.clearance.walls, may_step, stop.at, stride);
        if let Some(Crossing { safest, across, kind: GateKind::Bridge(_), .. }) = stop.crossing {
            climber.trail.extend(
                Some(*safest).filter(|&middle| middle != stop.at && self.clearance.is_clear(stop.at, middle)),
            );
            climber.step(across.turned() * (0.5 * heading));
        }
        climber
    }
}
