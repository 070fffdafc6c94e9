//! The certificate of any function's answer, as one type.

use std::array::from_fn;
use std::fmt;

use super::case::Case;
use super::function::Function;
use crate::certify::answer::{Answer, Precision, in_precision};
use crate::certify::ruling::Ruling;
use crate::scalar::FloatRepr;
use crate::{
    AnswerCertificate, Cause, Certificate, Error, Float, Scalar, Tolerance, Verdict, certify,
    certify_closest, certify_segments, certify_squared, certify_within,
};

/// For the `segdist` binary. Not a stable interface.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Judgement(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Single(Certificate<f32>),
    Double(Certificate<f64>),
    Other(Ruling),
}

/// Evaluates one expression on a certificate of a distance, or another on a ruling.
macro_rules! by_kind {
    ($kind:expr, $either:ident => $body:expr) => {
        by_kind!($kind, $either => $body, $either => $body)
    };
    ($kind:expr, $certificate:ident => $of_distance:expr, $ruling:ident => $of_other:expr) => {
        match $kind {
            Kind::Single($certificate) => $of_distance,
            Kind::Double($certificate) => $of_distance,
            Kind::Other($ruling) => $of_other,
        }
    };
}

impl<F: Float> From<Certificate<F>> for Judgement {
    #[inline]
    fn from(certificate: Certificate<F>) -> Self {
        Self(match Precision::of::<F>() {
            Precision::Single => Kind::Single(certificate.retyped()),
            Precision::Double => Kind::Double(certificate.retyped()),
        })
    }
}

impl<A> From<AnswerCertificate<A>> for Judgement {
    fn from(certificate: AnswerCertificate<A>) -> Self {
        Self(Kind::Other(certificate.ruling))
    }
}

impl<T: Scalar, const D: usize> Case<T, D> {
    /// The case must be finite.
    pub(super) fn judge(&self, answer: Answer, precision: Precision, tolerance: Tolerance) -> Judgement {
        let judged = in_precision!(precision, F => self.certify::<F>(answer));
        judged.expect("cases are finite").with_tolerance(tolerance)
    }

    fn certify<F: Float>(&self, answer: Answer) -> Result<Judgement, Error> {
        let (p, segment) = (self.query.p, self.query.segment);
        let claim = answer.components().map(F::of_f64);
        Ok(match self.function {
            Function::Distance => certify(p, segment, claim[0])?.into(),
            Function::Squared => certify_squared(p, segment, claim[0])?.into(),
            Function::Closest => certify_closest(p, segment, from_fn(|i| claim[i]))?.into(),
            Function::Within => certify_within(p, segment, self.radius, answer == Answer::Flag(true))?.into(),
            Function::Segments => certify_segments(segment, self.second(), claim[0])?.into(),
        })
    }
}

impl Judgement {
    #[inline]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self(match self.0 {
            Kind::Single(certificate) => Kind::Single(certificate.with_tolerance(tolerance)),
            Kind::Double(certificate) => Kind::Double(certificate.with_tolerance(tolerance)),
            Kind::Other(ruling) => Kind::Other(ruling.with_tolerance(tolerance)),
        })
    }

    /// Judges another answer to the same query.
    pub(super) fn with_claim(&self, claim: Answer) -> Self {
        let number = claim.components()[0];
        Self(match &self.0 {
            Kind::Single(certificate) => Kind::Single(certificate.with_claim(number as f32)),
            Kind::Double(certificate) => Kind::Double(certificate.with_claim(number)),
            Kind::Other(ruling) => Kind::Other(ruling.with_claim(claim)),
        })
    }

    pub fn verdict(&self) -> Verdict {
        by_kind!(&self.0, judged => judged.verdict())
    }

    pub fn cause(&self) -> Option<Cause> {
        by_kind!(&self.0, judged => judged.cause())
    }

    pub fn ulps(&self) -> Option<u64> {
        by_kind!(&self.0, judged => judged.ulps())
    }

    pub fn error_bound(&self) -> f64 {
        by_kind!(&self.0, judged => judged.error_bound())
    }

    /// The error bound if it is above `floor`. That is often clear without computing it.
    pub(super) fn error_above(&self, floor: f64) -> Option<f64> {
        let ceiling = by_kind!(&self.0, judged => judged.error_ceiling());
        (ceiling > floor).then(|| self.error_bound()).filter(|&bound| bound > floor)
    }

    #[cfg(feature = "cli")]
    pub fn snapping_bound(&self) -> Option<f64> {
        by_kind!(&self.0, certificate => certificate.snapping_bound(), _ruling => None)
    }

    pub fn claim(&self) -> Answer {
        by_kind!(&self.0, certificate => Answer::Number(widened(certificate.claim())), ruling => ruling.claim)
    }

    pub fn expected(&self) -> Answer {
        by_kind!(&self.0, _certificate => Answer::Number(self.distance()), ruling => ruling.expected)
    }

    /// Correctly rounded to the claim's type.
    pub fn distance(&self) -> f64 {
        by_kind!(&self.0, certificate => widened(certificate.distance()), ruling => ruling.distance())
    }

    /// Whether a number is near the square of the one that was expected, or its root if that is a square.
    /// It only decides whether to give a hint.
    pub fn is_lookalike(&self) -> bool {
        let (Answer::Number(claim), Answer::Number(expected)) = (self.claim(), self.expected()) else {
            return false;
        };
        let other = if let Kind::Other(_) = self.0 { expected.square_root() } else { expected * expected };
        let is_near = |value: f64| (claim - value).abs() < 0.01 * value;
        is_near(other) && !is_near(expected)
    }

    pub(super) fn precision(&self) -> Precision {
        match &self.0 {
            Kind::Single(_) => Precision::Single,
            Kind::Double(_) => Precision::Double,
            Kind::Other(ruling) => ruling.precision,
        }
    }

    /// An answer's components in shortest round-trip form.
    pub(super) fn texts(&self, answer: Answer, dimensions: usize) -> Vec<String> {
        answer.texts(self.precision(), dimensions)
    }
}

fn widened(value: impl Float) -> f64 {
    value.into()
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        by_kind!(&self.0, judged => judged.fmt(f))
    }
}
