//! The judgement of an answer, whatever its function and types.

use alloc::string::String;
use core::fmt;

use super::answer::{Answer, Precision, bracketed, in_precision};
use super::any_query::{AnyPoints, AnyQuery, Pair, on_pair, on_points, pair};
use super::cast_error::cast_interval;
use super::cause::Cause;
use super::diagnosis::{
    diagnose, replay, replay_cast, replay_closest, replay_closest_pair, replay_intersects,
};
use super::interval::Interval;
use super::meeting::{distance_of_ends, is_plain_special_case};
use super::miss::{Miss, Question};
use super::pair_error::{is_a_tied_pair, pair_interval, spacing};
use super::tolerance::{Tolerance, Verdict};
use crate::array::{Mapped, from_fn};
use crate::predicate::{Radius, compare_radius};
use crate::rounded::{Foot, distance_f64, locate_finite, narrow, pair_distance_f64, rounded_square};
use crate::scalar::{FloatRepr, Repr};
use crate::{Float, Scalar, Segment, cast};

#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub(super) query: AnyQuery,
    pub(super) question: Question,
    /// The true distance, correctly rounded to `f64`.
    pub truth: f64,
    pub precision: Precision,
    pub claim: Answer,
    pub expected: Answer,
    pub tolerance: Tolerance,
}

impl Ruling {
    /// `answer` gives the question and its correct answer, from the distance.
    fn new(
        given: AnyPoints,
        precision: Precision,
        claim: Answer,
        answer: impl FnOnce(f64) -> (Question, Answer),
    ) -> Self {
        let truth = on_points!(given, [p, a, b] => distance_f64(p, Segment { a, b }));
        let (question, expected) = answer(truth);
        let query = AnyQuery::Point(given);
        Self { query, question, truth, precision, claim, expected, tolerance: Tolerance::default() }
    }

    pub(super) fn squared(given: AnyPoints, precision: Precision, claim: f64) -> Self {
        Self::new(given, precision, Answer::Number(claim), |truth| {
            let square = on_points!(given, [p, a, b] => in_precision!(precision, F => {
                rounded_square::<F, _>(p, Segment { a, b }, truth).as_f64()
            }));
            (Question::Squared, Answer::Number(square))
        })
    }

    pub(super) fn closest(given: AnyPoints, precision: Precision, dimensions: usize, claim: Answer) -> Self {
        Self::new(given, precision, claim, |_| {
            let wide: [f64; 3] = on_points!(given, [p, a, b] => Foot::of(p, Segment { a, b }).closest);
            // Rounding is monotonic, so rounding twice is right if both neighbours round alike.
            let rounds_again = |x: &f64| x.next_down() as f32 == x.next_up() as f32;
            let expected = match precision {
                Precision::Double => wide,
                Precision::Single if wide.iter().all(rounds_again) => {
                    wide.mapped(|x| f64::from(x as f32 + 0.0))
                }
                Precision::Single => {
                    on_points!(given, [p, a, b] => Foot::<f32, 3>::of(p, Segment { a, b }).closest.mapped(f64::from))
                }
            };
            (Question::Closest { given, closest: wide, dimensions }, Answer::Point(expected))
        })
    }

    /// The radius must be finite.
    pub(super) fn within(given: AnyPoints, precision: Precision, radius: Radius, claim: bool) -> Self {
        Self::new(given, precision, Answer::Flag(claim), |_| {
            let order = radius
                .against(|| on_points!(given, [p, a, b] => compare_radius(p, Segment { a, b }, radius)));
            (Question::Within { given, radius }, Answer::Flag(order.is_some_and(|order| order.is_le())))
        })
    }

    pub(super) fn closest_pair(
        query: AnyQuery,
        precision: Precision,
        dimensions: usize,
        claim: Answer,
    ) -> Self {
        fn solve<T: Scalar, const D: usize>(segments: Pair<T>, precision: Precision) -> (f64, Answer) {
            let [first, second] = segments
                .mapped(|Segment { a, b }| Segment::<T, D> { a: from_fn(|i| a[i]), b: from_fn(|i| b[i]) });
            in_precision!(precision, F => {
                let pair = locate_finite::<F, T, D>(first, second);
                let truth = if precision == Precision::Double { pair.distance().as_f64() } else { pair_distance_f64(first, second) };
                (truth, Answer::pair([pair.on_first(), pair.on_second()]))
            })
        }
        let (truth, expected) = on_pair!(query, segments => match dimensions {
            2 => solve::<_, 2>(segments, precision),
            _ => solve::<_, 3>(segments, precision),
        });
        let question = Question::ClosestPair { points: expected.points(), dimensions, error: Interval::ZERO };
        Self { query, question, truth, precision, claim, expected, tolerance: Tolerance::default() }
            .with_claim(claim)
    }

