//! The judgement of a squared distance, closest point or radius test, whatever its types.

use alloc::format;
use alloc::string::String;
use core::array::from_fn;
use core::fmt;

use super::answer::{Answer, Precision, in_precision};
use super::cause::Cause;
use super::diagnosis::{diagnose, replay, replay_closest};
use super::hazards::largest;
use super::miss::{RootMiss, closest_miss, largest_squared};
use super::span::Span;
use super::subject::{Points, Subject, points};
use super::tolerance::{Tolerance, Verdict};
use crate::number::{Dyadic, Fraction, Number, certain};
use crate::predicate::{Radius, compare_radius};
use crate::rounded::{Foot, distance_f64, narrow, rounded_square};
use crate::scalar::{FloatRepr, Repr};
use crate::{Scalar, Segment};

/// A finite query.
#[derive(Clone, Copy, Debug)]
pub(super) enum Given {
    Floats(Points<f64>),
    Integers(Points<i64>),
}

/// Evaluates an expression on the points, whatever their type.
macro_rules! on_points {
    ($given:expr, $points:pat => $body:expr) => {
        match $given {
            Given::Floats($points) => $body,
            Given::Integers($points) => $body,
        }
    };
}

impl Given {
    #[inline]
    pub fn of<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Self {
        if T::INTEGER { Self::Integers(points(p, segment)) } else { Self::Floats(points(p, segment)) }
    }

    fn subject(self) -> Subject {
        on_points!(self, [p, a, b] => Subject::of(p, Segment { a, b }))
    }
}

#[derive(Clone, Copy, Debug)]
enum Question {
    Squared,
    /// With the closest point, correctly rounded to `f64`.
    Closest([f64; 3]),
    Within(Radius),
}

#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    given: Given,
    question: Question,
    pub precision: Precision,
    dimensions: usize,
    /// The true distance, correctly rounded to `f64`.
    truth: f64,
    pub claim: Answer,
    pub expected: Answer,
    tolerance: Tolerance,
}

impl Ruling {
    /// `answer` gives the question and its correct answer, from the distance.
    fn new(
        given: Given,
        precision: Precision,
        dimensions: usize,
        claim: Answer,
        answer: impl FnOnce(f64) -> (Question, Answer),
    ) -> Self {
        let truth = on_points!(given, [p, a, b] => distance_f64(p, Segment { a, b }));
        let (question, expected) = answer(truth);
        Self {
            given,
            question,
            precision,
            dimensions,
            truth,
            claim,
            expected,
            tolerance: Tolerance::default(),
        }
    }

    pub(super) fn squared(given: Given, precision: Precision, claim: f64) -> Self {
        Self::new(given, precision, 1, Answer::Number(claim), |truth| {
            let square = on_points!(given, [p, a, b] => in_precision!(precision, F => {
                rounded_square::<F, _>(p, Segment { a, b }, truth).as_f64()
            }));
            (Question::Squared, Answer::Number(square))
        })
    }

    pub(super) fn closest(given: Given, precision: Precision, dimensions: usize, claim: Answer) -> Self {
        Self::new(given, precision, dimensions, claim, |_| {
            let wide: [f64; 3] = on_points!(given, [p, a, b] => Foot::of(p, Segment { a, b }).closest);
            // Rounding is monotonic, so rounding twice is right if both neighbours round alike.
            let rounds_again = |x: &f64| x.next_down() as f32 == x.next_up() as f32;
            let expected = match precision {
                Precision::Double => wide,
                Precision::Single if wide.iter().all(rounds_again) => wide.map(|x| f64::from(x as f32 + 0.0)),
                Precision::Single => {
                    on_points!(given, [p, a, b] => Foot::<f32, 3>::of(p, Segment { a, b }).closest.map(f64::from))
                }
            };
            (Question::Closest(wide), Answer::Point(expected))
        })
    }

    /// The radius must be finite.
    pub(super) fn within(given: Given, precision: Precision, radius: Radius, claim: bool) -> Self {
        Self::new(given, precision, 1, Answer::Flag(claim), |_| {
            let order = radius
                .against(|| on_points!(given, [p, a, b] => compare_radius(p, Segment { a, b }, radius)));
            (Question::Within(radius), Answer::Flag(order.is_some_and(|order| order.is_le())))
        })
    }

    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// The same query, with another claim.
    #[cfg(any(feature = "audit", test))]
    pub fn with_claim(&self, claim: Answer) -> Self {
        Self { claim, ..self.clone() }
    }

    pub fn is_correct(&self) -> bool {
        self.claim == self.expected
    }

    /// The distance, correctly rounded to the precision.
    pub fn distance(&self) -> f64 {
        in_precision!(self.precision, F => narrow::<F>(self.truth, |_| self.given.subject().side(self.truth)).as_f64())
    }

    fn number(&self) -> f64 {
        self.claim.components()[0]
    }

    pub fn ulps(&self) -> Option<u64> {
        let [claim, expected] = [self.claim, self.expected].map(Answer::components);
        match self.question {
            _ if self.is_correct() => Some(0),
            Question::Squared if claim[0] < 0.0 => None,
            Question::Within(radius) => Some(self.precision.steps(radius.rounded, self.distance())?.max(1)),
            _ => (0..3).try_fold(0, |most, i| Some(self.precision.steps(claim[i], expected[i])?.max(most))),
        }
    }

    /// Whether the claim has a finite error.
    fn is_measurable(&self) -> bool {
        let is_negative_square = matches!(self.question, Question::Squared) && self.number() < 0.0;
        self.claim.components().iter().all(|x| x.is_finite()) && !is_negative_square
    }

