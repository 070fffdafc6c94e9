//! Finds the likely cause of an error by replaying the textbook steps.
//!
//! Each hazard that the replay meets can do a limited amount of damage, and is named only if that
//! covers the error. This is diagnosis: no verdict or bound depends on it.

use super::any_query::{AnyPoints, AnyQuery, FloatFrom, Pair, PointAndEnds, Snapped, on_points};
use super::cause::Cause;
use super::hazards::{Hazards, largest};
use crate::array::Mapped;
use crate::float::sub;
use crate::rounded::{Foot, distance_f64, pair_distance_f64};
use crate::scalar::{Repr, pow2};
use crate::{Float, Scalar, Segment};

/// The guards that engines use take far shorter segments than this for points.
const SHORT_LENGTH: f64 = 0.5;

/// From an end, the textbook is off by under 4 roundings. This allows twice that for other formulas.
fn is_rounding<F: Float>(error: f64, value: f64) -> bool {
    value.is_finite() && error <= 8.0 * pow2(-F::DIGITS) * value
}

/// Diagnoses an incorrect distance that was computed in `F`, and that isn't negative.
pub(super) fn diagnose<F: Float>(query: &AnyQuery, claim: f64, truth: f64) -> Cause {
    let matches = &|distance: f64| is_rounding::<F>((claim - distance).abs(), distance);
    match *query {
        AnyQuery::Point(given) => on_points!(given, points => replay::<F, _>(points, claim, truth, matches)),
        AnyQuery::FloatPair(pair) => replay_pair::<F, f64>(pair, claim, truth, matches),
        AnyQuery::IntegerPair(pair) => replay_pair::<F, i64>(pair, claim, truth, matches),
        AnyQuery::Snapped(Snapped { original, mapped, grid, float_from }) => {
            let scale = grid.scale() as f64;
            let on_mapped = || replay::<F, i64>(mapped, claim * scale, truth * scale, &|_| false);
            if float_from == Some(FloatFrom::Mapped) {
                return on_mapped();
            }
            let unsnapped = distance_of(original);
            if accounts_for(unsnapped, claim, truth) {
                return Cause::Snapping;
            }
            match replay::<F, f64>(original, claim, unsnapped, matches) {
                Cause::Unexplained => on_mapped(),
                cause => cause,
            }
        }
    }
}

fn distance_of([p, a, b]: PointAndEnds<f64>) -> f64 {
    distance_f64(p, Segment { a, b })
}

fn apart(x: [f64; 3], y: [f64; 3]) -> f64 {
    let [x, y, z] = sub(x, y);
    libm::hypot(libm::hypot(x, y), z)
}

/// The points that a guard could take a segment for.
fn guarded_ends(Segment { a, b }: Segment<f64, 3>) -> impl Iterator<Item = [f64; 3]> + Clone {
    let is_short = a != b && apart(a, b) < SHORT_LENGTH;
    (0..2 * usize::from(is_short)).map(move |end| [a, b][end])
}

/// Whether changing the inputs, which made the distance `moved`, did at least half of the damage.
fn accounts_for(moved: f64, claim: f64, truth: f64) -> bool {
    moved != truth && (claim - moved).abs() <= (moved - truth).abs()
}

/// Points as the function saw them.
struct Cast<F, const N: usize> {
    points: [[F; 3]; N],
    wide: [[f64; 3]; N],
    is_changed: bool,
}

impl<F: Float, const N: usize> Cast<F, N> {
    /// None if a coordinate overflows.
    fn of<T: Scalar>(given: [[T; 3]; N]) -> Option<Self> {
        let points: [[F; 3]; N] = given.mapped(|point| point.mapped(T::cast_to));
        let wide = points.mapped(|point| point.mapped(F::as_f64));
        let changed = |(x, y): (&T, &f64)| x.dyadic_parts() != y.dyadic_parts();
        let is_changed =
            || T::DIGITS > F::DIGITS && given.as_flattened().iter().zip(wide.as_flattened()).any(changed);
        largest(&wide).is_finite().then(|| Self { points, wide, is_changed: is_changed() })
    }

    /// The cause of an error in a distance, unless it is a guard or there is none.
    fn cause(
        &self,
        claim: f64,
        mut truth: f64,
        distance_after: impl FnOnce() -> f64,
        hazards: impl FnOnce(f64) -> Hazards,
    ) -> Option<Cause> {
        if self.is_changed {
            let after_cast = distance_after();
            if accounts_for(after_cast, claim, truth) {
                return Some(Cause::Cast);
            }
            truth = after_cast;
        }
        let error = (claim - truth).abs();
        if is_rounding::<F>(error, truth) {
            return Some(Cause::Rounding);
        }
        hazards(truth).explain(error, claim.is_finite())
    }
}

fn guard_if(is_guarded: bool) -> Cause {
    if is_guarded { Cause::EpsilonGuard } else { Cause::Unexplained }
}

/// `matches` says whether the answer is the one that a distance would lead to.
pub(super) fn replay<F: Float, T: Scalar>(
    points: PointAndEnds<T>,
    claim: f64,
    truth: f64,
    matches: &dyn Fn(f64) -> bool,
) -> Cause {
    let Some(cast) = Cast::<F, 3>::of(points) else { return Cause::Overflow };
    let [p, a, b] = cast.wide;
    cast.cause(claim, truth, || distance_of(cast.wide), |truth| Hazards::of(cast.points, truth))
        .unwrap_or_else(|| guard_if(guarded_ends(Segment { a, b }).any(|end| matches(apart(p, end)))))
}

