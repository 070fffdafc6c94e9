//! A* over the gates of the mesh, at any angle. Each gate is taken to be shorter by the radius at both ends.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::funnel::{Bends, Funnel, Span, share_across};
use super::mesh::{Exit, GateId, GateKind, Mesh, PieceId};
use crate::handle::{Handle, PerHandle, handles};
use crate::interrupt::checkpoint;
use crate::plane::cells::PortId;
use crate::plane::vector::Vector;

/// A second way to a gate is followed only if it saves this share of the gate's width. A gate counts as no wider
/// than an eighth of the way to it.
const WORTH_FOLLOWING: f64 = 1.0 / 16.0;
/// The distance that is left counts this much, so that ways of nearly one length aren't all followed.
const GREED: f64 = 1.0 + 1.0 / 128.0;
/// A crossing keeps so many radii from the ends of its gate, if it can. A leg between two that are a right angle
/// apart round one corner then clears that corner.
const CROSSING_RADII: f64 = 1.5;
/// It also keeps this share of the gate's width from them, or of the route's length if that is less.
const CROSSING_SHARE: f64 = 1.0 / 64.0;

/// Where a way goes through a gate, in the coordinates of the walls.
pub(super) struct Crossing {
    pub at: Vector,
    /// The point of the gate that is likeliest to be clear.
    pub safest: Vector,
    /// From the gate's left end to its right one.
    pub across: Vector,
    pub kind: GateKind,
    pub cell_beyond: PortId,
    /// Whether the way turns here.
    pub is_bend: bool,
}

handles! {
    WayId,
}

/// A way from the start through one more gate.
struct Way<'a> {
    exit: &'a Exit,
    before: Option<WayId>,
    funnel: Funnel,
    costs: Costs,
}

/// To a gate's two ends and its middle.
type Costs = [f64; 3];

/// The least costs of each gate that was met. It has a page for each run of gates, since a search meets few.
struct Records {
    page_of: Vec<u32>,
    costs: Vec<Option<Costs>>,
}

impl Records {
    const PAGE: usize = 16;

    fn new(gate_count: usize) -> Self {
        Self { page_of: vec![0; gate_count.div_ceil(Self::PAGE)], costs: Vec::new() }
    }

    fn of(&mut self, gate: GateId) -> &mut Option<Costs> {
        let page = &mut self.page_of[gate.index() / Self::PAGE];
        if *page == 0 {
            self.costs.extend([None; Self::PAGE]);
            *page = (self.costs.len() / Self::PAGE) as u32;
        }
        &mut self.costs[(*page as usize - 1) * Self::PAGE + gate.index() % Self::PAGE]
    }
}

struct Search<'a> {
    mesh: &'a Mesh,
    bends: Bends,
    goal: Vector,
    radius: f64,
    /// How many bridges the agent may cross.
    passable: usize,
    ways: PerHandle<WayId, Way<'a>>,
    records: Records,
    /// The bits of each way's estimate, and whether it has been followed on to the goal.
    pending: BinaryHeap<(Reverse<u64>, bool, WayId)>,
}

/// The crossings of about the shortest way from a point in one cell to a point in another.
pub(super) fn crossings(
    mesh: &Mesh,
    ends: [Vector; 2],
    cells: [PortId; 2],
    radius: f64,
    passable: usize,
) -> Option<Vec<Crossing>> {
    let [start, goal] = ends.map(|end| end * mesh.scale);
    let [first, last] = [mesh.piece_at(cells[0], start), mesh.piece_at(cells[1], goal)];
    if first == last {
        return Some(Vec::new());
    }
    let (bends, funnel) = Bends::new(start, radius * mesh.scale);
    let mut search = Search {
        mesh,
        bends,
        goal,
        radius: radius * mesh.scale,
        passable,
        ways: PerHandle::default(),
        records: Records::new(mesh.gate_count),
        pending: BinaryHeap::new(),
    };
    search.leave(first, funnel, None);
    loop {
        checkpoint();
        let (_, has_arrived, way) = search.pending.pop()?;
        let Way { exit, funnel, costs, .. } = search.ways[way];
        if has_arrived {
            return Some(search.trace_back(way));
        }
        let least = search.records.of(exit.gate).unwrap_or(costs);
        if (0..3).all(|i| least[i] < costs[i]) {
            continue;
        } else if exit.beyond == last {
            search.pending.push((Reverse(search.bends.cost_to(funnel, goal).to_bits()), true, way));
        } else {
            search.leave(exit.beyond, funnel, Some(way));
        }
    }
}

