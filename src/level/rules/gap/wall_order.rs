//! An order of the walls that follows each connected group of them, edge after edge.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::handle::PerHandle;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::plane::{NodeId, Separation, WallId, Walls};

pub(super) struct WallOrder {
    pub walls: Vec<WallId>,
    /// Each wall's position in that.
    pub rank: PerHandle<WallId, usize>,
    /// The positions of each connected group.
    pub groups: Vec<Range<usize>>,
    /// For each place in [`Walls::by_place`], where the walls of that group give way to another's,
    /// and where the group's ranks end.
    runs: Vec<[u32; 2]>,
}

impl WallOrder {
    pub fn of(walls: &Walls) -> Self {
        const UNRANKED: usize = usize::MAX;
        let mut wall_order = Self {
            walls: Vec::new(),
            rank: PerHandle::filled(walls.all.len(), UNRANKED),
            groups: Vec::new(),
            runs: vec![[0; 2]; walls.all.len()],
        };
        let mut is_reached = PerHandle::filled(walls.nodes.len(), false);
        let mut pending = Vec::new();
        for first in walls.all.values().iter().map(|wall| wall.ends[0]) {
            let start = wall_order.walls.len();
            let mut node = Some(first);
            while let Some(reached) = node {
                if !core::mem::replace(&mut is_reached[reached], true) {
                    pending.extend(walls.leaving(reached).iter().copied());
                }
                node = core::iter::from_fn(|| pending.pop())
                    .find(|side| wall_order.rank[side.wall()] == UNRANKED)
                    .map(|side| {
                        wall_order.rank[side.wall()] = wall_order.walls.len();
                        wall_order.walls.push(side.wall());
                        walls.head(side)
                    });
            }
            wall_order
                .groups
                .extend((start < wall_order.walls.len()).then_some(start..wall_order.walls.len()));
        }
        let Self { rank, groups, runs, .. } = &mut wall_order;
        let mut run = [0; 2];
        for (place, wall) in walls.by_place().enumerate().rev() {
            let ranks_end = groups[groups.partition_point(|group| group.end <= rank[wall])].end as u32;
            if ranks_end != run[1] {
                run = [place as u32 + 1, ranks_end];
            }
            runs[place] = run;
        }
        wall_order
    }

    /// True only if the walls at some places in [`Walls::by_place`] all come before a rank.
    pub fn are_before(&self, places: Range<usize>, rank: usize) -> bool {
        let [run_end, ranks_end] = self.runs[places.start];
        places.end <= run_end as usize && ranks_end as usize <= rank
    }
}

/// For each node, the walls that lead steadily away from it, as far as the width. Sliding along
/// those would join every notch of a wall into one passage.
pub(super) struct OwnWalls<'a> {
    walls: &'a Walls,
    wall_order: &'a WallOrder,
    width: &'a Threshold,
    /// As runs of ranks, of which a chain needs two at most. They are found when first asked for.
    runs: PerHandle<NodeId, Option<Box<[Range<usize>]>>>,
    /// The last node that each wall was found to lead away from.
    leads_from: PerHandle<WallId, Option<NodeId>>,
}

impl<'a> OwnWalls<'a> {
    pub fn new(walls: &'a Walls, wall_order: &'a WallOrder, width: &'a Threshold) -> Self {
        let runs = PerHandle::filled(walls.nodes.len(), None);
        Self { walls, wall_order, width, runs, leads_from: PerHandle::filled(walls.all.len(), None) }
    }

    pub fn leads_away(&mut self, node: NodeId, wall: WallId) -> bool {
        if self.runs[node].is_none() {
            self.runs[node] = Some(self.find(node));
        }
        let runs = self.runs[node].as_deref().unwrap_or_default();
        let rank = self.wall_order.rank[wall];
        runs.get(runs.partition_point(|run| run.end <= rank)).is_some_and(|run| run.contains(&rank))
    }

    fn find(&mut self, node: NodeId) -> Box<[Range<usize>]> {
        let walls = self.walls;
        let here = &walls.nodes[node];
        let mut ranks = Vec::new();
        let mut pending = vec![node];
        while let Some(reached) = pending.pop() {
            for &side in walls.leaving(reached) {
                let wall = side.wall();
                let is_nearest = |end: usize| walls.all[wall].ends[end] == reached;
                if self.leads_from[wall] != Some(node)
                    && walls.segment(wall).nearest_end(here).is_some_and(is_nearest)
                {
                    self.leads_from[wall] = Some(node);
                    ranks.push(self.wall_order.rank[wall]);
                    let next = walls.head(side);
                    pending.extend(
                        is_below(Separation::between(here, &walls.nodes[next]), self.width).then_some(next),
                    );
                }
            }
        }
        ranks.sort_unstable();
        ranks.chunk_by(|x, y| x + 1 == *y).map(|run| run[0]..run[0] + run.len()).collect()
    }
}
