//! How far two segments are from the other answer to whether they meet.

use super::any_query::Pair;
use crate::exact::formula::ends_against;
use crate::number::{Dyadic, Fraction, certain};
use crate::rounded::distance_f64;
use crate::{Scalar, Segment, exact};

/// Up to this, a cross product of differences is at most 2²³, so `f32` holds it exactly.
const GREATEST_SMALL_NUMBER: f64 = 1024.0;

/// The least distance from an end of either segment to the other, correctly rounded.
pub(crate) fn distance_of_ends<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> f64 {
    ends_against(first, second)
        .into_iter()
        .map(|(p, other)| distance_f64(p, other))
        .fold(f64::INFINITY, f64::min)
}

/// The square of that distance, exactly.
pub(super) fn squared_distance_of_ends<T: Scalar>([first, second]: Pair<T>) -> Fraction<Dyadic> {
    let [mut least, others @ ..] =
        ends_against(first, second).map(|(p, other)| exact::distance_squared(p, other));
    for other in others {
        if certain(other.compare(&least)).is_lt() {
            least = other;
        }
    }
    least
}

/// Whether the segments are small whole numbers that are collinear, touch, or have no length. Rounding
/// excuses no mistake on those.
pub(super) fn is_plain_special_case<T: Scalar>([first, second]: Pair<T>, distance_of_ends: f64) -> bool {
    let points = [first.a, first.b, second.a, second.b];
    let is_small = |x: &T| x.as_f64().abs() <= GREATEST_SMALL_NUMBER && libm::trunc(x.as_f64()) == x.as_f64();
    if !points.as_flattened().iter().all(is_small) {
        return false;
    }
    let from_a = |point: usize, axis: usize| points[point][axis].as_f64() - points[0][axis].as_f64();
    let is_in_line = |point: usize| {
        [(0, 1), (1, 2), (2, 0)]
            .iter()
            .all(|&(i, j)| from_a(1, i) * from_a(point, j) == from_a(1, j) * from_a(point, i))
    };
    distance_of_ends == 0.0 || first.a == first.b || second.a == second.b || (is_in_line(2) && is_in_line(3))
}
