//! Guesses a hit in plain floats, and then proves it.
//!
//! Let the arm be the vector to the centre from the end that is hit, or AB × that from A if the line is. The disc touches
//! where f(t) = |arm|² − reach² is zero. If f is positive just before some t and negative just after, and the centre is
//! then beside that part of the wall, the hit begins there: distance is convex along a line. So the guess needs no bound.

use fearless_simd::Level;

use super::impact::{Impact, Time, normal_error};
use super::place::{Place, rounded_towards};
use super::sweep::{Sweep, norm};
use super::working::{Pair, Working};
use crate::float::{dot, sub};
use crate::scalar::{FloatRepr, U, greater, pow2};
use crate::simd::{Double, at_level};
use crate::{Float, Region, Segment};

/// In steps, and as a share of the lever times the size: 3 for the centre and 3 for the cross product.
const ARM_ERROR: f64 = 6.01;
/// In steps, and as a share of |arm|² + reach²: 5 for |AB|², 2 for r² times it, and 1 for the subtraction.
const VALUE_ERROR: f64 = 8.01;
/// In units of u, and as a share of the slope's greatest size: 1 for rounding the arm, 4 for its speed, 3 for their dot
/// product, 3 for Newton's quotient, and 1 for that ± its bound.
const SLOPE_ERROR: f64 = 12.1;
/// In units of u, and as a share of the lever times the size, or of |AB|². A plain dot product is off by 5, and Newton's step
/// can make the centre 1.36 times the size.
const BESIDE_ERROR: f64 = 8.1;

/// The window of pairs: each number of the query is zero or within this factor of 1, and no guess is below
/// `LEAST_TIME`. Then no product overflows, and every exact product is a multiple of 2⁻⁹⁹². `f32` needs no window.
const RANGE: f64 = pow2(120);
const LEAST_TIME: f64 = pow2(-100);

/// Evaluates a formula for each axis. A closure might not be inlined, and would then lack its caller's instructions.
macro_rules! each {
    ($i:ident => $formula:expr) => {{
        let $i = 0;
        let mut components = [$formula; D];
        for $i in 1..D {
            components[$i] = $formula;
        }
        components
    }};
}

