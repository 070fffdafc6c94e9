//! Stage 1 for a batch of `f32`, in plain `f64`.
//!
//! Differences of `f32` are multiples of 2⁻¹⁴⁹ below 2¹²⁹, so every step in `f64` stays normal: no window.
//! A gap that overflows when it is rounded to `f32` makes the bound infinite, and so is passed on.

use fearless_simd::Simd;

use super::filter::{Filter, ROOT_OF_TWO};
use super::frame::Choice;
use crate::scalar::{U, with_margin};
use crate::simd::{Packed, Points, multiply_add, per_axis, plain_dot, sum};

/// In units of u and as a share of its products: two differences, a product and a subtraction.
const PLAIN_MINOR_ERROR: f64 = 4.01;
/// In units of u, relative: 3 for the squared numerator, 5 for |AB|² and 1 for the division, which
/// the root halves, and then 1 for the root and 1 for value ± bound.
const PLAIN_QUOTIENT_ERROR: f64 = 6.51;

/// The error of the estimate, as a multiple of |EP|. The margin covers a wrong choice of region.
const SINGLE_ERROR: f64 = with_margin(ROOT_OF_TWO * PLAIN_MINOR_ERROR + PLAIN_QUOTIENT_ERROR) * U;

/// The distance as √(numerator / denominator), within `bound`.
#[derive(Clone, Copy)]
pub(crate) struct SingleQuotient<L> {
    numerator: L,
    denominator: L,
    /// NaN if a coordinate isn't finite.
    pub bound: L,
}

impl<L: Packed> SingleQuotient<L> {
    #[inline(always)]
    pub fn value(&self) -> L {
        (self.numerator / self.denominator).root()
    }
}

impl<L: Packed> Filter<L> for SingleQuotient<L> {
    #[inline(always)]
    fn of<const D: usize>(simd: impl Simd, points: &Points<L, D>) -> Self {
        let [p, a, b] = points;
        let Choice { interior, end, reach, .. } = Choice::of(simd, points);
        let (ab, mut ep) = (per_axis!(i => b[i] - a[i]), per_axis!(i => p[i] - end[i]));
        if D == 2 {
            // As in `Frame::with_rounded_gap`. Rounding a difference twice is harmless: 53 ≥ 2·24 + 2.
            ep = per_axis!(i => L::select(interior & ab[i].is_zero(), ep[i].to_single(), ep[i]));
        }
        let cross = per_axis!(i => ab[i] * ep[(i + 1) % D] - ab[(i + 1) % D] * ep[i]);
        let cross_squared = if D == 2 { cross[0] * cross[0] } else { plain_dot(simd, &cross, &cross) };
        let size = sum(per_axis!(i => ep[i].abs()));
        Self {
            numerator: L::select(interior, cross_squared, plain_dot(simd, &ep, &ep)),
            denominator: L::select(interior, plain_dot(simd, &ab, &ab), reach.constant(1.0)),
            bound: multiply_add(simd, size, reach.constant(SINGLE_ERROR), reach * reach.constant(0.0)),
        }
    }

    #[inline(always)]
    fn round(&self, _: impl Simd) -> (L, u64) {
        let value = self.value();
        let (below, above) = ((value - self.bound).to_single(), (value + self.bound).to_single());
        (above, L::bits(below.equals(above)))
    }
}
