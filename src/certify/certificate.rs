//! The judgement of one claim.

use core::cmp::Ordering;
use core::fmt;

use super::answer::{Answer, Precision};
use super::any_query::AnyQuery;
use super::cause::Cause;
use super::miss::Question;
use super::ruling::Ruling;
use super::tolerance::{Tolerance, Verdict};
use crate::Float;
use crate::compiled::compiled;
use crate::rounded::narrow;

/// A claimed distance, judged against the true one. It prints as a sentence.
///
/// A claim of −0 counts as 0. A NaN or negative claim is [`Verdict::Wrong`] under every
/// tolerance, and so is one where exactly one of the claim and the rounded distance is infinite.
#[derive(Clone, Debug)]
pub struct Certificate<F> {
    claim: F,
    distance: F,
    /// The true distance, correctly rounded to `f64`.
    truth: f64,
    tolerance: Tolerance,
    query: AnyQuery,
}

impl<F: Float> Certificate<F> {
    #[inline]
    pub(super) fn new(query: AnyQuery, claim: F, truth: f64) -> Self {
        let distance = narrow(truth, |_| query.side(truth));
        Self { claim, distance, truth, tolerance: Tolerance::default(), query }
    }

    /// The same certificate, judged by another tolerance.
    #[must_use]
    #[inline]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// The value that was judged.
    pub fn claim(&self) -> F {
        self.claim
    }

    /// The correctly rounded distance, in the claim's type.
    pub fn distance(&self) -> F {
        self.distance
    }

    /// Whether the claim is the correctly rounded distance.
    #[inline]
    pub fn is_correctly_rounded(&self) -> bool {
        self.claim == self.distance
    }

    /// The steps from the claim to the correctly rounded distance; neighbours are 1 apart.
    /// `None` for a NaN or negative claim.
    #[inline]
    pub fn ulps(&self) -> Option<u64> {
        (self.claim.as_f64() >= 0.0).then(|| self.claim.rank().abs_diff(self.distance.rank()))
    }

    /// The two adjacent floats that enclose the true distance, equal if it is representable.
    pub fn enclosure(&self) -> (F, F) {
        let rank = self.distance.rank();
        match self.truth.total_cmp(&self.distance.as_f64()).then_with(|| self.query.side(self.truth)) {
            Ordering::Less => (F::of_rank(rank - 1), self.distance),
            Ordering::Equal => (self.distance, self.distance),
            Ordering::Greater => (self.distance, F::of_rank(rank + 1)),
        }
    }

    /// A rigorous upper bound on |claim − true distance|: 0 if the claim is exact, and +∞ if it
    /// isn't finite.
    pub fn error_bound(&self) -> f64 {
        self.ruling().error_bound()
    }

    /// With a grid, a rigorous upper bound on how far snapping moved the distance.
    pub fn snapping_bound(&self) -> Option<f64> {
        self.query.snapping_bound()
    }

    /// Whether the claim is correct, close or wrong. The decision is exact.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        if self.tolerance.is_well_within::<F>(self.claim.as_f64(), self.truth) | self.is_correctly_rounded() {
            return if self.is_correctly_rounded() { Verdict::Correct } else { Verdict::Close };
        }
        compiled!([F: Float] |certificate| certificate.ruling().verdict(), fn(&Certificate<F>) -> Verdict)(
            self,
        )
    }

    /// Why the claim isn't correct, or `None` if it is.
    ///
    /// The cause comes from replaying the textbook steps, so for a claim from other code it is
    /// the likely cause.
    pub fn cause(&self) -> Option<Cause> {
        self.ruling().cause()
    }

    /// The same judgement, in the form that every function shares.
    #[inline]
    pub(crate) fn ruling(&self) -> Ruling {
        Ruling {
            query: self.query,
            question: Question::Distance,
            truth: self.truth,
            precision: Precision::of::<F>(),
            claim: Answer::Number(self.claim.as_f64()),
            expected: Answer::Number(self.distance.as_f64()),
            tolerance: self.tolerance,
        }
    }
}

impl<F: Float> fmt::Display for Certificate<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ruling().fmt(f)
    }
}
