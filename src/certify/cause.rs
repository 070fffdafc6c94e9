//! Finds the likely cause of an error by replaying the textbook steps.
//!
//! Each hazard that the replay meets can do a limited amount of damage, and is named only if that
//! covers the error. This is diagnosis: no verdict or bound depends on it.

use core::fmt;

use super::FloatFrom;
use super::subject::{Points, Snapped, Subject};
use crate::float::{dot, steps, sub};
use crate::rounded::distance_f64;
use crate::scalar::{Repr, pow2};
use crate::{Float, Scalar, Segment};

/// The likely reason that a claim isn't correct. It may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// An intermediate value was too large for the float type.
    Overflow,
    /// An intermediate value was too small for the float type.
    Underflow,
    /// Nearly equal values were subtracted, leaving mostly their rounding errors.
    Cancellation,
    /// A coordinate changed when it was cast to the float type.
    Cast,
    /// Snapping to the grid moved the distance.
    Snapping,
    /// Ordinary rounding errors added up to a few ulps.
    Rounding,
    /// No hazard of the textbook steps accounts for the error.
    Unexplained,
}

impl Cause {
    pub(super) fn explanation(self) -> &'static str {
        match self {
            Self::Overflow => "an intermediate value was too large for the float type",
            Self::Underflow => "an intermediate value was too small for the float type",
            Self::Cancellation => {
                "the coordinates are far larger than the distance, so subtracting them lost its digits"
            }
            Self::Cast => "the float type can't hold the coordinates",
            Self::Snapping => "moving the points onto the grid changed the distance",
            Self::Rounding => "ordinary rounding errors added up",
            Self::Unexplained => "no float hazard accounts for the error, so check the formula",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overflow => "overflow",
            Self::Underflow => "underflow",
            Self::Cancellation => "cancellation",
            Self::Cast => "cast",
            Self::Snapping => "snapping",
            Self::Rounding => "rounding",
            Self::Unexplained => "unexplained",
        })
    }
}

/// Diagnoses an incorrect claim that was computed in `F`.
pub(super) fn diagnose<F: Float>(subject: &Subject, claim: f64, truth: f64) -> Cause {
    if claim < 0.0 {
        return Cause::Unexplained;
    }
    match *subject {
        Subject::Floats(points) => replay::<F, f64>(points, claim, truth),
        Subject::Integers(points) => replay::<F, i64>(points, claim, truth),
        Subject::Snapped(Snapped { original, mapped, grid, float_from }) => {
            let scale = grid.scale() as f64;
            let on_mapped = || replay::<F, i64>(mapped, claim * scale, truth * scale);
            if float_from == Some(FloatFrom::Mapped) {
                return on_mapped();
            }
            let unsnapped = distance_of(original);
            if accounts_for(unsnapped, claim, truth) {
                return Cause::Snapping;
            }
            match replay::<F, f64>(original, claim, unsnapped) {
                Cause::Unexplained => on_mapped(),
                cause => cause,
            }
        }
    }
}

fn distance_of([p, a, b]: Points<f64>) -> f64 {
    distance_f64(p, Segment { a, b })
}

/// Whether changing the inputs, which made the distance `moved`, did at least half of the damage.
fn accounts_for(moved: f64, claim: f64, truth: f64) -> bool {
    moved != truth && (claim - moved).abs() <= (moved - truth).abs()
}

fn replay<F: Float, T: Scalar>(points: Points<T>, claim: f64, mut truth: f64) -> Cause {
    let cast: Points<F> = points.map(|point| point.map(T::cast_to));
    let wide: Points<f64> = cast.map(|point| point.map(F::as_f64));
    let largest = wide.as_flattened().iter().fold(0.0, |largest, x| x.abs().max(largest));
    if largest.is_infinite() {
        return Cause::Overflow;
    }
    let changed = |(x, y): (&T, &f64)| x.dyadic_parts() != y.dyadic_parts();
    if T::DIGITS > F::DIGITS && points.as_flattened().iter().zip(wide.as_flattened()).any(changed) {
        let after_cast = distance_of(wide);
        if accounts_for(after_cast, claim, truth) {
            return Cause::Cast;
        }
        truth = after_cast;
    }

    // From an end, the textbook is off by under 4 roundings; allow twice that for other formulas.
    let (error, roundoff) = ((claim - truth).abs(), pow2(-F::DIGITS));
    if truth.is_finite() && error <= 8.0 * roundoff * truth {
        return Cause::Rounding;
    }
    // t is within about 11 roundings of |AP| / |AB|, and A + t·AB adds 3 of the coordinates.
    // With |AP| up to 2·√3 times the largest coordinate, 64 covers both.
    let cancellation = 64.0 * roundoff * largest;
    let hazards = Hazards::of(cast, truth);
    let covers = |damage: f64| damage > 0.0 && error <= damage;
    if hazards.overflow && (!claim.is_finite() || covers(2.0 * (hazards.length + truth))) {
        Cause::Overflow
    } else if (hazards.lost_length && !claim.is_finite()) || covers(hazards.underflow_damage) {
        Cause::Underflow
    } else if covers(cancellation) {
        Cause::Cancellation
    } else if hazards.underflow_damage > 0.0 && covers(hazards.underflow_damage + cancellation) {
        Cause::Underflow
    } else {
        Cause::Unexplained
    }
}

/// What left the float's range during the textbook steps.
struct Hazards {
    overflow: bool,
    /// |AB|² underflowed, so t may be anything, NaN included.
    lost_length: bool,
    /// How far underflow can have moved the result.
    underflow_damage: f64,
    /// At least |AB|.
    length: f64,
}

impl Hazards {
    fn of<F: Float>([p, a, b]: Points<F>, truth: f64) -> Self {
        let size = |x: [F; 3]| x.iter().map(|x| x.as_f64().abs()).sum::<f64>();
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
        let overflow = ![length_squared, along, distance_squared].iter().all(|x| x.is_finite());
        Self { overflow, lost_length, underflow_damage: 2.0 * damage, length }
    }
}
