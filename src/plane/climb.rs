//! Moves a point away from the walls, up to the roomiest place of its cell.
//!
//! The distance to a wall is convex, so it is never less than its tangent plane. Each step goes to where the least
//! of those planes is highest, and so loses no room on the way. A cell has one summit, since bridges pass through
//! all the saddles. Between parallel walls the way to it is level, and the point then keeps its heading.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::vector::Vector;
use super::walls::Walls;
use crate::index::{Bounds, SearchRadius};
use crate::scalar::pow2;
use crate::sorting::sort_by;

/// A gain of less than this share of the coordinates is taken for rounding.
const ROUNDING: f64 = pow2(-49);
/// A level step that is shorter than this share of the room leads nowhere.
const LEAST_LEVEL_STEP: f64 = 1.0 / 64.0;
/// The best gain is sought to this many bits.
const GAIN_BITS: usize = 10;
/// A step that is refused is shortened at most this often.
const HALVINGS: usize = 60;

/// A climb takes at most so many steps, which can double or halve a stride across all the exponents.
const MAX_STEPS: usize = 4096;
/// It has so many more for each wall, since it may have to pass them all.
const STEPS_PER_WALL: usize = 16;

/// Decides, exactly, whether a climber may step from one point to another.
pub(super) type MayStep<'a> = &'a dyn Fn(Vector, Vector) -> bool;

pub(super) struct Climber<'a> {
    walls: &'a Walls,
    may_step: MayStep<'a>,
    /// Where it has been. It is at the last.
    pub trail: Vec<Vector>,
    /// The most room that it has seen. A step uphill must beat that, so that no level step is undone.
    pub room: f64,
    /// How far the next step may go along each axis.
    stride: f64,
    /// The direction of its first step, or of its last level one.
    heading: Option<Vector>,
    has_turned_back: bool,
}

/// After a step v, the distance to a wall is at least `distance + normal · v`.
struct Tangent {
    normal: Vector,
    distance: f64,
    /// The steps to the wall's ends.
    ends: [Vector; 2],
}

impl<'a> Climber<'a> {
    /// It starts with a `stride` that is positive.
    pub fn new(walls: &'a Walls, may_step: MayStep<'a>, from: Vector, stride: f64) -> Self {
        Self {
            walls,
            may_step,
            trail: [from].into(),
            room: 0.0,
            stride,
            heading: None,
            has_turned_back: false,
        }
    }

    pub fn place(&self) -> Vector {
        self.trail[self.trail.len() - 1]
    }

    /// Takes a step, or the longest half, quarter and so on of it that is allowed. Says whether it moved.
    pub fn step(&mut self, step: Vector) -> bool {
        let shortest = LEAST_LEVEL_STEP * self.room;
        let halves = core::iter::successors(Some(step), |&step| Some(step * 0.5));
        halves.take(HALVINGS).take_while(|step| step.largest() > shortest).any(|step| self.whole_step(step))
    }

    fn whole_step(&mut self, step: Vector) -> bool {
        let (from, to) = (self.place(), self.place() + step);
        let moves = to != from && to.is_finite() && (self.may_step)(from, to);
        if moves {
            self.trail.push(to);
            self.stride = (4.0 * step.largest()).max(self.room);
            self.heading.get_or_insert(step.unit());
        }
        moves
    }

    /// Takes a step uphill, or else along a level stretch. Says whether there was one.
    pub fn climb(&mut self) -> bool {
        if self.trail.len() > MAX_STEPS + STEPS_PER_WALL * self.walls.all.len() {
            return false;
        }
        let (tangents, rounding) = self.tangents();
        let Some(nearest) = tangents.first() else { return false };
        self.room = self.room.max(nearest.distance);
        // A step that leaves the cell is sought again nearer by, since part of it might gain next to nothing.
        let mut stride = self.stride;
        for _ in 0..HALVINGS {
            let Some(step) = self.step_uphill(&tangents, stride, rounding) else { break };
            if self.whole_step(step) {
                return true;
            }
            stride = 0.25 * step.largest();
        }
        self.go_level(&tangents, rounding)
    }

