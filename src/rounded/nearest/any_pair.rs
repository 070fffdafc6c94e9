//! Two finite segments of any scalar and dimension, as one type.

use crate::array::{Mapped, from_fn};
use crate::rounded::pair::closest::locate_finite;
use crate::rounded::point::Foot;
use crate::segment::{KeptPoints, with_kept};
use crate::{Float, Scalar, Segment};

#[derive(Clone, Copy)]
pub(crate) struct AnyPair {
    dimensions: usize,
    /// A, B, C and D. In 2D each z is unused.
    ends: KeptPoints<4, 3>,
}

impl AnyPair {
    #[inline]
    pub fn of<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> Self {
        let ends = [first.a, first.b, second.a, second.b].mapped(|end| from_fn::<T, 3>(|i| end[i % D]));
        Self { dimensions: D, ends: KeptPoints::of(ends) }
    }

    /// The point of the second segment that is closest to the first.
    pub fn closest<F: Float, const D: usize>(&self) -> Option<[F; D]> {
        (self.dimensions == D).then(|| with_kept!(self.ends, ends => closest_of_ends(ends)))
    }
}

fn closest_of_ends<F: Float, T: Scalar, const D: usize>(ends: [[T; 3]; 4]) -> [F; D] {
    let [a, b, c, d] = ends.mapped(|end| from_fn::<T, D>(|i| end[i]));
    let second = Segment { a: c, b: d };
    if a == b { Foot::of(a, second).closest } else { locate_finite(Segment { a, b }, second).on_second() }
}
