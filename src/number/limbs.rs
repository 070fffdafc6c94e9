//! Exact values of up to about 2,000 bits, on the stack.
//!
//! Fixed-width integer crates work on every limb each time. Most values here fill two or three.

use core::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::Dyadic;
use crate::Scalar;

/// Differences of `f32`, and of `f64` within a span of 2²⁰⁰, have at most 278 bits from their common
/// last place. No formula of a measurement or comparison passes degree 6, so with its carries a value
/// has under 1,700 bits, or 27 limbs. Each of two factors may straddle two more.
const CAPACITY: usize = 32;

/// ± the limbs, lowest first, times 2^(64 · `position`). The first and last in use aren't zero.
#[derive(Clone, Debug)]
pub(crate) struct Limbs {
    limbs: [u64; CAPACITY],
    length: usize,
    position: i32,
    is_negative: bool,
}

impl Limbs {
    pub fn of<T: Scalar>(value: T) -> Self {
        let (mantissa, exponent) = value.dyadic_parts();
        let shifted = u128::from(mantissa.unsigned_abs()) << exponent.rem_euclid(64);
        let mut result = Self::zeros(2, exponent.div_euclid(64), mantissa < 0);
        result.limbs[..2].copy_from_slice(&[shifted as u64, (shifted >> 64) as u64]);
        result.trim();
        result
    }

    fn zeros(length: usize, position: i32, is_negative: bool) -> Self {
        Self { limbs: [0; CAPACITY], length, position, is_negative }
    }

    fn used(&self) -> &[u64] {
        &self.limbs[..self.length]
    }

    /// The position above the highest limb.
    fn top(&self) -> i32 {
        self.position + self.length as i32
    }

    fn trim(&mut self) {
        while self.used().last() == Some(&0) {
            self.length -= 1;
        }
        if self.length > 0 && self.limbs[0] == 0 {
            let zeros = self.used().iter().take_while(|&&limb| limb == 0).count();
            self.limbs.copy_within(zeros..self.length, 0);
            self.length -= zeros;
            self.position += zeros as i32;
        }
    }

    pub fn sign(&self) -> Ordering {
        match (self.length, self.is_negative) {
            (0, _) => Ordering::Equal,
            (_, true) => Ordering::Less,
            (_, false) => Ordering::Greater,
        }
    }

    /// Neither may be zero.
    fn compare_magnitudes(&self, other: &Self) -> Ordering {
        self.top().cmp(&other.top()).then_with(|| self.used().iter().rev().cmp(other.used().iter().rev()))
    }

    /// It needs no room, however far apart the two are.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.sign().cmp(&other.sign()).then_with(|| match self.sign() {
            Ordering::Less => other.compare_magnitudes(self),
            Ordering::Equal => Ordering::Equal,
            Ordering::Greater => self.compare_magnitudes(other),
        })
    }

    /// The sum or the difference, if it fits.
    pub fn plus(&self, other: &Self, subtracts: bool) -> Option<Self> {
        let other_is_negative = other.is_negative != subtracts;
        if other.length == 0 {
            return Some(self.clone());
        } else if self.length == 0 {
            return Some(Self { is_negative: other_is_negative, ..other.clone() });
        }
        let position = self.position.min(other.position);
        let length = (self.top().max(other.top()) + 1 - position) as usize;
        if length > CAPACITY {
            return None;
        }
        let (larger, smaller, is_negative) = match self.compare_magnitudes(other) {
            Ordering::Less => (other, self, other_is_negative),
            _ => (self, other, self.is_negative),
        };
        let offset = |term: &Self| (term.position - position) as usize;
        let mut result = Self::zeros(length, position, is_negative);
        result.limbs[offset(larger)..][..larger.length].copy_from_slice(larger.used());

        let is_sum = self.is_negative == other_is_negative;
        let mut carry = 0i128;
        for (index, limb) in result.limbs[offset(smaller)..length].iter_mut().enumerate() {
            let term = i128::from(if index < smaller.length { smaller.limbs[index] } else { 0 });
            carry += i128::from(*limb) + if is_sum { term } else { -term };
            *limb = carry as u64;
            carry >>= 64;
        }
        result.trim();
        Some(result)
    }

    /// The product, if it fits.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let length = self.length + other.length;
        if length > CAPACITY {
            return None;
        }
        let mut result =
            Self::zeros(length, self.position + other.position, self.is_negative != other.is_negative);
        for i in 0..self.length {
            let mut carry = 0u128;
            for j in 0..other.length {
                carry +=
                    u128::from(self.limbs[i]) * u128::from(other.limbs[j]) + u128::from(result.limbs[i + j]);
                result.limbs[i + j] = carry as u64;
                carry >>= 64;
            }
            result.limbs[i + other.length] = carry as u64;
        }
        result.trim();
        Some(result)
    }

    /// The magnitude within a few ulps, as a float and an even power of two.
    pub fn approximately(&self) -> (f64, i32) {
        let limb =
            |from_the_top: usize| self.used().iter().rev().nth(from_the_top).map_or(0.0, |&x| x as f64);
        (limb(0) + limb(1) * crate::scalar::pow2(-64), 64 * (self.top() - 1))
    }

    pub fn to_dyadic(&self) -> Dyadic {
        let halves = self.used().iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
        let sign = if self.is_negative { Sign::Minus } else { Sign::Plus };
        let exponent = if self.length == 0 { 0 } else { 64 * self.position };
        Dyadic { mantissa: BigInt::from_biguint(sign, BigUint::new(halves.collect())), exponent }
    }
}
