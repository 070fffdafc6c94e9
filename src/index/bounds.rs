//! Boxes that are sure to contain what they bound, and the test that rules one out.

use core::array::from_fn;

use crate::scalar::pow2;
use crate::{Scalar, Segment};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds<const D: usize> {
    pub low: [f64; D],
    pub high: [f64; D],
}

// Nothing here is NaN, so these compile to single instructions, which `f64::min` doesn't.
#[inline(always)]
fn lesser(x: f64, y: f64) -> f64 {
    if x < y { x } else { y }
}

#[inline(always)]
fn greater(x: f64, y: f64) -> f64 {
    if x > y { x } else { y }
}

impl<const D: usize> Bounds<D> {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; D], high: [f64::NEG_INFINITY; D] };

    /// An integer that `f64` can't hold is rounded outwards.
    #[inline]
    pub fn of_point<T: Scalar>(p: [T; D]) -> Self {
        Self {
            low: p.map(|x| if x.fits_f64() { x.as_f64() } else { x.as_f64().next_down() }),
            high: p.map(|x| if x.fits_f64() { x.as_f64() } else { x.as_f64().next_up() }),
        }
    }

    #[inline]
    pub fn of<T: Scalar>(segment: Segment<T, D>) -> Self {
        Self::of_point(segment.a).union(Self::of_point(segment.b))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: from_fn(|i| lesser(self.low[i], other.low[i])),
            high: from_fn(|i| greater(self.high[i], other.high[i])),
        }
    }

    /// A point near the middle. Halving first avoids overflow.
    #[inline]
    pub fn centre(&self) -> [f64; D] {
        from_fn(|i| 0.5 * self.low[i] + 0.5 * self.high[i])
    }

    /// The longest side, roughly.
    #[inline]
    pub fn extent(&self) -> f64 {
        (0..D).fold(0.0, |extent, i| greater(extent, self.high[i] - self.low[i]))
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (0..D).all(|i| self.low[i] <= other.high[i] && other.low[i] <= self.high[i])
    }

    /// The space between two boxes along each axis, rounded once.
    #[inline]
    pub fn gaps(&self, other: &Self) -> [f64; D] {
        from_fn(|i| greater(greater(self.low[i] - other.high[i], other.low[i] - self.high[i]), 0.0))
    }
}

impl Bounds<2> {
    /// The same box for code that is generic over the dimension, unbounded along z.
    pub fn extruded<const D: usize>(self) -> Bounds<D> {
        let extend = |corner: [f64; 2], z: f64| from_fn(|i| corner.get(i).copied().unwrap_or(z));
        Bounds { low: extend(self.low, f64::NEG_INFINITY), high: extend(self.high, f64::INFINITY) }
    }
}

/// A distance beyond which nothing matters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub limit: f64,
    reciprocal: f64,
}

/// A gap is within u, the reciprocal within 4u even where it is subnormal, and their product
/// within u more. Squaring doubles that and the sum adds 3u, so the total is within 15u < 2⁻⁴⁹.
/// Underflow only lowers it.
const SURELY_ABOVE_ONE: f64 = 1.0 + pow2(-48);

impl Reach {
    pub const UNLIMITED: Self = Self { limit: f64::INFINITY, reciprocal: 0.0 };

    /// Covers every value that rounds to `rounded`.
    #[inline]
    pub fn covering(rounded: f64) -> Self {
        let limit = rounded.next_up();
        Self { limit, reciprocal: 1.0 / greater(limit, f64::MIN_POSITIVE) }
    }

    /// True only if boxes with these gaps are farther apart than the limit.
    ///
    /// Dividing by the limit before squaring keeps the test sharp at any exponent.
    #[inline]
    pub fn excludes<const D: usize>(&self, gaps: [f64; D]) -> bool {
        let (mut widest, mut squared) = (0.0, 0.0);
        for gap in gaps {
            widest = greater(widest, gap);
            squared += (gap * self.reciprocal) * (gap * self.reciprocal);
        }
        (widest > self.limit) | (squared > SURELY_ABOVE_ONE)
    }
}
