//! Products, roots and quotients in double-double.
//!
//! Bounds are stated to leading order in u = 2⁻⁵³ and assume no overflow or underflow. The stages
//! that use them round their totals up far enough to cover higher orders, and keep their inputs
//! in a window that makes underflow negligible.

use fearless_simd::Simd;

use crate::simd::{Double, Lanes, fma, product};

/// The product of two values with |lo| ≤ u·|hi|.
///
/// Relative error 6u²: u² for dropping lo·lo, then 2u² and 3u² for the two roundings.
/// The result has |lo| ≤ 3u·|hi|.
#[inline(always)]
pub(super) fn times<L: Lanes>(simd: impl Simd, x: Double<L>, y: Double<L>) -> Double<L> {
    let Double { hi, lo } = product(simd, x.hi, y.hi);
    Double { hi, lo: fma(simd, x.hi, y.lo, fma(simd, x.lo, y.hi, lo)) }
}

/// xᵢ·yⱼ − xⱼ·yᵢ, for inputs with |lo| ≤ u·|hi|.
///
/// With m the sum of the two products' magnitudes, the error is 13u²·m: 6 from the products, and
/// 3 and 4 from the two additions of low parts. The result has |hi| ≤ m and |lo| ≤ 4u·m.
#[inline(always)]
pub(super) fn minor<L: Lanes, const D: usize>(
    simd: impl Simd,
    x: &[Double<L>; D],
    y: &[Double<L>; D],
    i: usize,
    j: usize,
) -> Double<L> {
    let left = times(simd, x[i], y[j]);
    let right = if L::MIRRORED { left.mirror() } else { times(simd, x[j], y[i]) };
    let Double { hi, lo } = Double::difference(left.hi, right.hi);
    Double { hi, lo: (left.lo - right.lo) + lo }
}

/// |x|², for inputs with |lo| ≤ u·|hi|.
///
/// Relative error 20u²: the squares cost u² for dropping lo² and 3u² for one rounding, and the
/// additions of low parts cost at most 3, 4, 4 and 5. The result has |lo| ≤ 5u·hi.
#[inline(always)]
pub(super) fn norm_squared<L: Lanes, const D: usize>(simd: impl Simd, x: &[Double<L>; D]) -> Double<L> {
    #[inline(always)]
    fn square<L: Lanes>(simd: impl Simd, x: Double<L>) -> Double<L> {
        let Double { hi, lo } = product(simd, x.hi, x.hi);
        Double { hi, lo: fma(simd, x.hi + x.hi, x.lo, lo) }
    }
    let mut total = square(simd, x[0]);
    for i in 1..D {
        total = total.plus(if L::MIRRORED { total.mirror() } else { square(simd, x[i]) });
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
    pub fn of(simd: impl Simd, radicand: Double<L>) -> Self {
        let hi = radicand.hi.root();
        // Dividing by the radicand lets the division overlap the square root.
        let reciprocal = hi * (hi.constant(1.0) / radicand.hi);
        let residual = fma(simd, -hi, hi, radicand.hi) + radicand.lo;
        Self { value: Double { hi, lo: residual * (reciprocal * hi.constant(0.5)) }, reciprocal }
    }

    /// Divides a numerator with |hi| ≤ m and |lo| ≤ 5u·m by the root.
    ///
    /// The three partial remainders are at most 5u·m, 10u·m and 13.5u·m, and rounding them costs
    /// 28.5u²·m. Multiplying by the reciprocal in place of dividing is off by 4u + 3.5u + u, which
    /// costs 115u²·m. In all the error is 144u²·m / root, and |lo| ≤ 13.5u·m / root.
    #[inline(always)]
    pub fn divide(self, simd: impl Simd, numerator: Double<L>) -> Double<L> {
        let hi = numerator.hi * self.reciprocal;
        let remainder = fma(simd, -hi, self.value.hi, numerator.hi) + numerator.lo;
        Double { hi, lo: fma(simd, -hi, self.value.lo, remainder) * self.reciprocal }
    }
}
