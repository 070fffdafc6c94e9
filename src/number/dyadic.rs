//! Big integers times a power of two: every finite scalar, and every sum and product of them.

use core::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::Zero;

use super::{Fraction, Number};
use crate::Scalar;

/// mantissa · 2^exponent. Operands are mapped to a shared exponent only when they are added.
#[derive(Clone, Debug)]
pub(crate) struct Dyadic {
    pub mantissa: BigInt,
    pub exponent: i32,
}

impl Dyadic {
    pub fn integer(value: impl Into<BigInt>) -> Self {
        Self { mantissa: value.into(), exponent: 0 }
    }

    /// The magnitude within 2u, as a float and an even power of two.
    pub fn approximately(&self) -> (f64, i32) {
        let exponent = (self.exponent + self.mantissa.bits() as i32 - 62) & !1;
        let (magnitude, shift) = (self.mantissa.magnitude(), exponent - self.exponent);
        let leading = if shift < 0 { magnitude << shift.unsigned_abs() } else { magnitude >> shift };
        (leading.iter_u64_digits().next().unwrap_or(0) as f64, exponent)
    }

    /// The mantissa at a lower or equal exponent.
    fn mantissa_at(&self, exponent: i32) -> BigInt {
        &self.mantissa << (self.exponent - exponent) as u32
    }
}

impl Number for Dyadic {
    fn of<T: Scalar>(value: T) -> Self {
        let (mantissa, exponent) = value.dyadic_parts();
        Self { mantissa: mantissa.into(), exponent }
    }

    fn plus(&self, other: &Self) -> Self {
        let (high, low) = if self.exponent < other.exponent { (other, self) } else { (self, other) };
        if low.mantissa.is_zero() {
            return high.clone();
        }
        Self { mantissa: high.mantissa_at(low.exponent) + &low.mantissa, exponent: low.exponent }
    }

    fn minus(&self, other: &Self) -> Self {
        if other.mantissa.is_zero() {
            self.clone()
        } else if self.mantissa.is_zero() {
            Self { mantissa: -&other.mantissa, exponent: other.exponent }
        } else if self.exponent < other.exponent {
            Self { mantissa: &self.mantissa - other.mantissa_at(self.exponent), exponent: self.exponent }
        } else {
            Self { mantissa: self.mantissa_at(other.exponent) - &other.mantissa, exponent: other.exponent }
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self { mantissa: &self.mantissa * &other.mantissa, exponent: self.exponent + other.exponent }
    }

    fn sign(&self) -> Option<Ordering> {
        Some(self.mantissa.sign().cmp(&Sign::NoSign))
    }
}

impl Fraction<Dyadic> {
    /// The numerator and denominator as integers.
    pub fn integers(&self) -> (BigInt, BigInt) {
        let exponent = self.numerator.exponent.min(self.denominator.exponent);
        (self.numerator.mantissa_at(exponent), self.denominator.mantissa_at(exponent))
    }

    /// Reduces the fraction, which costs far more than computing it did.
    pub fn reduced(&self) -> BigRational {
        let (numerator, denominator) = self.integers();
        BigRational::new(numerator, denominator)
    }
}
