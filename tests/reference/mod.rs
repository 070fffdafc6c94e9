//! The reference: plain `BigRational` arithmetic, sharing no code or method with the library.
//!
//! It finds the closest point and measures to it, and rounds by comparing with neighbouring floats.

#![allow(dead_code, reason = "tests, benchmarks and fuzz targets each use a part")]

pub mod corpus;

use std::cmp::Ordering;
use std::fmt::Debug;
use std::vec::Vec;

use num_bigint::BigInt;
pub use num_rational::BigRational as Q;
use num_traits::{Signed, ToPrimitive, Zero};

pub type Point = Vec<Q>;

pub trait Exact: Copy + Debug {
    /// `None` for NaN and the infinities.
    fn rational(self) -> Option<Q>;

    fn exact(self) -> Q {
        self.rational().unwrap()
    }
}

pub trait Binary: Exact + PartialOrd + Into<f64> {
    const INFINITY: Self;
    const OVERFLOW_EXPONENT: i32;
    fn near(value: f64) -> Self;
    fn bits(self) -> u64;
    fn with_bits(bits: u64) -> Self;
}

macro_rules! exact {
    ($($type:ty: $convert:expr),*) => {$(
        impl Exact for $type {
            fn rational(self) -> Option<Q> {
                $convert(self)
            }
        }
    )*};
}
exact!(f32: Q::from_float, f64: Q::from_float);
exact!(i32: |x| Some(Q::from(BigInt::from(x))), i64: |x| Some(Q::from(BigInt::from(x))));

macro_rules! binary {
    ($($type:ty),*) => {$(
        impl Binary for $type {
            const INFINITY: Self = <$type>::INFINITY;
            const OVERFLOW_EXPONENT: i32 = <$type>::MAX_EXP;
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

pub fn point<T: Exact>(p: &[T]) -> Point {
    p.iter().map(|x| x.exact()).collect()
}

pub fn sub(x: &[Q], y: &[Q]) -> Point {
    x.iter().zip(y).map(|(x, y)| x - y).collect()
}

pub fn dot(x: &[Q], y: &[Q]) -> Q {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

pub fn apart_squared(x: &[Q], y: &[Q]) -> Q {
    let offset = sub(x, y);
    dot(&offset, &offset)
}

pub fn along(a: &[Q], b: &[Q], t: &Q) -> Point {
    a.iter().zip(b).map(|(a, b)| a + t * (b - a)).collect()
}

pub struct Truth {
    pub region: &'static str,
    pub t: Q,
    pub closest: Point,
    pub squared: Q,
}

pub fn project(p: &[Q], a: &[Q], b: &[Q]) -> Truth {
    let (zero, one, ab) = (0.exact(), 1.exact(), sub(b, a));
    let (region, t) = if a == b {
        ("degenerate", zero)
    } else {
        match dot(&sub(p, a), &ab) / dot(&ab, &ab) {
            t if t <= zero => ("start", zero),
            t if t >= one => ("end", one),
            t => ("interior", t),
        }
    };
    let closest = along(a, b, &t);
    Truth { region, squared: apart_squared(p, &closest), t, closest }
}

pub fn truth<T: Exact>(p: &[T], a: &[T], b: &[T]) -> Truth {
    project(&point(p), &point(a), &point(b))
}

/// The squared distance between segments, and their closest pair by the documented tie rule.
pub fn closest_pair(a: &[Q], b: &[Q], c: &[Q], d: &[Q]) -> (Q, [Point; 2]) {
    let mut pairs = Vec::new();
    pairs.extend([a, b].map(|p| [p.to_vec(), project(p, c, d).closest]));
    pairs.extend([c, d].map(|p| [project(p, a, b).closest, p.to_vec()]));
    // The stationary point, from the normal equations.
    let (u, v, w) = (sub(b, a), sub(d, c), sub(a, c));
    let (uu, uv, vv, uw, vw) = (dot(&u, &u), dot(&u, &v), dot(&v, &v), dot(&u, &w), dot(&v, &w));
    let determinant = &uu * &vv - &uv * &uv;
    if !determinant.is_zero() {
        let (s, t) = ((&uv * &vw - &vv * &uw) / &determinant, (&uu * &vw - &uv * &uw) / &determinant);
        if [&s, &t].iter().all(|x| !x.is_negative() && **x <= 1.exact()) {
            pairs.push([along(a, b, &s), along(c, d, &t)]);
        }
    }
    let ranked = pairs
        .into_iter()
        .map(|[x, y]| (apart_squared(&x, &y), x.clone().min(y.clone()), x.clone().max(y.clone()), [x, y]));
    let (squared, _, _, pair) = ranked.min().unwrap();
    (squared, pair)
}

/// Compares √`squared` with any real number.
pub fn compare_root(squared: &Q, value: &Q) -> Ordering {
    if value.is_negative() { Ordering::Greater } else { squared.cmp(&(value * value)) }
}

pub fn power_of_two(exponent: i32) -> Q {
    2.exact().pow(exponent)
}

/// The value of a non-negative float, with infinity standing one step past the greatest.
fn value_of<F: Binary>(bits: u64) -> Q {
    if bits == F::INFINITY.bits() { power_of_two(F::OVERFLOW_EXPONENT) } else { F::with_bits(bits).exact() }
}

/// Walks from a guess to the nearest float. `compare` orders the true value against a rational.
fn walk<F: Binary>(guess: f64, compare: impl Fn(&Q) -> Ordering) -> F {
    let belongs_above =
        |bits: u64| match compare(&((value_of::<F>(bits) + value_of::<F>(bits + 1)) / 2.exact())) {
            Ordering::Equal => bits % 2 == 1,
            order => order.is_gt(),
        };
    let mut bits = F::near(guess).bits();
    while bits < F::INFINITY.bits() && belongs_above(bits) {
        bits += 1;
    }
    while bits > 0 && !belongs_above(bits - 1) {
        bits -= 1;
    }
    F::with_bits(bits)
}

pub fn round_root<F: Binary>(squared: &Q) -> F {
    let quarter = (squared.numer().bits() as i32 - squared.denom().bits() as i32).clamp(-4000, 4000) / 4;
    let scaled = (squared / power_of_two(4 * quarter)).to_f64().unwrap();
    let guess = scaled.sqrt() * 2f64.powi(quarter) * 2f64.powi(quarter);
    walk(guess, |midpoint| compare_root(squared, midpoint))
}

pub fn round<F: Binary>(value: &Q) -> F {
    let magnitude = value.abs();
    let rounded: F = walk(magnitude.to_f64().unwrap(), |midpoint| magnitude.cmp(midpoint));
    if value.is_negative() { F::near(0.0 - rounded.into()) } else { rounded }
}

/// The integer nearest to `value`, if it fits.
pub fn snap(value: &Q, ties_away: bool) -> Option<i64> {
    let away = value.round().to_integer();
    let is_tie = value.fract().abs() == 0.5.exact();
    if is_tie && !ties_away && away.bit(0) { value.trunc().to_integer().to_i64() } else { away.to_i64() }
}
