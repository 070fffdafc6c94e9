//! Fused multiply-add that never calls the platform's `fma`, which is inexact on some.
//!
//! It is the CPU's instruction at the SIMD levels that have one. Elsewhere it is built from plain
//! operations, with the `libm` crate for the rare operands that those can't be proved to handle.
//! The results differ at most in the sign of a zero.

use fearless_simd::{Simd, SimdBase};

use super::double::Double;
use super::lanes::Lanes;
use crate::scalar::pow2;

/// With factors below this, and a term below its square, no step overflows.
const FACTOR_CEILING: f64 = pow2(500);

/// A factor's last place exceeds 2⁻⁵³ of it, so the parts of a product this large are multiples of
/// 2⁻¹⁰⁷⁴. So is every sum, and each step then rounds as if exponents had no lower limit.
const PRODUCT_FLOOR: f64 = pow2(-968);

const fn has_instruction<S: Simd>() -> bool {
    let is_avx = cfg!(any(target_arch = "x86", target_arch = "x86_64")) && S::f64s::LEN > 2;
    is_avx || cfg!(all(target_arch = "aarch64", target_feature = "neon"))
}

/// x · y + z, rounded once.
#[inline(always)]
pub(crate) fn fma<S: Simd, L: Lanes>(simd: S, x: L, y: L, z: L) -> L {
    if const { has_instruction::<S>() } { x.fma_instruction(simd, y, z) } else { emulated_fma(x, y, z) }
}

/// x · y + z, rounded once or twice, whichever is faster.
#[inline(always)]
pub(crate) fn multiply_add<S: Simd, L: Lanes>(simd: S, x: L, y: L, z: L) -> L {
    if const { has_instruction::<S>() } { x.fma_instruction(simd, y, z) } else { x * y + z }
}

/// x · y exactly, barring overflow and underflow, with |lo| ≤ u·|hi|.
#[inline(always)]
pub(crate) fn product<S: Simd, L: Lanes>(simd: S, x: L, y: L) -> Double<L> {
    if const { has_instruction::<S>() } {
        let hi = x * y;
        Double { hi, lo: x.fma_instruction(simd, y, -hi) }
    } else {
        emulated_product(x, y)
    }
}

// These two are too long to copy into every step of every filter.
#[inline(never)]
fn emulated_product<L: Lanes>(x: L, y: L) -> Double<L> {
    let (product, is_exact) = product_by_halves(x, y);
    if L::all(is_exact) { product } else { Double { hi: product.hi, lo: x.fma_by_libm(y, -product.hi) } }
}

/// The true result is head.hi + head.lo + product.lo, and only adding the last two rounds early.
///
/// That is exact if either is zero. Otherwise the first sum was inexact, so it cancelled at most
/// half of the product, and the tail is within 1.5 ulps of head.hi. Every midpoint of floats that
/// near lies a whole number of quarter ulps from head.hi, which is a float of at most 3 bits.
/// Rounding is monotonic, so the tail stays on its side of each, unless it lands on one.
#[inline(never)]
fn emulated_fma<L: Lanes>(x: L, y: L, z: L) -> L {
    let (product, is_exact) = product_by_halves(x, y);
    let head = Double::sum(z, product.hi);
    let tail = head.lo + product.lo;

    let zero = x.constant(0.0);
    let rounds_once = head.lo.equals(zero) | product.lo.equals(zero) | !leading_bits(tail, 3).equals(tail);
    let in_range = z.abs().below(x.constant(FACTOR_CEILING * FACTOR_CEILING));
    if L::all(is_exact & rounds_once & in_range) { head.hi + tail } else { x.fma_by_libm(y, z) }
}

/// Dekker's product, and the lanes in which it is exact. Products of halves fit in a float.
#[inline(always)]
fn product_by_halves<L: Lanes>(x: L, y: L) -> (Double<L>, L::Mask) {
    let (x_high, y_high) = (leading_bits(x, 26), leading_bits(y, 26));
    let (x_low, y_low) = (x - x_high, y - y_high);
    let hi = x * y;
    let lo = (x_high * y_high - hi) + x_high * y_low + x_low * y_high + x_low * y_low;

    let (zero, ceiling) = (x.constant(0.0), x.constant(FACTOR_CEILING));
    let keeps_its_bits = x.constant(PRODUCT_FLOOR).below(hi.abs()) | x.equals(zero) | y.equals(zero);
    (Double { hi, lo }, keeps_its_bits & x.abs().below(ceiling) & y.abs().below(ceiling))
}

/// Rounds to `count` significant bits, by Veltkamp's splitting.
#[inline(always)]
fn leading_bits<L: Lanes>(x: L, count: i32) -> L {
    let spread = x * x.constant(pow2(53 - count) + 1.0);
    spread - (spread - x)
}

#[cfg(test)]
mod tests {
    use super::{emulated_fma, emulated_product};
    use crate::audit::{Family, Generator};
    use crate::reference::{Exact, round};

    fn assert_fused(x: f64, y: f64, z: f64) {
        let expected: f64 = round(&(x.exact() * y.exact() + z.exact()));
        assert_eq!(emulated_fma(x, y, z), expected, "{x:e} · {y:e} + {z:e}");
    }

    #[test]
    fn the_emulation_rounds_once_at_any_exponent() {
        let families = [Family::Uniform, Family::Lattice, Family::MixedExponent, Family::UlpSteps];
        let generator =
            Generator::default().with_families(&families).unwrap().with_exponents(-1074..=1023).unwrap();
        for query in (0..4000).map(|case| generator.query::<f64, 3>(1, case)) {
            let [x, y, z] = query.p;
            assert_fused(x, y, z);
            let product = emulated_product(x, y);
            if product.hi.is_finite() {
                assert_eq!(
                    product.lo,
                    round::<f64>(&(x.exact() * y.exact() - product.hi.exact())),
                    "{x:e} · {y:e}"
                );
                assert_fused(x, y, -product.hi);
                assert_fused(x, y, product.hi * 0.3);
            }
        }
    }

    #[test]
    fn the_emulation_rounds_once_next_to_a_midpoint() {
        // The product is a sliver less than a whole number of quarter ulps of the term.
        let sliver = 2f64.powi(-40);
        for term in [1.0, 1f64.next_up(), 1f64.next_down(), 1.5, 1.5f64.next_up()] {
            for quarters in -7..=7 {
                let size = f64::from(quarters) * f64::EPSILON / 4.0;
                assert_fused(1.0 + sliver, (1.0 - sliver) * size, term);
            }
        }
    }

    #[test]
    fn the_emulation_survives_a_sum_that_overflows() {
        assert_fused(2f64.powi(499), 2f64.powi(499), f64::MAX);
    }
}
