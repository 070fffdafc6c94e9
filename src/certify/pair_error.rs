//! The error of a claimed closest pair, and whether it is a closest pair once rounded.

use super::answer::{Precision, in_precision};
use super::any_query::Pair;
use super::exact_error::{RootMiss, offset_from, squared_length};
use super::interval::Interval;
use crate::array::Mapped;
use crate::number::{Dyadic, Fraction, Number, Ratio, certain, decide, dot, minor, vector};
use crate::rounded::distance_f64;
use crate::scalar::{FloatRepr, Repr};
use crate::{Scalar, Segment};

/// A point for each segment.
pub(super) type Points = [[f64; 3]; 2];

/// The greatest of each finite point's distance from its segment, and of the gap between their distance and `truth`.
pub(super) fn pair_interval<T: Scalar>(segments: Pair<T>, claim: Points, truth: f64) -> Interval {
    let apart = distance_f64(claim[0], Segment::point(claim[1]));
    let gap = Interval::around(apart).gap(Interval::around(truth));
    (0..2).fold(gap, |most, i| most.max(Interval::around(distance_from(claim[i], segments[i]))))
}

fn distance_from<T: Scalar>(p: [f64; 3], segment @ Segment { a, b }: Segment<T, 3>) -> f64 {
    match a.iter().chain(&b).all(|x| x.fits_f64()) {
        true => distance_f64(p, Segment { a: a.mapped(T::as_f64), b: b.mapped(T::as_f64) }),
        false => distance_squared_from(p, segment).rounded_root(),
    }
}

/// The point and the segment may be of unlike types.
fn distance_squared_from<T: Scalar>(p: [f64; 3], segment: Segment<T, 3>) -> Fraction<Dyadic> {
    squared_length(&offset_from(&p.map(Dyadic::of), segment))
}

/// The three parts of the error, exactly.
pub(super) struct PairMiss {
    off_segments: [Fraction<Dyadic>; 2],
    apart: RootMiss,
}

impl PairMiss {
    pub fn of<T: Scalar>(segments: Pair<T>, claim: Points, truth: Fraction<Dyadic>) -> Self {
        let between: [Dyadic; 3] = vector(claim[0], claim[1]);
        Self {
            off_segments: core::array::from_fn(|i| distance_squared_from(claim[i], segments[i])),
            apart: RootMiss { claimed: dot(&between, &between), truth },
        }
    }

    /// Whether the error is at most √`limit`.
    pub fn is_within(&self, limit: &Fraction<Dyadic>) -> bool {
        self.off_segments.iter().all(|squared| certain(squared.compare(limit)).is_le())
            && self.apart.is_within(limit)
    }

    /// An upper bound, given lower bounds on the points' distance and the true one.
    pub fn bound(&self, roots: [f64; 2]) -> f64 {
        let off = self.off_segments.iter().filter(|squared| certain(squared.numerator.sign()).is_gt());
        off.fold(self.apart.bound(roots), |most, squared| squared.rounded_root::<f64>().next_up().max(most))
    }
}

/// Whether the segments are parallel and face each other, and one of their many closest pairs is as near to the
/// finite claim as to any other floats.
///
/// Those pairs are A + s·AB and that plus a fixed vector. Each coordinate of the claim confines s to an interval.
pub(super) fn is_a_tied_pair<T: Scalar>(
    [first, second]: Pair<T>,
    claim: Points,
    precision: Precision,
) -> bool {
    let is_flat = |i: usize| {
        decide!(N => minor::<N, 3>(&vector(first.a, first.b), &vector(second.a, second.b), i, (i + 1) % 3).sign()).is_eq()
    };
    if first.a == first.b || !(0..3).all(is_flat) {
        return false;
    }
    let ab: [Ratio; 3] = vector(first.a, first.b);
    let [at_c, at_d] = [second.a, second.b].map(|end| dot(&vector(first.a, end), &ab).over(&dot(&ab, &ab)));
    let mut range = [Ratio::of(0), Ratio::of(1)];
    confine(&mut range, [at_c.clone(), at_d]);
    if certain(range[0].compare(&range[1])).is_ge() {
        return false;
    }
    for i in 0..3 {
        let starts = [Ratio::of(first.a[i]), Ratio::of(second.a[i]).minus(&at_c.times(&ab[i]))];
        for (start, claimed) in starts.iter().zip(claim.mapped(|point| point[i])) {
            let [low, high] = rounding_to(claimed, precision).map(|end| end.minus(start));
            if certain(ab[i].sign()).is_ne() {
                confine(&mut range, [low.over(&ab[i]), high.over(&ab[i])]);
            } else if certain(low.sign()).is_gt() || certain(high.sign()).is_lt() {
                return false;
            }
        }
    }
    certain(range[0].compare(&range[1])).is_le()
}

/// Narrows a range to what lies between two ends, in either order.
fn confine(range: &mut [Ratio; 2], [x, y]: [Ratio; 2]) {
    let [low, high] = if certain(x.compare(&y)).is_le() { [x, y] } else { [y, x] };
    if certain(low.compare(&range[0])).is_gt() {
        range[0] = low;
    }
    if certain(high.compare(&range[1])).is_lt() {
        range[1] = high;
    }
}

/// The numbers that no other float is nearer to, up to the greatest.
fn rounding_to(value: f64, precision: Precision) -> [Ratio; 2] {
    let neighbours = in_precision!(precision, F => [F::of_f64(value).next_down(), F::of_f64(value).next_up()].mapped(F::as_f64));
    neighbours.map(|other| {
        Ratio::of(value)
            .plus(&Ratio::of(if other.is_finite() { other } else { value }))
            .times(&Ratio::of(0.5))
    })
}

/// The distance between floats of the precision at a magnitude, or at their greatest.
pub(super) fn spacing(magnitude: f64, precision: Precision) -> f64 {
    in_precision!(precision, F => {
        let rank = F::of_f64(magnitude).min(F::MAX.next_down()).rank();
        F::of_rank(rank + 1).as_f64() - F::of_rank(rank).as_f64()
    })
}
