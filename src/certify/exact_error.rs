//! The error of an answer, exactly.

use super::any_query::PointAndEnds;
use crate::exact::{self, formula};
use crate::number::{Dyadic, Fraction, Number, certain, dot, vector};
use crate::{Scalar, Segment};

/// An error of √`claimed` against √`truth`.
pub(super) struct RootMiss {
    /// Signed as its root is, since a radius can be negative.
    pub claimed: Dyadic,
    pub truth: Fraction<Dyadic>,
}

impl RootMiss {
    fn is_negative(&self) -> bool {
        certain(self.claimed.sign()).is_lt()
    }

    /// Whether the error is at most √`limit`.
    ///
    /// With c and q the two squares, the squared error is |c| + q ∓ 2·√(|c|·q). So the test compares
    /// e = |c| + q − limit with ±2·√(|c|·q), by their signs and then their squares.
    pub fn is_within(&self, limit: &Fraction<Dyadic>) -> bool {
        let size = if self.is_negative() { Dyadic::of(0).minus(&self.claimed) } else { self.claimed.clone() };
        let scale = self.truth.denominator.times(&limit.denominator);
        let claimed = size.times(&scale);
        let truth = self.truth.numerator.times(&limit.denominator);
        let excess = claimed.plus(&truth).minus(&limit.numerator.times(&self.truth.denominator));
        let against_root = certain(excess.squared().compare(&claimed.times(&truth).times(&Dyadic::of(4))));
        let has_no_excess = certain(excess.sign()).is_le();
        if self.is_negative() {
            has_no_excess && against_root.is_ge()
        } else {
            has_no_excess || against_root.is_le()
        }
    }

    /// An upper bound from |c − q| / (√c + √q), given lower bounds on the two roots. It loses no digits
    /// however small the error is.
    pub fn bound(&self, roots: [f64; 2]) -> f64 {
        let Fraction { numerator, denominator } = &self.truth;
        let difference = self.claimed.times(denominator).minus(numerator);
        if certain(difference.sign()).is_eq() {
            return 0.0;
        }
        if self.is_negative() || roots.iter().all(|&root| root <= 0.0) {
            return f64::INFINITY;
        }
        let [first, second] = roots.map(|root| Dyadic::of(root.max(0.0)));
        let quotient =
            Fraction { numerator: difference, denominator: denominator.times(&first.plus(&second)) };
        quotient.rounded::<f64>().abs().next_up()
    }
}

/// The square of the distance from a finite claim to the true closest point.
pub(super) fn closest_miss<T: Scalar>([p, a, b]: PointAndEnds<T>, claim: [f64; 3]) -> Fraction<Dyadic> {
    let segment = Segment { a, b };
    let t = formula::parameter_in::<Dyadic, T, 3>(p, segment, exact::region(p, segment));
    let offset: [Dyadic; 3] = core::array::from_fn(|i| {
        let from_start = Dyadic::of(claim[i]).minus(&Dyadic::of(a[i]));
        from_start.times(&t.denominator).minus(&t.numerator.times(&Dyadic::difference(b[i], a[i])))
    });
    Fraction { numerator: dot(&offset, &offset), denominator: t.denominator.squared() }
}

/// The square of the largest coordinate.
pub(super) fn largest_squared<T: Scalar>(points: &[[T; 3]]) -> Dyadic {
    let squares = points.as_flattened().iter().map(|&x| Dyadic::of(x).squared());
    squares.fold(Dyadic::of(0), |most, next| if certain(next.compare(&most)).is_gt() { next } else { most })
}

/// The vector to any exact point from the nearest point of a segment, as its components and their denominator.
pub(super) fn offset_from<T: Scalar>(
    p: &[Dyadic; 3],
    Segment { a, b }: Segment<T, 3>,
) -> ([Dyadic; 3], Dyadic) {
    let [ap, bp] = [a, b].map(|end| core::array::from_fn(|i| p[i].minus(&Dyadic::of(end[i]))));
    let ab: [Dyadic; 3] = vector(a, b);
    let along = dot(&ap, &ab);
    if certain(along.sign()).is_le() {
        (ap, Dyadic::of(1))
    } else if certain(dot(&bp, &ab).sign()).is_ge() {
        (bp, Dyadic::of(1))
    } else {
        let length = dot(&ab, &ab);
        (core::array::from_fn(|i| ap[i].times(&length).minus(&ab[i].times(&along))), length)
    }
}

pub(super) fn squared_length((components, denominator): &([Dyadic; 3], Dyadic)) -> Fraction<Dyadic> {
    Fraction { numerator: dot(components, components), denominator: denominator.squared() }
}