/// None unless it is sure of a hit. The input may be anything.
#[inline(always)]
pub(super) fn impact<F: Float, const D: usize>(
    level: Level,
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Option<Impact<D>> {
    if F::DIGITS == 24 {
        return guess_and_prove::<F, _, D>(0.0, sweep, wall);
    }
    at_level!(level, simd => {
        if is_in_window(sweep, wall) { guess_and_prove::<F, _, D>(Pair::zero(simd), sweep, wall) } else { None }
    })
}

#[inline(always)]
fn is_in_window<const D: usize>(sweep: &Sweep<D>, wall: &Segment<f64, D>) -> bool {
    let fits = |x: f64| (x.abs() <= RANGE) & ((x.abs() >= 1.0 / RANGE) | (x == 0.0));
    let mut all = fits(sweep.radius);
    for i in 0..D {
        all &= fits(sweep.path.a[i]) & fits(sweep.path.b[i]) & fits(wall.a[i]) & fits(wall.b[i]);
    }
    all
}

#[inline(always)]
fn guess_and_prove<F: Float, N: Working, const D: usize>(
    zero: N,
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Option<Impact<D>> {
    let (part, t) = guess(sweep, wall)?;
    let t = greater(t, LEAST_TIME);
    let wall = if part == Region::End { Segment { a: wall.b, b: wall.a } } else { *wall };
    // With the part known, each call is compiled for its own.
    if part == Region::Interior {
        Estimate::at(zero, sweep, &wall, true, t).impact::<F>(sweep, &wall, Region::Interior)
    } else {
        Estimate::at(zero, sweep, &wall, false, t).impact::<F>(sweep, &wall, part)
    }
}

/// In 2D only the first component is used.
#[inline(always)]
fn cross<N: Working, const D: usize>(x: [N; D], y: [N; D]) -> [N; D] {
    each!(i => match D == 2 && i == 1 {
        true => x[0].constant(0.0),
        false => x[i] * y[(i + 1) % D] - x[(i + 1) % D] * y[i],
    })
}

/// The dot product of the first few components.
#[inline(always)]
fn inner<N: Working, const D: usize>(x: [N; D], y: [N; D], count: usize) -> N {
    let mut total = x[0] * y[0];
    for i in 1..count {
        total = total + x[i] * y[i];
    }
    total
}

/// The textbook's part and time, if it finds a hit.
#[inline(always)]
fn guess<const D: usize>(sweep: &Sweep<D>, wall: &Segment<f64, D>) -> Option<(Region, f64)> {
    let (Segment { a: p, b: q }, radius) = (sweep.path, sweep.radius);
    let entry = |arm: [f64; D], speed: [f64; D], reach_squared: f64| {
        let (aside, pace) = (cross(arm, speed), dot(speed, speed));
        (-dot(arm, speed) - (reach_squared * pace - dot(aside, aside)).square_root()) / pace
    };
    let (ab, pq, ap) = (sub(wall.b, wall.a), sub(q, p), sub(p, wall.a));
    let (arm, speed, length_squared) = (cross(ab, ap), cross(ab, pq), dot(ab, ab));
    let reach_squared = radius * radius * length_squared;
    let to_line = match D {
        2 if radius == 0.0 => -arm[0] / speed[0],
        2 => (reach_squared.square_root().copysign(arm[0]) - arm[0]) / speed[0],
        _ => entry(arm, speed, reach_squared),
    };
    let to_line = if dot(arm, arm) > reach_squared { to_line } else { 0.0 };
    let along = dot(ap, ab) + to_line * dot(pq, ab);
    if (0.0 < along) & (along < length_squared) {
        let is_likely =
            (dot(arm, speed) < 0.0) & (to_line < 1.0) & ((radius > 0.0) | ((D == 2) & (radius == 0.0)));
        return is_likely.then_some((Region::Interior, to_line));
    }
    let (part, from_end) = if along <= 0.0 { (Region::Start, ap) } else { (Region::End, sub(p, wall.b)) };
    let to_end = entry(from_end, pq, radius * radius);
    ((dot(from_end, pq) < 0.0) & (to_end < 1.0) & (radius > 0.0)).then_some((part, to_end))
}

/// A guess after one step of Newton's method. A is the end that is hit, if one is.
struct Estimate<N, const D: usize> {
    ab: [N; D],
    /// From A to the centre.
    centre: [N; D],
    /// The bound is NaN unless f changes sign within it.
    time: Time,
    /// ‖AP‖₁ + t·‖PQ‖₁.
    size: f64,
    /// The error of `centre`.
    drift: f64,
}

impl<N: Working, const D: usize> Estimate<N, D> {
    #[inline(always)]
    fn at(zero: N, sweep: &Sweep<D>, wall: &Segment<f64, D>, is_line: bool, t: f64) -> Self {
        let Segment { a: p, b: q } = sweep.path;
        let (ab, pq) = (each!(i => zero.between(wall.a[i], wall.b[i])), each!(i => zero.between(p[i], q[i])));
        let centre = each!(i => zero.between(wall.a[i], p[i]) + pq[i].scaled(t));
        let (plain_ab, plain_pq) = (sub(wall.b, wall.a), sub(q, p));
        let size = norm(sub(p, wall.a)) + t * norm(plain_pq);

        let radius_squared = zero.constant(sweep.radius).scaled(sweep.radius);
        let (arm, speed, lever, reach_squared) = match is_line {
            true => (
                cross(ab, centre),
                cross(plain_ab, plain_pq),
                norm(plain_ab),
                radius_squared * inner(ab, ab, D),
            ),
            false => (centre, plain_pq, 1.0, radius_squared),
        };
        let count = if is_line && D == 2 { 1 } else { D };
        let arm = each!(i => arm[i].normalised());
        let plain_arm = each!(i => arm[i].hi());
        let arm_error = ARM_ERROR * N::STEP_ERROR * lever * size;
        let top_speed = lever * norm(plain_pq);

        let (step, bound) = if count == 1 && sweep.radius == 0.0 {
            // A ray's arm changes sign itself.
            let falling = Function {
                value: -plain_arm[0] * 1f64.copysign(speed[0]),
                slope: -speed[0].abs(),
                curvature: 0.0,
                value_error: arm_error,
                slope_error: SLOPE_ERROR * U * top_speed,
            };
            falling.root()
        } else {
            let (arm_squared, length) = (inner(arm, arm, count), norm(plain_arm));
            let excess = Function {
                value: (arm_squared - reach_squared).normalised().hi(),
                slope: 2.0 * inner(plain_arm, speed, count),
                curvature: top_speed * top_speed,
                value_error: arm_error * (2.0 * length + arm_error)
                    + VALUE_ERROR * N::STEP_ERROR * (arm_squared.hi() + reach_squared.hi()),
                slope_error: 2.0 * top_speed * (arm_error + SLOPE_ERROR * U * length),
            };
            excess.root()
        };
        Self {
            ab,
            centre: each!(i => centre[i] + zero.constant(step * plain_pq[i])),
            time: Time { value: Double { hi: t, lo: step }, bound },
            size,
            drift: 2.0 * bound * norm(plain_pq),
        }
    }

    #[inline(always)]
    fn impact<F: Float>(&self, sweep: &Sweep<D>, wall: &Segment<f64, D>, part: Region) -> Option<Impact<D>> {
        let Self { ab, centre, time, size, drift } = *self;
        let (is_line, radius) = (part == Region::Interior, sweep.radius);
        let plain_ab = sub(wall.b, wall.a);
        let (along, length_squared) =
            (dot(each!(i => centre[i].hi() + centre[i].parts().lo), plain_ab), dot(plain_ab, plain_ab));
        let doubt = norm(plain_ab) * (drift + BESIDE_ERROR * U * size);
        let is_beside = match is_line {
            true => (along > doubt) & (length_squared - along > doubt + BESIDE_ERROR * U * length_squared),
            false => along <= -doubt,
        };
        // In 2D a line's normal doesn't depend on the centre.
        let is_flat = is_line && D == 2;
        let is_sharp = drift <= pow2(-F::DIGITS - 8) * if is_flat { size } else { radius };
        let [earliest, latest] = time.ends();
        if !(is_beside & is_sharp & (earliest > 0.0) & (latest < 1.0)) {
            return None;
        }

        let place = Place {
            point: each!(i => (centre[i].constant(wall.a[i]) + centre[i]).normalised().parts()),
            error: drift + 2.0 * N::STEP_ERROR * norm(wall.a),
        };
        let (mut contact, mut offset) = (wall.a, centre);
        if radius == 0.0 {
            contact = crossing::<F, D>(&place, sweep, wall)?;
        } else if is_line {
            let share = inner(ab, centre, D).over(inner(ab, ab, D));
            for i in 0..D {
                let foot = ab[i] * share;
                let coordinate = (foot.constant(wall.a[i]) + foot).normalised().hi();
                contact[i] =
                    if plain_ab[i] == 0.0 { wall.a[i] } else { zero_within(coordinate, 2.0 * place.error) };
                offset[i] = centre[i] - foot;
            }
        }
        let normal = if is_flat {
            let facing = -cross(plain_ab, sub(sweep.path.b, sweep.path.a))[0];
            let length = length_squared.square_root().copysign(facing);
            each!(i => [-plain_ab[1], plain_ab[0]][i % 2] / length)
        } else {
            each!(i => zero_within(offset[i].normalised().hi(), 2.0 * drift) / radius)
        };
        let stop = stop::<F, D>(&place, normal, sweep, is_flat.then_some(wall));
        Some(Impact { part: Some(part), time, place, contact, normal, stop })
    }
}

/// What is known of a quadratic at 0. Its true value and slope are within their errors, and its t² term is at most
/// `curvature`.
struct Function {
    value: f64,
    slope: f64,
    curvature: f64,
    value_error: f64,
    slope_error: f64,
}

impl Function {
    /// Newton's step, and a bound such that the function is positive that far before the step and negative that far
    /// after. Over the bound, the slope gains twice the errors at the step, and those grow by under a quarter of that gain.
    #[inline(always)]
    fn root(self) -> (f64, f64) {
        let Self { value, slope, curvature, value_error, slope_error } = self;
        let reciprocal = -1.0 / slope;
        let step = value * reciprocal;
        let bound =
            2.0 * (value_error + step.abs() * (slope_error + 2.0 * curvature * step.abs())) * reciprocal;
        let is_steep = (4.0 * (slope_error + 2.0 * curvature * bound) < -slope) & (slope < 0.0);
        (step, if is_steep { bound } else { f64::NAN })
    }
}

/// A value that may be zero is given as zero.
#[inline(always)]
fn zero_within(value: f64, error: f64) -> f64 {
    if value.abs() <= error { 0.0 } else { value }
}

/// Where a ray meets a wall, correctly rounded.
#[inline(always)]
fn crossing<F: Float, const D: usize>(
    place: &Place<D>,
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Option<[f64; D]> {
    let (mut contact, mut is_sure) = (wall.a, true);
    for i in 0..D {
        let Double { hi, lo } = place.point[i];
        // The error is doubled for the roundings of this test.
        let (below, above) =
            (F::of_f64(hi + (lo - 2.0 * place.error)), F::of_f64(hi + (lo + 2.0 * place.error)));
        if sweep.path.a[i] == sweep.path.b[i] {
            contact[i] = sweep.path.a[i];
        } else if wall.a[i] != wall.b[i] {
            contact[i] = above.into();
            is_sure &= below == above;
        }
    }
    is_sure.then_some(contact)
}

/// The place with each coordinate rounded the way that the normal points, if that is certain.
///
/// The capsule lies behind its tangent plane at the place. P is in front of that plane, and so is this.
#[inline(always)]
fn stop<F: Float, const D: usize>(
    place: &Place<D>,
    normal: [f64; D],
    sweep: &Sweep<D>,
    line: Option<&Segment<f64, D>>,
) -> Option<[f64; D]> {
    let Segment { a: p, b: q } = sweep.path;
    // A ray must end strictly in front. This is far less than an ulp, but keeps it from subnormals beside an axis.
    let lead = if sweep.radius == 0.0 { 2.0 * place.error + pow2(-60) * norm(sub(q, p)) } else { 0.0 };
    let (mut stop, mut is_sure) = (p, true);
    for i in 0..D {
        let (side, Double { hi, lo }) = (1f64.copysign(normal[i]), place.point[i]);
        if p[i] == q[i] {
            continue;
        } else if line.is_some() && normal[i] == 0.0 {
            stop[i] = F::of_f64(hi).into();
        } else if lead > 0.0 {
            stop[i] = rounded_towards::<F>(Double::sum(hi, lo + side * lead), side).0;
        } else if let Some(wall) = line.filter(|wall| wall.a[i] == wall.b[i]) {
            stop[i] = rounded_towards::<F>(Double::sum(wall.a[i], side * sweep.radius), side).0;
        } else {
            let (rounded, to_nearest) = rounded_towards::<F>(place.point[i], side);
            stop[i] = rounded;
            is_sure &=
                (to_nearest > 2.0 * place.error) & (line.is_some() | (normal[i].abs() > normal_error::<F>()));
        }
    }
    (is_sure & (norm(stop) < f64::INFINITY)).then_some(stop)
}
