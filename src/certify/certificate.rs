//! The judgement of one claim.

use core::cmp::Ordering;
use core::fmt;

use super::cause::Cause;
use super::diagnosis::diagnose;
use super::subject::Subject;
use super::tolerance::{Tolerance, Verdict};
use crate::Float;
use crate::compiled::compiled;
use crate::number::{Dyadic, Number, certain, sum_rounded_up};
use crate::rounded::narrow;
use crate::scalar::{U, pow2};

/// More than the share of a normal, correctly rounded distance by which it is off.
const TRUTH_ERROR: f64 = 4.0 * U;

/// The share of a relative limit that a claim can use up without roundings putting it in doubt.
const SAFE_SHARE: f64 = 0.5;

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
    subject: Subject,
}

impl<F: Float> Certificate<F> {
    #[inline]
    pub(super) fn new(subject: Subject, claim: F, truth: f64) -> Self {
        let distance = narrow(truth, |_| subject.side(truth));
        Self { claim, distance, truth, tolerance: Tolerance::default(), subject }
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
        match self.truth.total_cmp(&self.distance.as_f64()).then_with(|| self.subject.side(self.truth)) {
            Ordering::Less => (F::of_rank(rank - 1), self.distance),
            Ordering::Equal => (self.distance, self.distance),
            Ordering::Greater => (self.distance, F::of_rank(rank + 1)),
        }
    }

    /// A rigorous upper bound on |claim − true distance|: 0 if the claim is exact, and +∞ if it
    /// isn't finite.
    pub fn error_bound(&self) -> f64 {
        let (claim, truth) = (self.claim.as_f64(), self.truth);
        if !claim.is_finite() || !truth.is_finite() {
            return f64::INFINITY;
        }
        let apart = sum_rounded_up(claim.max(truth), -claim.min(truth));
        // The true distance is within half a step of `truth`, on a known side.
        let side = self.subject.side(truth);
        let (step, towards_claim) = match side {
            Ordering::Equal => return apart,
            Ordering::Less => (truth - truth.next_down(), claim < truth),
            Ordering::Greater => ((truth.next_up() - truth).min(pow2(971)), claim > truth),
        };
        if towards_claim { apart } else { sum_rounded_up(apart, (step / 2.0).max(f64::from_bits(1))) }
    }

    /// With a grid, a rigorous upper bound on how far snapping moved the distance.
    pub fn snapping_bound(&self) -> Option<f64> {
        match &self.subject {
            Subject::Snapped(snapped) => Some(snapped.bound()),
            _ => None,
        }
    }

    /// Whether the claim is correct, close or wrong. The decision is exact.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        let (claim, truth) = (self.claim.as_f64(), self.truth);
        let (relative, absolute) = self.tolerance.limits::<F>();
        // The usual case, tested without a branch. In this window nothing overflows, and a limit that
        // underflows is below the left side.
        let well_within = ((claim - truth).abs() + TRUTH_ERROR * truth < SAFE_SHARE * relative * truth)
            & (claim >= 0.0)
            & (truth >= pow2(-900))
            & (truth <= pow2(F::GREATEST_EXPONENT))
            & (relative <= 1.0);
        if well_within | self.is_correctly_rounded() {
            return if self.is_correctly_rounded() { Verdict::Correct } else { Verdict::Close };
        }
        let is_close = compiled!([F: Float] Certificate::is_close, fn(&Certificate<F>, f64, f64) -> bool);
        if is_close(self, relative, absolute) { Verdict::Close } else { Verdict::Wrong }
    }

    /// Whether an incorrect claim meets a limit.
    fn is_close(&self, relative: f64, absolute: f64) -> bool {
        let (claim, truth) = (self.claim.as_f64(), self.truth);
        let Some(ulps) = self.ulps().filter(|_| self.claim.finite() && self.distance.finite()) else {
            return false;
        };
        if self.tolerance.ulps.is_some_and(|limit| ulps <= limit) {
            return true;
        }
        // Interval arithmetic: each rounded result is moved one step outwards.
        let (low, high) = (truth.next_down().max(0.0), truth.next_up());
        if (claim - low).max(high - claim).next_up() <= absolute.max((relative * low).next_down()) {
            return true;
        }
        if (claim - high).max(low - claim).next_down() > absolute.max((relative * high).next_up())
            || (relative, absolute) == (0.0, 0.0)
        {
            return false;
        }
        self.is_close_exactly(relative, absolute)
    }

    #[cold]
    fn is_close_exactly(&self, relative: f64, absolute: f64) -> bool {
        let squared = self.subject.distance_squared();
        let [claim, relative, absolute, one] = [self.claim.as_f64(), relative, absolute, 1.0].map(Dyadic::of);
        // Compares factor · distance with a value. Squaring needs both sides to be non-negative.
        let compare = |factor: &Dyadic, value: &Dyadic| {
            let mut scaled = squared.clone();
            scaled.numerator = scaled.numerator.times(&factor.squared());
            certain(scaled.compare_root(value))
        };
        let is_negative = |value: &Dyadic| certain(value.sign()).is_lt();
        let (least, shrunk) = (claim.minus(&absolute), one.minus(&relative));
        let within_absolute = compare(&one, &claim.plus(&absolute)).is_le()
            && (is_negative(&least) || compare(&one, &least).is_ge());
        within_absolute
            || (compare(&one.plus(&relative), &claim).is_ge()
                && (is_negative(&shrunk) || compare(&shrunk, &claim).is_le()))
    }

    /// Why the claim isn't correct, or `None` if it is.
    ///
    /// The cause comes from replaying the textbook steps, so for a claim from other code it is
    /// the likely cause.
    pub fn cause(&self) -> Option<Cause> {
        let diagnose = compiled!([F: Float] diagnose::<F>, fn(&Subject, f64, f64) -> Cause);
        (!self.is_correctly_rounded()).then(|| diagnose(&self.subject, self.claim.as_f64(), self.truth))
    }
}

#[cfg(any(feature = "audit", test))]
impl<F: Float> Certificate<F> {
    /// The same query, with another claim.
    pub(crate) fn with_claim(&self, claim: F) -> Self {
        Self { claim, ..self.clone() }
    }

    /// Names the type of a generic certificate, which must be `G`.
    #[inline]
    pub(crate) fn retyped<G: Float>(self) -> Certificate<G> {
        let Self { claim, distance, truth, tolerance, subject } = self;
        Certificate { claim: claim.cast_to(), distance: distance.cast_to(), truth, tolerance, subject }
    }

    /// A cheap value that [`error_bound`](Self::error_bound) never exceeds: it adds a whole step of the
    /// truth where that adds at most half.
    pub(crate) fn error_ceiling(&self) -> f64 {
        let apart = (self.claim.as_f64() - self.truth).abs().next_up();
        let ceiling = (apart + (self.truth.next_up() - self.truth)).next_up();
        if ceiling.is_nan() { f64::INFINITY } else { ceiling }
    }
}

impl<F: Float> fmt::Display for Certificate<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (claim, distance, verdict) = (self.claim, self.distance, self.verdict());
        let Some(cause) = self.cause() else {
            return write!(f, "{claim:?} is correct: it is the true distance, rounded to the nearest float.");
        };
        write!(f, "{claim:?} is {verdict}: the distance is {distance:?}")?;
        if let Some(ulps) = self.ulps().filter(|_| claim.finite() && distance.finite()) {
            let plural = if ulps == 1 { "" } else { "s" };
            write!(f, ", so it is off by at most {:?} ({ulps} ulp{plural})", self.error_bound())?;
        }
        cause.explain(f)
    }
}
