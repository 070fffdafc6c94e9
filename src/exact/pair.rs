//! The closest points of two finite segments, exactly.

use core::cmp::Ordering;

use num_rational::BigRational;

use super::formula::{Perpendicular, distance_squared_in, ends_against, parameter_in, point_at};
use super::{distance_squared, region};
use crate::compiled::compiled;
use crate::number::{Dyadic, Fraction, Long, Number, certain, decide};
use crate::{Error, Scalar, Segment};

/// The exact square of the distance between two segments.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, exact};
///
/// let (rail, beam) = (Segment::new([-1, 0, 0], [1, 0, 0]), Segment::new([0, -1, 3], [0, 1, 3]));
/// assert_eq!(exact::segment_distance_squared(rail, beam)?.to_string(), "9");
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn segment_distance_squared<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Result<BigRational, Error> {
    let entry = compiled!(
        [T: Scalar, D] reduced_distance_squared,
        fn([Segment<T, D>; 2]) -> Result<BigRational, Error>
    );
    entry([first, second])
}

fn reduced_distance_squared<T: Scalar, const D: usize>(
    [first, second]: [Segment<T, D>; 2],
) -> Result<BigRational, Error> {
    first.require_finite()?;
    second.require_finite()?;
    Ok(pair_distance_squared(first.widened(), second.widened()).reduced())
}

type ExactPoint<const D: usize> = [Fraction<Long>; D];

pub(crate) struct ExactPair<const D: usize> {
    /// A point of the first segment and a point of the second.
    pub points: [ExactPoint<D>; 2],
    pub distance_squared: Fraction<Long>,
}

impl<const D: usize> ExactPair<D> {
    fn sorted(&self) -> [&ExactPoint<D>; 2] {
        let [x, y] = &self.points;
        if lexicographic(x, y).is_le() { [x, y] } else { [y, x] }
    }

    /// Nearer pairs first; among tied pairs, the lexicographically least once each is sorted.
    fn order(&self, other: &Self) -> Ordering {
        certain(self.distance_squared.compare(&other.distance_squared)).then_with(|| {
            let (ours, theirs) = (self.sorted(), other.sorted());
            lexicographic(ours[0], theirs[0]).then_with(|| lexicographic(ours[1], theirs[1]))
        })
    }
}

fn lexicographic<const D: usize>(x: &ExactPoint<D>, y: &ExactPoint<D>) -> Ordering {
    (0..D).map(|i| certain(x[i].compare(&y[i]))).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn interior_perpendicular<Exact: Number, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Option<Perpendicular<Exact>> {
    decide!(N => Perpendicular::<N>::between(first, second).joins_interiors())
        .then(|| Perpendicular::between(first, second))
}

pub(crate) fn pair_distance_squared<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Fraction<Dyadic> {
    if first.a == first.b {
        return distance_squared(first.a, second);
    }
    if let Some(perpendicular) = interior_perpendicular(first, second) {
        return perpendicular.length_squared;
    }
    let candidates = ends_against(first, second).map(|(p, segment)| distance_squared(p, segment));
    least(candidates, |x, y| certain(x.compare(y)))
}

pub(crate) fn closest_pair<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> ExactPair<D> {
    if let Some(Perpendicular { feet, length_squared }) = interior_perpendicular(first, second) {
        let points = [point_at(first, &feet[0]), point_at(second, &feet[1])];
        return ExactPair { points, distance_squared: length_squared };
    }
    // Tied pairs slide along parallel segments, so the least of them also includes an end.
    let mut candidates = ends_against(first, second).map(|(p, segment)| {
        let region = region(p, segment);
        let closest = point_at(segment, &parameter_in(p, segment, region));
        ExactPair {
            points: [p.map(|x| Fraction::whole(Long::of(x))), closest],
            distance_squared: distance_squared_in(p, segment, region),
        }
    });
    candidates[2..].iter_mut().for_each(|pair| pair.points.reverse());
    least(candidates, ExactPair::order)
}

fn least<C>([first, rest @ ..]: [C; 4], order: impl Fn(&C, &C) -> Ordering) -> C {
    rest.into_iter().fold(first, |best, next| if order(&next, &best).is_lt() { next } else { best })
}
