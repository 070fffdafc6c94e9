//! Turns scalars into fractions, and rounds fractions by comparing them with neighbouring floats.

use std::cmp::Ordering;
use std::fmt::Debug;

use num_traits::float::FloatCore;
use num_traits::{Signed, ToPrimitive};

use super::fraction::Q;

pub trait Exact: Copy + Debug {
    /// `None` for NaN and the infinities.
    fn rational(self) -> Option<Q>;

    fn exact(self) -> Q {
        self.rational().unwrap()
    }
}

pub trait Binary: Exact + PartialOrd + Into<f64> {
    const INFINITY: Self;
    /// The magnitude as m · 2^e, where 2^e is the last place.
    fn decode(self) -> (u64, i32);
    fn near(value: f64) -> Self;
    fn bits(self) -> u64;
    fn with_bits(bits: u64) -> Self;
}

impl Exact for i32 {
    fn rational(self) -> Option<Q> {
        Some(Q::scaled(self, 0))
    }
}

impl Exact for i64 {
    fn rational(self) -> Option<Q> {
        Some(Q::scaled(self, 0))
    }
}

macro_rules! binary {
    ($($type:ty),*) => {$(
        impl Exact for $type {
            fn rational(self) -> Option<Q> {
                let (mantissa, exponent, sign) = FloatCore::integer_decode(self);
                let exponent = if mantissa == 0 { 0 } else { exponent.into() };
                self.is_finite().then(|| Q::scaled(mantissa as i64 * i64::from(sign), exponent))
            }
        }

        impl Binary for $type {
            const INFINITY: Self = <$type>::INFINITY;
            fn decode(self) -> (u64, i32) {
                let (mantissa, exponent, _) = FloatCore::integer_decode(self);
                // Subnormals come with a doubled mantissa.
                let doubled = u8::from(!self.is_normal());
                (mantissa >> doubled, i32::from(exponent) + i32::from(doubled))
            }
            fn near(value: f64) -> Self {
                value as Self
            }
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits as _)
            }
        }
    )*};
}
binary!(f32, f64);

/// Compares √`squared` with any real number.
pub fn compare_root(squared: &Q, value: &Q) -> Ordering {
    if value.sign().is_lt() { Ordering::Greater } else { squared.cmp(&value.squared()) }
}

pub fn power_of_two(exponent: i32) -> Q {
    Q::scaled(1, exponent)
}

/// Halfway from a non-negative float to the next, which is half of its last place above it.
fn midpoint_above<F: Binary>(bits: u64) -> Q {
    let (mantissa, exponent) = F::with_bits(bits).decode();
    Q::scaled(2 * mantissa + 1, exponent - 1)
}

/// Walks from a guess of mantissa · 2^exponent to the nearest float. It stops only once the true
/// value, which `compare` orders against a fraction, lies between the midpoints on both sides.
pub fn walk<F: Binary>(mantissa: f64, exponent: i32, compare: impl Fn(&Q) -> Ordering) -> F {
    let belongs_above = |bits: u64| match compare(&midpoint_above::<F>(bits)) {
        Ordering::Equal => bits % 2 == 1,
        order => order.is_gt(),
    };
    // In two steps, because the power may not be a float.
    let exponent = exponent.clamp(-2000, 2000);
    let mut bits = F::near(mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)).bits();
    while bits < F::INFINITY.bits() && belongs_above(bits) {
        bits += 1;
    }
    while bits > 0 && !belongs_above(bits - 1) {
        bits -= 1;
    }
    F::with_bits(bits)
}

pub fn round_root<F: Binary>(squared: &Q) -> F {
    let (mantissa, exponent) = squared.roughly();
    let root = (mantissa * f64::from(1 + exponent.rem_euclid(2))).sqrt();
    walk(root, exponent.div_euclid(2), |midpoint| compare_root(squared, midpoint))
}

pub fn round<F: Binary>(value: &Q) -> F {
    let magnitude = value.abs();
    let (mantissa, exponent) = magnitude.roughly();
    let rounded: F = walk(mantissa, exponent, |midpoint| magnitude.cmp(midpoint));
    if value.sign().is_lt() { F::near(0.0 - rounded.into()) } else { rounded }
}

/// The integer nearest to `value`, if it fits.
pub fn snap(value: &Q, ties_away: bool) -> Option<i64> {
    let (top, bottom) = value.integers();
    let below = top.abs() / &bottom;
    let goes_up = match (top.abs() % &bottom * 2u8).cmp(&bottom) {
        Ordering::Equal => ties_away || below.bit(0),
        order => order.is_gt(),
    };
    ((below + u8::from(goes_up)) * top.signum()).to_i64()
}
