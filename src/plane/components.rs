//! The parts of open space that an agent of one radius can't leave.

use alloc::vec::Vec;

use super::bridges::{bridges, diameter_of};
use super::cells::{Cells, PortId, Ports};
use super::faces::RegionId;
use super::position::Position;
use super::separation::Separation;
use super::walls::Walls;
use crate::handle::Groups;

/// A region, and one cell of the part unless the region has no bridge.
pub(crate) type Component = (RegionId, Option<PortId>);

pub(crate) struct Components<'a> {
    cells: Cells<'a>,
    groups: Groups<PortId>,
}

impl<'a> Components<'a> {
    /// The agent's radius rounds to `radius`, and `fits` says if some room is enough for it.
    pub fn new(walls: &'a Walls, radius: f64, fits: impl Fn(Separation) -> bool) -> Self {
        let mut ports = Ports::default();
        let mut passable = Vec::new();
        for bridge in bridges(walls, diameter_of(radius)) {
            let ends = ports.add_bridge(walls, bridge);
            passable.extend(fits(bridge.separation(walls).halved()).then_some(ends));
        }
        let cells = Cells::new(walls, ports);
        let mut groups = Groups::apart(cells.index.cell_of.len());
        for [first, second] in passable {
            groups.join(cells.of_port(first), cells.of_port(second));
        }
        Self { cells, groups }
    }

    /// None outside open space.
    pub fn at(&mut self, position: Position) -> Option<Component> {
        Some((position.region?, self.cells.at(position).map(|cell| self.groups.root(cell))))
    }
}
