//! One interface to a single `f64` and to a SIMD vector of them.

use core::marker::PhantomData;
use core::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Level, Select, Simd, SimdFloat};

use crate::scalar::FloatRepr;

/// IEEE 754 double arithmetic, lane by lane.
pub(super) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// `value` in every lane. The receiver only proves that the CPU has these lanes.
    fn constant(self, value: f64) -> Self;
    /// `self · factor + term`, rounded once on every CPU.
    fn fma(self, factor: Self, term: Self) -> Self;
    fn root(self) -> Self;
}

impl Lanes for f64 {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn fma(self, factor: Self, term: Self) -> Self {
        #[cfg(feature = "std")]
        return self.mul_add(factor, term);
        #[cfg(not(feature = "std"))]
        return libm::fma(self, factor, term);
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.square_root()
    }
}

/// A SIMD vector of doubles.
pub(super) trait Doubles<S: Simd>: SimdFloat<S, Element = f64> {}
impl<S: Simd, V: SimdFloat<S, Element = f64>> Doubles<S> for V {}

#[derive(Clone, Copy)]
pub(super) struct Wide<S, V>(pub V, PhantomData<S>);

impl<S: Simd, V: Doubles<S>> Wide<S, V> {
    #[inline(always)]
    pub fn new(vector: V) -> Self {
        Self(vector, PhantomData)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.0.abs())
    }

    #[inline(always)]
    pub fn select(mask: V::Mask, if_set: Self, otherwise: Self) -> Self {
        Self::new(mask.select(if_set.0, otherwise.0))
    }
}

impl<S: Simd, V: Doubles<S>> Lanes for Wide<S, V> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::new(V::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn fma(self, factor: Self, term: Self) -> Self {
        Self::new(self.0.mul_add_precise(factor.0, term.0))
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self::new(self.0.sqrt())
    }
}

macro_rules! forward_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, V: Doubles<S>> $operator for Wide<S, V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.0.$method(other.0))
            }
        }
    )*};
}
forward_operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, V: Doubles<S>> Neg for Wide<S, V> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.0)
    }
}

/// The best SIMD level: detected at run time with `std`, fixed at compile time without.
#[inline(always)]
pub(super) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
