//! The filter for signs in the plane.

use core::cmp::Ordering;

use crate::scalar::{U, with_margin};

/// The error of a plain dot product, as a share of its products' sizes: two differences, a product
/// and a sum.
const DOT_ERROR: f64 = with_margin(4.01) * U;

/// The sign of the dot product of two rounded differences, if floats can tell.
#[inline]
pub(crate) fn dot_sign(first: [f64; 2], second: [f64; 2]) -> Option<Ordering> {
    let [x, y] = [first[0] * second[0], first[1] * second[1]];
    // The least normal covers what underflow takes, and an overflow fails the comparison.
    if (x + y).abs() > DOT_ERROR * (x.abs() + y.abs()) + f64::MIN_POSITIVE {
        return Some(if x + y > 0.0 { Ordering::Greater } else { Ordering::Less });
    }
    // A difference rounds to zero only if it is zero.
    (0..2).all(|i| first[i] == 0.0 || second[i] == 0.0).then_some(Ordering::Equal)
}
