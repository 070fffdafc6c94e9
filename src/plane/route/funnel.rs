//! The shortest ways through a row of gates, to each point of the last one.
//!
//! The ways to the gate's two ends are one up to the apex, and then two chains that bend outwards. Rows that start alike
//! share their bends, so a funnel is only three handles.

use crate::handle::{Handle, PerHandle, handles};
use crate::plane::vector::Vector;
use crate::scalar::pow2;

/// A point that is within this angle of a leg's line is on it. One that is behind the leg's end then needs no bend there.
const IN_LINE: f64 = pow2(-30);

handles! {
    BendId,
}

/// The two ends of a gate, on the left and the right of one who passes.
pub(super) type Span = [Vector; 2];

/// The start, or an end of a gate.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub at: Vector,
    /// The direction in which it lies from the corner that it keeps the radius from.
    away: Vector,
    /// Of the shortest way here.
    pub cost: f64,
    /// The start has itself.
    pub before: BendId,
}

#[derive(Clone, Copy)]
pub(super) struct Funnel {
    apex: BendId,
    /// At the ends of the last gate.
    pub tips: [BendId; 2],
}

/// Where the way to a point last bends, and on which chain that is unless it is the apex.
type LastBend = (BendId, Option<usize>);

pub(super) struct Bends {
    pub all: PerHandle<BendId, Bend>,
    radius: f64,
}

const NOWHERE: Vector = Vector { x: 0.0, y: 0.0 };

impl Bends {
    /// Also gives the funnel that has passed no gate.
    pub fn new(start: Vector, radius: f64) -> (Self, Funnel) {
        let apex = BendId::new(0);
        (
            Self { all: vec![Bend { at: start, away: NOWHERE, cost: 0.0, before: apex }].into(), radius },
            Funnel { apex, tips: [apex; 2] },
        )
    }

    /// The point must be on the last gate or beyond it.
    pub fn last_bend(&self, funnel: Funnel, p: Vector) -> LastBend {
        for (hand, outwards) in [1.0, -1.0].into_iter().enumerate() {
            let mut bend = funnel.tips[hand];
            while bend != funnel.apex {
                let Bend { at, before, .. } = self.all[bend];
                let (leg, onward) = (at - self.all[before].at, p - at);
                if p == at || outwards * leg.cross(onward) + IN_LINE * leg.dot(onward) > 0.0 {
                    return (bend, Some(hand));
                }
                bend = before;
            }
        }
        (funnel.apex, None)
    }

    fn bend_at(&self, before: BendId, at: Vector, away: Vector) -> Bend {
        let last = &self.all[before];
        let (leg, length) = (at - last.at, (at - last.at).length());
        // A leg that dips into the circle round a corner, at an angle θ, must go round by θ − sin θ radii more.
        // This polynomial in the sine is within 0.06 of that.
        let detour = |dip: f64| {
            let cube = if dip > 0.0 { (dip / length) * (dip / length) * (dip / length) } else { 0.0 };
            cube * (1.0 / 6.0 + 0.404 * cube * cube)
        };
        let cost = last.cost + length + self.radius * (detour(-leg.dot(last.away)) + detour(leg.dot(away)));
        Bend { at, away, cost, before }
    }

    pub fn cost_to(&self, funnel: Funnel, p: Vector) -> f64 {
        self.bend_at(self.last_bend(funnel, p).0, p, NOWHERE).cost
    }

    /// The same ways, on through another gate, which is shorter by the radius already. `across` is its direction.
    pub fn through(&mut self, funnel: Funnel, gate: Span, across: Vector) -> Funnel {
        let [left, right] = gate.map(|end| self.last_bend(funnel, end));
        // Along a chain, later bends have later handles.
        let apex = if left.1 == right.1 { left.0.min(right.0) } else { funnel.apex };
        let mut tip = |before: BendId, at: Vector, away: Vector| match self.all[before].at == at {
            true => before,
            false => self.all.push(self.bend_at(before, at, away)),
        };
        Funnel { apex, tips: [tip(left.0, gate[0], across), tip(right.0, gate[1], across * -1.0)] }
    }

    /// The point of the last gate through which the way to a target anywhere is shortest.
    pub fn crossing(&self, funnel: Funnel, target: Vector) -> Vector {
        let gate @ [left, right] = funnel.tips.map(|tip| self.all[tip].at);
        let across = right - left;
        // The way to a target on the near side touches the gate as if it went to the mirror image.
        let height = across.cross(target - left);
        let target = if height < 0.0 {
            target - across.turned() * (2.0 * height / across.dot(across))
        } else {
            target
        };
        left.towards(right, share_across(gate, [self.all[self.last_bend(funnel, target).0].at, target]))
    }
}

/// How far from a gate's left end to its right one a line crosses it, from 0 to 1.
pub(super) fn share_across([left, right]: Span, [from, to]: [Vector; 2]) -> f64 {
    let share = (from - left).cross(to - from) / (right - left).cross(to - from);
    if share >= 0.0 { share.min(1.0) } else { 0.0 }
}
