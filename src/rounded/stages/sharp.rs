//! Stage 2: points on or beside the line, extreme exponents and walls along an axis, still in lanes.

use fearless_simd::Simd;

use super::axis::along_an_axis;
use super::filter::{QUOTIENT_OF_ROOTS_ERROR, Quotient, ROOT_OF_TWO};
use super::frame::Frame;
use super::mixed::mixed_distance;
use crate::rounded::arithmetic::enclosure::Enclosure;
use crate::rounded::arithmetic::products::{SHARP_MINOR_ERROR, SHARP_MINOR_RESIDUE, sharp_minor};
use crate::rounded::arithmetic::scaling::Scaling;
use crate::scalar::{U, pow2, with_margin};
use crate::simd::{Packed, Points, multiply_add, per_axis, sum};

/// The error of the estimate is this multiple of itself, and `RESIDUE` times |EP|. The window is
/// that of stage 1. Distance moves no farther than the points do, so its allowance for underflow
/// also covers what scaling drops.
const RELATIVE_ERROR: f64 = with_margin(SHARP_MINOR_ERROR + QUOTIENT_OF_ROOTS_ERROR) * U * U;
const RESIDUE: f64 = with_margin(ROOT_OF_TWO * SHARP_MINOR_RESIDUE) * U * U * U;

/// A query whose largest coordinate is within this factor of 1 needs no scaling.
const ORDINARY: f64 = pow2(80);

/// The bits of two coordinates differ by this float's if their exponents differ by 100. It only picks
/// the filter that goes first.
const MIXED: f64 = pow2(100 - 1023);

/// Coordinates this large are multiples of 2⁻²⁰², so no minor of them underflows, nor its square.
const EXACT_FLOOR: f64 = pow2(-150);

/// The correctly rounded distance, or NaN. With `is_single`, one that is a difference of two
/// coordinates is rounded on to `f32`, which is harmless since 53 ≥ 2·24 + 2.
#[inline(always)]
pub(crate) fn sharp_distance<L: Packed, const D: usize>(
    simd: impl Simd,
    given: &Points<L, D>,
    is_single: bool,
) -> L {
    let (gap, is_gap) = along_an_axis(given);
    let gap = if is_single { gap.to_single() } else { gap };
    if L::all(is_gap) {
        return gap;
    }

    let [p, a, b] = given;
    let sizes = per_axis!(i => p[i].abs().max(a[i].abs()).max(b[i].abs()));
    let largest = sizes[0].max(sizes[1]).max(sizes[D - 1]);
    let is_ordinary =
        L::all(gap.constant(1.0 / ORDINARY).below(largest) & largest.below(gap.constant(ORDINARY)));
    let mut known = gap.nan_unless(is_gap);
    if !is_ordinary {
        let least = per_axis!(i => p[i].abs().min(a[i].abs()).min(b[i].abs()));
        let spread = largest.minus_bits(least[0].min(least[1]).min(least[D - 1]));
        if !L::all(spread.below(gap.constant(MIXED))) {
            known = L::select(is_gap, gap, mixed_distance(simd, given));
            if L::all(known.equals(known)) {
                return known;
            }
        }
    }

    let scaling = Scaling::of(largest);
    let mut points = *given;
    if !is_ordinary {
        for k in 0..3 {
            points[k] = per_axis!(i => scaling.apply(given[k][i]));
        }
    }

    let frame = Frame::of(simd, &points);
    if !is_ordinary {
        // Scaling is usually all that stage 1 needed.
        let distance = scaling.undo(Quotient::in_frame(simd, &frame).enclosure(simd).rounded().abs());
        if L::all(distance.equals(distance)) {
            return distance;
        }
    }
    let quotient = sharp_quotient(simd, &frame);
    let mut is_zero = quotient.numerator.hi.is_zero();
    let zero = gap.constant(0.0);
    if L::bits(is_zero) != 0 {
        is_zero = is_zero & zero_is_exact(given, &points, &frame);
        if L::all(is_zero) {
            return zero;
        }
    }
    let mut distance = sharp_enclosure(simd, &quotient).rounded().abs();
    if !is_ordinary {
        distance = scaling.undo(distance);
    }
    L::select(known.equals(known), known, L::select(is_zero, zero, distance))
}

/// [`sharp_distance`] for one query in stage 1's window, whose frame is known.
#[inline(always)]
pub(crate) fn beside_the_line<L: Packed, const D: usize>(
    simd: impl Simd,
    points: &Points<L, D>,
    frame: &Frame<L, D>,
) -> L {
    let quotient = sharp_quotient(simd, frame);
    let is_zero = quotient.numerator.hi.is_zero();
    if L::all(is_zero) {
        return quotient.numerator.hi.constant(0.0).nan_unless(zero_is_exact(points, points, frame));
    }
    sharp_enclosure(simd, &quotient).rounded().abs()
}

#[inline(always)]
pub(crate) fn sharp_quotient<L: Packed, const D: usize>(simd: impl Simd, frame: &Frame<L, D>) -> Quotient<L> {
    let mut cross = [sharp_minor(simd, &frame.ab, &frame.ep, 0); D];
    if D == 3 {
        for i in 1..D {
            cross[i] = sharp_minor(simd, &frame.ab, &frame.ep, i);
        }
    }
    Quotient::with_cross(simd, frame, &cross, RESIDUE)
}

#[inline(always)]
pub(crate) fn sharp_enclosure<L: Packed>(simd: impl Simd, quotient: &Quotient<L>) -> Enclosure<L> {
    let Enclosure { value, bound } = quotient.enclosure(simd);
    Enclosure { value, bound: multiply_add(simd, value.hi.abs(), bound.constant(RELATIVE_ERROR), bound) }
}

/// Whether a numerator of zero proves that P is on the segment.
///
/// Where nothing underflows it does so at an end. In the interior the differences must be floats:
/// a minor of floats is zero or above u²/3 of its products, which is far more than its error. And
/// on the line, the dot products have their true signs.
#[inline(always)]
fn zero_is_exact<L: Packed, const D: usize>(
    given: &Points<L, D>,
    scaled: &Points<L, D>,
    Frame { choice, ab, ep, size }: &Frame<L, D>,
) -> L::Mask {
    let low_parts = sum(per_axis!(i => ab[i].lo.abs() + ep[i].lo.abs()));
    let mut holds = (low_parts.is_zero() | !choice.interior) & choice.is_below_ceiling();
    for k in 0..3 {
        for i in 0..D {
            holds = holds & (given[k][i].is_zero() | size.constant(EXACT_FLOOR).below(scaled[k][i].abs()));
        }
    }
    holds
}
