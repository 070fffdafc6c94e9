//! Rounds exact values to floats: a fraction, its square root, or a sum.

use num_bigint::Sign;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{Dyadic, Fraction};
use crate::Float;

impl Fraction<Dyadic> {
    /// The nearest float, ties to even. Zero is +0.
    pub fn rounded<F: Float>(&self) -> F {
        let (quotient, exponent, inexact) = self.leading_bits();
        let magnitude: F = nearest(quotient, exponent, inexact);
        if self.numerator.mantissa.sign() == Sign::Minus { F::of_f64(0.0) - magnitude } else { magnitude }
    }

    /// The float nearest to the square root, ties to even.
    pub fn rounded_root<F: Float>(&self) -> F {
        let (quotient, exponent, inexact) = self.leading_bits();
        // ⌊√⌊x⌋⌋ = ⌊√x⌋, and the root is a whole number only if x is a perfect square.
        let root = quotient.isqrt();
        nearest(root, exponent / 2, inexact || root * root != quotient)
    }

    /// A value at or below this one, and a value at or above it. They agree to 115 bits.
    #[cfg(feature = "index")]
    pub fn enclosure(&self) -> [Dyadic; 2] {
        let (quotient, exponent, inexact) = self.leading_bits();
        let [inner, outer] = [quotient as i128, quotient as i128 + i128::from(inexact)];
        let ends =
            if self.numerator.mantissa.sign() == Sign::Minus { [-outer, -inner] } else { [inner, outer] };
        ends.map(|mantissa| Dyadic { mantissa: mantissa.into(), exponent })
    }

    /// The magnitude as (q + f) · 2^e with 0 ≤ f < 1, an even e, and a q that is 0 or has 116 to
    /// 118 bits. Gives q, e and whether f > 0.
    fn leading_bits(&self) -> (u128, i32, bool) {
        let (top, bottom) = (self.numerator.mantissa.magnitude(), self.denominator.mantissa.magnitude());
        let scale = self.numerator.exponent - self.denominator.exponent;
        let exponent = (scale + top.bits() as i32 - bottom.bits() as i32 - 116) & !1;
        let shift = scale - exponent;
        let (quotient, remainder) = if shift >= 0 {
            (top << shift.unsigned_abs()).div_rem(bottom)
        } else {
            top.div_rem(&(bottom << shift.unsigned_abs()))
        };
        (quotient.to_u128().expect("the quotient has at most 118 bits"), exponent, !remainder.is_zero())
    }
}

/// Rounds (bits + f) · 2^exponent, where `inexact` says that 0 < f < 1 and otherwise f = 0.
/// `bits` is 0, or longer than the float's significand and below 2¹²⁰.
fn nearest<F: Float>(bits: u128, exponent: i32, inexact: bool) -> F {
    if bits == 0 {
        return F::of_f64(0.0);
    }
    let leading = exponent + bits.ilog2() as i32;
    if leading > F::GREATEST_EXPONENT {
        return F::of_f64(f64::INFINITY);
    }
    let last_place = (leading - F::DIGITS + 1).max(F::LEAST_EXPONENT);
    let dropped = (last_place - exponent).min(127);
    let (kept, rest, half) = (bits >> dropped, bits & ((1 << dropped) - 1), 1 << (dropped - 1));
    let up = rest > half || (rest == half && (inexact || kept % 2 == 1));
    // The leading bit of `kept`, and any carry, add to the exponent field, up to infinity.
    let binade = ((last_place - F::LEAST_EXPONENT) as u64) << (F::DIGITS - 1);
    F::of_rank(binade + kept as u64 + u64::from(up))
}

/// x + y, rounded towards +∞.
pub(crate) fn sum_rounded_up(x: f64, y: f64) -> f64 {
    let sum = x + y;
    // Taking the larger term from the sum is exact.
    let (larger, smaller) = if x.abs() >= y.abs() { (x, y) } else { (y, x) };
    if sum - larger < smaller { sum.next_up() } else { sum + 0.0 }
}
