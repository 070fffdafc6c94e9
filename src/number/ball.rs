//! Floats that carry a running bound on their own error.

use core::cmp::Ordering;

use super::Number;
use crate::Scalar;
use crate::scalar::{U, exponent_of, pow2};

/// A true value within `radius` of `centre`.
///
/// A rounded sum or product c is within u·|c| of the exact one, and a product that underflows is
/// within 2⁻¹⁰⁷⁵ more. Overflow leaves an infinite or NaN radius, which decides nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    centre: f64,
    radius: f64,
}

/// The radius is itself rounded: it loses a factor of at most (1 − u) in each of at most 6 steps
/// per operation. This factor repays a chain of 2³⁰ operations: 6 · 2³⁰ · u < 2⁻²⁰.
const RADIUS_ROUNDING: f64 = 1.0 + pow2(-20);

/// Exceeds the 5 · 2⁻¹⁰⁷⁵ that underflow can take from the five products in `times`.
const UNDERFLOW: f64 = f64::MIN_POSITIVE;

impl Ball {
    #[inline]
    fn rounded(centre: f64, inherited: f64) -> Self {
        // A sum's rounding error is a float no greater than u·|centre|, so rounding that product
        // can't take it below the error, even when it underflows.
        Self { centre, radius: inherited + U * centre.abs() }
    }

    /// Any value that rounds to `centre`.
    #[inline]
    pub fn rounding_to(centre: f64) -> Self {
        Self::rounded(centre, UNDERFLOW)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.centre == 0.0 && self.radius == 0.0
    }
}

impl Number for Ball {
    #[inline]
    fn of<T: Scalar>(value: T) -> Self {
        let centre = value.as_f64();
        if value.fits_f64() { Self { centre, radius: 0.0 } } else { Self::rounded(centre, 0.0) }
    }

    #[inline]
    fn difference<T: Scalar>(x: T, y: T) -> Self {
        Self::rounded(x.rounded_difference(y), 0.0)
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self::rounded(self.centre + other.centre, self.radius + other.radius)
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        Self::rounded(self.centre - other.centre, self.radius + other.radius)
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        // Exact zeros stay exact: they decide axis-aligned cases and shared vertices.
        if self.is_zero() || other.is_zero() {
            return Self { centre: 0.0, radius: 0.0 };
        }
        let inherited = self.centre.abs() * other.radius + self.radius * (other.centre.abs() + other.radius);
        Self::rounded(self.centre * other.centre, inherited + UNDERFLOW)
    }

    #[inline]
    fn sign(&self) -> Option<Ordering> {
        if self.centre.abs() > self.radius * RADIUS_ROUNDING + UNDERFLOW {
            self.centre.partial_cmp(&0.0)
        } else {
            self.is_zero().then_some(Ordering::Equal)
        }
    }
}

/// A [`Ball`] times 2^`exponent`, kept near 1 so that no input can overflow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideBall {
    ball: Ball,
    exponent: i32,
}

impl WideBall {
    /// Any value that rounds to `centre`: within u of it, or within the least subnormal.
    #[cfg(feature = "index")]
    pub fn rounding_to(centre: f64) -> Self {
        let Self { ball, exponent } = Self::of(centre);
        let least_subnormal = Self::new(Ball { centre: 0.0, radius: 1.0 }, -1074);
        Self { ball: Ball::rounded(ball.centre, ball.radius), exponent }.plus(&least_subnormal)
    }

    fn new(ball: Ball, exponent: i32) -> Self {
        if ball.is_zero() {
            // Below every other exponent, so that a sum never rescales its other term.
            return Self { ball, exponent: i32::MIN / 4 };
        }
        let size = exponent_of(ball.centre.abs() + ball.radius);
        Self { ball, exponent }.rescaled(exponent + size)
    }

    fn rescaled(self, exponent: i32) -> Self {
        if self.ball.is_zero() {
            return self;
        }
        // Scaling is exact but for underflow. A ball is below 2, so a shift past the clamp
        // leaves it below 2⁻¹⁰²¹ whether clamped or not, and the added radius covers both.
        let factor = pow2((self.exponent - exponent).clamp(-1022, 1023));
        let ball =
            Ball { centre: self.ball.centre * factor, radius: self.ball.radius * factor + pow2(-1000) };
        Self { ball, exponent }
    }

    fn aligned(&self, other: &Self, operation: fn(&Ball, &Ball) -> Ball) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(operation(&self.rescaled(exponent).ball, &other.rescaled(exponent).ball), exponent)
    }
}

impl Number for WideBall {
    fn of<T: Scalar>(value: T) -> Self {
        let (mantissa, exponent) = value.dyadic_parts();
        Self::new(Ball::of(mantissa), exponent)
    }

    fn difference<T: Scalar>(x: T, y: T) -> Self {
        let rounded = x.rounded_difference(y);
        if !rounded.is_finite() {
            return Self::of(x).minus(&Self::of(y));
        }
        let Self { ball, exponent } = Self::of(rounded);
        Self { ball: Ball::rounded(ball.centre, ball.radius), exponent }
    }

    fn plus(&self, other: &Self) -> Self {
        self.aligned(other, Ball::plus)
    }

    fn minus(&self, other: &Self) -> Self {
        self.aligned(other, Ball::minus)
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(self.ball.times(&other.ball), self.exponent + other.exponent)
    }

    fn sign(&self) -> Option<Ordering> {
        self.ball.sign()
    }
}
