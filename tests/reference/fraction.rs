//! Fractions that are never reduced, since reducing costs far more than computing.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

/// top / bottom · 2^exponent.
#[derive(Clone, Debug)]
pub struct Q {
    top: BigInt,
    /// Positive. None stands for 1, so that sums and products of floats carry no bottom.
    bottom: Option<Rc<BigInt>>,
    exponent: i32,
}

impl Q {
    pub fn scaled(whole: impl Into<i128>, exponent: i32) -> Self {
        let whole: i128 = whole.into();
        let zeros = whole.trailing_zeros() % i128::BITS;
        Self { top: (whole >> zeros).into(), bottom: None, exponent: exponent + zeros as i32 }
    }

    pub fn whole(top: BigInt) -> Self {
        Self { top, bottom: None, exponent: 0 }
    }

    pub fn sign(&self) -> Ordering {
        self.top.sign().cmp(&Sign::NoSign)
    }

    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    pub fn abs(&self) -> Self {
        Self { top: self.top.abs(), bottom: self.bottom.clone(), ..*self }
    }

    pub fn squared(&self) -> Self {
        self * self
    }

    /// The bits that the fraction is held in, which is what arithmetic on it costs.
    pub fn size(&self) -> u64 {
        self.top.bits() + self.bottom_bits()
    }

    fn bottom_bits(&self) -> u64 {
        self.bottom.as_ref().map_or(1, |bottom| bottom.bits())
    }

    /// A numerator and a positive denominator.
    pub fn integers(&self) -> (BigInt, BigInt) {
        (
            &self.top << self.exponent.max(0),
            self.times_bottom(&BigInt::one()).as_ref() << (-self.exponent).max(0),
        )
    }

    /// Within 1 of log₂ of the magnitude, which must not be zero.
    fn binade(&self) -> i32 {
        self.top.bits() as i32 - self.bottom_bits() as i32 + self.exponent
    }

    /// The magnitude as m · 2^e, with m between 1/2 and 2 and a few roundings off, or 0.
    pub fn roughly(&self) -> (f64, i32) {
        let leading = |x: &BigInt| {
            let mut words = x.iter_u64_digits().rev().map(u128::from);
            let first_two = words.next().unwrap_or(0) << 64 | words.next().unwrap_or(0);
            (first_two << (first_two.leading_zeros() % 128)) as f64 / (1u128 << 127) as f64
        };
        (leading(&self.top) / self.bottom.as_deref().map_or(1.0, leading), self.binade())
    }

    fn times_bottom<'a>(&self, factor: &'a BigInt) -> Cow<'a, BigInt> {
        self.bottom.as_deref().map_or(Cow::Borrowed(factor), |bottom| Cow::Owned(bottom * factor))
    }

    fn both_bottoms(&self, other: &Self) -> Option<Rc<BigInt>> {
        match (&self.bottom, &other.bottom) {
            (Some(ours), Some(theirs)) => Some(Rc::new(&**ours * &**theirs)),
            (only, None) | (None, only) => only.clone(),
        }
    }

    /// The top, once it is over the same bottom as the other's and at the lower exponent.
    fn top_beside(&self, other: &Self) -> Cow<'_, BigInt> {
        let top = if self.bottom == other.bottom {
            Cow::Borrowed(&self.top)
        } else {
            other.times_bottom(&self.top)
        };
        if self.exponent > other.exponent {
            Cow::Owned(&*top << (self.exponent - other.exponent))
        } else {
            top
        }
    }

    fn combined(&self, other: &Self, operation: fn(&BigInt, &BigInt) -> BigInt) -> Self {
        Self {
            top: operation(&self.top_beside(other), &other.top_beside(self)),
            bottom: if self.bottom == other.bottom { self.bottom.clone() } else { self.both_bottoms(other) },
            exponent: self.exponent.min(other.exponent),
        }
    }

    fn plus(&self, other: &Self) -> Self {
        self.combined(other, |x, y| x + y)
    }

    fn minus(&self, other: &Self) -> Self {
        self.combined(other, |x, y| x - y)
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            top: &self.top * &other.top,
            bottom: self.both_bottoms(other),
            exponent: self.exponent + other.exponent,
        }
    }

    fn over(&self, other: &Self) -> Self {
        assert!(!other.is_zero(), "division by zero");
        let top = other.times_bottom(&self.top).into_owned();
        Self {
            top: if other.top.is_negative() { -top } else { top },
            bottom: Some(Rc::new(self.times_bottom(&other.top).abs())),
            exponent: self.exponent - other.exponent,
        }
    }
}

impl From<BigRational> for Q {
    fn from(value: BigRational) -> Self {
        let (top, bottom) = value.into_raw();
        Self { top, bottom: Some(Rc::new(bottom)), exponent: 0 }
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
        self.top_beside(other).cmp(&other.top_beside(self))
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

/// Implements operators for values and references alike.
macro_rules! operators {
    ($($operator:ident $method:ident = $function:ident),*) => {$(
        impl<R: Borrow<Q>> $operator<R> for &Q {
            type Output = Q;
            fn $method(self, other: R) -> Q {
                self.$function(other.borrow())
            }
        }

        impl<R: Borrow<Q>> $operator<R> for Q {
            type Output = Q;
            fn $method(self, other: R) -> Q {
                self.$function(other.borrow())
            }
        }
    )*};
}
operators!(Add add = plus, Sub sub = minus, Mul mul = times, Div div = over);
