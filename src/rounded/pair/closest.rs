//! The closest points of two segments.

use super::perpendicular::perpendicular_feet;
use super::{distances_of_ends, lane_pair, least, measure_between, measure_inside, narrow_pair};
use crate::array::Mapped;
use crate::compiled::always_compiled;
use crate::exact::formula::ends_against;
use crate::predicate::{Contact, are_parallel, sign_of_dot};
use crate::rounded::arithmetic::narrow::{narrowed_point, rounded_point};
use crate::rounded::point::Foot;
use crate::rounded::stages::axis::facing_points;
use crate::scalar::FloatOf;
use crate::segment::{Deferred, KeptPoints};
use crate::simd::{best_level, set_bits};
use crate::{Error, Float, Scalar, Segment, exact};

/// The closest points of two segments, each coordinate correctly rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClosestPair<F, const D: usize> {
    points: [[F; D]; 2],
    distance: F,
    pub(super) ends: Deferred<KeptPoints<4, D>>,
}

impl<F: Copy, const D: usize> ClosestPair<F, D> {
    /// The point on the first segment.
    pub fn on_first(&self) -> [F; D] {
        self.points[0]
    }

    /// The point on the second segment.
    pub fn on_second(&self) -> [F; D] {
        self.points[1]
    }

    /// The correctly rounded distance between the segments.
    pub fn distance(&self) -> F {
        self.distance
    }
}

/// The closest points of two segments.
///
/// Among tied pairs it is the lexicographically least after sorting each pair's points, so the
/// order of the segments and of their ends doesn't matter.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, closest_pair};
///
/// let pair = closest_pair(Segment::new([0, 0], [9, 0]), Segment::new([7, 2], [3, 2]))?;
/// assert_eq!((pair.on_first(), pair.on_second()), ([3.0, 0.0], [3.0, 2.0]));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn closest_pair<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Result<ClosestPair<T::Float, D>, Error> {
    let entry = always_compiled!(
        [T: Scalar, D] locate,
        fn([Segment<T, D>; 2]) -> Result<ClosestPair<FloatOf<T>, D>, Error>
    );
    entry([first, second])
}

fn locate<T: Scalar, const D: usize>(
    [first, second]: [Segment<T, D>; 2],
) -> Result<ClosestPair<T::Float, D>, Error> {
    first.require_finite()?;
    second.require_finite()?;
    Ok(locate_finite(first.widened(), second.widened()))
}

pub(crate) fn locate_finite<F: Float, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> ClosestPair<F, D> {
    let ends = Deferred(KeptPoints::of([first.a, first.b, second.a, second.b]));
    if let Some(points) = facing_points(first, second) {
        let distance = narrow_pair(measure_between(points, None), first, second);
        return ClosestPair { points: points.mapped(rounded_point), distance, ends };
    }
    let (distance, points) = match Contact::of(first, second) {
        Contact::Crossing | Contact::Perpendicular => {
            let [on_first, on_second] = perpendicular_feet(best_level(), &lane_pair(first, second));
            let points = narrowed_point(on_first).zip(narrowed_point(on_second));
            (measure_inside(first, second, None), points.map(Into::into))
        }
        Contact::Touching | Contact::FromAnEnd => {
            let distances = distances_of_ends(first, second, None);
            (least(distances), from_an_end(first, second, distances))
        }
    };
    let exactly = || exact::closest_pair(first, second).points.map(|p| p.map(|x| x.rounded()));
    ClosestPair {
        points: points.unwrap_or_else(exactly),
        distance: narrow_pair(distance, first, second),
        ends,
    }
}

#[inline]
fn from_an_end<F: Float, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    distances: [f64; 4],
) -> Option<[[F; D]; 2]> {
    let ends = ends_against(first, second);
    of_the_nearest_end(first, second, distances, |end| {
        let (p, other) = ends[end];
        let mut points = [Foot::of(p, other).closest; 2];
        points[end / 2] = rounded_point(p);
        points
    })
}

/// What `describe` says of the end that gives the closest pair, in the order of `ends_against`.
///
/// The winner is among the ends whose rounded distance is least. If those all give the same rounded
/// answer, as two ends that face each other do, it doesn't matter which it is.
#[inline]
pub(super) fn of_the_nearest_end<T: Scalar, R: Copy + PartialEq, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    distances: [f64; 4],
    describe: impl Fn(usize) -> R,
) -> Option<R> {
    let least = least(distances);
    let candidates = (0..4).fold(0, |bits, end| bits | u64::from(distances[end] == least) << end);
    let mut agreed = None;
    for end in set_bits(candidates) {
        let answer = describe(end);
        if agreed.replace(answer).is_some_and(|earlier| earlier != answer) {
            return are_parallel(first, second).then(|| describe(start_of_overlap(first, second)));
        }
    }
    agreed
}

/// The end, in the order of `ends_against`, that gives the least closest pair of parallel segments.
///
/// Tied pairs slide along them, and are less the nearer they are to the segments' lesser ends. Of
/// those two ends, the one that lies farther on is where sliding stops. If the segments don't
/// overlap, it is the one that faces the other segment.
fn start_of_overlap<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> usize {
    let [ours, theirs] = [first, second].mapped(|Segment { a, b }| if b < a { [b, a] } else { [a, b] });
    let [from, to] = if ours[0] == ours[1] { theirs } else { ours };
    let lead = sign_of_dot(Segment { a: theirs[0], b: ours[0] }, Segment { a: from, b: to });
    if lead.is_ge() { usize::from(first.b < first.a) } else { 2 + usize::from(second.b < second.a) }
}
