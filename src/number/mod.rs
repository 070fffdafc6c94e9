//! Number types that run one polynomial formula at rising cost, until its sign is certain.

mod ball;
mod dyadic;
mod small;

use core::array::from_fn;
use core::cmp::Ordering;

pub(crate) use ball::{Ball, WideBall};
pub(crate) use dyadic::Dyadic;
pub(crate) use small::Small;

use crate::Scalar;

/// A ring whose values know their sign, or know that they don't.
pub(crate) trait Number: Clone {
    /// Represents a finite scalar.
    fn of<T: Scalar>(value: T) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The sign of the true value, if it is certain.
    fn sign(&self) -> Option<Ordering>;

    #[inline]
    fn difference<T: Scalar>(x: T, y: T) -> Self {
        Self::of(x).minus(&Self::of(y))
    }

    #[inline]
    fn squared(&self) -> Self {
        self.times(self)
    }

    #[inline]
    fn compare(&self, other: &Self) -> Option<Ordering> {
        self.minus(other).sign()
    }
}

/// Evaluates an expression of type `Option<_>` with `$n` standing for each number type in turn,
/// cheapest first, and gives the first answer. Only the last type allocates.
macro_rules! decide {
    ($n:ident => $formula:expr) => {
        $crate::number::attempt!(Ball, $n => $formula).unwrap_or_else(|| {
            $crate::number::rarely(|| {
                $crate::number::attempt!(Small, $n => $formula)
                    .or_else(|| $crate::number::attempt!(WideBall, $n => $formula))
                    .unwrap_or_else(|| $crate::number::certain($crate::number::attempt!(Dyadic, $n => $formula)))
            })
        })
    };
}

/// [`decide`] for a formula that is known to be too close to zero for floats.
macro_rules! decide_near_zero {
    ($n:ident => $formula:expr) => {
        $crate::number::attempt!(Small, $n => $formula)
            .unwrap_or_else(|| $crate::number::certain($crate::number::attempt!(Dyadic, $n => $formula)))
    };
}

macro_rules! attempt {
    ($type:ident, $n:ident => $formula:expr) => {{
        type $n = $crate::number::$type;
        $formula
    }};
}

pub(crate) use {attempt, decide, decide_near_zero};

/// Keeps a rare path out of its caller's code.
#[cold]
#[inline(never)]
pub(crate) fn rarely<R>(path: impl FnOnce() -> R) -> R {
    path()
}

/// Unwraps a formula that ran on [`Dyadic`].
pub(crate) fn certain<R>(answer: Option<R>) -> R {
    answer.expect("big integers always know their sign")
}

/// The vector from one point to another.
#[inline]
pub(crate) fn vector<N: Number, T: Scalar, const D: usize>(from: [T; D], to: [T; D]) -> [N; D] {
    from_fn(|i| N::difference(to[i], from[i]))
}

#[inline]
pub(crate) fn dot<N: Number, const D: usize>(x: &[N; D], y: &[N; D]) -> N {
    (1..D).fold(x[0].times(&y[0]), |sum, i| sum.plus(&x[i].times(&y[i])))
}

/// The component of x × y that is normal to axes `i` and `j`.
#[inline]
pub(crate) fn minor<N: Number, const D: usize>(x: &[N; D], y: &[N; D], i: usize, j: usize) -> N {
    x[i].times(&y[j]).minus(&x[j].times(&y[i]))
}

/// |x × y|².
#[inline]
pub(crate) fn cross_squared<N: Number, const D: usize>(x: &[N; D], y: &[N; D]) -> N {
    let planar = minor(x, y, 0, 1).squared();
    if D == 2 {
        return planar;
    }
    planar.plus(&minor(x, y, 1, 2).squared()).plus(&minor(x, y, 2, 0).squared())
}

/// An unreduced fraction with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct Fraction<N> {
    pub numerator: N,
    pub denominator: N,
}

impl<N: Number> Fraction<N> {
    #[inline]
    pub fn whole(numerator: N) -> Self {
        Self { numerator, denominator: N::of(1) }
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        self.numerator.times(&other.denominator).compare(&other.numerator.times(&self.denominator))
    }

    /// Compares the fraction's square root with a non-negative value.
    #[inline]
    pub fn compare_root(&self, value: &N) -> Option<Ordering> {
        self.numerator.compare(&value.squared().times(&self.denominator))
    }

    /// Divides by a positive value.
    #[inline]
    pub fn over(self, divisor: &N) -> Self {
        Self { numerator: self.numerator, denominator: self.denominator.times(divisor) }
    }
}
