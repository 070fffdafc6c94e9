//! Diagonal steps: an agent of no size may go between two open tiles that share only a corner.

use alloc::vec::Vec;

use super::faces::RegionId;
use super::outline::{NodeId, TileSize};
use super::walls::{Step, Walls};
use crate::handle::{Groups, Handle, PerHandle};

impl Walls {
    /// Finds the steps among these corners of tiles, and makes one of the regions that they join.
    pub(super) fn open_steps(&mut self, tile_corners: Vec<(NodeId, TileSize)>) {
        let step = |(node, tile_size)| {
            let &[first, second, third, fourth] = self.leaving(node) else { return None };
            let corners = if self.is_open(first) { [first, third] } else { [second, fourth] };
            Some(Step { node, corners, tile_size })
        };
        self.steps = tile_corners.into_iter().filter_map(step).collect();
        if self.steps.is_empty() {
            return;
        }
        let mut groups = Groups::apart(self.region_count);
        for step in &self.steps {
            if let [Some(first), Some(second)] = step.corners.map(|corner| self.region(corner)) {
                groups.join(first, second);
            }
        }
        // A group's root is its first member, so regions keep their order.
        let (mut numbers, mut count) = (PerHandle::<RegionId, RegionId>::default(), 0);
        for region in (0..self.region_count).map(RegionId::new) {
            let root = groups.root(region);
            count += usize::from(root == region);
            numbers.push(if root == region { RegionId::new(count - 1) } else { numbers[root] });
        }
        for wall in self.all.handles() {
            self.all[wall].regions = self.all[wall].regions.map(|region| Some(numbers[region?]));
        }
        (self.region_count, self.unbounded) = (count, self.unbounded.map(|region| numbers[region]));
    }

    /// Whether four walls meet anywhere, as they do at a step.
    pub fn may_have_steps(&self) -> bool {
        self.nodes.handles().any(|node| self.leaving(node).len() == 4)
    }

    pub fn step_at(&self, node: NodeId) -> Option<&Step> {
        self.steps.binary_search_by_key(&node, |step| step.node).ok().map(|found| &self.steps[found])
    }
}
