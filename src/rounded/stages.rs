//! Passes a query from stage to stage until one is sure.

use core::cmp::Ordering;

use fearless_simd::{Level, Simd, SimdBase, f64x2};

use super::filter::{Filter, Points, Quotient, SingleQuotient};
use super::refine::{Refined, refine};
use super::trace::enter_stage;
use crate::exact::{self, formula};
use crate::number::{Number, decide_near_zero};
use crate::scalar::{Repr, pow2};
use crate::segment::{is_finite_query, widened};
use crate::simd::{Wide, at_level, best_level};
use crate::{Float, Grid, Scalar, Segment};

/// The coordinate as stage 1 sees it. NaN makes it pass on an integer that `f64` can't hold.
#[inline(always)]
pub(super) fn lane_value<T: Scalar>(x: T) -> f64 {
    if x.fits_f64() { x.as_f64() } else { f64::NAN }
}

/// One query in a vector, so that each selection compiles to a blend and not to a branch.
#[inline(always)]
pub(super) fn in_lanes<S: Simd, T: Scalar, const D: usize, const MIRRORED: bool>(
    simd: S,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> Points<Wide<S, f64x2<S>, MIRRORED>, D> {
    let mut lanes = [[Wide::new(f64x2::splat(simd, 0.0)); D]; 3];
    for (lanes, point) in lanes.iter_mut().zip([p, &segment.a, &segment.b]) {
        for i in 0..D {
            let other = if MIRRORED { D - 1 - i } else { i };
            lanes[i] = Wide::new(f64x2::load_array(simd, [lane_value(point[i]), lane_value(point[other])]));
        }
    }
    lanes
}

/// Runs a filter on one query.
macro_rules! filter_one {
    ($filter:ident, $simd:expr, $p:expr, $segment:expr) => {
        if const { D == 2 } {
            let (value, accepted) =
                $filter::of($simd, &in_lanes::<S, T, D, true>($simd, $p, $segment)).round($simd);
            (value.0[0], accepted & 1 == 1)
        } else {
            let (value, accepted) =
                $filter::of($simd, &in_lanes::<S, T, D, false>($simd, $p, $segment)).round($simd);
            (value.0[0], accepted & 1 == 1)
        }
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

/// The correctly rounded distance as `f64`, whatever the scalar. Its callers share one copy.
#[inline(never)]
fn double_at<T: Scalar, const D: usize>(level: Level, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    at_level!(level, simd => double_in(simd, p, segment))
}

#[inline(always)]
fn double_in<S: Simd, T: Scalar, const D: usize>(simd: S, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    let (value, accepted) = filter_one!(Quotient, simd, p, segment);
    if accepted { value } else { later_stages(simd, p, segment) }
}

/// [`distance`](crate::distance) as `f64`, whatever the scalar.
#[inline]
pub(crate) fn distance_f64<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> f64 {
    double_at(best_level(), &widened(p), &segment.widened())
}

/// Finishes a query that the scalar's own filter passed on.
#[cold]
#[inline(never)]
pub(super) fn after_filter<T: Scalar, const D: usize>(
    level: Level,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> T::Float {
    enter_stage(2);
    let (p, segment) = (&widened(*p), &segment.widened());
    if const { is_single::<T>() } {
        narrow(double_at(level, p, segment), |midpoint| compare_near(*p, *segment, [midpoint; 2]))
    } else {
        at_level!(level, simd => later_stages(simd, p, segment)).cast_to()
    }
}

#[cold]
#[inline(never)]
fn later_stages<S: Simd, T: Scalar, const D: usize>(simd: S, p: &[T; D], segment: &Segment<T, D>) -> f64 {
    enter_stage(2);
    simd.vectorize(
        #[inline(always)]
        || {
            if !is_finite_query(p, segment) {
                return f64::NAN;
            }
            let Some(refined) = refine(simd, *p, *segment) else {
                return exact_stage(p, segment, None);
            };
            let (below, above) = refined.bracket();
            if below == above { above } else { exact_stage(p, segment, Some((below, above))) }
        },
    )
}

/// Stage 3. With two adjacent candidates, one comparison against their midpoint decides.
#[cold]
#[inline(never)]
fn exact_stage<T: Scalar, const D: usize>(
    p: &[T; D],
    segment: &Segment<T, D>,
    candidates: Option<(f64, f64)>,
) -> f64 {
    enter_stage(3);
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
    enter_stage(3);
    let region = exact::region(p, segment);
    decide_near_zero!(N => formula::distance_squared_in::<N, T, D>(p, segment, region)
        .compare_root(&N::of(x).plus(&N::of(y)).times(&N::of(0.5))))
}

/// Picks between adjacent floats, given how the true value compares with their midpoint.
fn pick<F: Float>(against_midpoint: Ordering, below: F, above: F) -> F {
    match against_midpoint {
        Ordering::Less => below,
        Ordering::Equal if below.rank().is_multiple_of(2) => below,
        _ => above,
    }
}

/// Turns a correctly rounded `f64` distance into a correctly rounded `F`.
///
/// Rounding twice can only go wrong if the first rounding landed on the midpoint of two `F`
/// values. `compare` is then asked how the true distance compares with that midpoint.
#[inline]
pub(crate) fn narrow<F: Float>(rounded: f64, compare: impl FnOnce(f64) -> Ordering) -> F {
    if F::DIGITS == 53 || !rounded.is_finite() {
        return F::of_f64(rounded);
    }
    let (below, above) = (F::of_f64(rounded.next_down().max(0.0)), F::of_f64(rounded.next_up()));
    if below == above {
        return above;
    }
    let ceiling = above.as_f64().min(pow2(F::GREATEST_EXPONENT + 1));
    if below.as_f64() + ceiling == 2.0 * rounded {
        pick(compare(rounded), below, above)
    } else {
        F::of_f64(rounded)
    }
}

/// Stage 2 for a finite query, in world units if the coordinates are steps of a grid.
#[inline(never)]
pub(super) fn refine_in_world<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    scale: u64,
) -> Option<Refined> {
    if scale > 1 << 53 {
        return None;
    }
    at_level!(best_level(), simd => {
        let refined = refine(simd, p, segment);
        match refined {
            Some(steps) if scale != 1 => Some(steps.divided_by(simd, scale as f64)),
            _ => refined,
        }
    })
}

/// How a finite query's distance over `scale` compares with `rounded`, its correctly rounded
/// value, if stage 2 can tell.
pub(crate) fn rounding_side<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    scale: u64,
    rounded: f64,
) -> Option<Ordering> {
    refine_in_world(p, segment, scale)?.side(rounded)
}

/// The distance between mapped integers divided by the grid's scale, rounded once.
pub(crate) fn distance_on_grid<const D: usize>(p: [i64; D], segment: Segment<i64, D>, grid: Grid) -> f64 {
    match refine_in_world(p, segment, grid.scale()).map(Refined::bracket) {
        Some((below, above)) if below == above => above,
        _ => grid.squared_to_world(exact::distance_squared(p, segment)).rounded_root(),
    }
}
