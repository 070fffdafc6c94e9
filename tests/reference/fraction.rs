//! Fractions that are never reduced, since reducing costs far more than computing.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// top / bottom · 2^exponent, with a positive bottom.
#[derive(Clone, Debug)]
pub struct Q {
    top: BigInt,
    bottom: BigInt,
    exponent: i32,
}

impl Q {
    pub fn scaled(whole: impl Into<BigInt>, exponent: i32) -> Self {
        let top: BigInt = whole.into();
        let zeros = top.trailing_zeros().unwrap_or(0);
        Self { top: top >> zeros, bottom: BigInt::one(), exponent: exponent + zeros as i32 }
    }

    pub fn sign(&self) -> Ordering {
        self.top.sign().cmp(&Sign::NoSign)
    }

    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    pub fn abs(&self) -> Self {
        Self { top: self.top.abs(), ..self.clone() }
    }

    pub fn squared(&self) -> Self {
        self * self
    }

    /// The bits that the fraction is held in, which is what arithmetic on it costs.
    pub fn size(&self) -> u64 {
        self.top.bits() + self.bottom.bits()
    }

    /// A numerator and a positive denominator.
    pub fn integers(&self) -> (BigInt, BigInt) {
        (&self.top << self.exponent.max(0), &self.bottom << (-self.exponent).max(0))
    }

    /// Within 1 of log₂ of the magnitude, which must not be zero.
    fn binade(&self) -> i32 {
        self.top.bits() as i32 - self.bottom.bits() as i32 + self.exponent
    }

    /// The magnitude as m · 2^e, with m between 1/2 and 2 and a few roundings off, or 0.
    pub fn roughly(&self) -> (f64, i32) {
        let leading = |x: &BigInt| ((x.magnitude() << 64u8) >> x.bits()).to_f64().unwrap();
        (leading(&self.top) / leading(&self.bottom), self.binade())
    }

    /// Both tops over one bottom and at one exponent, which is given too.
    fn comparable(&self, other: &Self) -> (BigInt, BigInt, i32) {
        let exponent = self.exponent.min(other.exponent);
        let (ours, theirs) = if self.bottom == other.bottom {
            (self.top.clone(), other.top.clone())
        } else {
            (&self.top * &other.bottom, &other.top * &self.bottom)
        };
        (ours << (self.exponent - exponent), theirs << (other.exponent - exponent), exponent)
    }

    fn plus(&self, other: &Self) -> Self {
        if self.is_zero() {
            return other.clone();
        }
        if other.is_zero() {
            return self.clone();
        }
        let (ours, theirs, exponent) = self.comparable(other);
        let bottom =
            if self.bottom == other.bottom { self.bottom.clone() } else { &self.bottom * &other.bottom };
        Self { top: ours + theirs, bottom, exponent }
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&-other.clone())
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            top: &self.top * &other.top,
            bottom: &self.bottom * &other.bottom,
            exponent: self.exponent + other.exponent,
        }
    }

    fn over(&self, other: &Self) -> Self {
        assert!(!other.is_zero(), "division by zero");
        let top = &self.top * &other.bottom;
        Self {
            top: if other.top.is_negative() { -top } else { top },
            bottom: &self.bottom * other.top.abs(),
            exponent: self.exponent - other.exponent,
        }
    }
}

impl From<BigRational> for Q {
    fn from(value: BigRational) -> Self {
        let (top, bottom) = value.into_raw();
        Self::scaled(top, 0) / Self::scaled(bottom, 0)
    }
}

impl Ord for Q {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.sign() != other.sign() || self.is_zero() {
            return self.sign().cmp(&other.sign());
        }
        if self.binade().abs_diff(other.binade()) >= 2 {
            let by_magnitude = self.binade().cmp(&other.binade());
            return if self.sign().is_gt() { by_magnitude } else { by_magnitude.reverse() };
        }
        let (ours, theirs, _) = self.comparable(other);
        ours.cmp(&theirs)
    }
}

impl PartialOrd for Q {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Q {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Q {}

impl Neg for Q {
    type Output = Self;
    fn neg(self) -> Self {
        Self { top: -self.top, ..self }
    }
}

/// Implements operators for values and references alike.
macro_rules! operators {
    ($($operator:ident $method:ident = $function:ident),*) => {$(
        impl<R: std::borrow::Borrow<Q>> $operator<R> for &Q {
            type Output = Q;
            fn $method(self, other: R) -> Q {
                self.$function(other.borrow())
            }
        }

        impl<R: std::borrow::Borrow<Q>> $operator<R> for Q {
            type Output = Q;
            fn $method(self, other: R) -> Q {
                self.$function(other.borrow())
            }
        }
    )*};
}
operators!(Add add = plus, Sub sub = minus, Mul mul = times, Div div = over);
