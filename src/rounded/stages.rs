//! Passes a query from stage to stage until one is sure.

use core::cmp::Ordering;

use fearless_simd::{Level, Simd};

use super::filter::{Filter, Quotient};
use super::narrow::{narrow, narrowed, pick};
use super::refine::{Refined, refine};
use super::sharp::sharp_distance;
use super::single::SingleQuotient;
use super::trace::enter_stage;
use crate::exact::{self, formula};
use crate::number::{Number, decide_near_zero};
use crate::scalar::{Repr, exponent_of, pow2};
use crate::segment::{is_finite_query, widened};
use crate::simd::{Packed, at_level, best_level, in_lanes, lane_segment, lane_values};
use crate::{Grid, Scalar, Segment};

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
pub(super) use with_one_query;

/// Runs a filter on one query.
macro_rules! filter_one {
    ($filter:ident, $simd:expr, $p:expr, $segment:expr) => {
        with_one_query!($simd, $p, $segment, points => {
            let (value, accepted) = $filter::of($simd, points).round($simd);
            (value.0[0], accepted & 1 == 1)
        })
    };
}

#[inline(always)]
pub(super) const fn is_single<T: Scalar>() -> bool {
    T::DIGITS == 24
}

/// The correctly rounded distance in the scalar's own result type.
#[inline(always)]
pub(super) fn distance_at<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> T::Float {
    if const { is_single::<T>() } {
        at_level!(level, simd => single_in(simd, p, segment))
    } else if const { T::DIGITS == 53 } {
        if is_extreme(p, segment) {
            return after_filter(level, p, segment);
        }
        at_level!(level, simd => double_in(simd, p, segment)).cast_to()
    } else {
        double_at(level, &widened(*p), &segment.widened()).cast_to()
    }
}

#[inline(always)]
fn single_in<S: Simd, T: Scalar, const D: usize>(simd: S, p: &[T; D], segment: &Segment<T, D>) -> T::Float {
    let (value, accepted) = filter_one!(SingleQuotient, simd, p, segment);
    if accepted { value.cast_to() } else { after_filter(simd.level(), p, segment) }
}

/// The correctly rounded distance, for a scalar whose results are `f64`. Its callers share one copy.
#[inline(never)]
fn double_at<T: Scalar, const D: usize>(level: Level, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    at_level!(level, simd => double_in(simd, p, segment))
}

#[inline(always)]
fn double_in<S: Simd, T: Scalar, const D: usize>(simd: S, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    let (value, accepted) = filter_one!(Quotient, simd, p, segment);
    if accepted { value } else { after_filter(simd.level(), p, segment).as_f64() }
}

/// True only for a query outside stage 1's window. Skipping that stage saves most where its products
/// would be subnormal.
#[inline(always)]
fn is_extreme<T: Scalar, const D: usize>(p: &[T; D], Segment { a, b }: &Segment<T, D>) -> bool {
    let is_tiny = |point: &[T; D]| point.iter().all(|x| x.as_f64().abs() < pow2(-403));
    let is_ordinary = exponent_of(p[0].as_f64()).unsigned_abs() < 200;
    !is_ordinary
        && ((is_tiny(p) && is_tiny(a) && is_tiny(b)) || p[0].rounded_difference(a[0]).abs() > pow2(200))
}

/// [`distance`](crate::distance) as `f64`, whatever the scalar.
#[inline]
pub(crate) fn distance_f64<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> f64 {
    double_at(best_level(), &widened(p), &segment.widened())
}

/// Finishes a query that stage 1 passed on.
#[cold]
#[inline(never)]
pub(super) fn after_filter<T: Scalar, const D: usize>(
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
pub(super) fn after_sharp<T: Scalar, const D: usize>(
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
        candidates => exact_stage(p, segment, candidates),
    }
}

/// Stage 4. With two adjacent candidates, one comparison against their midpoint decides.
#[cold]
#[inline(never)]
fn exact_stage<T: Scalar, const D: usize>(
    p: &[T; D],
    segment: &Segment<T, D>,
    candidates: Option<(f64, f64)>,
) -> f64 {
    enter_stage(4);
    match candidates {
        Some((below, above)) if above.is_finite() => {
            pick(compare_near(*p, *segment, [below, above]), below, above)
        }
        _ => exact::distance_squared(*p, *segment).rounded_root(),
    }
}

/// Compares the distance with the mean of two floats that are close to it.
pub(crate) fn compare_near<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    [x, y]: [f64; 2],
) -> Ordering {
    enter_stage(4);
    let region = exact::region(p, segment);
    decide_near_zero!(N => formula::distance_squared_in::<N, T, D>(p, segment, region)
        .compare_root(&N::of(x).plus(&N::of(y)).times(&N::of(0.5))))
}

/// Stage 3 for a finite query, in world units if the coordinates are steps of a grid.
#[inline(never)]
pub(super) fn refine_at<T: Scalar, const D: usize>(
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
