//! Walls as a tree holds them.

use super::rational_point::RationalPoint;
use super::vector::Vector;
use crate::Segment;
use crate::array::Mapped;
use crate::handle::handles;
use crate::index::{Bounds, Item, Tree};
use crate::number::rarely;

handles! {
    /// Walls meet only at their ends.
    WallId,
}

/// It has the coordinates, so that most walls are ruled out without being looked up.
#[derive(Clone, Copy)]
pub(super) struct WallEntry {
    rounded: [[f64; 2]; 2],
    is_plain: [bool; 2],
    pub wall: WallId,
}

impl WallEntry {
    pub fn new(wall: WallId, ends: [&RationalPoint; 2]) -> Self {
        Self {
            rounded: ends.mapped(RationalPoint::rounded),
            is_plain: ends.mapped(|end| end.plain().is_some()),
            wall,
        }
    }

    pub fn rounded(&self) -> [Vector; 2] {
        self.rounded.mapped(Vector::of)
    }

    #[inline]
    pub fn plain(&self) -> Option<Segment<f64, 2>> {
        let [a, b] = self.rounded;
        (self.is_plain == [true; 2]).then_some(Segment { a, b })
    }
}

impl Item<2> for WallEntry {
    #[inline]
    fn ends(&self) -> [Bounds<2>; 2] {
        let end = |i: usize| match self.is_plain[i] {
            true => Bounds::of_point(self.rounded[i]),
            false => Bounds::rounding_to(self.rounded[i]),
        };
        [end(0), end(1)]
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds<2> {
        self.plain().map_or_else(|| rarely(|| self.ends()[0].union(self.ends()[1])), Bounds::of)
    }

    #[inline]
    fn middle(&self, axis: usize) -> f64 {
        0.5 * self.rounded[0][axis] + 0.5 * self.rounded[1][axis]
    }
}

pub(super) type WallTree = Tree<WallEntry, 2>;