fn segments<T>([a, b, c, d]: [[T; 3]; 4]) -> Pair<T> {
    [Segment { a, b }, Segment { a: c, b: d }]
}

fn replay_pair<F: Float, T: Scalar>(
    [first, second]: Pair<T>,
    claim: f64,
    truth: f64,
    matches: &dyn Fn(f64) -> bool,
) -> Cause {
    let Some(cast) = Cast::<F, 4>::of([first.a, first.b, second.a, second.b]) else { return Cause::Overflow };
    let [first, second] = segments(cast.wide);
    let hazards = |truth| Hazards::of_pair(segments(cast.points), truth);
    cast.cause(claim, truth, || pair_distance_f64(first, second), hazards).unwrap_or_else(|| {
        let readings = |segment| guarded_ends(segment).map(Segment::point).chain([segment]);
        let mut pairs = readings(first).flat_map(|x| readings(second).map(move |y| [x, y]));
        guard_if(pairs.any(|[x, y]| [x, y] != [first, second] && matches(pair_distance_f64(x, y))))
    })
}

/// Diagnoses an incorrect closest point that was computed in `F`.
pub(super) fn replay_closest<F: Float, T: Scalar>(
    points: PointAndEnds<T>,
    claim: [f64; 3],
    mut closest: [f64; 3],
    distance: f64,
) -> Cause {
    let Some(cast) = Cast::<F, 3>::of(points) else { return Cause::Overflow };
    let [p, a, b] = cast.wide;
    let segment = Segment { a, b };
    if is_rounding::<F>(apart(claim, closest), largest(&cast.wide)) {
        return Cause::Rounding;
    }
    if cast.is_changed {
        let after_cast = Foot::of(p, segment).closest;
        if apart(claim, after_cast) <= apart(after_cast, closest) {
            return Cause::Cast;
        }
        closest = after_cast;
    }
    let is_finite = claim.iter().all(|x| x.is_finite());
    let found = Hazards::of(cast.points, distance).explain(apart(claim, closest), is_finite);
    found.unwrap_or_else(|| guard_if(guarded_ends(segment).any(|end| end == claim)))
}

/// Diagnoses an incorrect closest pair that was computed in `F`, and is off by about `error`.
pub(super) fn replay_closest_pair<F: Float, T: Scalar>(
    [first, second]: Pair<T>,
    claim: [[f64; 3]; 2],
    error: f64,
    distance: f64,
) -> Cause {
    let Some(cast) = Cast::<F, 4>::of([first.a, first.b, second.a, second.b]) else { return Cause::Overflow };
    if is_rounding::<F>(error, largest(&cast.wide)) {
        return Cause::Rounding;
    }
    let is_finite = claim.as_flattened().iter().all(|x| x.is_finite());
    Hazards::of_pair(segments(cast.points), distance).explain(error, is_finite).unwrap_or_else(|| {
        let is_guarded = |i: usize| guarded_ends(segments(cast.wide)[i]).any(|end| end == claim[i]);
        guard_if(is_guarded(0) || is_guarded(1))
    })
}

/// Diagnoses an incorrect answer to whether two segments `meet`, which is off by `error`.
pub(super) fn replay_intersects<F: Float, T: Scalar>(
    [first, second]: Pair<T>,
    meet: bool,
    error: f64,
) -> Cause {
    let Some(cast) = Cast::<F, 4>::of([first.a, first.b, second.a, second.b]) else { return Cause::Overflow };
    let [first, second] = segments(cast.wide);
    if cast.is_changed && (pair_distance_f64(first, second) == 0.0) != meet {
        return Cause::Cast;
    }
    // In a tilted plane, any rounding can part two segments that cross.
    let is_tilted = (0..3).all(|axis| cast.wide.iter().any(|point| point[axis] != cast.wide[0][axis]));
    if meet && is_tilted {
        return Cause::Cancellation;
    }
    let hazards = Hazards::of_signs(segments(cast.points), error);
    hazards.explain(error, true).unwrap_or(if error == 0.0 { Cause::Rounding } else { Cause::Unexplained })
}

/// Diagnoses an incorrect cast, which is off by `error`. The segments are the wall and the move.
pub(super) fn replay_cast<F: Float>(
    [wall, path]: Pair<f64>,
    radius: f64,
    error: f64,
    is_finite: bool,
) -> Cause {
    let wide = [wall.a, wall.b, path.a, path.b];
    if is_rounding::<F>(error, largest(&wide)) {
        return Cause::Rounding;
    }
    let hazards = Hazards::of_cast(segments(wide.mapped(|point| point.mapped(F::of_f64))), radius);
    // Taking a segment for a point is off by no more than its length.
    let could_be_guarded =
        |segment: Segment<f64, 3>| guarded_ends(segment).count() > 0 && error <= apart(segment.a, segment.b);
    hazards
        .explain(error, is_finite)
        .unwrap_or_else(|| guard_if(could_be_guarded(wall) || could_be_guarded(path)))
}
