//! Stage 1: a branch-free estimate with an error bound, the same for one query and for SIMD lanes.
//!
//! Throughout, u = 2⁻⁵³ and E is the end of the segment that the distance is measured from.

use fearless_simd::{Simd, SimdMask};

use super::double::{Double, Root, minor, norm_squared};
use super::lanes::{Doubles, Lanes, Wide};
use crate::scalar::{U, pow2};

/// The exponent window: |AB|² + |AP|² is at most `CEILING`, so nothing overflows, and the radicand
/// that is divided by is at least its reciprocal.
const CEILING: f64 = pow2(400);
const FLOOR: f64 = pow2(-400);
/// The least |AB × EP|² or |EP|² in 3D, whose root is not divided by.
const NUMERATOR_FLOOR: f64 = pow2(-800);

/// The error of the estimate, as a multiple of |EP|. In units of u²:
///
/// | Source | 2D | 3D |
/// |---|---|---|
/// | a wrong choice in [`Choice::of`] | 13 | 13 |
/// | numerator: `norm_squared` or `minor` | 20 | 13·√2 |
/// | its `Root` | | 38 |
/// | the denominator's `Root` | 38 | 38 |
/// | `Root::divide` | 144 | 144 |
/// | rounding lo ± bound | 14 | 14 |
/// | total | 229 | 266 |
///
/// The products in a minor sum to at most |AB|·|EP|, and the three such sums in 3D form a vector
/// of length at most √2·|AB|·|EP|.
const RELATIVE_ERROR: f64 = 512.0 * U * U;

/// What underflow can add inside the window. An operation loses at most 2⁻¹⁰⁷⁵, and later steps
/// magnify that by at most 2⁶⁰⁰. A dot product that loses η < 2⁻¹⁰⁷³ misplaces P by η / |AB| along
/// the segment, and no choice is off by more than |AB|, so that costs at most √η < 2⁻⁵³⁶.
const UNDERFLOW_ERROR: f64 = pow2(-500);

/// The error of the plain `f64` estimate for `f32` input, as a multiple of |EP|. In units of u:
/// each minor is off by 4 (two differences, a product, a subtraction), which is 4·√2 as a vector;
/// its squared length by 3; |AB|² by 5; and the division by 1, of which the root halves all but the
/// first. With the root's own rounding and that of estimate ± bound: 5.7 + 4.5 + 2 < 13.
/// Fourth powers of `f32` differences lie between 2⁻⁷⁰² and 2⁵²¹, so no window is needed.
const SINGLE_ERROR: f64 = 16.0 * U;

type Point<S, V, const D: usize> = [Wide<S, V>; D];

/// Which formula to use.
struct Choice<S: Simd, V: Doubles<S>, const D: usize> {
    /// Measure to the line, and not to `end`.
    interior: V::Mask,
    /// E, the nearer end.
    end: Point<S, V, D>,
    /// |AB|² + |AP|², which is NaN or infinite if a coordinate is.
    reach: Wide<S, V>,
}

impl<S: Simd, V: Doubles<S>, const D: usize> Choice<S, V, D> {
    /// Chooses by one plain dot product against each end.
    ///
    /// A dot product is within 5u·|EP|·|AB|, so its sign is wrong only if P lies within 5u·|EP| of
    /// the plane through E normal to AB. There the distances to E and to the line differ by a
    /// factor below 1 + (5u)²/2, and the true distance lies between them.
    #[inline(always)]
    fn of(p: &Point<S, V, D>, a: &Point<S, V, D>, b: &Point<S, V, D>) -> Self {
        let (ab, ap) = (between(a, b), between(a, p));
        let (past_a, before_b) = (dot(&ap, &ab), dot(&between(p, b), &ab));
        let b_is_nearer = before_b.0.simd_lt(past_a.0);
        let mut end = *a;
        for i in 0..D {
            end[i] = Wide::select(b_is_nearer, b[i], a[i]);
        }
        let interior = past_a.0.simd_gt(0.0) & before_b.0.simd_gt(0.0);
        Self { interior, end, reach: dot(&ab, &ab) + dot(&ap, &ap) }
    }
}

/// A signed value whose magnitude is within `bound` of the distance, in the lanes of `valid`.
pub(super) struct Estimate<S: Simd, V: Doubles<S>> {
    pub value: Double<Wide<S, V>>,
    pub bound: Wide<S, V>,
    pub valid: V::Mask,
}

