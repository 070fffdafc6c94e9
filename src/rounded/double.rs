//! Double-double arithmetic: a value held as the unevaluated sum of two doubles.
//!
//! Bounds are stated to leading order in u = 2⁻⁵³ and assume no overflow or underflow. The stages
//! that use them round their totals up far enough to cover higher orders, and keep their inputs
//! in a window that makes underflow negligible.

use super::lanes::Lanes;
use crate::Scalar;

#[derive(Clone, Copy, Debug)]
pub(super) struct Double<L> {
    pub hi: L,
    pub lo: L,
}

impl<L: Lanes> Double<L> {
    #[inline(always)]
    pub fn mirror(self) -> Self {
        Self { hi: self.hi.mirror(), lo: self.lo.mirror() }
    }

    /// The same value, with |lo| ≤ u·|hi|.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        Self::sum(self.hi, self.lo)
    }

    /// Adds the high parts exactly and the low parts in floats.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let Self { hi, lo } = Self::sum(self.hi, other.hi);
        Self { hi, lo: (self.lo + other.lo) + lo }
    }

    /// x + y exactly, with |lo| ≤ u·|hi|.
    #[inline(always)]
    pub fn sum(x: L, y: L) -> Self {
        let hi = x + y;
        let from_y = hi - x;
        Self { hi, lo: (x - (hi - from_y)) + (y - from_y) }
    }

    /// x − y exactly, with |lo| ≤ u·|hi|.
    #[inline(always)]
    pub fn difference(x: L, y: L) -> Self {
        let hi = x - y;
        let from_y = x - hi;
        Self { hi, lo: (x - (hi + from_y)) + (from_y - y) }
    }

    /// x · y exactly, with |lo| ≤ u·|hi|.
    #[inline(always)]
    pub fn product(x: L, y: L) -> Self {
        let hi = x * y;
        Self { hi, lo: x.fma(y, -hi) }
    }

    /// The product of two values with |lo| ≤ u·|hi|.
    ///
    /// Relative error 6u²: u² for dropping lo·lo, then 2u² and 3u² for the two roundings.
    /// The result has |lo| ≤ 3u·|hi|.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let Self { hi, lo } = Self::product(self.hi, other.hi);
        Self { hi, lo: self.hi.fma(other.lo, self.lo.fma(other.hi, lo)) }
    }
}

impl Double<f64> {
    /// `to − from` exactly, barring overflow, for any scalar.
    #[inline(always)]
    pub fn between<T: Scalar>(from: T, to: T) -> Self {
        let (x, y) = to.split_difference(from);
        Self::sum(x, y)
    }
}

/// xᵢ·yⱼ − xⱼ·yᵢ, for inputs with |lo| ≤ u·|hi|.
///
/// With m the sum of the two products' magnitudes, the error is 13u²·m: 6 from the products, and
/// 3 and 4 from the two additions of low parts. The result has |hi| ≤ m and |lo| ≤ 4u·m.
#[inline(always)]
pub(super) fn minor<L: Lanes, const D: usize>(
    x: &[Double<L>; D],
    y: &[Double<L>; D],
    i: usize,
    j: usize,
) -> Double<L> {
    let left = x[i].times(y[j]);
    let right = if L::MIRRORED { left.mirror() } else { x[j].times(y[i]) };
    let Double { hi, lo } = Double::difference(left.hi, right.hi);
    Double { hi, lo: (left.lo - right.lo) + lo }
}

/// |x|², for inputs with |lo| ≤ u·|hi|.
///
/// Relative error 20u²: the squares cost u² for dropping lo² and 3u² for one rounding, and the
/// additions of low parts cost at most 3, 4, 4 and 5. The result has |lo| ≤ 5u·hi.
#[inline(always)]
pub(super) fn norm_squared<L: Lanes, const D: usize>(x: &[Double<L>; D]) -> Double<L> {
    #[inline(always)]
    fn square<L: Lanes>(x: Double<L>) -> Double<L> {
        let Double { hi, lo } = Double::product(x.hi, x.hi);
        Double { hi, lo: (x.hi + x.hi).fma(x.lo, lo) }
    }
    let mut total = square(x[0]);
    for i in 1..D {
        total = total.plus(if L::MIRRORED { total.mirror() } else { square(x[i]) });
    }
    total
}

/// A square root, with an approximate reciprocal for dividing by it.
#[derive(Clone, Copy)]
pub(super) struct Root<L> {
    pub value: Double<L>,
    /// 1 / value.hi, within 4u: 2u because hi² only approximates the radicand, and two roundings.
    reciprocal: L,
}

impl<L: Lanes> Root<L> {
    /// The root of a result of [`norm_squared`], by one Newton step.
    ///
    /// The residual is at most 7u of the radicand, so |lo| ≤ 3.5u·hi. Relative error 38u²: 10
    /// inherited, 6.2 for the dropped Taylor term (7u)²/8, 14 for the reciprocal, and 3.5 each for
    /// rounding the residual and the product.
    #[inline(always)]
    pub fn of(radicand: Double<L>) -> Self {
        let hi = radicand.hi.root();
        // Dividing by the radicand lets the division overlap the square root.
        let reciprocal = hi * (hi.constant(1.0) / radicand.hi);
        let residual = (-hi).fma(hi, radicand.hi) + radicand.lo;
        Self { value: Double { hi, lo: residual * (reciprocal * hi.constant(0.5)) }, reciprocal }
    }

    /// Divides a numerator with |hi| ≤ m and |lo| ≤ 5u·m by the root.
    ///
    /// The three partial remainders are at most 5u·m, 10u·m and 13.5u·m, and rounding them costs
    /// 28.5u²·m. Multiplying by the reciprocal in place of dividing is off by 4u + 3.5u + u, which
    /// costs 115u²·m. In all the error is 144u²·m / root, and |lo| ≤ 13.5u·m / root.
    #[inline(always)]
    pub fn divide(self, numerator: Double<L>) -> Double<L> {
        let hi = numerator.hi * self.reciprocal;
        let remainder = (-hi).fma(self.value.hi, numerator.hi) + numerator.lo;
        Double { hi, lo: (-hi).fma(self.value.lo, remainder) * self.reciprocal }
    }
}
