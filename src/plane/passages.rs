//! The bottleneck between any two points, from what is worked out once.
//!
//! Cells are joined across the bridges, longest first. The bridge that first puts two cells in one
//! group is the bottleneck between them.

use alloc::vec::Vec;

use super::bridges::{Bridge, bridges};
use super::cells::{Cells, Port, PortId, Ports, order_along};
use super::position::Position;
use super::separation::Separation;
use super::walls::{SideId, WallId, Walls};
use crate::handle::{Handle, Lists, PerHandle};

pub(crate) struct Passages {
    /// The longest first. Bridge n has the ports 2n and 2n + 1.
    bridges: Vec<Bridge>,
    on_side: Lists<SideId, PortId>,
    /// The last port that a walk passes before it comes to a side, if the walk has any.
    before: PerHandle<SideId, Option<PortId>>,
    cell_of: PerHandle<PortId, PortId>,
    /// The smaller group goes under the larger, so a cell is few steps from its root.
    merges: PerHandle<PortId, Option<Merge>>,
}

#[derive(Clone, Copy)]
struct Merge {
    into: PortId,
    bridge: usize,
}

impl Passages {
    pub fn of(walls: &Walls) -> Self {
        let mut bridges = bridges(walls);
        bridges.sort_unstable_by(|x, y| y.separation(walls).compare(x.separation(walls)));
        let mut ports = Ports::default();
        let links: Vec<[PortId; 2]> = bridges.iter().map(|&bridge| ports.add_bridge(walls, bridge)).collect();
        let (Cells { cell_of, .. }, on_side) = Cells::with_ports_in_order(walls, ports);

        let mut before = PerHandle::filled(2 * walls.all.len(), None);
        for first in walls.all.handles().flat_map(WallId::sides) {
            let Some(&last) = on_side[first].last() else { continue };
            let mut side = first;
            loop {
                side = walls.after(side);
                before[side] = Some(last);
                if !on_side[side].is_empty() {
                    break;
                }
            }
        }

        let mut merges = PerHandle::<PortId, Option<Merge>>::filled(cell_of.len(), None);
        let mut sizes = PerHandle::<PortId, usize>::filled(cell_of.len(), 1);
        for (bridge, ports) in links.into_iter().enumerate() {
            let mut roots = ports.map(|port| cell_of[port]);
            for root in &mut roots {
                while let Some(merge) = merges[*root] {
                    *root = merge.into;
                }
            }
            roots.sort_unstable_by_key(|&root| sizes[root]);
            let [smaller, larger] = roots;
            if smaller != larger {
                merges[smaller] = Some(Merge { into: larger, bridge });
                sizes[larger] += sizes[smaller];
            }
        }
        Self { bridges, on_side, before, cell_of, merges }
    }

    /// The widest radius between two points, unless it is zero.
    pub fn widest_radius<'a>(&self, walls: &'a Walls, ends: [Position<'a>; 2]) -> Option<Separation<'a>> {
        ends[0].region.filter(|&region| Some(region) == ends[1].region)?;
        // A region with no bridge is one cell.
        let cells = self.cell_at(walls, ends[0]).zip(self.cell_at(walls, ends[1]));
        let bottleneck = cells.and_then(|(first, second)| self.bottleneck([first, second]));
        let way = bottleneck.map(|bridge| bridge.separation(walls).halved());
        ends.iter().map(|end| end.separation).chain(way).min_by(|x, y| x.compare(*y))
    }

    fn cell_at(&self, walls: &Walls, Position { landing, separation, .. }: Position) -> Option<PortId> {
        let own = Port::at_foot(landing?, separation);
        let side = own.landing.side();
        let is_passed = |port: &PortId| {
            let port = Port::of_bridge(walls, self.bridges[port.index() / 2])[port.index() % 2];
            order_along(walls, side, &port, &own).is_lt()
        };
        let passed = &self.on_side[side][..self.on_side[side].partition_point(is_passed)];
        Some(self.cell_of[passed.last().copied().or(self.before[side])?])
    }

    /// Climbs from two cells of one region, always by the earlier merge, until they meet.
    fn bottleneck(&self, mut cells: [PortId; 2]) -> Option<Bridge> {
        let mut last = None;
        while cells[0] != cells[1] {
            let merges = (0..2).filter_map(|end| Some((end, self.merges[cells[end]]?)));
            let (end, merge) = merges.min_by_key(|(_, merge)| merge.bridge).expect("bridges join a region");
            cells[end] = merge.into;
            last = Some(self.bridges[merge.bridge]);
        }
        last
    }
}
