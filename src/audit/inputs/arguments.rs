//! What some functions take beside a point and a segment.

use super::random::Random;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::function::case::{Case, Query, greatest, largest, largest_exponent, moved};
use crate::audit::patterns::traits::Scaled;
use crate::rounded::distance_f64;
use crate::scalar::{Repr, pow2};

/// A radius from 0 to `ceiling`. Two in three are next to the distance, where rounding shows. The rest take no
/// notice of it, so that a wrong formula shows.
pub(crate) fn radius<T: Scalar, const D: usize>(
    query: &Query<T, D>,
    random: &mut Random,
    ceiling: Option<f64>,
) -> T {
    let mut radius = match random.between(0, 2) {
        0 => any_radius(query, random, ceiling),
        _ => radius_near_the_distance(query, random),
    };
    if T::INTEGER {
        radius = libm::round(radius + random.within(1.0)).abs();
    }
    T::of_f64(radius.min(ceiling.unwrap_or(f64::MAX)).min(greatest::<T>()))
}

/// It is 0, or from a tiny share of the scene's size to twice that size, or to the ceiling.
fn any_radius<T: Scalar, const D: usize>(
    query: &Query<T, D>,
    random: &mut Random,
    ceiling: Option<f64>,
) -> f64 {
    let to = |end: [T; D]| Scaled::between(query.p, end).length();
    let own = (2.0 * to(query.segment.a).max(to(query.segment.b))).min(f64::MAX);
    let size = random.pick(&[own, ceiling.unwrap_or(own)]);
    match random.between(0, 15) {
        0 => 0.0,
        1..=7 => size * random.fraction(),
        _ => size * random.fraction() * pow2(-random.exponent(1, 14)),
    }
}

/// The margin is often as small as the rounding of the distance or of the coordinates.
fn radius_near_the_distance<T: Scalar, const D: usize>(query: &Query<T, D>, random: &mut Random) -> f64 {
    let distance = distance_f64(query.p, query.segment).min(greatest::<T>());
    let digits = T::Float::DIGITS;
    let mut share = |low: i32, high: i32| {
        let exponent = random.exponent(low, high);
        random.with_exponent(exponent)
    };
    let margins = [
        0.0,
        distance * share(-digits, 2 - digits),
        distance * share(-digits, -1),
        distance * share(-12, -1),
        largest(query.points().as_flattened()) * share(-digits - 6, 1 - digits),
        largest(query.points().as_flattened()) * share(-digits - 2, -digits),
    ];
    (distance + random.pick(&margins)).abs()
}

/// A radius for a cast, which may still be too large for the disc to start clear. About half make a hit, and some are next
/// to a graze or to a touch at either end of the move.
pub(crate) fn cast_radius<T: Scalar, const D: usize>(
    case: &Case<T, D>,
    random: &mut Random,
    ceiling: Option<f64>,
) -> T {
    let [at_start, at_end] =
        [case.query.p, case.far_end].mapped(|p| distance_f64(p, case.query.segment).min(greatest::<T>()));
    let least = case.distance().min(at_start);
    let hair = random.within(at_start) * pow2(-random.exponent(4, T::Float::DIGITS));
    let radius = match random.between(0, 9) {
        0 => least + hair,
        1 => random.pick(&[at_start, at_end]) + random.pick(&[0.0, hair]),
        2 => least * random.fraction(),
        3 | 4 => least + (at_start - least) * random.fraction() * pow2(-random.exponent(1, 10)),
        _ => least + (at_start - least) * random.fraction(),
    };
    T::of_f64(radius.abs().min(ceiling.unwrap_or(f64::MAX)))
}

/// The end of a second segment that starts at P, with an exponent of at most `high`.
pub(crate) fn far_end<T: Scalar, const D: usize>(
    query: &Query<T, D>,
    random: &mut Random,
    high: i32,
) -> [T; D] {
    let [p, a, b] = query.points();
    let between = |from: [T; D], to: [T; D]| -> [f64; D] { from_fn(|i| to[i].rounded_difference(from[i])) };
    let [ab, ap] = [between(a, b), between(a, p)];
    let size = largest(&ab).max(largest(&ap));
    let factor = random.within(1.0);
    let offset: [f64; D] = match random.between(0, 9) {
        0 => [0.0; D],
        1 => ab.mapped(|x| x * 0.5f64.copysign(factor)),
        2 => ab.mapped(|x| x * factor),
        3 => {
            let tilt = largest(&ab) * pow2(-random.exponent(4, T::Float::DIGITS));
            ab.mapped(|x| x * factor + random.within(tilt))
        }
        // Through a point of the first segment.
        4 => from_fn(|i| 1.5 * (ab[i] * factor.abs() - ap[i])),
        // Across it, so that P often stays the closest point.
        5 => from_fn(|i| factor * [-ab[1], ab[0], 0.0][i]),
        6 => return random.pick(&[a, b]),
        // Exactly parallel, if the scalar holds it.
        7 => ab.mapped(|x| x * 1f64.copysign(factor)),
        _ => from_fn(|_| random.within(size)),
    };
    let is_whole = query.points().as_flattened().iter().all(|x| libm::trunc(x.as_f64()) == x.as_f64());
    let offset = if is_whole && random.flip() { offset.mapped(libm::round) } else { offset };
    let fits = |x: &T| x.finite() && (x.as_f64() == 0.0 || largest_exponent(&[*x]) <= high);
    from_fn(|i| [moved(p[i], offset[i]), moved(p[i], -offset[i])].into_iter().find(fits).unwrap_or(a[i]))
}

/// Gives each of two segments either part, and the second either direction.
pub(crate) fn in_any_order<T: Scalar, const D: usize>(case: Case<T, D>, random: &mut Random) -> Case<T, D> {
    let [c, a, b, d] = case.points();
    case.with_points(random.pick(&[[c, a, b, d], [d, a, b, c], [a, c, d, b], [a, d, c, b]]))
}
