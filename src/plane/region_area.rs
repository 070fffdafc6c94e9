//! Exact areas of regions.
//!
//! The corners where edges cross have unlike denominators, so the exact sum of many is a huge
//! fraction. Each such term is therefore enclosed, and the sum is taken only if that leaves doubt.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::rational_point::RationalPoint;
use crate::number::{Dyadic, Fraction, Number, Ratio, certain};

pub(crate) struct RegionArea {
    /// With the `fractions`, this adds up to twice the area.
    whole: Dyadic,
    fractions: Vec<Fraction<Dyadic>>,
    /// Below and above twice the area.
    bounds: [Dyadic; 2],
}

impl RegionArea {
    /// The area on the left of segments that form closed loops, as a sum of trapezoids.
    pub(super) fn left_of<'a>(segments: impl Iterator<Item = [&'a RationalPoint; 2]>) -> Self {
        let mut whole = Dyadic::of(0);
        let mut fractions = Vec::new();
        for [from, to] in segments.filter(|[from, to]| from.compare_along(to, 0).is_ne()) {
            let width: Ratio = from.coordinate(0).minus(&to.coordinate(0));
            let term = width.times(&from.coordinate(1).plus(&to.coordinate(1))).into_fraction();
            match from.plain().and(to.plain()) {
                Some(_) => whole = whole.plus(&term.numerator),
                None => fractions.push(term),
            }
        }
        let mut bounds = [whole.clone(), whole.clone()];
        for [low, high] in fractions.iter().map(Fraction::enclosure) {
            bounds = [bounds[0].plus(&low), bounds[1].plus(&high)];
        }
        Self { whole, fractions, bounds }
    }

    /// Answers a question about the area. Between two areas that get one answer, all must.
    pub fn settle<R: PartialEq>(&self, question: impl Fn(Fraction<Dyadic>) -> R) -> R {
        let [low, high] = self.bounds.clone().map(|twice| question(halved(Fraction::whole(twice))));
        if low == high { low } else { question(self.exact()) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let is_surely_below = |x: &Self, y: &Self| certain(x.bounds[1].compare(&y.bounds[0])).is_lt();
        if is_surely_below(self, other) {
            Ordering::Less
        } else if is_surely_below(other, self) {
            Ordering::Greater
        } else {
            certain(self.exact().compare(&other.exact()))
        }
    }

    fn exact(&self) -> Fraction<Dyadic> {
        halved(plus(Fraction::whole(self.whole.clone()), sum(&self.fractions)))
    }
}

fn halved(value: Fraction<Dyadic>) -> Fraction<Dyadic> {
    value.over(&Dyadic::of(2))
}

fn plus(x: Fraction<Dyadic>, y: Fraction<Dyadic>) -> Fraction<Dyadic> {
    Fraction {
        numerator: x.numerator.times(&y.denominator).plus(&y.numerator.times(&x.denominator)),
        denominator: x.denominator.times(&y.denominator),
    }
}

/// By halves, so that few of the products are large.
fn sum(terms: &[Fraction<Dyadic>]) -> Fraction<Dyadic> {
    match terms {
        [] => Fraction::whole(Dyadic::of(0)),
        [only] => only.clone(),
        _ => plus(sum(&terms[..terms.len() / 2]), sum(&terms[terms.len() / 2..])),
    }
}
