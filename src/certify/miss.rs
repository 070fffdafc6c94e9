//! How far a claim is from the truth: the error bound and the tolerance tests of every function.
//!
//! An interval of floats settles most questions, and exact arithmetic the rest.

use core::array::from_fn;
use core::cmp::Ordering;

use super::any_query::{AnyPoints, AnyQuery, on_points};
use super::exact_error::{RootMiss, closest_miss, largest_squared};
use super::hazards::largest;
use super::interval::Interval;
use crate::number::{Dyadic, Fraction, Number, certain, sum_rounded_up};
use crate::predicate::Radius;
use crate::scalar::{FloatRepr, Repr, pow2};

/// What a claim is the answer to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Distance,
    Squared,
    /// The point is correctly rounded to `f64`.
    Closest {
        given: AnyPoints,
        closest: [f64; 3],
        dimensions: usize,
    },
    Within {
        given: AnyPoints,
        radius: Radius,
    },
}

/// The error of a finite claim, in world units. For a radius test, the claim must be incorrect.
pub(super) struct Miss<'a> {
    pub query: &'a AnyQuery,
    pub question: &'a Question,
    /// The true distance, correctly rounded to `f64`.
    pub truth: f64,
    pub claim: [f64; 3],
}

impl Miss<'_> {
    /// The distance that the claim stands for, rounded.
    fn implied_distance(&self) -> f64 {
        match self.question {
            Question::Within { radius, .. } => radius.rounded,
            Question::Squared => self.claim[0].square_root(),
            _ => self.claim[0],
        }
    }

    fn interval(&self) -> Interval {
        match self.question {
            Question::Closest { closest, .. } => {
                Interval::length(from_fn(|i| Interval::at(self.claim[i]).gap(Interval::around(closest[i]))))
            }
            _ => Interval::around(self.implied_distance()).gap(Interval::around(self.truth)),
        }
    }

    fn root_miss(&self) -> RootMiss {
        let signed_square = |x: Radius| x.number::<Dyadic>().squared().times(&Dyadic::of(x.rounded.signum()));
        let claimed = match self.question {
            Question::Squared => Dyadic::of(self.claim[0]),
            Question::Within { radius, .. } => signed_square(*radius),
            _ => signed_square(Radius::of(self.claim[0])),
        };
        RootMiss { claimed, truth: self.query.distance_squared() }
    }

    /// An upper bound, or None if the interval shows that it isn't above `floor`.
    pub fn bound_above(&self, floor: f64) -> Option<f64> {
        let ceiling = Some(self.interval().high).filter(|&ceiling| ceiling > floor)?;
        Some(ceiling.min(match *self.question {
            Question::Distance => self.bound_by_side(),
            Question::Closest { given, .. } => {
                match on_points!(given, points => closest_miss(points, self.claim)) {
                    squared if certain(squared.numerator.sign()).is_eq() => 0.0,
                    squared => squared.rounded_root::<f64>().next_up(),
                }
            }
            _ => self.root_miss().bound([self.implied_distance(), self.truth].map(f64::next_down)),
        }))
    }

    /// A claimed distance is a float itself, so its bound needs no big integers.
    fn bound_by_side(&self) -> f64 {
        let (claim, truth) = (self.claim[0], self.truth);
        if truth.is_infinite() {
            return f64::INFINITY;
        }
        let apart = sum_rounded_up(claim.max(truth), -claim.min(truth));
        // The true distance is within half a step of `truth`, on a known side.
        let (step, towards_claim) = match self.query.side(truth) {
            Ordering::Equal => return apart,
            Ordering::Less => (truth - truth.next_down(), claim < truth),
            Ordering::Greater => ((truth.next_up() - truth).min(pow2(971)), claim > truth),
        };
        if towards_claim { apart } else { sum_rounded_up(apart, (step / 2.0).max(f64::from_bits(1))) }
    }

    pub fn is_within_absolute(&self, limit: f64) -> bool {
        let exactly = || self.is_within_exactly(&Fraction::whole(Dyadic::of(limit).squared()));
        self.interval().is_at_most(Interval::at(limit)).unwrap_or_else(exactly)
    }

    /// The share is of the true distance, or for a closest point of the largest coordinate.
    pub fn is_within_relative(&self, share: f64) -> bool {
        let scale = match *self.question {
            Question::Closest { given, .. } => {
                on_points!(given, points => largest(&points.map(|point| point.map(Repr::as_f64))))
            }
            _ => self.truth,
        };
        self.interval().is_at_most(Interval::around(scale).times(share)).unwrap_or_else(|| {
            let mut limit = match *self.question {
                Question::Closest { given, .. } => {
                    Fraction::whole(on_points!(given, points => largest_squared(points)))
                }
                _ => self.query.distance_squared(),
            };
            limit.numerator = limit.numerator.times(&Dyadic::of(share).squared());
            self.is_within_exactly(&limit)
        })
    }

    /// Whether the error is at most √`limit`.
    #[cold]
    fn is_within_exactly(&self, limit: &Fraction<Dyadic>) -> bool {
        match *self.question {
            Question::Closest { given, .. } => {
                certain(on_points!(given, points => closest_miss(points, self.claim)).compare(limit)).is_le()
            }
            _ => self.root_miss().is_within(limit),
        }
    }
}
