//! What a closest pair gives on request: where it lies along each segment, and the vector between its points.

use super::closest::{ClosestPair, of_the_nearest_end};
use super::distances_of_ends;
use crate::array::{Mapped, from_fn};
use crate::compiled::compiled;
use crate::exact;
use crate::exact::formula::{Perpendicular, ends_against};
use crate::number::{Fraction, Long, Number, dot, minor, vector};
use crate::predicate::Contact;
use crate::rounded::point::Foot;
use crate::rounded::point::offset::offset_of;
use crate::segment::{KeptPoints, with_kept};
use crate::{Float, Scalar, Segment};

impl<F: Float, const D: usize> ClosestPair<F, D> {
    /// The position of each point along its segment, from 0 at its start to 1 at its end, correctly rounded. It is 0 on a
    /// segment of no length. It is computed when you ask for it.
    ///
    /// ```
    /// use segdist::{Segment, closest_pair};
    ///
    /// let pair = closest_pair(Segment::new([0, 0], [8, 0]), Segment::new([2, 9], [2, 3]))?;
    /// assert_eq!((pair.t(), pair.offset()), ([0.25, 1.0], [0.0, -3.0]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn t(&self) -> [F; 2] {
        parameters(self.ends.0)
    }

    /// The vector from the true point on the second segment to that on the first, each coordinate correctly rounded. So it
    /// leads the first segment away from the second, as a [projection's](crate::Projection::offset) does its point.
    ///
    /// Far from the origin, subtracting the rounded points loses this direction. It is computed when you ask for it.
    pub fn offset(&self) -> [F; D] {
        let entry = compiled!(
            [F: Float, D] |ends| with_kept!(ends, [a, b, c, d] => offset_between(Segment { a, b }, Segment { a: c, b: d })),
            fn(KeptPoints<4, D>) -> [F; D]
        );
        entry(self.ends.0)
    }
}

/// [`ClosestPair::t`] for the ends A, B, C and D.
pub(crate) fn parameters<F: Float, const D: usize>(ends: KeptPoints<4, D>) -> [F; 2] {
    let entry = compiled!(
        [F: Float, D] |ends| with_kept!(ends, [a, b, c, d] => parameters_of(Segment { a, b }, Segment { a: c, b: d })),
        fn(KeptPoints<4, D>) -> [F; 2]
    );
    entry(ends)
}

fn parameters_of<F: Float, T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> [F; 2] {
    let quick = if cfg!(segdist_small_code) { None } else { quick_parameters(first, second) };
    quick.unwrap_or_else(|| {
        let points = exact::closest_pair(first, second).points;
        from_fn(|i| parameter_at(&points[i], [first, second][i]))
    })
}

fn quick_parameters<F: Float, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Option<[F; 2]> {
    let (ends, segments) = (ends_against(first, second), [first, second]);
    let from_end = |end: usize| {
        let ((p, other), own) = (ends[end], segments[end / 2]);
        let mut both = [Foot::of(p, other).t; 2];
        both[end / 2] = F::of_i64((p != own.a).into());
        both
    };
    if first.a == first.b {
        Some(from_end(0))
    } else if matches!(Contact::of(first, second), Contact::Crossing | Contact::Perpendicular) {
        Some(Perpendicular::<Long>::between(first, second).feet.map(|t| t.rounded()))
    } else {
        of_the_nearest_end(first, second, distances_of_ends(first, second, None), from_end)
    }
}

/// The t of a point that is on a segment.
fn parameter_at<F: Float, T: Scalar, const D: usize>(
    point: &[Fraction<Long>; D],
    Segment { a, b }: Segment<T, D>,
) -> F {
    let Some(axis) = (0..D).find(|&i| a[i] != b[i]) else { return F::of_i64(0) };
    let Fraction { numerator, denominator } = &point[axis];
    let way = Long::of(if a[axis] < b[axis] { 1 } else { -1 });
    let along = numerator.minus(&Long::of(a[axis]).times(denominator));
    let whole = Long::difference(b[axis], a[axis]).times(denominator);
    Fraction { numerator: along.times(&way), denominator: whole.times(&way) }.rounded()
}

fn offset_between<F: Float, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> [F; D] {
    let quick = if cfg!(segdist_small_code) { None } else { quick_offset(first, second) };
    quick.unwrap_or_else(|| {
        let [ours, theirs] = &exact::closest_pair(first, second).points;
        from_fn(|i| difference(&ours[i], &theirs[i]).rounded())
    })
}

fn quick_offset<F: Float, T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> Option<[F; D]> {
    let zero = F::of_i64(0);
    match Contact::of(first, second) {
        Contact::Crossing | Contact::Touching => Some([zero; D]),
        Contact::Perpendicular => {
            let (ab, cd) = (vector::<Long, _, D>(first.a, first.b), vector(second.a, second.b));
            let normal: [Long; D] = core::array::from_fn(|i| minor(&ab, &cd, (i + 1) % D, (i + 2) % D));
            let (height, length_squared) = (dot(&vector(second.a, first.a), &normal), dot(&normal, &normal));
            Some(normal.map(|x| {
                Fraction { numerator: x.times(&height), denominator: length_squared.clone() }.rounded()
            }))
        }
        Contact::FromAnEnd => {
            let ends = ends_against(first, second);
            of_the_nearest_end(first, second, distances_of_ends(first, second, None), |end| {
                let offset: [F; D] = offset_of(ends[end].0, ends[end].1);
                if end < 2 { offset } else { offset.mapped(|x| zero - x) }
            })
        }
    }
}

fn difference(x: &Fraction<Long>, y: &Fraction<Long>) -> Fraction<Long> {
    let numerator = x.numerator.times(&y.denominator).minus(&y.numerator.times(&x.denominator));
    Fraction { numerator, denominator: x.denominator.times(&y.denominator) }
}
