//! What a wrong answer looks like. This is diagnosis, in floats: no verdict depends on it.

use super::traits::Scaled;
use crate::array::{Mapped, from_fn};
use crate::audit::function::Returns;
use crate::audit::function::case::Case;
use crate::certify::answer::Answer;
use crate::certify::meeting::distance_of_ends;
use crate::certify::ruling::Ruling;
use crate::float::dot;
use crate::rounded::{Foot, pair_distance_f64};
use crate::scalar::{FloatRepr, pow2};
use crate::words::named_enum;
use crate::{Scalar, Segment};

named_enum! {
    /// The more telling come first. Stored reports hold these by their position.
    #[derive(Clone, Copy, PartialEq)]
    pub enum Symptom {
        NotANumber = "NaN",
        NotFinite = "NaN or infinite",
        True = "true",
        False = "false",
        Line = "the answer for the infinite line",
        Flattened = "the answer with z left out",
        WrongEnd = "the answer for the wrong end",
        Zero = "0",
        AnEnd = "the answer for an end",
        OffSegment = "a pair that is the right distance apart, but not on the segments",
        NoHit = "none",
    }
}

use Symptom::*;

impl Symptom {
    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

fn bits(symptoms: &[(Symptom, bool)]) -> u16 {
    symptoms.iter().fold(0, |bits, &(own, holds)| if holds { bits | own.bit() } else { bits })
}

/// The bits of what needs no geometry.
pub(crate) fn plain_symptoms(claim: Answer) -> u16 {
    bits(&[
        (NotANumber, claim.points().as_flattened().iter().any(|x| x.is_nan())),
        (NotFinite, !claim.is_finite()),
        (True, claim == Answer::Flag(true)),
        (False, claim == Answer::Flag(false)),
        (NoHit, claim == Answer::NoHit),
        (Zero, claim == Answer::Number(0.0)),
    ])
}

impl<T: Scalar, const D: usize> Case<T, D> {
    /// The bits of the other questions that a wrong answer would suit.
    pub(crate) fn mistaken_questions(&self, ruling: &Ruling) -> u16 {
        let points = self.points().mapped(|point| point.mapped(T::as_f64));
        let error = ruling.rough_error();
        // As for cancellation, but never so much that the right answer would suit too.
        let noise = (64.0 * pow2(-ruling.precision.digits()) * self.largest()).min(error / 2.0);
        let [claim, second] = ruling.claim.points().mapped(|point| from_fn(|i| point[i]));
        match self.function.returns() {
            _ if !error.is_finite() => 0,
            Returns::Flag | Returns::Time => 0,
            Returns::Pair => bits(&[(OffSegment, (apart(claim, second) - ruling.truth).abs() <= noise)]),
            Returns::Point => of_point(points, claim, noise),
            Returns::Square => self.of_distance(points, claim[0].square_root(), noise),
            Returns::Distance => self.of_distance(points, claim[0], noise),
        }
    }

    fn of_distance(&self, points @ [p, a, b, far_end]: [[f64; D]; 4], claim: f64, noise: f64) -> u16 {
        let suits = |distance: f64| (claim - distance).abs() <= noise;
        let [flat_p, flat_a, flat_b, flat_end] = points.mapped(|point| [point[0], point[1]]);
        let is_flattened =
            D == 3 && suits(pair_distance_f64(Segment::new(flat_a, flat_b), Segment::new(flat_p, flat_end)));
        if self.function.has_two_segments() {
            let of_ends = distance_of_ends(Segment { a, b }, Segment { a: p, b: far_end });
            return bits(&[(Flattened, is_flattened), (AnEnd, suits(of_ends))]);
        }
        let [to_a, to_b] = [apart(p, a), apart(p, b)];
        bits(&[
            (Line, a != b && suits(to_a * Scaled::between(a, b).sine(Scaled::between(a, p)))),
            (Flattened, is_flattened),
            (WrongEnd, suits(to_a.max(to_b)) && !suits(to_a.min(to_b))),
            (AnEnd, suits(to_a) || suits(to_b)),
        ])
    }
}

fn apart<const D: usize>(p: [f64; D], q: [f64; D]) -> f64 {
    Scaled::between(p, q).length()
}

fn of_point<const D: usize>(points @ [p, a, b, _]: [[f64; D]; 4], claim: [f64; D], noise: f64) -> u16 {
    let suits = |point: [f64; D]| apart(claim, point) <= noise;
    let [ab, ap] = [Scaled::between(a, b), Scaled::between(a, p)];
    let along = ap.size * dot(ap.way, ab.way) / dot(ab.way, ab.way);
    let [flat_p, flat_a, flat_b, _] = points.mapped(|point| [point[0], point[1]]);
    let flat: [f64; 2] = Foot::of(flat_p, Segment { a: flat_a, b: flat_b }).closest;
    bits(&[
        (Line, a != b && suits(from_fn(|i| a[i] + along * ab.way[i]))),
        (Flattened, D == 3 && apart([claim[0], claim[1]], flat) <= noise),
        (WrongEnd, suits(if apart(p, a) > apart(p, b) { a } else { b })),
        (AnEnd, suits(a) || suits(b)),
    ])
}
