//! The query behind a certificate, kept so that the costly parts can wait until they are asked for.

use core::cmp::Ordering;

use crate::array::{Mapped, from_fn};
use crate::number::{Dyadic, Fraction, Number, certain, sum_rounded_up};
use crate::predicate::{Radius, compare_pair_radius};
use crate::rounded::{compare_near, rounding_side};
use crate::{Grid, Scalar, Segment, exact};

/// Which coordinates the textbook algorithm runs on, when there is a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatFrom {
    /// The mapped integers, cast to floats. The result is then divided by the scale.
    #[default]
    Mapped,
    /// The original floats.
    Original,
}

/// P, A and B. A 2D query has z = 0, which changes no distance and no textbook step.
pub(super) type PointAndEnds<T> = [[T; 3]; 3];

/// Two segments, likewise in 3D.
pub(super) type Pair<T> = [Segment<T, 3>; 2];

/// A finite query.
#[derive(Clone, Copy, Debug)]
pub(super) enum AnyPoints {
    Floats(PointAndEnds<f64>),
    Integers(PointAndEnds<i64>),
}

/// Evaluates an expression on the points, whatever their type.
macro_rules! on_points {
    ($given:expr, $points:pat => $body:expr) => {
        match $given {
            AnyPoints::Floats($points) => $body,
            AnyPoints::Integers($points) => $body,
        }
    };
}

pub(super) use on_points;

impl AnyPoints {
    #[inline]
    pub fn of<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Self {
        if T::INTEGER { Self::Integers(points(p, segment)) } else { Self::Floats(points(p, segment)) }
    }
}

/// Evaluates an expression on the segments of a query that has two, whatever their type.
macro_rules! on_pair {
    ($query:expr, $segments:pat => $body:expr) => {
        match $query {
            AnyQuery::FloatPair($segments) => $body,
            AnyQuery::IntegerPair($segments) => $body,
            _ => unreachable!("the question is asked only of two segments"),
        }
    };
}

pub(super) use on_pair;

#[derive(Clone, Copy, Debug)]
pub(super) enum AnyQuery {
    Point(AnyPoints),
    Snapped(Snapped),
    FloatPair(Pair<f64>),
    IntegerPair(Pair<i64>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Snapped {
    pub original: PointAndEnds<f64>,
    pub mapped: PointAndEnds<i64>,
    pub grid: Grid,
    /// What the claim was computed from, if that is known.
    pub float_from: Option<FloatFrom>,
}

#[inline]
pub(super) fn points<U: Scalar, T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
) -> PointAndEnds<U> {
    [spatial(p), spatial(segment.a), spatial(segment.b)]
}

#[inline]
pub(super) fn spatial<U: Scalar, T: Scalar, const D: usize>(point: [T; D]) -> [U; 3] {
    from_fn(|i| if i < D { point[i].cast_to() } else { U::of_i64(0) })
}

pub(super) fn pair<U: Scalar, T: Scalar, const D: usize>(segments: [Segment<T, D>; 2]) -> Pair<U> {
    segments.mapped(|Segment { a, b }| Segment { a: spatial(a), b: spatial(b) })
}

impl AnyQuery {
    pub fn of_pair<T: Scalar, const D: usize>(segments: [Segment<T, D>; 2]) -> Self {
        if T::INTEGER { Self::IntegerPair(pair(segments)) } else { Self::FloatPair(pair(segments)) }
    }

    pub fn distance_squared(&self) -> Fraction<Dyadic> {
        match *self {
            Self::Point(given) => {
                on_points!(given, [p, a, b] => exact::distance_squared(p, Segment { a, b }))
            }
            Self::Snapped(Snapped { mapped: [p, a, b], grid, .. }) => {
                grid.squared_to_world(exact::distance_squared(p, Segment { a, b }))
            }
            Self::FloatPair([first, second]) => exact::pair_distance_squared(first, second),
            Self::IntegerPair([first, second]) => exact::pair_distance_squared(first, second),
        }
    }

    pub fn snapping_bound(&self) -> Option<f64> {
        if let Self::Snapped(snapped) = self { Some(snapped.bound()) } else { None }
    }

    /// Compares the true distance with `rounded`, its correctly rounded `f64` value.
    pub fn side(&self, rounded: f64) -> Ordering {
        match *self {
            _ if rounded.is_infinite() => Ordering::Less,
            Self::Point(given) => on_points!(given, [p, a, b] => {
                let segment = Segment { a, b };
                rounding_side(p, segment, 1, rounded).unwrap_or_else(|| compare_near(p, segment, [rounded; 2]))
            }),
            Self::Snapped(Snapped { mapped: [p, a, b], grid, .. }) => {
                rounding_side(p, Segment { a, b }, grid.scale(), rounded)
                    .unwrap_or_else(|| certain(self.distance_squared().compare_root(&Dyadic::of(rounded))))
            }
            Self::FloatPair([first, second]) => compare_pair_radius(first, second, Radius::of(rounded)),
            Self::IntegerPair([first, second]) => compare_pair_radius(first, second, Radius::of(rounded)),
        }
    }
}

impl Snapped {
    /// How far P moved, plus the farther that an end moved, rounded up. No point of the segment
    /// moves farther than both of its ends.
    fn bound(&self) -> f64 {
        let scale = Dyadic::integer(self.grid.scale());
        let [p, a, b]: [f64; 3] = from_fn(|point| {
            let steps: [Dyadic; 3] = core::array::from_fn(|i| {
                Dyadic::of(self.original[point][i]).times(&scale).minus(&Dyadic::of(self.mapped[point][i]))
            });
            let squared = crate::number::dot(&steps, &steps);
            if squared.sign() == Some(Ordering::Equal) {
                return 0.0;
            }
            self.grid.squared_to_world(Fraction::whole(squared)).rounded_root::<f64>().next_up()
        });
        sum_rounded_up(p, a.max(b))
    }
}