    /// `truth` is the distance between the segments, correctly rounded.
    pub(super) fn intersects(query: AnyQuery, precision: Precision, truth: f64, claim: bool) -> Self {
        // A distance that underflows rounds to 0 too.
        let meet = truth == 0.0 && query.side(0.0).is_eq();
        let error =
            if meet { on_pair!(query, [first, second] => distance_of_ends(first, second)) } else { truth };
        let is_plain = on_pair!(query, segments => is_plain_special_case(segments, error));
        let question = Question::Intersects { meet, error, is_plain };
        let [claim, expected] = [claim, meet].mapped(Answer::Flag);
        Self { query, question, truth, precision, claim, expected, tolerance: Tolerance::default() }
    }

    /// The segments are the wall and the move. They are finite, and the radius is positive and finite.
    pub fn cast<F: Float, const D: usize>(
        [wall, path]: [Segment<F, D>; 2],
        radius: F,
        claim: Answer,
    ) -> Self {
        let expected = Answer::time(cast(path.a, path.b, wall, radius).ok().flatten().map(|hit| hit.t()));
        let (segments, truth) = (pair([wall, path]), pair_distance_f64(wall, path));
        let question = Question::Cast { segments, radius: radius.into(), claim, error: Interval::ZERO };
        let (query, precision) = (AnyQuery::FloatPair(segments), Precision::of::<F>());
        Self { query, question, truth, precision, claim, expected, tolerance: Tolerance::default() }
            .with_claim(claim)
    }

    /// The ruling on another answer to the same question.
    pub fn with_claim(mut self, claim: Answer) -> Self {
        self.set_claim(claim);
        self.expect_any_tied_pair();
        self
    }

    /// Turns to another answer. Says whether it is wrong, and gives its error bound if that is above `floor`.
    /// A correct one may then seem only close.
    #[cfg(any(feature = "audit", test))]
    pub fn try_claim(&mut self, claim: Answer, floor: f64) -> (bool, Option<f64>) {
        self.set_claim(claim);
        let is_harmless =
            |limit: f64| self.finite_miss().is_some_and(|miss| miss.interval().high <= limit.min(floor));
        if self.tolerance.absolute.is_some_and(is_harmless) {
            return (false, None);
        }
        (self.verdict() == Verdict::Wrong && !self.expect_any_tied_pair(), self.error_above(floor))
    }

    #[inline]
    fn set_claim(&mut self, claim: Answer) {
        self.claim = claim;
        if let Question::ClosestPair { points, error, .. } = &mut self.question {
            self.expected = Answer::Pair(*points);
            if claim.is_finite() {
                *error =
                    on_pair!(self.query, segments => pair_interval(segments, claim.points(), self.truth));
            }
        } else if let Question::Cast { segments, radius, claim: held, error } = &mut self.question
            && claim.is_finite()
        {
            (*held, *error) = (claim, cast_interval(*segments, *radius, claim));
        }
    }

    /// Says whether the claim is another closest pair than the expected one, and expects it if so.
    fn expect_any_tied_pair(&mut self) -> bool {
        let is_tied = matches!(self.question, Question::ClosestPair { .. })
            && !self.is_correct()
            && self.claim.is_finite()
            && on_pair!(self.query, segments => is_a_tied_pair(segments, self.claim.points(), self.precision));
        if is_tied {
            self.expected = self.claim;
        }
        is_tied
    }

