//! Vectors of any number type.

use core::array::from_fn;

use super::Number;
use crate::Scalar;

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
