//! All that a pattern can know of a case: what it is like, and how it came out.

use super::symptom::plain_symptoms;
use crate::audit::function::case::Case;
use crate::audit::inputs::world::exponent_above;
use crate::certify::ruling::Ruling;
use crate::{Cause, Scalar, Verdict};

/// The lengths that a short segment is said to be below.
pub(crate) const LENGTH_LIMITS: [f64; 16] =
    [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0];
/// Sizes are told apart by octave up to this power of two, and then by so many octaves.
const FINE_SIZES: i16 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    /// Their bits.
    pub traits: u32,
    /// How many of the [`LENGTH_LIMITS`] its shortest segment reaches.
    pub length: u8,
    /// No coordinate is beyond this power of two.
    pub size: i16,
    pub outcome: Outcome,
    /// Their bits, if it is wrong.
    pub symptoms: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Outcome {
    Right,
    /// It is correctly rounded, and yet misses the absolute limit.
    Coarse,
    /// In a world, it is wrong, but right at the origin. Elsewhere, a float hazard can explain it.
    Numeric,
    /// No float hazard can explain it. In a world, that is judged at the origin.
    Formula,
    /// It is wrong at the origin too, by no more than a float hazard can explain.
    Unstable,
}

impl Outcome {
    /// Of a wrong answer, with `otherwise` if a float hazard is the cause.
    pub fn of_cause(cause: Option<Cause>, otherwise: Self) -> Self {
        if matches!(cause, Some(Cause::Unexplained | Cause::EpsilonGuard)) {
            Self::Formula
        } else {
            otherwise
        }
    }

    /// Of an answer that was asked only where it is.
    pub fn of(ruling: &Ruling, verdict: Verdict, cause: Option<Cause>) -> Self {
        let is_coarse = |limit: f64| ruling.error_above(limit.next_up()).is_some();
        match verdict {
            Verdict::Wrong => Self::of_cause(cause, Self::Numeric),
            Verdict::Correct if ruling.tolerance.only_absolute().is_some_and(is_coarse) => Self::Coarse,
            _ => Self::Right,
        }
    }
}

impl<T: Scalar, const D: usize> Case<T, D> {
    pub(crate) fn kind(&self, ruling: &Ruling, outcome: Outcome) -> Kind {
        let symptoms = match outcome {
            Outcome::Right | Outcome::Coarse => 0,
            Outcome::Numeric | Outcome::Unstable => plain_symptoms(ruling.claim),
            Outcome::Formula => plain_symptoms(ruling.claim) | self.mistaken_questions(ruling),
        };
        let length = length_class(self.shortest_length());
        Kind {
            traits: self.traits(ruling.truth),
            length,
            size: size_class(self.largest()),
            outcome,
            symptoms,
        }
    }
}

fn length_class(length: f64) -> u8 {
    LENGTH_LIMITS.iter().filter(|&&limit| limit <= length).count() as u8
}

pub(crate) fn size_class(largest: f64) -> i16 {
    let size = exponent_above(largest.max(1.0)) as i16;
    if size > FINE_SIZES { (size + FINE_SIZES - 1) / FINE_SIZES * FINE_SIZES } else { size }
}

impl Kind {
    pub fn is_wrong(&self) -> bool {
        self.outcome >= Outcome::Numeric
    }

    pub fn is_of_formula(&self) -> bool {
        self.outcome == Outcome::Formula
    }

    /// In a world, whether it is wrong at the origin too.
    pub fn stays(&self) -> bool {
        self.outcome >= Outcome::Formula
    }

    /// How far from the origin it is right, at the least.
    pub fn right_up_to(&self) -> f64 {
        self.size_below().filter(|_| !self.stays()).map_or(0.0, |size| libm::scalbn(1.0, size.into()))
    }

    /// The power of two that its largest coordinate is beyond, unless all are small.
    pub fn size_below(&self) -> Option<i16> {
        Some(self.size - if self.size > FINE_SIZES { FINE_SIZES } else { 1 }).filter(|&size| size >= 0)
    }
}
