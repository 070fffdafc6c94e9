//! Points of the plane with rational coordinates, such as the middle of a gap.

use core::array::from_fn;
use core::cmp::Ordering;

use crate::index::Bounds;
use crate::number::{Ball, Dyadic, Fraction, Number, certain, dot, minor, vector};
use crate::{Scalar, Segment};

pub(super) struct Spot {
    numerators: [Dyadic; 2],
    /// Positive.
    denominator: Dyadic,
    rounded: [f64; 2],
}

impl Spot {
    fn new(numerators: [Dyadic; 2], denominator: Dyadic) -> Self {
        let rounded = numerators
            .clone()
            .map(|numerator| Fraction { numerator, denominator: denominator.clone() }.rounded());
        Self { numerators, denominator, rounded }
    }

    pub fn at<T: Scalar>(p: [T; 2]) -> Self {
        Self { numerators: p.map(Dyadic::of), denominator: Dyadic::of(1), rounded: p.map(T::as_f64) }
    }

    pub fn halfway_to(&self, other: &Self) -> Self {
        let sum = |i: usize| {
            self.numerators[i].times(&other.denominator).plus(&other.numerators[i].times(&self.denominator))
        };
        Self::new(from_fn(sum), self.denominator.times(&other.denominator).times(&Dyadic::of(2)))
    }

    /// The point of a segment that is nearest to this one.
    pub fn nearest_on<T: Scalar>(&self, Segment { a, b }: Segment<T, 2>) -> Self {
        let ab = vector(a, b);
        let along = dot(&self.seen_from(a), &ab);
        let whole = dot(&ab, &ab).times(&self.denominator);
        if certain(along.sign()).is_le() {
            Self::at(a)
        } else if certain(along.compare(&whole)).is_ge() {
            Self::at(b)
        } else {
            Self::new(from_fn(|i| Dyadic::of(a[i]).times(&whole).plus(&along.times(&ab[i]))), whole)
        }
    }

    /// The vector from `origin` to this point, times the denominator.
    fn seen_from<T: Scalar>(&self, origin: [T; 2]) -> [Dyadic; 2] {
        from_fn(|i| self.numerators[i].minus(&Dyadic::of(origin[i]).times(&self.denominator)))
    }

    pub fn bounds(&self) -> Bounds<2> {
        Bounds { low: self.rounded.map(f64::next_down), high: self.rounded.map(f64::next_up) }
    }

    /// How `p` compares with this point along an axis.
    pub fn compare<T: Scalar>(&self, p: [T; 2], axis: usize) -> Ordering {
        // Rounding is monotonic, so only equal roundings need the fractions.
        match p[axis].as_f64().partial_cmp(&self.rounded[axis]) {
            Some(order) if order.is_ne() => order,
            _ => certain(self.seen_from(p)[axis].sign()).reverse(),
        }
    }

    /// The sign of AB × AP, where P is this point.
    pub fn side_of<T: Scalar>(&self, Segment { a, b }: Segment<T, 2>) -> Ordering {
        let offset = from_fn(|i| Ball::rounding_to(self.rounded[i]).minus(&Ball::of(a[i])));
        minor::<Ball, 2>(&vector(a, b), &offset, 0, 1)
            .sign()
            .unwrap_or_else(|| certain(minor(&vector(a, b), &self.seen_from(a), 0, 1).sign()))
    }

    /// Whether a wall meets the straight way to `other`, strictly between its ends and not along it.
    pub fn is_parted_from<T: Scalar>(&self, other: &Self, wall: Segment<T, 2>) -> bool {
        let side = self.side_of(wall);
        let side_of_way =
            |end: [T; 2]| certain(minor(&self.seen_from(end), &other.seen_from(end), 0, 1).sign());
        side.is_ne() && other.side_of(wall) == side.reverse() && side_of_way(wall.a) != side_of_way(wall.b)
    }
}
