//! The operations that every number type has.

use core::cmp::Ordering;

use crate::Scalar;

/// A ring whose values know their sign, or know that they don't.
pub(crate) trait Number: Clone {
    /// Represents a finite scalar.
    fn of<T: Scalar>(value: T) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The sign of the true value, if it is certain.
    fn sign(&self) -> Option<Ordering>;

    #[inline]
    fn difference<T: Scalar>(x: T, y: T) -> Self {
        Self::of(x).minus(&Self::of(y))
    }

    #[inline]
    fn squared(&self) -> Self {
        self.times(self)
    }

    #[inline]
    fn compare(&self, other: &Self) -> Option<Ordering> {
        self.minus(other).sign()
    }
}
