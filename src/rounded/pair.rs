//! The distance between two segments, and their closest points.

use super::stages::{distance_f64, narrow};
use crate::compiled::compiled;
use crate::exact::formula::{Perpendicular, ends_against};
use crate::exact::{self, ExactPair};
use crate::number::Dyadic;
use crate::predicate::{Contact, Radius, compare_pair_radius, contact};
use crate::scalar::{FloatOf, Repr};
use crate::{Error, Float, Grid, Scalar, Segment};

/// The closest points of two segments, each coordinate correctly rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClosestPair<F, const D: usize> {
    points: [[F; D]; 2],
    distance: F,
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

/// The distance between two segments, correctly rounded. NaN if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, segment_distance};
///
/// let (rail, beam) = (Segment::new([-1, 0, 0], [1, 0, 0]), Segment::new([0, -1, 3], [0, 1, 3]));
/// assert_eq!(segment_distance(rail, beam), 3.0);
/// ```
pub fn segment_distance<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> T::Float {
    compiled!([T: Scalar, D] measure, fn([Segment<T, D>; 2]) -> FloatOf<T>)([first, second])
}

fn measure<T: Scalar, const D: usize>([first, second]: [Segment<T, D>; 2]) -> T::Float {
    if first.require_finite().and(second.require_finite()).is_err() {
        return f64::NAN.cast_to();
    }
    narrow(pair_distance_f64(first, second), |midpoint| {
        compare_pair_radius(first, second, Radius::of(midpoint))
    })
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
    let entry = compiled!(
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
    let ExactPair { points, distance_squared } = exact::closest_pair(first.widened(), second.widened());
    Ok(ClosestPair {
        points: points.map(|p| p.map(|x| x.rounded())),
        distance: distance_squared.rounded_root(),
    })
}

impl Grid {
    /// [`segment_distance`] on the snapped coordinates, in world units, rounded once.
    ///
    /// # Errors
    ///
    /// As [`snap`](Self::snap).
    pub fn segment_distance<F: Float, const D: usize>(
        &self,
        first: Segment<F, D>,
        second: Segment<F, D>,
    ) -> Result<F, Error> {
        let measure = compiled!([F: Float, D] Grid::measure_steps, fn(Grid, [Segment<i64, D>; 2]) -> F);
        Ok(measure(*self, [self.snap_segment(first)?, self.snap_segment(second)?]))
    }

    fn measure_steps<F: Float, const D: usize>(self, [first, second]: [Segment<i64, D>; 2]) -> F {
        self.squared_to_world(exact::pair_distance_squared(first, second)).rounded_root()
    }
}

/// The correctly rounded distance between finite segments.
#[inline]
pub(crate) fn pair_distance_f64<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> f64 {
    if first.a == first.b {
        return distance_f64(first.a, second);
    }
    measure_with_length(first.widened(), second.widened())
}

fn measure_with_length<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> f64 {
    match contact(first, second) {
        Contact::Meeting => 0.0,
        Contact::Perpendicular => {
            Perpendicular::<Dyadic>::between(first, second).length_squared.rounded_root()
        }
        // Rounding is monotonic, so the least rounded value is the rounded least value.
        Contact::FromAnEnd => ends_against(first, second)
            .into_iter()
            .map(|(p, other)| distance_f64(p, other))
            .fold(f64::INFINITY, f64::min),
    }
}
