//! The first try for one `f32` query: the textbook's clamped projection, in `f64`.
//!
//! It needs no fused multiply-add and so no dispatch, and is small enough to inline. Any t from 0 to 1 gives a point of
//! the segment, and an error in t moves that point by |AB| times as much.
//!
//! With N = |AB|² and t = α/N, the distance is |N·AP − α·AB| / N, so the root needn't wait for the division. Differences
//! of `f32` are multiples of 2⁻¹⁴⁹ below 2¹²⁹, so no step leaves the normal range of `f64`.

use fearless_simd::Simd;

use crate::scalar::{U, with_margin};
use crate::simd::{Packed, Points, per_axis, plain_dot, sum};

/// Of t·|AB|, in units of u·|AP|: 5 for each of two dot products.
const PARAMETER_ERROR: f64 = 10.01;
/// Of AP − t·AB, in the same units: a difference and a product in each term, and 1 for the subtraction.
const RESIDUAL_ERROR: f64 = 5.01;
/// Of its length, relative: 3 for the square, which the root halves, and then 1 each for the root, the reciprocal, their
/// product and value ± bound.
const LENGTH_ERROR: f64 = 5.51;

/// The error of the estimate, as a multiple of |AP|.
const CLAMPED_ERROR: f64 = with_margin(PARAMETER_ERROR + RESIDUAL_ERROR + LENGTH_ERROR) * U;

/// The distance and its bound. Their difference isn't finite if A = B, or if a coordinate isn't finite.
#[inline(always)]
pub(crate) fn clamped_estimate<L: Packed, const D: usize>(
    simd: impl Simd,
    [p, a, b]: &Points<L, D>,
) -> (L, L) {
    let (ab, mut ap) = (per_axis!(i => b[i] - a[i]), per_axis!(i => p[i] - a[i]));
    let (along, length_squared) = (plain_dot(simd, &ap, &ab), plain_dot(simd, &ab, &ab));
    let [zero, one] = [along.constant(0.0), along.constant(1.0)];
    let bound = sum(per_axis!(i => ap[i].abs())) * zero.constant(CLAMPED_ERROR);
    if D == 2 {
        // As in `Frame::with_rounded_gap`. Along an axis both products are monotonic, so a strict comparison is true.
        let interior = zero.below(along) & along.below(length_squared);
        ap = per_axis!(i => L::select(interior & ab[i].is_zero(), ap[i].to_single(), ap[i]));
    }
    let clamped = along.max(zero).min(length_squared);
    let way = per_axis!(i => length_squared * ap[i] - clamped * ab[i]);
    (plain_dot(simd, &way, &way).root() * (one / length_squared), bound)
}

/// The correctly rounded distance, if the estimate is sure of it.
#[inline(always)]
pub(crate) fn clamped_distance<L: Packed, const D: usize>(
    simd: impl Simd,
    points: &Points<L, D>,
) -> Option<f32> {
    let (value, bound) = clamped_estimate(simd, points);
    let [below, above] = [(value - bound).first() as f32, (value + bound).first() as f32];
    (below == above).then_some(above)
}
