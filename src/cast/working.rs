//! The precision that the filter works in: plain doubles for `f32`, and pairs of them for `f64`.
//!
//! Only exact products use a fused multiply-add, so every CPU gets the same bits.

use core::ops::{Add, Mul, Sub};

use fearless_simd::Simd;

use crate::scalar::U;
use crate::simd::{Double, product};

/// The low parts that the filter multiplies, in units of u and as a share of their magnitudes.
const FACTOR_LOW: f64 = 5.01;
/// The low parts that it adds.
const TERM_LOW: f64 = 8.01;
/// In units of u². A product drops lo·lo, and rounds two products and two sums. A sum costs less.
const PAIR_ERROR: f64 = FACTOR_LOW * FACTOR_LOW + 6.0 * FACTOR_LOW + TERM_LOW;

pub(super) trait Working: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// The error of one step, as a share of the magnitudes of all the terms that it adds up. The derivation calls it ε.
    const STEP_ERROR: f64;

    // The receiver of these two only proves that the CPU has the instructions.
    fn constant(self, value: f64) -> Self;
    fn between(self, from: f64, to: f64) -> Self;

    fn scaled(self, factor: f64) -> Self;
    /// It costs three steps.
    fn over(self, divisor: Self) -> Self;
    /// The same value, with |lo| ≤ u·|hi|.
    fn normalised(self) -> Self;
    fn parts(self) -> Double<f64>;

    /// The value rounded, if it is a difference or is normalised.
    #[inline(always)]
    fn hi(self) -> f64 {
        self.parts().hi
    }
}

impl Working for f64 {
    const STEP_ERROR: f64 = U;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn between(self, from: f64, to: f64) -> Self {
        to - from
    }

    #[inline(always)]
    fn scaled(self, factor: f64) -> Self {
        self * factor
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        self / divisor
    }

    #[inline(always)]
    fn normalised(self) -> Self {
        self
    }

    #[inline(always)]
    fn parts(self) -> Double<f64> {
        // Adding −0 changes nothing, so the compiler leaves such sums out.
        Double { hi: self, lo: -0.0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pair<S> {
    simd: S,
    value: Double<f64>,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { simd, value: Double::of(0.0) }
    }

    #[inline(always)]
    fn with(self, value: Double<f64>) -> Self {
        Self { value, ..self }
    }
}

impl<S: Simd> Working for Pair<S> {
    const STEP_ERROR: f64 = PAIR_ERROR * U * U;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.with(value.parts())
    }

    #[inline(always)]
    fn between(self, from: f64, to: f64) -> Self {
        self.with(Double::difference(to, from))
    }

    #[inline(always)]
    fn scaled(self, factor: f64) -> Self {
        let Double { hi, lo } = product(self.simd, self.value.hi, factor);
        self.with(Double { hi, lo: self.value.lo * factor + lo })
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        let reciprocal = 1.0 / divisor.hi();
        let hi = self.hi() * reciprocal;
        let rest = (self - divisor.scaled(hi)).value;
        self.with(Double::sum(hi, (rest.hi + rest.lo) * reciprocal))
    }

    #[inline(always)]
    fn normalised(self) -> Self {
        self.with(self.value.normalised())
    }

    #[inline(always)]
    fn parts(self) -> Double<f64> {
        self.value
    }
}

impl<S: Simd> Add for Pair<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(self.value.plus(other.value))
    }
}

impl<S: Simd> Sub for Pair<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(self.value.plus(Double { hi: -other.value.hi, lo: -other.value.lo }))
    }
}

impl<S: Simd> Mul for Pair<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (x, y) = (self.value, other.value);
        let Double { hi, lo } = product(self.simd, x.hi, y.hi);
        self.with(Double { hi, lo: (x.hi * y.lo + x.lo * y.hi) + lo })
    }
}
