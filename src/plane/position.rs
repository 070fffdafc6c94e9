//! Where a point lies among the walls.

use super::bridges::Landing;
use super::faces::RegionId;
use super::rational_point::RationalPoint;
use super::separation::{RationalSegment, Separation};
use super::walls::{WallId, Walls};
use crate::index::SearchRadius;

#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    /// The nearest wall.
    pub wall: WallId,
    /// From the point to that wall.
    pub separation: Separation<'a>,
    /// None on a wall, and outside open space.
    pub region: Option<RegionId>,
    /// Where the separation lands, if there is a region.
    pub(super) landing: Option<Landing>,
}

impl<'a> Position<'a> {
    /// There must be a wall.
    pub fn of(walls: &'a Walls, point: &'a RationalPoint) -> Self {
        let nearest = walls.nearest(RationalSegment::new(point, point), SearchRadius::UNLIMITED);
        Self::beside(walls, point, nearest.expect("there is a wall").0)
    }

    /// The rounded distance to the nearest wall, or 0 outside open space.
    pub fn room(&self) -> f64 {
        self.region.map_or(0.0, |_| self.separation.rounded())
    }

    /// [`of`](Self::of), given the nearest wall.
    pub fn beside(walls: &'a Walls, point: &'a RationalPoint, wall: WallId) -> Self {
        let segment = walls.segment(wall);
        let end = segment.nearest_end(point);
        let separation = segment.separation_to(point, end);
        let landing = (!separation.is_zero()).then(|| Landing::of(walls, wall, end, separation));
        let region = landing.and_then(|landing| walls.region(landing.side()));
        Self { wall, separation, region, landing: region.and(landing) }
    }
}
