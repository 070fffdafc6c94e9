//! The bottlenecks between any two points, from what is worked out once.
//!
//! Cells are joined across the bridges, longest first. The bridge that first puts two cells in one
//! group is the bottleneck between them.

use alloc::vec::Vec;

use super::bridges::{Bridge, bridges};
use super::cells::{CellIndex, Cells, Port, PortId, Ports};
use super::narrow::{Fits, Narrow};
use super::position::Position;
use super::separation::Separation;
use super::walls::{SideId, Walls};
use crate::array::Mapped;
use crate::handle::{Handle, PerHandle};
use crate::index::SearchRadius;

pub(crate) struct Passages {
    /// The longest first, and the diagonal steps last. A bridge's place here is its rank, and rank n has the ports 2n and 2n + 1.
    bridges: Vec<Bridge>,
    /// The corners of the ports that follow those.
    anchors: Vec<SideId>,
    cells: CellIndex,
    /// The smaller group goes under the larger, so a cell is few steps from its root.
    merges: PerHandle<PortId, Option<Merge>>,
}

#[derive(Clone, Copy)]
struct Merge {
    into: PortId,
    rank: usize,
}

/// The cells while they can still be walked round.
pub(super) struct CellOutlines<'a> {
    pub cells: Cells<'a>,
    /// Not counting the steps, which follow.
    pub bridge_count: usize,
    /// The port on the leftmost corner, if open space reaches to infinity.
    pub outermost: Option<PortId>,
}

impl Passages {
    /// `inspect` sees the cells before they are packed away.
    pub(super) fn of<T>(walls: &Walls, inspect: fn(&Walls, &CellOutlines) -> T) -> (Self, T) {
        let mut bridges = bridges(walls, SearchRadius::UNLIMITED);
        bridges.sort_unstable_by(|x, y| y.separation(walls).compare(x.separation(walls)));
        let bridge_count = bridges.len();
        bridges.extend(walls.steps.iter().map(|step| Bridge::at_pinch(step.corners)));
        let mut ports = Ports::default();
        for &bridge in &bridges {
            ports.add_bridge(walls, bridge);
        }
        let (anchors, outermost) = ports.add_anchors(walls);
        let outlines = CellOutlines { cells: Cells::new(walls, ports), bridge_count, outermost };
        let inspected = inspect(walls, &outlines);

        let cells = outlines.cells.index;
        let merges = PerHandle::filled(cells.cell_of.len(), None);
        let mut passages = Self { bridges, anchors, cells, merges };
        passages.merge_cells();
        (passages, inspected)
    }

    fn merge_cells(&mut self) {
        let mut sizes = PerHandle::<PortId, usize>::filled(self.merges.len(), 1);
        for rank in 0..self.bridges.len() {
            let mut roots = self.cells_beside(rank).mapped(|cell| self.group(cell, rank));
            if sizes[roots[0]] > sizes[roots[1]] {
                roots.reverse();
            }
            let [smaller, larger] = roots;
            if smaller != larger {
                self.merges[smaller] = Some(Merge { into: larger, rank });
                sizes[larger] += sizes[smaller];
            }
        }
    }

    /// The widest radius between two points, if there is a way.
    pub fn widest_radius<'a>(&self, walls: &'a Walls, ends: [Position<'a>; 2]) -> Option<Separation<'a>> {
        let bottleneck = self.bottleneck(self.cells_at(walls, ends)?);
        let way = bottleneck.map(|rank| self.bridges[rank].separation(walls).halved());
        ends.iter().map(|end| end.separation).chain(way).min_by(|x, y| x.compare(*y))
    }

    /// A number that two points share just if an agent can move between them. None where it doesn't fit.
    pub fn part(&self, walls: &Walls, position: Position, fits: Fits) -> Option<usize> {
        let cell = self.cell_at(walls, position).filter(|_| fits(position.separation))?;
        Some(self.group(cell, self.passable(walls, fits)).index())
    }

    /// The bottlenecks on the widest way that are too narrow, from the first end on. None if there is no way.
    pub fn chokepoints(&self, walls: &Walls, ends: [Position; 2], fits: Fits) -> Option<Vec<Narrow>> {
        let passable = self.passable(walls, fits);
        let [mut here, last] = self.cells_at(walls, ends)?;
        let mut found = Vec::new();
        // The bottlenecks that are still ahead, the nearest last, each with the cells before and after it.
        let mut ahead: Vec<(usize, [PortId; 2])> = Vec::new();
        loop {
            let target = ahead.last().map_or(last, |(_, [before, _])| *before);
            if let Some(rank) = self.bottleneck([here, target]).filter(|&rank| rank >= passable) {
                let mut beside = self.cells_beside(rank);
                if self.group(beside[0], rank) != self.group(here, rank) {
                    beside.reverse();
                }
                ahead.push((rank, beside));
            } else if let Some((rank, [_, after])) = ahead.pop() {
                found.push(Narrow::of(walls, self.bridges[rank]));
                here = after;
            } else {
                return Some(found);
            }
        }
    }

    /// How many bridges an agent can cross.
    pub(super) fn passable(&self, walls: &Walls, fits: Fits) -> usize {
        self.bridges.partition_point(|bridge| fits(bridge.separation(walls).halved()))
    }

    /// The rank of the first diagonal step.
    pub(super) fn first_step(&self, walls: &Walls) -> usize {
        self.bridges.len() - walls.steps.len()
    }

    /// None unless they are in one region.
    pub(super) fn cells_at(&self, walls: &Walls, [first, second]: [Position; 2]) -> Option<[PortId; 2]> {
        (first.region == second.region).then_some([self.cell_at(walls, first)?, self.cell_at(walls, second)?])
    }

    /// None outside open space.
    pub(super) fn cell_at(&self, walls: &Walls, position: Position) -> Option<PortId> {
        let port = |port: PortId| match self.bridges.get(port.index() / 2) {
            Some(&bridge) => Port::of_bridge(walls, bridge)[port.index() % 2],
            None => Port::anchor(walls, self.anchors[port.index() - 2 * self.bridges.len()]),
        };
        self.cells.cell_at(walls, position, port)
    }

    pub(super) fn cells_beside(&self, rank: usize) -> [PortId; 2] {
        [2 * rank, 2 * rank + 1].mapped(|port| self.cells.cell_of[PortId::new(port)])
    }

    /// The root of a cell's group, once so many bridges have joined cells.
    fn group(&self, mut cell: PortId, bridge_count: usize) -> PortId {
        while let Some(merge) = self.merges[cell].filter(|merge| merge.rank < bridge_count) {
            cell = merge.into;
        }
        cell
    }

    /// Climbs from two cells of one region, always by the earlier merge, until they meet. Gives the last one's rank.
    pub(super) fn bottleneck(&self, mut cells: [PortId; 2]) -> Option<usize> {
        let mut last = None;
        while cells[0] != cells[1] {
            let merges = (0..2).filter_map(|end| Some((end, self.merges[cells[end]]?)));
            let (end, merge) = merges.min_by_key(|(_, merge)| merge.rank).expect("bridges join a region");
            cells[end] = merge.into;
            last = Some(merge.rank);
        }
        last
    }
}
