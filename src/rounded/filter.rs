//! Stage 1: a branch-free estimate with an error bound, the same for one query and for SIMD lanes.
//!
//! Throughout, u = 2⁻⁵³ and E is the end of the segment that the distance is measured from.

use fearless_simd::Simd;

use super::products::{Root, minor, norm_squared};
use crate::scalar::{U, pow2};
use crate::simd::{Double, Lanes, Packed, multiply_add};

/// The exponent window: |AB|² + |AP|² is below `CEILING`, so nothing overflows, and the squared
/// length that is divided by is above `FLOOR`.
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

/// What underflow can add inside the window. An operation loses at most 2⁻¹⁰⁷⁵. In a squared length
/// that is a share below 2⁻²⁷⁰, and anywhere else the division magnifies it by at most 2²⁰⁰. A dot
/// product that loses η < 2⁻¹⁰⁷³ misplaces P by η / |AB| along the segment, and no choice is off by
/// more than |AB|, so that costs at most √η < 2⁻⁵³⁶.
const UNDERFLOW_ERROR: f64 = pow2(-500);

/// The error of the plain `f64` estimate for `f32` input, as a multiple of |EP|. In units of u:
/// each minor is off by 4 (two differences, a product, a subtraction), which is 4·√2 as a vector;
/// its squared length by 3; |AB|² by 5; and the division by 1, of which the root halves all but the
/// first. With the root's own rounding and that of estimate ± bound: 5.7 + 4.5 + 2 < 13.
/// Differences of `f32` are multiples of 2⁻¹⁴⁹ below 2¹²⁹, so every step stays normal: no window.
const SINGLE_ERROR: f64 = 16.0 * U;

/// P, A and B.
pub(super) type Points<L, const D: usize> = [[L; D]; 3];

/// Evaluates a formula for each axis, skipping the one that mirrored lanes already hold.
macro_rules! per_axis {
    ($i:ident => $formula:expr) => {{
        let $i = 0;
        let mut components = [$formula; D];
        for $i in 1..D {
            components[$i] = if L::MIRRORED { components[0].mirror() } else { $formula };
        }
        components
    }};
}

/// Which formula to use.
struct Choice<L: Packed, const D: usize> {
    /// Measure to the line, and not to `end`.
    interior: L::Mask,
    /// E, the nearer end.
    end: [L; D],
    /// |AB|² + |AP|², which is NaN or infinite if a coordinate is.
    reach: L,
}

impl<L: Packed, const D: usize> Choice<L, D> {
    /// Chooses by one plain dot product against each end.
    ///
    /// A dot product is within 5u·|EP|·|AB|, so its sign is wrong only if P lies within 5u·|EP| of
    /// the plane through E normal to AB. There the distances to E and to the line differ by a
    /// factor below 1 + (5u)²/2, and the true distance lies between them.
    #[inline(always)]
    fn of(simd: impl Simd, [p, a, b]: &Points<L, D>) -> Self {
        let (ab, ap) = (per_axis!(i => b[i] - a[i]), per_axis!(i => p[i] - a[i]));
        let past_a = sum(per_axis!(i => ap[i] * ab[i]));
        let before_b = sum(per_axis!(i => (b[i] - p[i]) * ab[i]));
        let (zero, b_is_nearer) = (past_a.constant(0.0), before_b.below(past_a));
        Self {
            interior: zero.below(L::select(b_is_nearer, before_b, past_a)),
            end: per_axis!(i => L::select(b_is_nearer, b[i], a[i])),
            reach: sum(per_axis!(i => multiply_add(simd, ab[i], ab[i], ap[i] * ap[i]))),
        }
    }
}

/// A filter in two halves, so that a batch can overlap the slow second half of many vectors.
pub(super) trait Filter<L>: Copy {
    fn of<const D: usize>(simd: impl Simd, points: &Points<L, D>) -> Self;
    /// The correctly rounded distance in each lane whose bit is set in the second value.
    fn round(&self, simd: impl Simd) -> (L, u64);
}

/// The distance as |numerator| / √radicand, within `bound`.
#[derive(Clone, Copy)]
pub(super) struct Quotient<L> {
    numerator: Double<L>,
    radicand: Double<L>,
    /// NaN outside the exponent window.
    pub bound: L,
}

