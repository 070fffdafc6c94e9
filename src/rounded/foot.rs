//! The filter for `project`: t and the closest point of an interior query, in double-double.

use fearless_simd::Simd;

use super::products::{Root, norm_squared, times};
use crate::scalar::{U, pow2};
use crate::simd::Double;
use crate::{Float, Scalar, Segment};

/// The window for |AB|² and |AP|, inside which nothing overflows.
const FLOOR: f64 = pow2(-400);
const CEILING: f64 = pow2(400);

/// The error of t·|AB|, and of each coordinate of t·AB, as a multiple of |AP|. In units of u²: 34
/// for the dot product (6 for its products, 28 at most for adding low parts), 38 + 144 for each of
/// two divisions by |AB|, 6 for the product with AB, and 20 for the last roundings. That is 424.
const RELATIVE_ERROR: f64 = 512.0 * U * U;

/// Adding A's coordinate, and then the bound, each round a low part of at most u·|A|.
const OFFSET_ERROR: f64 = 4.0 * U * U;

/// An operation that underflows loses at most 2⁻¹⁰⁷⁵, which later steps magnify by at most 2⁴⁰⁰.
const UNDERFLOW_ERROR: f64 = pow2(-500);

/// A value and a bound on its error.
#[derive(Clone, Copy)]
pub(super) struct Enclosure {
    pub value: Double<f64>,
    pub bound: f64,
}

impl Enclosure {
    /// The correctly rounded value, if both ends of the enclosure agree on it. Zero is +0.
    #[inline(always)]
    pub fn round<F: Float>(self) -> Option<F> {
        let Double { hi, lo } = self.value;
        let (mut below, mut above) = (hi + (lo - self.bound), hi + (lo + self.bound));
        if F::DIGITS < 53 {
            // These are rounded already, so step outwards before rounding again.
            (below, above) = (below.next_down(), above.next_up());
        }
        (F::of_f64(below) == F::of_f64(above)).then(|| F::of_f64(above) + F::of_f64(0.0))
    }
}

/// Encloses t and the closest point, for a query with 0 < t < 1.
#[inline(always)]
pub(super) fn foot<T: Scalar, const D: usize>(
    simd: impl Simd,
    p: [T; D],
    Segment { a, b }: Segment<T, D>,
) -> Option<(Enclosure, [Enclosure; D])> {
    let zero = Double { hi: 0.0, lo: 0.0 };
    let (mut ab, mut along, mut size) = ([zero; D], zero, 0.0);
    for i in 0..D {
        let ap = Double::between(a[i], p[i]);
        ab[i] = Double::between(a[i], b[i]);
        along = along.plus(times(simd, ab[i], ap));
        size += ap.hi.abs();
    }
    let length_squared = norm_squared(simd, &ab);
    if !((FLOOR..CEILING).contains(&length_squared.hi) && size < CEILING && a.iter().all(|x| x.fits_f64())) {
        return None;
    }
    let length = Root::of(simd, length_squared);
    let t = length.divide(simd, length.divide(simd, along).normalised()).normalised();
    let bound = size * RELATIVE_ERROR;
    let mut closest = [Enclosure { value: zero, bound: 0.0 }; D];
    for i in 0..D {
        let start = a[i].as_f64();
        closest[i].value = Double { hi: start, lo: 0.0 }.plus(times(simd, t, ab[i]));
        if ab[i].hi != 0.0 {
            closest[i].bound = bound + start.abs() * OFFSET_ERROR + UNDERFLOW_ERROR;
        }
    }
    Some((Enclosure { value: t, bound: bound / length.value.hi + UNDERFLOW_ERROR }, closest))
}
