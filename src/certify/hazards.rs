//! What can go wrong in the textbook steps, and how much damage each hazard can do.

use super::any_query::{Pair, PointAndEnds};
use super::cause::Cause;
use crate::array::Mapped;
use crate::exact::formula::ends_against;
use crate::float::{dot, steps, sub};
use crate::scalar::pow2;
use crate::{Float, Segment};

pub(super) struct Hazards {
    overflow: bool,
    /// A divisor underflowed, so t may be anything, NaN included.
    lost_length: bool,
    /// How far underflow can have moved the result.
    underflow_damage: f64,
    /// How far cancellation can have.
    cancellation_damage: f64,
    /// At least the length of a segment.
    length: f64,
    truth: f64,
}

fn size<F: Float>(x: [F; 3]) -> f64 {
    x.iter().map(|x| x.as_f64().abs()).sum()
}

pub(super) fn largest<F: Float>(points: &[[F; 3]]) -> f64 {
    points.as_flattened().iter().fold(0.0, |largest, x| x.as_f64().abs().max(largest))
}

impl Hazards {
    pub fn of<F: Float>(points @ [p, a, b]: PointAndEnds<F>, truth: f64) -> Self {
        let (ab, ap) = (sub(b, a), sub(p, a));
        let (length, length_squared, along) = (size(ab), dot(ab, ab).as_f64(), dot(ap, ab).as_f64());
        let outcome = steps(p, a, b);
        let (offset, distance_squared) = (size(sub(p, outcome.closest)), outcome.distance_squared.as_f64());

        let lost_length = length > 0.0 && length_squared < F::LEAST_NORMAL;
        let mut damage = if lost_length { length } else { 0.0 };
        // If t or its numerator underflows, the closest point slips back towards A.
        let slip = if length > 0.0 { F::LEAST_NORMAL * length.max(1.0 / length) } else { 0.0 };
        if size(ap) < slip {
            damage += size(ap);
        }
        if offset > 0.0 && distance_squared < F::LEAST_NORMAL {
            damage += offset;
        }
        if damage > 0.0 || truth < F::LEAST_NORMAL {
            damage += truth;
        }
        Self {
            overflow: ![length_squared, along, distance_squared].iter().all(|x| x.is_finite()),
            lost_length,
            underflow_damage: 2.0 * damage,
            // t is within about 11 roundings of |AP| / |AB|, and A + t·AB adds 3 of the coordinates.
            // With |AP| up to 2·√3 times the largest coordinate, 64 covers both.
            cancellation_damage: 64.0 * pow2(-F::DIGITS) * largest(&points),
            length,
            truth,
        }
    }

    /// Those of [`of_signs`](Self::of_signs), and of solving for the lines' closest points.
    pub fn of_pair<F: Float>(pair @ [first, second]: Pair<F>, truth: f64) -> Self {
        let mut all = Self::of_signs(pair, truth);
        let [ab, cd] = [sub(first.b, first.a), sub(second.b, second.a)];
        if size(ab) > 0.0 && size(cd) > 0.0 {
            // Nearly parallel lines magnify the error of t, but along them the distance varies little.
            let sine = sine(ab, cd);
            all.cancellation_damage += (all.cancellation_damage / sine).min(2.0 * all.length * sine);
        }
        all
    }

    /// Those of [`of_signs`](Self::of_signs), and of solving b² − a·c for a root. The wall comes first.
    pub fn of_cast<F: Float>(pair @ [wall, path]: Pair<F>, radius: f64) -> Self {
        let mut all = Self::of_signs(pair, radius);
        let (pace, arm) =
            (size(sub(path.b, path.a)), size(sub(path.a, wall.a)).max(size(sub(path.a, wall.b))));
        all.overflow |= [pace, arm, pace * arm].iter().any(|size| !F::of_f64(size * size).finite());
        if [pace, radius, pace * radius].iter().any(|&size| pace > 0.0 && size * size < F::LEAST_NORMAL) {
            all.lost_length = true;
            all.underflow_damage += 2.0 * (all.length + radius);
        }
        // The squared distance at the root is off by some roundings of the arm's square.
        let roundings = 64.0 * pow2(-F::DIGITS);
        all.cancellation_damage += arm * (roundings * arm / radius).min(libm::sqrt(roundings));
        all
    }

    /// Those of each end against the other segment, and of multiplying the results together.
    pub fn of_signs<F: Float>([first, second]: Pair<F>, truth: f64) -> Self {
        let [mut all, others @ ..] =
            ends_against(first, second).map(|(p, Segment { a, b })| Self::of([p, a, b], truth));
        for other in others {
            all.overflow |= other.overflow;
            all.lost_length |= other.lost_length;
            all.underflow_damage = all.underflow_damage.max(other.underflow_damage);
            all.cancellation_damage = all.cancellation_damage.max(other.cancellation_damage);
            all.length = all.length.max(other.length);
        }

        // The products have degree four.
        let [ab, cd, ac] = [sub(first.b, first.a), sub(second.b, second.a), sub(second.a, first.a)];
        let determinant = (dot(ab, ab) * dot(cd, cd)).as_f64();
        all.overflow |= !determinant.is_finite() || !(dot(ac, ab) * dot(cd, cd)).finite();
        if size(ab) > 0.0 && size(cd) > 0.0 && determinant < F::LEAST_NORMAL {
            all.lost_length = true;
            all.underflow_damage += 2.0 * all.length;
        }
        all
    }

    /// The hazard that covers an error, if one does.
    pub fn explain(&self, error: f64, is_finite: bool) -> Option<Cause> {
        let covers = |damage: f64| damage > 0.0 && error <= damage;
        if self.overflow && (!is_finite || covers(2.0 * (self.length + self.truth))) {
            Some(Cause::Overflow)
        } else if (self.lost_length && !is_finite) || covers(self.underflow_damage) {
            Some(Cause::Underflow)
        } else if covers(self.cancellation_damage) {
            Some(Cause::Cancellation)
        } else if self.underflow_damage > 0.0 && covers(self.underflow_damage + self.cancellation_damage) {
            Some(Cause::Underflow)
        } else {
            None
        }
    }
}

/// At least the sine of the angle between two vectors that aren't zero, and at most six times it.
fn sine<F: Float>(x: [F; 3], y: [F; 3]) -> f64 {
    let [x, y] = [x, y].mapped(|vector| vector.mapped(|part| part.as_f64() / size(vector)));
    3.0 * size([0, 1, 2].mapped(|i| x[i] * y[(i + 1) % 3] - x[(i + 1) % 3] * y[i]))
}
