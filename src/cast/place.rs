//! Rounds the true place of a disc to floats that are clear of the walls.

use super::sweep::norm;
use crate::Float;
use crate::array::{Mapped, from_fn};
use crate::float::dot;
use crate::scalar::{FloatRepr, exponent_of, greater, pow2};
use crate::simd::Double;

/// How many ulps a stop may be from its true place.
const ALLOWED_ULPS: i32 = 4;

/// Each true coordinate is within `error` of a pair, which is normalised.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<const D: usize> {
    pub point: [Double<f64>; D],
    pub error: f64,
}

/// The first `F` at or beyond a value on the side of the sign of `side`, which is ±1. Also how far the value is from
/// its nearest `F`.
#[inline(always)]
pub(super) fn rounded_towards<F: Float>(value: Double<f64>, side: f64) -> (f64, f64) {
    let nearest = F::of_f64(value.hi);
    let rest = (value.hi - nearest.as_f64()) + value.lo;
    // In whole numbers, since a branch here would be a coin toss.
    let outwards = ((side.to_bits() ^ value.hi.to_bits()) as i64 >> 63) | 1;
    let is_short = ((0.0 - rest * side).to_bits() as i64) >> 63;
    let rank = nearest.rank().wrapping_add_signed(outwards & is_short);
    (F::of_rank(rank).as_f64().copysign(value.hi), rest.abs())
}

/// A finite vector over its length, within 4u. The zero vector gives NaN.
pub(crate) fn unit<const D: usize>(vector: [f64; D]) -> [f64; D] {
    let largest = vector.iter().fold(0.0, |most, x| greater(x.abs(), most));
    let factor = pow2(-exponent_of(largest).clamp(-1022, 1022));
    let scaled = vector.mapped(|x| x * factor);
    let length = dot(scaled, scaled).square_root();
    scaled.mapped(|x| x / length)
}

/// The step from a magnitude to the next `F`.
fn ulp<F: Float>(magnitude: f64) -> f64 {
    libm::scalbn(1.0, (exponent_of(magnitude) - F::DIGITS + 1).max(F::LEAST_EXPONENT))
}

impl<const D: usize> Place<D> {
    /// The nearest float that `is_clear` accepts, of those within a step on each axis that isn't fixed.
    ///
    /// A step is at least twice the error. So these include the true place rounded in every direction, and the place itself
    /// if it is a float of few digits.
    pub fn beside<F: Float>(
        &self,
        is_fixed: [bool; D],
        is_clear: &mut dyn FnMut([f64; D]) -> bool,
    ) -> Option<[f64; D]> {
        let steps = self.steps::<F>();
        self.nearest::<F>(from_fn(|i| if is_fixed[i] { 0.0 } else { steps[i] }), 1, is_clear)
    }

    fn steps<F: Float>(&self) -> [f64; D] {
        // An error that has underflowed is under half of the least step.
        let least = if self.error > 0.0 { libm::scalbn(4.0, libm::ilogb(self.error)) } else { 0.0 };
        self.point.mapped(|x| ulp::<F>(x.hi).max(least))
    }

    /// Looks [`beside`](Self::beside) the place, and then ever farther from it in a direction, up to a distance. Before it
    /// goes farther than is allowed, it tries the other floats round the place.
    pub fn settle<F: Float>(
        &self,
        is_fixed: [bool; D],
        (direction, farthest): ([f64; D], f64),
        largest: f64,
        is_clear: &mut dyn FnMut([f64; D]) -> bool,
    ) -> Option<[f64; D]> {
        if let Some(found) = self.beside::<F>(is_fixed, is_clear) {
            return Some(found);
        }
        let (steps, widest) = (self.steps::<F>(), ulp::<F>(largest));
        let mut distance = steps.into_iter().fold(0.0, greater);
        let mut retreat = |limit: f64, is_clear: &mut dyn FnMut([f64; D]) -> bool| {
            while distance <= limit && distance < farthest {
                let point = from_fn(|i| self.point[i].plus(Double::of(distance * direction[i])).normalised());
                distance *= 2.0;
                if let Some(found) = (Self { point, ..*self }).beside::<F>(is_fixed, is_clear) {
                    return Some(found);
                }
            }
            None
        };
        retreat(widest, is_clear)
            .or_else(|| self.nearest::<F>(steps, ALLOWED_ULPS, is_clear))
            .or_else(|| {
                (steps != [widest; D]).then(|| self.nearest::<F>([widest; D], ALLOWED_ULPS, is_clear))?
            })
            .or_else(|| retreat(f64::MAX, is_clear))
    }

    /// The nearest accepted point of a lattice, up to `reach` steps away on each axis.
    fn nearest<F: Float>(
        &self,
        steps: [f64; D],
        reach: i32,
        is_clear: &mut dyn FnMut([f64; D]) -> bool,
    ) -> Option<[f64; D]> {
        let centre: [f64; D] = from_fn(|i| match (self.point[i].hi, steps[i]) {
            (x, 0.0) => x,
            (x, step) => libm::rint(x / step) * step,
        });
        let (side, widest) = (2 * reach + 1, steps.into_iter().fold(f64::from_bits(1), greater));
        let (mut best, mut least) = (None, f64::INFINITY);
        for number in 0..side.pow(D as u32) {
            // On each axis they come as 0, −1, 1, −2, 2, so that the nearer ones spare tests of the rest.
            let digits: [i32; D] = from_fn(|i| number / side.pow(i as u32) % side);
            let count =
                |i: usize| f64::from(if digits[i] % 2 == 0 { digits[i] / 2 } else { -1 - digits[i] / 2 });
            let point: [f64; D] = from_fn(|i| F::of_f64(centre[i] + count(i) * steps[i]).into());
            let offset: [f64; D] = from_fn(|i| ((point[i] - self.point[i].hi) - self.point[i].lo) / widest);
            let is_repeat = (0..D).any(|i| steps[i] == 0.0 && digits[i] > 0);
            if !is_repeat && norm(offset) < f64::INFINITY && dot(offset, offset) < least && is_clear(point) {
                if number == 0 {
                    return Some(point);
                }
                (best, least) = (Some(point), dot(offset, offset));
            }
        }
        best
    }
}
