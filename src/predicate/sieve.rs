//! A cheap estimate of the squared distance in lanes, which settles most queries of a large batch.
//!
//! It is the textbook's: clamp t, and measure to A + t·AB. There is no root and no branch.

use fearless_simd::Simd;

use crate::scalar::{U, pow2, with_margin};
use crate::simd::{Packed, Points, multiply_add, per_axis, plain_dot};

/// How far the computed t misplaces the closest point, in units of u·|AP|: 5 for the dot product,
/// 5 for |AB|² and 1 for the division. Clamping moves it no farther.
const PLACEMENT_ERROR: f64 = 11.01;
/// The error of AP − t·AB, in the same units: two differences, a product and a subtraction.
const OFFSET_ERROR: f64 = 4.01;
/// As a multiple of |AP|², which the true square can't exceed. Squaring doubles those two, and
/// rounds three times. Adding the error to the estimate, or taking it off, rounds once more.
const RELATIVE_ERROR: f64 = with_margin(2.0 * (PLACEMENT_ERROR + OFFSET_ERROR) + 4.1) * U;

/// While |AB|² + |AP|² is below this, nothing overflows.
const CEILING: f64 = pow2(800);
/// A shorter segment is divided by this, and any t puts the point within 2⁻⁴⁰⁰ of its place.
const FLOOR: f64 = pow2(-800);
/// Underflow misplaces the point by less than that, so together they come to δ < 2⁻³⁹⁹. That adds
/// 2δ·|AP| + δ² ≤ u·|AP|² + δ²·(1 + 1/u) to the square, and the margin covers the first term.
const UNDERFLOW_ERROR: f64 = pow2(-700);

/// The true square is within `error` of `squared`.
pub(crate) struct Estimate<L> {
    pub squared: L,
    /// NaN for a query that is too large, or not finite.
    pub error: L,
}

impl<L: Packed> Estimate<L> {
    #[inline(always)]
    pub fn of<const D: usize>(simd: impl Simd, [p, a, b]: &Points<L, D>) -> Self {
        let (ab, ap) = (per_axis!(i => b[i] - a[i]), per_axis!(i => p[i] - a[i]));
        let (length_squared, size) = (plain_dot(simd, &ab, &ab), plain_dot(simd, &ap, &ap));
        let t = plain_dot(simd, &ap, &ab) / length_squared.max(size.constant(FLOOR));
        let clamped = t.max(t.constant(0.0)).min(t.constant(1.0));
        let offset = per_axis!(i => multiply_add(simd, -clamped, ab[i], ap[i]));
        let error = multiply_add(simd, size, size.constant(RELATIVE_ERROR), size.constant(UNDERFLOW_ERROR));
        Self {
            squared: plain_dot(simd, &offset, &offset),
            error: error.nan_unless((length_squared + size).below(size.constant(CEILING))),
        }
    }
}