    #[inline]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    pub fn is_correct(&self) -> bool {
        self.claim == self.expected
    }

    /// The distance, correctly rounded to the precision.
    pub fn distance(&self) -> f64 {
        in_precision!(self.precision, F => narrow::<F>(self.truth, |_| self.query.side(self.truth)).as_f64())
    }

    /// With a grid, how far snapping can have moved the distance.
    #[cfg(feature = "cli")]
    pub fn snapping_bound(&self) -> Option<f64> {
        self.query.snapping_bound()
    }

    /// Whether a distance or a square is below zero.
    fn is_negative(&self) -> bool {
        matches!(self.claim, Answer::Number(number) if number < 0.0)
            && !matches!(self.question, Question::Cast { .. })
    }

    pub fn ulps(&self) -> Option<u64> {
        match (&self.question, self.claim, self.expected) {
            _ if self.is_negative() => None,
            _ if self.is_correct() => Some(0),
            (Question::Within { radius, .. }, ..) => {
                Some(self.precision.steps(radius.rounded, self.distance())?.max(1))
            }
            (Question::Intersects { error, .. }, ..) => Some(self.precision.steps(0.0, *error)?.max(1)),
            (Question::ClosestPair { .. } | Question::Cast { .. }, claim, _) => match self.miss() {
                Some(miss) => Some(miss.steps(spacing(miss.scale(), self.precision)).max(1)),
                None => (!claim.points().as_flattened().iter().any(|x| x.is_nan())).then_some(u64::MAX),
            },
            (_, Answer::Point(claim), Answer::Point(expected)) => {
                (0..3).try_fold(0, |most, i| Some(self.precision.steps(claim[i], expected[i])?.max(most)))
            }
            (_, claim, expected) => self.precision.steps(claim.components()[0], expected.components()[0]),
        }
    }

    /// Whether it is off by more ulps than these, taking none as the most. That is often clear without counting.
    #[cfg(any(feature = "audit", test))]
    pub fn has_more_ulps_than(&self, floor: u64) -> bool {
        let is_pair = matches!(self.question, Question::ClosestPair { .. } | Question::Cast { .. });
        let is_surely_fewer =
            |miss: Miss| miss.most_steps(spacing(miss.scale(), self.precision)).max(1) <= floor;
        !(is_pair && self.miss().is_some_and(is_surely_fewer)) && self.ulps().unwrap_or(u64::MAX) > floor
    }

    /// None unless the claim has a finite error.
    #[inline]
    fn miss(&self) -> Option<Miss<'_>> {
        let Self { query, question, truth, .. } = self;
        let has_no_root = matches!(question, Question::Squared) && self.is_negative();
        let miss = Miss { query, question, truth: *truth, claim: self.claim.points() };
        (self.claim.is_finite() && !has_no_root).then_some(miss)
    }

    pub fn error_bound(&self) -> f64 {
        self.error_above(0.0).unwrap_or(0.0)
    }

    /// An upper bound on the error of an incorrect claim, which needs no exact arithmetic.
    pub fn rough_error(&self) -> f64 {
        self.miss().map_or(f64::INFINITY, |miss| miss.interval().high)
    }

    /// The error bound if it is above `floor`. That is often clear without computing it.
    pub fn error_above(&self, floor: f64) -> Option<f64> {
        let bound = match self.miss() {
            _ if matches!(self.claim, Answer::Flag(_)) && self.is_correct() => 0.0,
            Some(miss) => miss.bound_above(floor)?,
            None => f64::INFINITY,
        };
        (bound > floor).then_some(bound)
    }

    pub fn verdict(&self) -> Verdict {
        let is_well_within = || {
            let claim = self.claim.components()[0];
            in_precision!(self.precision, F => self.tolerance.is_well_within::<F>(claim, self.truth))
        };
        if self.is_correct() {
            Verdict::Correct
        } else if (matches!(self.question, Question::Distance) && is_well_within()) || self.meets_a_limit() {
            Verdict::Close
        } else {
            Verdict::Wrong
        }
    }

    /// None if no tolerance can be met.
    #[inline]
    fn finite_miss(&self) -> Option<Miss<'_>> {
        let is_plain = matches!(self.question, Question::Intersects { is_plain: true, .. });
        self.miss().filter(|_| self.expected.is_finite() && !self.is_negative() && !is_plain)
    }

    fn meets_a_limit(&self) -> bool {
        let Some(miss) = self.finite_miss() else { return false };
        let Tolerance { ulps, absolute, .. } = self.tolerance;
        let relative = self.tolerance.relative_limit(self.precision.digits());
        ulps.is_some_and(|limit| self.ulps().is_some_and(|found| found <= limit))
            || absolute.is_some_and(|limit| miss.is_within_absolute(limit))
            || relative.is_some_and(|share| miss.is_within_relative(share))
    }

    pub fn cause(&self) -> Option<Cause> {
        let Self { truth, claim, .. } = *self;
        let number = claim.components()[0];
        (!self.is_correct()).then(|| {
            in_precision!(self.precision, F => match self.question {
                _ if self.is_negative() => Cause::Unexplained,
                Question::Distance => diagnose::<F>(&self.query, number, truth),
                Question::Squared => diagnose::<F>(&self.query, number.square_root(), truth),
                Question::Closest { given, closest, .. } => {
                    on_points!(given, points => replay_closest::<F, _>(points, claim.components(), closest, truth))
                }
                Question::ClosestPair { .. } => {
                    let error = self.rough_error();
                    on_pair!(self.query, segments => replay_closest_pair::<F, _>(segments, claim.points(), error, truth))
                }
                Question::Cast { segments, radius, .. } => {
                    replay_cast::<F>(segments, radius, self.error_bound(), claim.is_finite())
                }
                // The function gave no answer.
                Question::Within { .. } | Question::Intersects { .. } if !claim.is_finite() => Cause::Unexplained,
                Question::Intersects { is_plain: true, .. } => Cause::Unexplained,
                Question::Intersects { meet, error, .. } => {
                    on_pair!(self.query, segments => replay_intersects::<F, _>(segments, meet, error))
                }
                Question::Within { given, radius: Radius { rounded, .. } } => {
                    let matches = |distance: f64| Answer::Flag(distance <= rounded) == claim;
                    on_points!(given, points => replay::<F, _>(points, rounded, truth, &matches))
                }
            })
        })
    }

    fn shown(&self, answer: Answer) -> String {
        match self.question {
            Question::Closest { dimensions, .. } | Question::ClosestPair { dimensions, .. } => {
                bracketed(&answer.texts(self.precision, dimensions), dimensions)
            }
            _ => answer.texts(self.precision, 1).concat(),
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = self.shown(self.expected);
        let distance = self.precision.text(self.distance());
        let (truth, what_is_off) = match self.question {
            Question::Distance if self.is_correct() => {
                ("it is the true distance, rounded to the nearest float".into(), "it")
            }
            Question::Distance => (format!("the distance is {distance}"), "it"),
            Question::Squared => (format!("the squared distance is {expected}"), "its root"),
            Question::Closest { .. } => (format!("the closest point is {expected}"), "it"),
            Question::ClosestPair { .. } => (format!("a closest pair is {expected}"), "it"),
            Question::Cast { .. } if self.expected == Answer::NoHit => ("there is no hit".into(), "the disc"),
            Question::Cast { .. } => (format!("the hit is at t = {expected}"), "the disc"),
            Question::Intersects { meet: true, .. } => ("the segments meet".into(), "the test"),
            Question::Intersects { .. } => (format!("the segments are {distance} apart"), "the test"),
            Question::Within { radius: Radius { rounded, .. }, .. } => {
                let relation = if self.expected == Answer::Flag(true) { "within" } else { "beyond" };
                (
                    format!("the distance is {distance}, which is {relation} the radius {rounded:?}"),
                    "the test",
                )
            }
        };
        write!(f, "{} is {}: {truth}", self.shown(self.claim), self.verdict())?;
        let Some(cause) = self.cause() else { return f.write_str(".") };
        let is_distance = matches!(self.question, Question::Distance);
        let is_finite = self.claim.is_finite() && (self.expected.is_finite() || !is_distance);
        if matches!(self.question, Question::Intersects { is_plain: true, .. }) {
            f.write_str(", and on such small whole numbers no tolerance excuses that")?;
        } else if let Some(ulps) = self.ulps().filter(|_| is_finite) {
            write!(f, ", so {what_is_off} is off by at most {:?}", self.error_bound())?;
            if is_distance {
                write!(f, " ({ulps} ulp{})", if ulps == 1 { "" } else { "s" })?;
            }
        }
        cause.explain(f)
    }
}
