//! A radius of any scalar, as one type.

use core::cmp::Ordering;

use crate::Scalar;
use crate::number::Number;

/// Exactly `rounded` + `rest`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radius {
    pub rounded: f64,
    /// What `f64` can't hold of an `i64`.
    rest: i64,
}

impl Radius {
    #[inline(always)]
    pub fn of<R: Scalar>(radius: R) -> Self {
        let rounded = radius.as_f64();
        let rest = if radius.fits_f64() { 0 } else { (i128::from(radius.as_i64()) - rounded as i128) as i64 };
        Self { rounded, rest }
    }

    #[inline]
    pub fn number<N: Number>(self) -> N {
        if self.rest == 0 { N::of(self.rounded) } else { N::of(self.rounded).plus(&N::of(self.rest)) }
    }

    /// How any distance compares with the radius, unless it is finite and non-negative. Then
    /// `compare` is asked.
    pub fn against(self, compare: impl FnOnce() -> Ordering) -> Option<Ordering> {
        match self.rounded {
            r if r.is_nan() => None,
            r if r < 0.0 => Some(Ordering::Greater),
            f64::INFINITY => Some(Ordering::Less),
            _ => Some(compare()),
        }
    }
}
