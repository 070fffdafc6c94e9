//! Fractions of any number type.

use core::cmp::Ordering;

use super::Number;

/// An unreduced fraction with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct Fraction<N> {
    pub numerator: N,
    pub denominator: N,
}

impl<N: Number> Fraction<N> {
    #[inline]
    pub fn whole(numerator: N) -> Self {
        Self { numerator, denominator: N::of(1) }
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        self.numerator.times(&other.denominator).compare(&other.numerator.times(&self.denominator))
    }

    /// Compares the fraction's square root with a non-negative value.
    #[inline]
    pub fn compare_root(&self, value: &N) -> Option<Ordering> {
        self.numerator.compare(&value.squared().times(&self.denominator))
    }

    /// Divides by a positive value.
    #[inline]
    pub fn over(self, divisor: &N) -> Self {
        Self { numerator: self.numerator, denominator: self.denominator.times(divisor) }
    }
}
