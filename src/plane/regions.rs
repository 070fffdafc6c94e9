//! The walls around each region, and what follows from them alone.

use alloc::vec::Vec;

use super::faces::RegionId;
use super::region_area::RegionArea;
use super::walls::{SideId, WallId, Walls};
use crate::handle::{Handle, Lists};

pub(crate) struct Regions<'a> {
    pub walls: &'a Walls,
    sides: Lists<RegionId, SideId>,
}

impl<'a> Regions<'a> {
    pub fn of(walls: &'a Walls) -> Self {
        let sides = walls.all.handles().flat_map(WallId::sides);
        let open = sides.filter_map(|side| Some((walls.region(side)?, side)));
        Self { walls, sides: Lists::new(walls.region_count, open) }
    }

    pub fn all(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.walls.region_count).map(RegionId::new)
    }

    /// The sides that face a region.
    pub fn sides(&self, region: RegionId) -> &[SideId] {
        &self.sides[region]
    }

    /// None for the unbounded region.
    pub fn area(&self, region: RegionId) -> Option<RegionArea> {
        let Walls { nodes, unbounded, .. } = self.walls;
        let ends = |&side: &SideId| [&nodes[self.walls.tail(side)], &nodes[self.walls.head(side)]];
        (Some(region) != *unbounded).then(|| RegionArea::left_of(self.sides(region).iter().map(ends)))
    }

    /// The rounded outlines of a bounded region, to be filled by the even-odd rule.
    pub fn outlines(&self, region: RegionId) -> Vec<Vec<[f64; 2]>> {
        let sides = self.sides(region);
        let mut is_traced = vec![false; sides.len()];
        let mut trace = |side: &SideId| {
            sides.binary_search(side).is_ok_and(|at| !core::mem::replace(&mut is_traced[at], true))
        };
        let mut outlines = Vec::new();
        for &first in sides {
            let onward = core::iter::successors(Some(first), |&side| Some(self.walls.after(side)));
            let corners = onward.take_while(&mut trace).map(|side| self.walls.tail(side));
            let outline: Vec<[f64; 2]> = corners.map(|node| self.walls.nodes[node].rounded()).collect();
            outlines.extend((outline.len() > 2).then_some(outline));
        }
        outlines
    }
}
