//! Passes the query of a point and a segment from stage to stage, until one is sure.
//!
//! 1. `filter` estimates in double-double, on the vectors that `frame` chooses. For `f32`, plain `f64` comes first:
//!    `clamped` for one query, and `single` for a batch.
//! 2. `sharp` has a sharper cross product, and rescales. It asks `axis` and `mixed` about their special cases.
//! 3. `refine` takes any exponent and any cancellation.
//! 4. `midpoint` picks between two adjacent floats, mostly by `leading_bits`.
//! 5. The exact formula, in `after_refining`, settles whatever is left.

pub mod axis;
pub mod clamped;
pub mod filter;
pub mod frame;
pub mod leading_bits;
pub mod midpoint;
pub mod mixed;
pub mod refine;
pub mod sharp;
pub mod single;
pub mod trace;

use core::cmp::Ordering;

use fearless_simd::{Level, Simd};

use crate::array::Mapped;
use crate::exact::{self, formula};
use crate::number::Long;
use crate::rounded::arithmetic::narrow::{narrow, narrowed, pick};
use crate::scalar::{Repr, exponent_of, greater, lesser, pow2};
use crate::segment::{is_finite_query, widened};
use crate::simd::{Packed, at_level, best_level, in_lanes, lane_segment, lane_values};
use crate::{Grid, Scalar, Segment};
use axis::is_box;
use clamped::clamped_distance;
use filter::{Filter, Quotient};
use frame::Frame;
use midpoint::compare_near;
use refine::{Refined, refine};
use sharp::{beside_the_line, sharp_distance};
use trace::enter_stage;

/// Evaluates an expression with one query in lanes, which are mirrored in 2D.
macro_rules! with_one_query {
    ($simd:expr, $p:expr, $segment:expr, $points:ident => $body:expr) => {
        if const { D == 2 } {
            let $points = &in_lanes::<_, _, D, true>($simd, $p, $segment);
            $body
        } else {
            let $points = &in_lanes::<_, _, D, false>($simd, $p, $segment);
            $body
        }
    };
}
pub(crate) use with_one_query;

/// The distance of one `f32` query, if the first try is sure of it.
#[inline(always)]
pub(crate) fn first_try<T: Scalar, const D: usize>(p: &[T; D], segment: &Segment<T, D>) -> Option<T::Float> {
    let found = at_level!(Level::baseline(), simd => with_one_query!(simd, p, segment, points => clamped_distance(simd, points)));
    found.map(Repr::cast_to)
}

#[inline(always)]
pub(crate) const fn is_single<T: Scalar>() -> bool {
    T::DIGITS == 24
}

/// The correctly rounded distance in the scalar's own result type, without the [`first_try`].
#[inline(always)]
pub(crate) fn distance_at<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> T::Float {
    if const { is_single::<T>() } {
        after_first_try(level, p, segment)
    } else if const { T::DIGITS == 53 } {
        if is_extreme(p, segment) {
            return after_filter(level, p, segment);
        }
        at_level!(level, simd => double_in(simd, p, segment)).cast_to()
    } else {
        double_at(level, &widened(*p), &segment.widened()).cast_to()
    }
}

/// An `f32` query that the first try passed on is next to the line or to a midpoint, so it needs the digits of `f64`.
#[inline(never)]
fn after_first_try<T: Scalar, const D: usize>(level: Level, p: &[T; D], segment: &Segment<T, D>) -> T::Float {
    let (wide_p, wide_segment) = (lane_values(p), lane_segment(segment));
    let double = double_at(level, &wide_p, &wide_segment);
    narrowed(double).unwrap_or_else(|| match is_box(segment) {
        true => after_filter(level, p, segment),
        false => narrow(double, |midpoint| compare_near(wide_p, wide_segment, [midpoint; 2])),
    })
}

/// The correctly rounded distance, for a scalar whose results are `f64`. Its callers share one copy.
#[inline(never)]
fn double_at<T: Scalar, const D: usize>(level: Level, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    at_level!(level, simd => double_in(simd, p, segment))
}

#[inline(always)]
fn double_in<S: Simd, T: Scalar, const D: usize>(simd: S, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    with_one_query!(simd, p, segment, points => {
        let frame = Frame::of(simd, points).with_rounded_gap();
        let filter = Quotient::in_frame(simd, &frame);
        let (value, accepted) = filter.round(simd);
        if accepted & 1 == 1 {
            return value.first();
        }
        let [x, y] = filter.close_call(simd).mapped(Packed::first);
        // Next to the line, only the cross product needs to be done again.
        if D == 2 && !cfg!(segdist_small_code) && x.is_nan() && y.is_finite() {
            enter_stage(2);
            let sharp = beside_the_line(simd, points, &frame).first();
            if !sharp.is_nan() {
                return sharp;
            }
        }
        Repr::as_f64(after_close_call(simd.level(), p, segment, x, y))
    })
}