impl Search<'_> {
    /// Follows a way on through each other exit of a piece.
    fn leave(&mut self, piece: PieceId, funnel: Funnel, before: Option<WayId>) {
        let entrance = before.map(|way| self.ways[way].exit.gate);
        for exit in self.mesh.exits(piece) {
            let is_too_narrow = matches!(exit.kind, GateKind::Bridge(rank) if rank as usize >= self.passable);
            if is_too_narrow || entrance == Some(exit.gate) {
                continue;
            }
            let width = (exit.ends[1] - exit.ends[0]).length();
            let gate @ [left, right] = shrunk(exit.ends, self.radius / width);
            let funnel = self.bends.through(funnel, gate, (exit.ends[1] - exit.ends[0]).unit());
            let [to_left, to_right] = funnel.tips.map(|tip| self.bends.all[tip].cost);
            let mut costs = [to_left, self.bends.cost_to(funnel, left.towards(right, 0.5)), to_right];
            // Ways from both sides share a record.
            if exit.beyond < piece {
                costs.reverse();
            }
            let saving = WORTH_FOLLOWING * width.min(to_left.min(to_right) / 8.0);
            match self.records.of(exit.gate) {
                Some(least) if (0..3).any(|i| costs[i] < least[i] - saving) => {
                    *least = [0, 1, 2].map(|i| least[i].min(costs[i]));
                }
                Some(_) => continue,
                unmet => *unmet = Some(costs),
            }
            let crossing = self.bends.crossing(funnel, self.goal);
            let estimate = self.bends.cost_to(funnel, crossing) + GREED * (self.goal - crossing).length();
            let way = self.ways.push(Way { exit, before, funnel, costs });
            self.pending.push((Reverse(estimate.to_bits()), false, way));
        }
    }

    fn trace_back(&self, last: WayId) -> Vec<Crossing> {
        let unscaled = |p: Vector| p * (1.0 / self.mesh.scale);
        let (mut crossings, length) = (Vec::new(), self.bends.cost_to(self.ways[last].funnel, self.goal));
        let (mut bend, mut target) = (self.bends.last_bend(self.ways[last].funnel, self.goal).0, self.goal);
        for way in core::iter::successors(Some(last), |&way| self.ways[way].before) {
            let Way { exit: &Exit { ends: [left, right], kind, beyond, .. }, funnel, .. } = self.ways[way];
            let is_bend = funnel.tips.contains(&bend);
            let at_bend = self.bends.all[bend].at;
            let share = match is_bend {
                true => f64::from(bend == funnel.tips[1]),
                false => share_across([left, right], [at_bend, target]),
            };
            if is_bend {
                (bend, target) = (self.bends.all[bend].before, at_bend);
            }
            let width = (right - left).length();
            let margin =
                ((CROSSING_RADII * self.radius + CROSSING_SHARE * width.min(length)) / width).min(0.5);
            let share = share.max(margin).min(1.0 - margin);
            let safest = match kind {
                GateKind::ToFrame(corner) => self.mesh.beyond_frame(corner, self.radius),
                GateKind::Bridge(_) | GateKind::Diagonal => left.towards(right, 0.5),
            };
            crossings.push(Crossing {
                at: unscaled(left.towards(right, share)),
                safest: unscaled(safest),
                across: unscaled(right - left),
                kind,
                cell_beyond: self.mesh.cell(beyond),
                is_bend,
            });
        }
        crossings.reverse();
        crossings
    }
}

/// A gate less this share of its width at each end, or else its middle.
fn shrunk([left, right]: Span, share: f64) -> Span {
    let share = share.min(0.5);
    [left.towards(right, share), right.towards(left, share)]
}