    fn step_uphill(&self, tangents: &[Tangent], stride: f64, rounding: f64) -> Option<Vector> {
        let with_gain = |gain: f64| {
            let steps = steps_to(tangents, self.room + gain, stride);
            steps.iter().map(|&step| step * (1.0 / steps.len() as f64)).reduce(|sum, step| sum + step)
        };
        let gains = core::iter::successors(Some(stride), |gain| Some(gain / 8.0));
        let (mut gain, mut step) = gains
            .take_while(|&gain| gain > rounding && gain.is_finite())
            .find_map(|gain| Some((gain, with_gain(gain)?)))?;
        let mut too_much = 8.0 * gain;
        for _ in 0..GAIN_BITS {
            let middle = gain.midpoint(too_much);
            match with_gain(middle) {
                Some(better) => (gain, step) = (middle, better),
                None => too_much = middle,
            }
        }
        Some(step)
    }

    /// At the end of a level stretch it turns back, once.
    fn go_level(&mut self, tangents: &[Tangent], rounding: f64) -> bool {
        let mut steps = steps_to(tangents, self.room - rounding, self.stride);
        steps.retain(|step| step.largest() > LEAST_LEVEL_STEP * self.room);
        let heading = self.heading.unwrap_or(Vector::of([1.0, 0.0]));
        sort_by(&mut steps, |x, y| y.dot(heading).total_cmp(&x.dot(heading)));
        for step in [steps.first(), steps.last()].into_iter().flatten() {
            let is_back = step.dot(heading) < 0.0;
            // Just past the end of a wall that it goes along, the way may lead uphill.
            let to_end =
                |tangent: &Tangent| tangent.ends.iter().fold(0.0, |most, end| end.dot(step.unit()).max(most));
            let beside =
                tangents.iter().take_while(|tangent| tangent.distance < (1.0 + LEAST_LEVEL_STEP) * self.room);
            let length =
                beside.map(to_end).fold(step.length(), |least, end| least.min(end + 0.25 * self.room));
            if !(is_back && self.has_turned_back) && self.step(step.unit() * length) {
                self.has_turned_back |= is_back;
                self.heading = Some(step.unit());
                return true;
            }
        }
        false
    }

    /// Those of the walls that a step may bring nearest, the nearest first, and the size of their rounding.
    fn tangents(&self) -> (Vec<Tangent>, f64) {
        let here = self.place();
        // A step is shorter than 1.5 strides. It may come that much nearer to one wall, and that much farther from another.
        let margin = 3.0 * self.stride;
        let mut near = Vec::new();
        let place = [Bounds::of_point(here.array()); 2];
        let _ = self.walls.tree.probe(place, SearchRadius::UNLIMITED, None, &mut |entry, radius| {
            let (normal, distance) = here.away_from(entry.rounded());
            if distance + margin < radius.limit {
                *radius = SearchRadius::covering(distance + margin);
            }
            near.push(Tangent { normal, distance, ends: entry.rounded().map(|end| end - here) });
            ControlFlow::Continue(())
        });
        sort_by(&mut near, |x, y| x.distance.total_cmp(&y.distance));

        let ends = near.iter().take(2).flat_map(|tangent| tangent.ends).map(|end| here + end);
        let rounding = ROUNDING
            * ends.fold(here.largest().max(f64::MIN_POSITIVE), |largest, end| end.largest().max(largest));

        let mut tangents: Vec<Tangent> = Vec::new();
        for tangent in near {
            // A wall behind the tangent of a nearer one would only shorten the steps.
            let hides = |nearer: &Tangent| {
                tangent.ends.iter().all(|&end| -end.dot(nearer.normal) >= nearer.distance - rounding)
            };
            if !tangents.iter().rev().any(hides) {
                tangents.push(tangent);
            }
        }
        (tangents, rounding)
    }
}

/// The polygon of the steps within the `stride` after which every tangent plane is at least `room` high.
fn steps_to(tangents: &[Tangent], room: f64, stride: f64) -> Vec<Vector> {
    let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let mut steps: Vec<Vector> = square.iter().map(|&corner| Vector::of(corner) * stride).collect();
    let mut kept = Vec::with_capacity(8);
    for tangent in tangents {
        let excess = |step: Vector| (tangent.distance - room) + tangent.normal.dot(step);
        let Some(mut previous) = steps.last().copied() else { break };
        for &step in &steps {
            let (before, after) = (excess(previous), excess(step));
            if (before < 0.0) != (after < 0.0) {
                kept.push(previous.towards(step, before / (before - after)));
            }
            kept.extend((after >= 0.0).then_some(step));
            previous = step;
        }
        core::mem::swap(&mut steps, &mut kept);
        kept.clear();
    }
    steps
}