    /// The distance that a measurable claim stands for, rounded.
    fn implied_distance(&self) -> f64 {
        if let Question::Within(radius) = self.question {
            radius.rounded
        } else {
            self.number().square_root()
        }
    }

    fn error(&self) -> Span {
        match self.question {
            Question::Within(_) if self.is_correct() => Span::ZERO,
            Question::Closest(closest) => {
                let claim = self.claim.components();
                Span::length(from_fn(|i| Span::at(claim[i]).gap(Span::around(closest[i]))))
            }
            _ => Span::around(self.implied_distance()).gap(Span::around(self.truth)),
        }
    }

    fn root_miss(&self) -> RootMiss {
        let claimed = match self.question {
            Question::Within(radius) => {
                radius.number::<Dyadic>().squared().times(&Dyadic::of(radius.rounded.signum()))
            }
            _ => Dyadic::of(self.number()),
        };
        RootMiss { claimed, truth: self.given.subject().distance_squared() }
    }

    fn closest_miss(&self) -> Fraction<Dyadic> {
        on_points!(self.given, points => closest_miss(points, self.claim.components()))
    }

    /// A cheap value that [`error_bound`](Self::error_bound) never exceeds.
    pub fn error_ceiling(&self) -> f64 {
        if self.is_measurable() { self.error().high } else { f64::INFINITY }
    }

    pub fn error_bound(&self) -> f64 {
        let ceiling = self.error_ceiling();
        ceiling.min(match self.question {
            _ if ceiling == 0.0 || !self.is_measurable() => ceiling,
            Question::Closest(_) => match self.closest_miss() {
                squared if certain(squared.numerator.sign()).is_eq() => 0.0,
                squared => squared.rounded_root::<f64>().next_up(),
            },
            _ => self.root_miss().bound([self.implied_distance(), self.truth].map(f64::next_down)),
        })
    }

    pub fn verdict(&self) -> Verdict {
        if self.is_correct() {
            return Verdict::Correct;
        }
        let Tolerance { ulps, absolute, .. } = self.tolerance;
        let relative = self.tolerance.relative_limit(self.precision.digits());
        let is_close = self.is_measurable()
            && self.expected.components().iter().all(|x| x.is_finite())
            && (ulps.is_some_and(|limit| self.ulps().is_some_and(|found| found <= limit))
                || absolute.is_some_and(|limit| self.is_within_absolute(limit))
                || relative.is_some_and(|share| self.is_within_relative(share)));
        if is_close { Verdict::Close } else { Verdict::Wrong }
    }

    fn is_within_absolute(&self, limit: f64) -> bool {
        let exactly = || self.is_within_exactly(&Fraction::whole(Dyadic::of(limit).squared()));
        self.error().is_at_most(Span::at(limit)).unwrap_or_else(exactly)
    }

    fn is_within_relative(&self, share: f64) -> bool {
        let is_point = matches!(self.question, Question::Closest(_));
        let scale = if is_point { self.largest_coordinate() } else { self.truth };
        self.error().is_at_most(Span::around(scale).times(share)).unwrap_or_else(|| {
            let mut limit = if is_point {
                Fraction::whole(on_points!(self.given, points => largest_squared(points)))
            } else {
                self.given.subject().distance_squared()
            };
            limit.numerator = limit.numerator.times(&Dyadic::of(share).squared());
            self.is_within_exactly(&limit)
        })
    }

    /// Rounded to `f64`.
    fn largest_coordinate(&self) -> f64 {
        on_points!(self.given, points => largest(&points.map(|point| point.map(Repr::as_f64))))
    }

    /// Whether the error is at most √`limit`.
    #[cold]
    fn is_within_exactly(&self, limit: &Fraction<Dyadic>) -> bool {
        match self.question {
            Question::Closest(_) => certain(self.closest_miss().compare(limit)).is_le(),
            _ => self.root_miss().is_within(limit),
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        let Self { given, truth, claim, .. } = *self;
        (!self.is_correct()).then(|| {
            in_precision!(self.precision, F => match self.question {
                Question::Squared if self.number() < 0.0 => Cause::Unexplained,
                Question::Squared => diagnose::<F>(&given.subject(), self.implied_distance(), truth),
                Question::Closest(closest) => {
                    on_points!(given, points => replay_closest::<F, _>(points, claim.components(), closest, truth))
                }
                Question::Within(Radius { rounded, .. }) => {
                    let matches = |distance: f64| Answer::Flag(distance <= rounded) == claim;
                    on_points!(given, points => replay::<F, _>(points, rounded, truth, &matches))
                }
            })
        })
    }

    fn shown(&self, answer: Answer) -> String {
        let text = answer.texts(self.precision, self.dimensions).join(", ");
        if self.dimensions > 1 { format!("({text})") } else { text }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = self.shown(self.expected);
        write!(f, "{} is {}: ", self.shown(self.claim), self.verdict())?;
        let off = match self.question {
            Question::Squared => {
                write!(f, "the squared distance is {expected}")?;
                "its root is"
            }
            Question::Closest(_) => {
                write!(f, "the closest point is {expected}")?;
                "it is"
            }
            Question::Within(radius) => {
                let relation = if self.expected == Answer::Flag(true) { "within" } else { "beyond" };
                let distance = self.precision.text(self.distance());
                write!(f, "the distance is {distance}, which is {relation} the radius {:?}", radius.rounded)?;
                "the test is"
            }
        };
        let Some(cause) = self.cause() else { return f.write_str(".") };
        if self.is_measurable() {
            write!(f, ", so {off} off by at most {:?}", self.error_bound())?;
        }
        cause.explain(f)
    }
}
