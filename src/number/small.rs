//! Exact arithmetic in 128 bits, for the ties that small coordinates produce.

use core::cmp::Ordering;

use super::Number;
use crate::Scalar;

/// mantissa · 2^exponent, or nothing once a result hasn't fitted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Small(Option<(i128, i32)>);

impl Small {
    #[cfg(feature = "index")]
    pub const UNKNOWN: Self = Self(None);

    #[inline]
    fn aligned(&self, other: &Self, operation: impl Fn(i128, i128) -> Option<i128>) -> Option<(i128, i32)> {
        let ((x, x_exponent), (y, y_exponent)) = (self.0?, other.0?);
        let exponent = match (x, y) {
            (0, _) => y_exponent,
            (_, 0) => x_exponent,
            _ => x_exponent.min(y_exponent),
        };
        Some((operation(shifted(x, x_exponent - exponent)?, shifted(y, y_exponent - exponent)?)?, exponent))
    }
}

#[inline]
fn shifted(mantissa: i128, bits: i32) -> Option<i128> {
    if mantissa == 0 {
        return Some(0);
    }
    (bits < mantissa.unsigned_abs().leading_zeros() as i32 || bits == 0).then(|| mantissa << bits)
}

impl Number for Small {
    #[inline]
    fn of<T: Scalar>(value: T) -> Self {
        let (mantissa, exponent) = value.dyadic_parts();
        Self(Some((mantissa.into(), exponent)))
    }

    #[inline]
    fn difference<T: Scalar>(x: T, y: T) -> Self {
        // Taking the larger term from a rounded sum is exact, so this holds only if the sum is.
        let (first, second) = x.split_difference(y);
        let sum = first + second;
        if sum - first == second && sum - second == first {
            Self::of(sum)
        } else {
            Self::of(x).minus(&Self::of(y))
        }
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self(self.aligned(other, i128::checked_add))
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        Self(self.aligned(other, i128::checked_sub))
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self(self.0.zip(other.0).and_then(|(x, y)| Some((x.0.checked_mul(y.0)?, x.1 + y.1))))
    }

    #[inline]
    fn sign(&self) -> Option<Ordering> {
        self.0.map(|(mantissa, _)| mantissa.cmp(&0))
    }
}
