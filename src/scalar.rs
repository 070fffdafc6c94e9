//! The four coordinate types, and what the crate needs to know about each.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Sub};

/// A coordinate type: `f32`, `f64`, `i32` or `i64`. The trait is sealed.
#[expect(private_bounds, reason = "seals the trait and hides its methods")]
pub trait Scalar: Copy + Debug + PartialOrd + Send + Sync + 'static + Repr {
    /// The type of a distance: `f32` for `f32`, and `f64` for the rest.
    type Float: Float;
}

/// A result type: `f32` or `f64`. The trait is sealed.
#[expect(private_bounds, reason = "seals the trait and hides its methods")]
pub trait Float:
    Scalar<Float = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Into<f64>
    + FloatRepr
{
}

/// The type of a distance between points of `T`.
pub(crate) type FloatOf<T> = <T as Scalar>::Float;

pub(crate) trait Repr: Copy {
    /// `f64` if it holds every value, or else `i64`. Rare paths are compiled for these two only.
    type Wide: Scalar<Float = f64>;

    const INTEGER: bool;
    /// Bits of precision.
    const DIGITS: i32;
    /// The least positive value is 2^`LEAST_EXPONENT`.
    const LEAST_EXPONENT: i32;
    /// The greatest value is just below 2^(`GREATEST_EXPONENT` + 1).
    const GREATEST_EXPONENT: i32;

    // These four are `as` casts.
    fn as_f64(self) -> f64;
    fn as_i64(self) -> i64;
    fn of_f64(value: f64) -> Self;
    fn of_i64(value: i64) -> Self;

    /// Converts with a single rounding.
    #[inline(always)]
    fn cast_to<U: Repr>(self) -> U {
        if Self::INTEGER { U::of_i64(self.as_i64()) } else { U::of_f64(self.as_f64()) }
    }

    #[inline(always)]
    fn finite(self) -> bool {
        Self::INTEGER || self.as_f64().is_finite()
    }

    /// True only if `as_f64` loses nothing.
    #[inline(always)]
    fn fits_f64(self) -> bool {
        Self::DIGITS <= 53 || self.as_i64().unsigned_abs() <= 1 << 53
    }

    /// `self − other` as two doubles that add up to it exactly, barring overflow.
    #[inline(always)]
    fn split_difference(self, other: Self) -> (f64, f64) {
        if Self::DIGITS <= 53 {
            return (self.as_f64(), -other.as_f64());
        }
        let (a, b) = (self.as_i64(), other.as_i64());
        let upper = (a >> 32) - (b >> 32);
        let lower = (a & 0xffff_ffff) - (b & 0xffff_ffff);
        (upper as f64 * pow2(32), lower as f64)
    }

    /// `self − other`, rounded once.
    #[inline(always)]
    fn rounded_difference(self, other: Self) -> f64 {
        let (x, y) = self.split_difference(other);
        x + y
    }

    /// A finite value as mantissa · 2^exponent, with an odd mantissa or (0, 0).
    #[inline]
    fn dyadic_parts(self) -> (i64, i32) {
        let (mantissa, exponent) = if Self::INTEGER {
            (self.as_i64(), 0)
        } else {
            let bits = self.as_f64().to_bits() as i64;
            let biased = (bits >> 52) as i32 & 0x7ff;
            let magnitude = bits & ((1 << 52) - 1) | i64::from(biased != 0) << 52;
            (if bits < 0 { -magnitude } else { magnitude }, biased.max(1) - 1075)
        };
        if mantissa == 0 {
            return (0, 0);
        }
        let zeros = mantissa.trailing_zeros();
        (mantissa >> zeros, exponent + zeros as i32)
    }
}

pub(crate) trait FloatRepr: Repr {
    /// The least positive normal value.
    const LEAST_NORMAL: f64 = pow2(Self::LEAST_EXPONENT + Self::DIGITS - 1);

    fn square_root(self) -> Self;
    /// The position of the magnitude among the floats: 0 for zero, 1 for the least subnormal.
    fn rank(self) -> u64;
    fn of_rank(rank: u64) -> Self;
}

macro_rules! scalar {
    ($type:ty => $float:ty, wide: $wide:ty, integer: $integer:expr, digits: $digits:expr, $least:expr, $greatest:expr) => {
        impl Scalar for $type {
            type Float = $float;
        }

        impl Repr for $type {
            type Wide = $wide;

            const INTEGER: bool = $integer;
            const DIGITS: i32 = $digits;
            const LEAST_EXPONENT: i32 = $least;
            const GREATEST_EXPONENT: i32 = $greatest;

            #[inline(always)]
            fn as_f64(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn as_i64(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn of_f64(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn of_i64(value: i64) -> Self {
                value as Self
            }
        }
    };
}

scalar!(f32 => f32, wide: f64, integer: false, digits: 24, -149, 127);
scalar!(f64 => f64, wide: f64, integer: false, digits: 53, -1074, 1023);
scalar!(i32 => f64, wide: f64, integer: true, digits: 31, 0, 30);
scalar!(i64 => f64, wide: i64, integer: true, digits: 63, 0, 62);

macro_rules! float {
    ($type:ty, $bits:ty, $libm_sqrt:path) => {
        impl Float for $type {}

        impl FloatRepr for $type {
            #[inline(always)]
            fn square_root(self) -> Self {
                #[cfg(feature = "std")]
                return self.sqrt();
                #[cfg(not(feature = "std"))]
                return $libm_sqrt(self);
            }
            #[inline(always)]
            fn rank(self) -> u64 {
                self.abs().to_bits().into()
            }
            #[inline(always)]
            fn of_rank(rank: u64) -> Self {
                Self::from_bits(rank as $bits)
            }
        }
    };
}

float!(f32, u32, libm::sqrtf);
float!(f64, u64, libm::sqrt);

/// The unit roundoff of `f64`, called u in every derivation.
pub(crate) const U: f64 = pow2(-53);

/// The least power of two above 1.2 times a total of error terms. The margin covers the roundings
/// in computing a bound, and in measuring it from computed sizes where the terms use true ones.
pub(crate) const fn with_margin(total: f64) -> f64 {
    pow2(exponent_of(1.2 * total) + 1)
}

/// 2^exponent, for an exponent in −1022..=1023.
#[inline(always)]
pub(crate) const fn pow2(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// ⌊log₂ |value|⌋ for a normal value; −1023 below that range and 1024 above it.
#[inline(always)]
pub(crate) const fn exponent_of(value: f64) -> i32 {
    ((value.to_bits() >> 52) & 0x7ff) as i32 - 1023
}

/// The second if either is NaN. That makes it one instruction, which `f64::min` isn't.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(x: T, y: T) -> T {
    if x < y { x } else { y }
}

/// The second if either is NaN.
#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(x: T, y: T) -> T {
    if x > y { x } else { y }
}
