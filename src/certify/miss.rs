//! How far a claim is from the truth: the error bound and the tolerance tests of every function.
//!
//! An interval of floats settles most questions, and exact arithmetic the rest.

use core::cmp::Ordering;

use super::answer::Answer;
use super::any_query::{AnyPoints, AnyQuery, Pair, on_pair, on_points};
use super::cast_error::CastMiss;
use super::exact_error::{RootMiss, closest_miss, largest_squared};
use super::hazards::largest;
use super::interval::Interval;
use super::meeting::squared_distance_of_ends;
use super::pair_error::{PairMiss, Points};
use crate::Segment;
use crate::array::{Mapped, from_fn};
use crate::number::{Dyadic, Fraction, Number, certain, sum_rounded_up};
use crate::predicate::Radius;
use crate::rounded::distance_f64;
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
    /// The points are those of [`closest_pair`](crate::closest_pair), in the claim's precision.
    ClosestPair {
        points: Points,
        dimensions: usize,
        /// That of the claim, if it is finite. It is costly, and asked for often.
        error: Interval,
    },
    Intersects {
        meet: bool,
        /// The error of the incorrect answer, correctly rounded.
        error: f64,
        /// Whether no tolerance excuses it.
        is_plain: bool,
    },
    /// The query is the wall and then the move.
    Cast {
        segments: Pair<f64>,
        radius: f64,
        claim: Answer,
        /// That of the claim, if it is finite.
        error: Interval,
    },
}

/// The error of a finite claim, in world units. A claim of true or false must be incorrect.
pub(super) struct Miss<'a> {
    pub query: &'a AnyQuery,
    pub question: &'a Question,
    /// The true distance, correctly rounded to `f64`.
    pub truth: f64,
    pub claim: Points,
}

impl Miss<'_> {
    /// The distance that the claim stands for, rounded.
    fn implied_distance(&self) -> f64 {
        match self.question {
            Question::Within { radius, .. } => radius.rounded,
            Question::Squared => self.claim[0][0].square_root(),
            Question::ClosestPair { .. } => distance_f64(self.claim[0], Segment::point(self.claim[1])),
            _ => self.claim[0][0],
        }
    }

    #[inline]
    pub fn interval(&self) -> Interval {
        match self.question {
            Question::Closest { closest, .. } => {
                Interval::length(from_fn(|i| Interval::gap_to_rounded(self.claim[0][i], closest[i])))
            }
            Question::ClosestPair { error, .. } | Question::Cast { error, .. } => *error,
            Question::Intersects { error, .. } => Interval::around(*error),
            _ => Interval::around(self.implied_distance()).gap(Interval::around(self.truth)),
        }
    }

    fn root_miss(&self) -> RootMiss {
        let signed_square = |x: Radius| x.number::<Dyadic>().squared().times(&Dyadic::of(x.rounded.signum()));
        let claimed = match self.question {
            Question::Intersects { meet: true, .. } => {
                let truth = on_pair!(*self.query, segments => squared_distance_of_ends(segments));
                return RootMiss { claimed: Dyadic::of(0), truth };
            }
            Question::Intersects { .. } => Dyadic::of(0),
            Question::Squared => Dyadic::of(self.claim[0][0]),
            Question::Within { radius, .. } => signed_square(*radius),
            _ => signed_square(Radius::of(self.claim[0][0])),
        };
        RootMiss { claimed, truth: self.query.distance_squared() }
    }

    fn pair_miss(&self) -> PairMiss {
        on_pair!(*self.query, segments => PairMiss::of(segments, self.claim, self.query.distance_squared()))
    }

    /// An upper bound, or None if the interval shows that it isn't above `floor`.
    pub fn bound_above(&self, floor: f64) -> Option<f64> {
        let ceiling = Some(self.interval().high).filter(|&ceiling| ceiling > floor)?;
        let roots = || [self.implied_distance(), self.truth].mapped(f64::next_down);
        Some(ceiling.min(match *self.question {
            Question::ClosestPair { .. } => self.pair_miss().bound(roots()),
            Question::Cast { segments, radius, claim, .. } => CastMiss::of(segments, radius, claim).bound(),
            Question::Distance => self.bound_by_side(),
            Question::Intersects { error, .. } => self.root_miss().bound([0.0, error.next_down()]),
            Question::Closest { given, .. } => {
                match on_points!(given, points => closest_miss(points, self.claim[0])) {
                    squared if certain(squared.numerator.sign()).is_eq() => 0.0,
                    squared => squared.rounded_root::<f64>().next_up(),
                }
            }
            _ => self.root_miss().bound(roots()),
        }))
    }

    /// A claimed distance is a float itself, so its bound needs no big integers.
    fn bound_by_side(&self) -> f64 {
        let (claim, truth) = (self.claim[0][0], self.truth);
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

    /// The true distance, or for closest points and casts the largest coordinate, correctly rounded.
    pub fn scale(&self) -> f64 {
        match *self.question {
            Question::Closest { given, .. } => {
                on_points!(given, points => largest(&points.mapped(|point| point.mapped(Repr::as_f64))))
            }
            Question::ClosestPair { .. } | Question::Cast { .. } => {
                on_pair!(*self.query, [x, y] => largest(&[x.a, x.b, y.a, y.b].mapped(|point| point.mapped(Repr::as_f64))))
            }
            _ => self.truth,
        }
    }

    /// The share is of the [`scale`](Self::scale).
    pub fn is_within_relative(&self, share: f64) -> bool {
        self.interval().is_at_most(Interval::around(self.scale()).times(share)).unwrap_or_else(|| {
            let mut limit = match *self.question {
                Question::Closest { given, .. } => {
                    Fraction::whole(on_points!(given, points => largest_squared(&points)))
                }
                Question::ClosestPair { .. } | Question::Cast { .. } => {
                    Fraction::whole(on_pair!(*self.query, [x, y] => largest_squared(&[x.a, x.b, y.a, y.b])))
                }
                _ => self.query.distance_squared(),
            };
            limit.numerator = limit.numerator.times(&Dyadic::of(share).squared());
            self.is_within_exactly(&limit)
        })
    }

    /// A count of steps that covers the error.
    pub fn most_steps(&self, step: f64) -> u64 {
        ((self.interval().high / step).next_up() + 1.0) as u64
    }

    /// The least count of steps that covers the error. Past 2³² it may be a few too many.
    pub fn steps(&self, step: f64) -> u64 {
        let covers = |steps: u64| self.is_within_absolute(steps as f64 * step);
        let [mut least, mut most] = [(self.interval().low / step) as u64, self.most_steps(step)];
        while least < most && most < 1 << 32 && (most as f64 * step).is_finite() {
            let middle = least.midpoint(most);
            if covers(middle) { most = middle } else { least = middle + 1 }
        }
        most
    }

    /// Whether the error is at most √`limit`.
    #[cold]
    fn is_within_exactly(&self, limit: &Fraction<Dyadic>) -> bool {
        match *self.question {
            Question::Closest { given, .. } => {
                certain(on_points!(given, points => closest_miss(points, self.claim[0])).compare(limit))
                    .is_le()
            }
            Question::ClosestPair { .. } => self.pair_miss().is_within(limit),
            Question::Cast { segments, radius, claim, .. } => {
                CastMiss::of(segments, radius, claim).is_within(limit)
            }
            _ => self.root_miss().is_within(limit),
        }
    }
}