impl<L: Packed> Quotient<L> {
    /// The distance, up to its sign.
    #[inline(always)]
    pub fn value(&self, simd: impl Simd) -> Double<L> {
        Root::of(simd, self.radicand).divide(simd, self.numerator)
    }
}

impl<L: Packed> Filter<L> for Quotient<L> {
    #[inline(always)]
    fn of<const D: usize>(simd: impl Simd, points: &Points<L, D>) -> Self {
        let [p, a, b] = points;
        let Choice { interior, end, reach } = Choice::of(simd, points);
        let ab = per_axis!(i => Double::difference(b[i], a[i]));
        let ep = per_axis!(i => Double::difference(p[i], end[i]));

        let size = sum(per_axis!(i => ep[i].hi.abs()));
        let mut bound =
            multiply_add(simd, size, reach.constant(RELATIVE_ERROR), reach.constant(UNDERFLOW_ERROR));
        bound = nan_unless(reach.below(reach.constant(CEILING)), bound);
        let (numerator, radicand) = if D == 2 {
            // |AB × EP| / |AB| or |EP|² / |EP|: one root serves both.
            let radicand = norm_squared(simd, &per_axis!(i => select(interior, ab[i], ep[i])));
            (select(interior, minor(simd, &ab, &ep, 0, 1), radicand), radicand)
        } else {
            // |AB × EP| / |AB| or |EP| / 1.
            let squared = norm_squared(
                simd,
                &per_axis!(i => select(interior, minor(simd, &ab, &ep, i, (i + 1) % D).normalised(), ep[i])),
            );
            bound = nan_unless(reach.constant(NUMERATOR_FLOOR).below(squared.hi), bound);
            let one = Double { hi: reach.constant(1.0), lo: reach.constant(0.0) };
            (Root::of(simd, squared).value, select(interior, norm_squared(simd, &ab), one))
        };
        Self { numerator, radicand, bound: nan_unless(reach.constant(FLOOR).below(radicand.hi), bound) }
    }

    #[inline(always)]
    fn round(&self, simd: impl Simd) -> (L, u64) {
        let Double { hi, lo } = self.value(simd);
        // Rounding is monotonic, so if both ends of the interval round alike, all of it does.
        let (below, above) = (hi + (lo - self.bound), hi + (lo + self.bound));
        (above.abs(), L::bits(below.equals(above)))
    }
}

/// For coordinates that are `f32` values: the distance as √(numerator / denominator), in plain
/// `f64`, within `bound`.
#[derive(Clone, Copy)]
pub(super) struct SingleQuotient<L> {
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
        let Choice { interior, end, reach } = Choice::of(simd, points);
        let (ab, ep) = (per_axis!(i => b[i] - a[i]), per_axis!(i => p[i] - end[i]));
        let squares = per_axis!(i => {
            let minor = ab[i] * ep[(i + 1) % D] - ab[(i + 1) % D] * ep[i];
            minor * minor
        });
        let cross_squared = if D == 2 { squares[0] } else { sum(squares) };
        let size = sum(per_axis!(i => ep[i].abs()));
        Self {
            numerator: L::select(interior, cross_squared, sum(per_axis!(i => ep[i] * ep[i]))),
            denominator: L::select(interior, sum(per_axis!(i => ab[i] * ab[i])), reach.constant(1.0)),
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

#[inline(always)]
fn select<L: Packed>(mask: L::Mask, x: Double<L>, y: Double<L>) -> Double<L> {
    Double { hi: L::select(mask, x.hi, y.hi), lo: L::select(mask, x.lo, y.lo) }
}

/// Selecting in turn costs less than combining masks, in a build with debug assertions.
#[inline(always)]
fn nan_unless<L: Packed>(mask: L::Mask, value: L) -> L {
    L::select(mask, value, value.constant(f64::NAN))
}

#[inline(always)]
fn sum<L: Lanes, const D: usize>(terms: [L; D]) -> L {
    if D == 2 { terms[0] + terms[1] } else { terms[0] + terms[1] + terms[D - 1] }
}