/// True only for a query outside stage 1's window. Skipping that stage saves most where its products
/// would be subnormal.
#[inline(always)]
fn is_extreme<T: Scalar, const D: usize>(p: &[T; D], Segment { a, b }: &Segment<T, D>) -> bool {
    let is_tiny = |point: &[T; D]| point.iter().all(|x| x.as_f64().abs() < pow2(-403));
    let is_ordinary = exponent_of(p[0].as_f64()).unsigned_abs() < 200;
    let is_far = |to: &[T; D]| {
        (0..D).fold(false, |is_far, i| is_far | (to[i].rounded_difference(a[i]).abs() > pow2(200)))
    };
    !is_ordinary && ((is_far(p) | is_far(b)) || (is_tiny(p) && is_tiny(a) && is_tiny(b)))
}

/// [`distance`](crate::distance) as `f64`, whatever the scalar.
#[inline]
pub(crate) fn distance_f64<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> f64 {
    double_at(best_level(), &widened(p), &segment.widened())
}

/// Takes a [close call](Quotient::close_call) straight to stage 4, unless stage 2 has a shorter way.
#[cold]
#[inline(never)]
fn after_close_call<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
    x: f64,
    y: f64,
) -> T::Float {
    if !(x + y).is_finite() || is_box(segment) {
        return after_filter(level, p, segment);
    }
    let (below, above) = (lesser(x, y), greater(x, y));
    pick(compare_near(widened(*p), segment.widened(), [below, above]), below.cast_to(), above.cast_to())
}

/// Finishes a query that stage 1 passed on.
#[cold]
#[inline(never)]
pub(crate) fn after_filter<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> T::Float {
    let sharp = sharp_stage(level, &lane_values(p), &lane_segment(segment), is_single::<T>());
    narrowed(sharp).unwrap_or_else(|| after_sharp(level, p, segment))
}

#[inline(never)]
fn sharp_stage<const D: usize>(
    level: Level,
    p: &[f64; D],
    segment: &Segment<f64, D>,
    is_single: bool,
) -> f64 {
    enter_stage(2);
    at_level!(level, simd => with_one_query!(simd, p, segment, points => sharp_distance(simd, points, is_single).first()))
}

/// Finishes a query that stage 2 passed on.
#[cold]
#[inline(never)]
pub(crate) fn after_sharp<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> T::Float {
    let (p, segment) = (widened(*p), segment.widened());
    narrow(last_stages(level, &p, &segment), |midpoint| compare_near(p, segment, [midpoint; 2]))
}

#[inline(never)]
fn last_stages<T: Scalar, const D: usize>(level: Level, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    enter_stage(3);
    if !is_finite_query(p, segment) {
        return f64::NAN;
    }
    match refine_at(level, *p, *segment, 1).map(Refined::bracket) {
        Some((below, above)) if below == above => above,
        candidates => after_refining(p, segment, candidates),
    }
}

/// With two adjacent candidates, one comparison against their midpoint decides.
#[cold]
#[inline(never)]
fn after_refining<T: Scalar, const D: usize>(
    p: &[T; D],
    segment: &Segment<T, D>,
    candidates: Option<(f64, f64)>,
) -> f64 {
    if let Some((below, above)) = candidates.filter(|(_, above)| above.is_finite()) {
        return pick(compare_near(*p, *segment, [below, above]), below, above);
    }
    enter_stage(5);
    formula::distance_squared_in::<Long, T, D>(*p, *segment, exact::region(*p, *segment)).rounded_root()
}

/// Stage 3 for a finite query, in world units if the coordinates are steps of a grid.
#[inline(never)]
pub(crate) fn refine_at<T: Scalar, const D: usize>(
    level: Level,
    p: [T; D],
    segment: Segment<T, D>,
    scale: u64,
) -> Option<Refined> {
    if scale > 1 << 53 {
        return None;
    }
    at_level!(level, simd => {
        let refined = refine(simd, p, segment);
        match refined {
            Some(steps) if scale != 1 => Some(steps.divided_by(simd, scale as f64)),
            _ => refined,
        }
    })
}

/// How a finite query's distance over `scale` compares with `rounded`, its correctly rounded
/// value, if stage 3 can tell.
pub(crate) fn rounding_side<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    scale: u64,
    rounded: f64,
) -> Option<Ordering> {
    refine_at(best_level(), p, segment, scale)?.side(rounded)
}

/// The distance between mapped integers divided by the grid's scale, rounded once.
pub(crate) fn distance_on_grid<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    grid: Grid,
) -> f64 {
    match refine_at(best_level(), p, segment, grid.scale()).map(Refined::bracket) {
        Some((below, above)) if below == above => above,
        _ => grid.squared_to_world(exact::distance_squared(p, segment)).rounded_root(),
    }
}
