//! Directions in the plane, held as pairs of spots so that they stay exact.

use core::cmp::Ordering;

use super::spot::{Planar, Spot, offset};
use crate::number::{Number, decide, dot, minor};

#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
    from: &'a Spot,
    to: &'a Spot,
    /// A quarter turn to the left of that.
    is_turned: bool,
}

impl<'a> Heading<'a> {
    #[inline]
    pub fn new(from: &'a Spot, to: &'a Spot) -> Self {
        Self { from, to, is_turned: false }
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// A quarter turn to the left.
    pub fn turned(self) -> Self {
        if self.is_turned { Self::new(self.to, self.from) } else { Self { is_turned: true, ..self } }
    }

    #[inline]
    pub fn vector<N: Planar>(self) -> [N; 2] {
        if !self.is_turned {
            return offset(self.from, self.to);
        }
        let [[x, _], [_, y]] = [offset(self.from, self.to), offset(self.to, self.from)];
        [y, x]
    }

    /// The sign of each component.
    #[inline]
    pub fn signs(self) -> [Ordering; 2] {
        let [x, y] = [0, 1].map(|axis| self.to.compare_along(self.from, axis));
        if self.is_turned { [y.reverse(), x] } else { [x, y] }
    }

    /// Roughly which eighth of the circle it points into.
    pub fn octant(self) -> usize {
        let size = |axis: usize| (self.to.rounded()[axis] - self.from.rounded()[axis]).abs();
        let [x, y] = self.signs();
        4 * usize::from(x.is_gt())
            + 2 * usize::from(y.is_gt())
            + usize::from((size(0) > size(1)) != self.is_turned)
    }

    /// The sign of the dot product.
    pub fn dot(self, other: Self) -> Ordering {
        decide!(N up to Ratio => dot::<N, 2>(&self.vector(), &other.vector()).sign())
    }

    /// The sign of the cross product: `Greater` if `other` points to the left of this.
    pub fn cross(self, other: Self) -> Ordering {
        decide!(N up to Ratio => minor::<N, 2>(&self.vector(), &other.vector(), 0, 1).sign())
    }

    /// Orders headings counterclockwise, ending with straight down.
    pub fn compare(self, other: Self) -> Ordering {
        let points_back = |heading: Self| {
            let [x, y] = heading.signs();
            x.then(y).is_lt()
        };
        points_back(self).cmp(&points_back(other)).then_with(|| other.cross(self))
    }

    /// Orders headings counterclockwise, starting with `start`.
    pub fn compare_from(self, other: Self, start: Self) -> Ordering {
        self.compare(start).is_lt().cmp(&other.compare(start).is_lt()).then_with(|| self.compare(other))
    }
}