/// Estimates in double-double.
#[inline(always)]
pub(super) fn estimate<S: Simd, V: Doubles<S>, const D: usize>(
    p: &Point<S, V, D>,
    a: &Point<S, V, D>,
    b: &Point<S, V, D>,
) -> Estimate<S, V> {
    let Choice { interior, end, reach } = Choice::of(p, a, b);
    let one = Double { hi: reach.constant(1.0), lo: reach.constant(0.0) };
    let (mut ab, mut ep) = ([one; D], [one; D]);
    let mut size = reach.constant(UNDERFLOW_ERROR / RELATIVE_ERROR);
    for i in 0..D {
        ab[i] = Double::difference(b[i], a[i]);
        ep[i] = Double::difference(p[i], end[i]);
        size = size + ep[i].hi.abs();
    }

    let mut valid = reach.0.simd_le(CEILING);
    let mut vector = ep;
    let (numerator, radicand) = if D == 2 {
        // |AB × EP| / |AB| or |EP|² / |EP|: one root serves both.
        for i in 0..D {
            vector[i] = select(interior, ab[i], ep[i]);
        }
        let radicand = norm_squared(&vector);
        (select(interior, minor(&ab, &ep, 0, 1), radicand), radicand)
    } else {
        // |AB × EP| / |AB| or |EP| / 1.
        for i in 0..D {
            let Double { hi, lo } = minor(&ab, &ep, i, (i + 1) % D);
            vector[i] = select(interior, Double::sum(hi, lo), ep[i]);
        }
        let squared = norm_squared(&vector);
        valid &= squared.hi.0.simd_ge(NUMERATOR_FLOOR);
        (Root::of(squared).value, select(interior, norm_squared(&ab), one))
    };
    valid &= radicand.hi.0.simd_ge(FLOOR);
    Estimate { value: Root::of(radicand).divide(numerator), bound: size * size.constant(RELATIVE_ERROR), valid }
}

/// Estimates in plain `f64`, for coordinates that are `f32` values. Gives value and bound.
#[inline(always)]
pub(super) fn estimate_single<S: Simd, V: Doubles<S>, const D: usize>(
    p: &Point<S, V, D>,
    a: &Point<S, V, D>,
    b: &Point<S, V, D>,
) -> (Wide<S, V>, Wide<S, V>) {
    let Choice { interior, end, reach } = Choice::of(p, a, b);
    let (ab, ep) = (between(a, b), between(&end, p));
    let mut cross = ep;
    // Zero, or NaN if any coordinate isn't finite, so that such a query is never accepted.
    let mut size = reach * reach.constant(0.0);
    for i in 0..D {
        let j = (i + 1) % D;
        cross[i] = ab[i] * ep[j] - ab[j] * ep[i];
        size = size + ep[i].abs();
    }
    let cross_squared = if D == 2 { cross[0] * cross[0] } else { dot(&cross, &cross) };
    let squared = Wide::select(interior, cross_squared / dot(&ab, &ab), dot(&ep, &ep));
    (squared.root(), size * size.constant(SINGLE_ERROR))
}

/// The correctly rounded `f64` distance in each lane whose bit is set in the second value.
#[inline(always)]
pub(super) fn round_double<S: Simd, V: Doubles<S>, const D: usize>(
    p: &Point<S, V, D>,
    a: &Point<S, V, D>,
    b: &Point<S, V, D>,
) -> (V, u64) {
    let Estimate { value: Double { hi, lo }, bound, valid } = estimate(p, a, b);
    // Rounding is monotonic, so if both ends of the interval round alike, all of it does.
    let (below, above) = (hi + (lo - bound), hi + (lo + bound));
    (above.abs().0, (valid & below.0.simd_eq(above.0)).to_bitmask())
}

/// A value that casts to the correctly rounded `f32` distance, in each lane whose bit is set.
#[inline(always)]
pub(super) fn round_single<S: Simd, V: Doubles<S>, const D: usize>(
    p: &Point<S, V, D>,
    a: &Point<S, V, D>,
    b: &Point<S, V, D>,
) -> (V, u64) {
    let (value, bound) = estimate_single(p, a, b);
    let (mut below, mut above) = ((value - bound).0, (value + bound).0);
    for lane in 0..V::LEN {
        below[lane] = f64::from(below[lane] as f32);
        above[lane] = f64::from(above[lane] as f32);
    }
    (above, below.simd_eq(above).to_bitmask())
}

#[inline(always)]
fn select<S: Simd, V: Doubles<S>>(mask: V::Mask, x: Double<Wide<S, V>>, y: Double<Wide<S, V>>) -> Double<Wide<S, V>> {
    Double { hi: Wide::select(mask, x.hi, y.hi), lo: Wide::select(mask, x.lo, y.lo) }
}

#[inline(always)]
fn between<L: Lanes, const D: usize>(from: &[L; D], to: &[L; D]) -> [L; D] {
    let mut vector = *to;
    for i in 0..D {
        vector[i] = to[i] - from[i];
    }
    vector
}

#[inline(always)]
fn dot<L: Lanes, const D: usize>(x: &[L; D], y: &[L; D]) -> L {
    let mut sum = x[0] * y[0];
    for i in 1..D {
        sum = sum + x[i] * y[i];
    }
    sum
}
