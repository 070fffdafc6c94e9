//! Exact rationals as a [`Number`], for points where edges cross.

use core::cmp::Ordering;

use super::{Dyadic, Number, certain};
use crate::Scalar;

/// An unreduced fraction. Most have no denominator, and cost no more than a [`Dyadic`].
#[derive(Clone, Debug)]
pub(crate) struct Ratio {
    numerator: Dyadic,
    /// Positive.
    denominator: Option<Dyadic>,
}

impl Ratio {
    /// Divides by a value that isn't zero.
    pub fn over(&self, divisor: &Self) -> Self {
        let sign = Dyadic::of(if certain(divisor.sign()).is_lt() { -1 } else { 1 });
        Self {
            numerator: divisor.expand(&self.numerator).times(&sign),
            denominator: Some(self.expand(&divisor.numerator).times(&sign)),
        }
    }

    /// Its denominator must be positive.
    #[cfg(feature = "index")]
    pub fn of_fraction(super::Fraction { numerator, denominator }: super::Fraction<Dyadic>) -> Self {
        Self { numerator, denominator: Some(denominator) }
    }

    #[cfg(feature = "index")]
    pub fn into_fraction(self) -> super::Fraction<Dyadic> {
        super::Fraction {
            numerator: self.numerator,
            denominator: self.denominator.unwrap_or_else(|| Dyadic::of(1)),
        }
    }

    /// Multiplies a value by this denominator.
    fn expand(&self, value: &Dyadic) -> Dyadic {
        self.denominator.as_ref().map_or_else(|| value.clone(), |denominator| denominator.times(value))
    }

    fn both_denominators(&self, other: &Self) -> Option<Dyadic> {
        other.denominator.as_ref().map(|theirs| self.expand(theirs)).or_else(|| self.denominator.clone())
    }

    fn aligned(&self, other: &Self, operation: fn(&Dyadic, &Dyadic) -> Dyadic) -> Self {
        let is_shared = match (&self.denominator, &other.denominator) {
            (Some(ours), Some(theirs)) => {
                ours.exponent == theirs.exponent && ours.mantissa == theirs.mantissa
            }
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        if is_shared {
            return Self {
                numerator: operation(&self.numerator, &other.numerator),
                denominator: self.denominator.clone(),
            };
        }
        Self {
            numerator: operation(&other.expand(&self.numerator), &self.expand(&other.numerator)),
            denominator: self.both_denominators(other),
        }
    }
}

impl Number for Ratio {
    fn of<T: Scalar>(value: T) -> Self {
        Self { numerator: Dyadic::of(value), denominator: None }
    }

    fn plus(&self, other: &Self) -> Self {
        self.aligned(other, Dyadic::plus)
    }

    fn minus(&self, other: &Self) -> Self {
        self.aligned(other, Dyadic::minus)
    }

    fn times(&self, other: &Self) -> Self {
        Self { numerator: self.numerator.times(&other.numerator), denominator: self.both_denominators(other) }
    }

    fn sign(&self) -> Option<Ordering> {
        self.numerator.sign()
    }
}
