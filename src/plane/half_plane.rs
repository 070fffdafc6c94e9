//! Half-planes that a search needn't enter.

use core::cmp::Ordering;

use super::direction::Direction;
use super::rational_point::RationalPoint;
use super::separation::Separation;
use crate::index::BoundingVolume;

/// The points that lie ahead of a point, along a direction.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane<'a> {
    anchor: &'a RationalPoint,
    direction: Direction<'a>,
    signs: [Ordering; 2],
    /// The least sign of a point's lead that counts: `Equal` takes in the edge of the half-plane.
    least: Ordering,
}

impl<'a> HalfPlane<'a> {
    pub fn strictly_ahead_of(anchor: &'a RationalPoint, direction: Direction<'a>) -> Self {
        Self { anchor, direction, signs: direction.signs(), least: Ordering::Greater }
    }

    /// What is at least as far along a separation as its foot.
    pub fn past(separation: Separation<'a>) -> Self {
        Self {
            least: Ordering::Equal,
            ..Self::strictly_ahead_of(separation.level_with_foot(), separation.direction())
        }
    }

    pub fn octant(&self) -> usize {
        self.direction.octant()
    }

    pub fn holds(&self, point: &RationalPoint) -> bool {
        Direction::new(self.anchor, point).dot(self.direction) >= self.least
    }

    /// True only if it holds everything in the volume.
    pub fn hides(&self, BoundingVolume { bounds, fence }: &BoundingVolume<2>) -> bool {
        let hindmost = [0, 1].map(|i| if self.signs[i].is_gt() { bounds.low[i] } else { bounds.high[i] });
        self.holds(&RationalPoint::at(hindmost))
            || fence
                .as_ref()
                .is_some_and(|fence| fence.cover().iter().all(|&p| self.holds(&RationalPoint::at(p))))
    }
}
