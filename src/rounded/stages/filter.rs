//! Stage 1: a branch-free estimate with an error bound, the same for one query and for SIMD lanes.

use fearless_simd::Simd;

use super::frame::{Frame, REGION_ERROR};
use crate::rounded::arithmetic::divisor::{Divisor, QUOTIENT_ERROR, QUOTIENT_LOW, ROOT_ERROR};
use crate::rounded::arithmetic::enclosure::{Enclosure, UNDERFLOW_ERROR};
use crate::rounded::arithmetic::products::{MINOR_ERROR, minor, norm_squared};
use crate::scalar::{U, pow2, with_margin};
use crate::simd::{Double, Packed, Points, multiply_add, per_axis};

/// The exponent window: the choice is below its ceiling, and the squared length that is divided by
/// is above this.
///
/// Inside it, an operation that underflows loses under 2⁻¹⁰⁷². In a squared length that is a share
/// below 2⁻²⁶⁰, and anywhere else the division magnifies it by at most 2²⁰⁰. A dot product that
/// loses η < 2⁻¹⁰⁷³ misplaces P by η / |AB| along the segment, and no choice is off by more than |AB|,
/// so that costs at most √η < 2⁻⁵³⁶.
pub(crate) const FLOOR: f64 = pow2(-400);
/// The least |AB × EP|² or |EP|² in 3D, whose root is not divided by.
const NUMERATOR_FLOOR: f64 = pow2(-800);

/// The products in a minor sum to at most |AB|·|EP|, and the three such sums in 3D form a vector
/// of length at most √2·|AB|·|EP|.
pub(crate) const ROOT_OF_TWO: f64 = 1.42;

/// The products of one error term with another.
pub(crate) const HIGHER_ORDERS: f64 = 0.01;

/// The error of everything but the minors, in units of u² and as a share of the result: the choice,
/// a root above the line (in 2D, at most a squared length) and one below it, the division, and
/// rounding lo ± bound.
pub(crate) const QUOTIENT_OF_ROOTS_ERROR: f64 =
    REGION_ERROR + 2.0 * ROOT_ERROR + QUOTIENT_ERROR + QUOTIENT_LOW + HIGHER_ORDERS;

/// The error of the estimate, as a multiple of |EP|.
const RELATIVE_ERROR: f64 = with_margin(ROOT_OF_TWO * MINOR_ERROR + QUOTIENT_OF_ROOTS_ERROR) * U * U;

/// A filter in two halves, so that a batch can overlap the slow second half of many vectors.
pub(crate) trait Filter<L>: Copy {
    fn of<const D: usize>(simd: impl Simd, points: &Points<L, D>) -> Self;
    /// The correctly rounded distance in each lane whose bit is set in the second value.
    fn round(&self, simd: impl Simd) -> (L, u64);
}

/// The distance as |numerator| / √radicand, within `bound`.
#[derive(Clone, Copy)]
pub(crate) struct Quotient<L> {
    pub numerator: Double<L>,
    /// |AB|² in the interior.
    pub radicand: Double<L>,
    /// NaN outside the exponent window.
    bound: L,
}

impl<L: Packed> Quotient<L> {
    #[inline(always)]
    pub fn in_frame<const D: usize>(simd: impl Simd, frame: &Frame<L, D>) -> Self {
        let Frame { ab, ep, .. } = frame;
        let mut cross = [minor(simd, ab, ep, 0); D];
        if D == 3 {
            for i in 0..D {
                cross[i] = if i == 0 { cross[0] } else { minor(simd, ab, ep, i) }.normalised();
            }
        }
        Self::with_cross(simd, frame, &cross, RELATIVE_ERROR)
    }

    /// From AB × EP, whose one component in 2D comes first. `error` is a multiple of |EP|.
    #[inline(always)]
    pub fn with_cross<const D: usize>(
        simd: impl Simd,
        Frame { choice, ab, ep, size }: &Frame<L, D>,
        cross: &[Double<L>; D],
        error: f64,
    ) -> Self {
        let bound = multiply_add(simd, *size, size.constant(error), size.constant(UNDERFLOW_ERROR));
        Self::of_vectors(simd, choice.interior, [ab, ep, cross], bound.nan_unless(choice.is_below_ceiling()))
    }

    /// From AB, EP and their cross product, with the bound of the result.
    #[inline(always)]
    pub fn of_vectors<const D: usize>(
        simd: impl Simd,
        interior: L::Mask,
        [ab, ep, cross]: [&[Double<L>; D]; 3],
        mut bound: L,
    ) -> Self {
        let (numerator, radicand) = if D == 2 {
            // |AB × EP| / |AB| or |EP|² / |EP|: one root serves both.
            let radicand = norm_squared(simd, &per_axis!(i => Double::select(interior, ab[i], ep[i])));
            (Double::select(interior, cross[0], radicand), radicand)
        } else {
            // |AB × EP| / |AB| or |EP| / 1.
            let squared = norm_squared(simd, &per_axis!(i => Double::select(interior, cross[i], ep[i])));
            bound = bound.nan_unless(bound.constant(NUMERATOR_FLOOR).below(squared.hi));
            let one = Double::of(bound.constant(1.0));
            (Divisor::root_of(simd, squared).value, Double::select(interior, norm_squared(simd, ab), one))
        };
        Self { numerator, radicand, bound: bound.nan_unless(bound.constant(FLOOR).below(radicand.hi)) }
    }

    /// The distance, up to its sign.
    #[inline(always)]
    pub fn enclosure(&self, simd: impl Simd) -> Enclosure<L> {
        let value = Divisor::root_of(simd, self.radicand).divide(simd, self.numerator);
        Enclosure { value, bound: self.bound }
    }

    /// The two floats that the distance can round to, if it is so near their midpoint that only
    /// exact arithmetic is likely to tell. Otherwise the first is NaN, and outside the window both are.
    /// They may be in either order.
    #[inline(always)]
    pub fn close_call(&self, simd: impl Simd) -> [L; 2] {
        let Enclosure { value: Double { hi, lo }, bound } = self.enclosure(simd);
        let is_narrow = bound.below(hi.abs() * hi.constant(pow2(-84)));
        [(hi + (lo - bound)).abs().nan_unless(is_narrow), (hi + (lo + bound)).abs()]
    }
}

impl<L: Packed> Filter<L> for Quotient<L> {
    #[inline(always)]
    fn of<const D: usize>(simd: impl Simd, points: &Points<L, D>) -> Self {
        Self::in_frame(simd, &Frame::of(simd, points).with_rounded_gap())
    }

    #[inline(always)]
    fn round(&self, simd: impl Simd) -> (L, u64) {
        let (value, is_sure) = self.enclosure(simd).round();
        (value.abs(), L::bits(is_sure))
    }
}
