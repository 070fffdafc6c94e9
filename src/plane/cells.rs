//! The cells that bridges cut open space into.
//!
//! Each end of a bridge is a port on a wall, and so is the nearest wall point of any point that is
//! asked about. The way from a point to that point crosses no bridge, so the order of the ports
//! along the walls is all that it takes to know the cells, and the cell of each point.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bridges::{Bridge, Landing};
use super::direction::Direction;
use super::position::Position;
use super::rational_point::RationalPoint;
use super::separation::Separation;
use super::walls::{SideId, WallId, Walls};
use crate::array::Mapped;
use crate::handle::{Groups, Lists, PerHandle, handles};
use crate::sorting::sort_by;

handles! {
    /// A port, and the stretch of wall from it to the next. A cell is named by its first port.
    PortId,
}

#[derive(Clone, Copy)]
pub(super) struct Port<'a> {
    pub landing: Landing,
    /// From a corner, the way that it leaves. On a side, it is ignored.
    pub direction: Direction<'a>,
    /// Its foot is the port.
    pub separation: Separation<'a>,
}

impl<'a> Port<'a> {
    /// Where a separation from a point in open space lands.
    pub fn at_foot(landing: Landing, separation: Separation<'a>) -> Self {
        Self { landing, direction: separation.direction().reversed(), separation }
    }

    pub fn at_corner(walls: &'a Walls, corner: SideId, direction: Direction<'a>) -> Self {
        let point = &walls.nodes[walls.tail(corner)];
        Self { landing: Landing::Corner(corner), direction, separation: Separation::between(point, point) }
    }

    pub fn anchor(walls: &'a Walls, corner: SideId) -> Self {
        let is_outer = walls.region(corner) == walls.unbounded;
        Self::at_corner(walls, corner, if is_outer { Direction::WEST } else { walls.direction(corner) })
    }

    pub fn of_bridge(walls: &'a Walls, bridge: Bridge) -> [Self; 2] {
        if let Some(corners) = bridge.pinch(walls) {
            return corners.mapped(|corner| Self::at_corner(walls, corner, walls.direction(corner)));
        }
        let separation = bridge.separation(walls);
        [Self::at_corner(walls, bridge.from, separation.direction()), Self::at_foot(bridge.to, separation)]
    }
}

/// A corner of a cell's outline, by what the outline follows from there.
#[derive(Clone, Copy)]
pub(super) enum CellCorner {
    /// It follows this side from its tail.
    Node(SideId),
    /// It follows this port's bridge. A port that cuts no cell has one of no length.
    Departure(PortId),
    /// It follows the wall that this port is on.
    Arrival(PortId),
}

#[derive(Default)]
pub(super) struct Ports<'a> {
    ports: PerHandle<PortId, Port<'a>>,
    /// The port at the other end of its bridge, or else itself.
    partners: PerHandle<PortId, PortId>,
}

impl<'a> Ports<'a> {
    /// Adds a port that cuts no cell.
    pub fn add(&mut self, port: Port<'a>) -> PortId {
        self.partners.push(self.ports.push(port))
    }

    /// Adds a port at a corner of each region, so that every region has a cell. Gives the corners, and the port that
    /// faces infinity if there is one.
    pub fn add_anchors(&mut self, walls: &'a Walls) -> (Vec<SideId>, Option<PortId>) {
        let mut is_anchored = PerHandle::filled(walls.region_count, false);
        let is_first = |&side: &SideId| {
            walls.region(side).is_some_and(|region| !core::mem::replace(&mut is_anchored[region], true))
        };
        let sides = walls.outer_corner().into_iter().chain(walls.all.handles().flat_map(WallId::sides));
        let corners: Vec<SideId> = sides.filter(is_first).collect();
        let ports: Vec<PortId> =
            corners.iter().map(|&corner| self.add(Port::anchor(walls, corner))).collect();
        (corners, walls.unbounded.map(|_| ports[0]))
    }

    /// A bridge of no length cuts no cell.
    pub fn add_bridge(&mut self, walls: &'a Walls, bridge: Bridge) -> [PortId; 2] {
        let [first, second] = Port::of_bridge(walls, bridge).mapped(|port| self.add(port));
        if bridge.pinch(walls).is_none() {
            (self.partners[first], self.partners[second]) = (second, first);
        }
        [first, second]
    }
}

/// Finds the cell of any point.
pub(super) struct CellIndex {
    /// The ports of each side, as a walk passes them.
    on_side: Lists<SideId, PortId>,
    /// The last port that a walk passes before it comes to a side, if the walk has any.
    before: PerHandle<SideId, Option<PortId>>,
    pub cell_of: PerHandle<PortId, PortId>,
}

impl CellIndex {
    /// None outside open space, and in a region that has no port. `port` gives each one again.
    pub fn cell_at<'a>(
        &self,
        walls: &Walls,
        Position { landing, separation, .. }: Position,
        port: impl Fn(PortId) -> Port<'a>,
    ) -> Option<PortId> {
        let own = Port::at_foot(landing?, separation);
        let side = own.landing.side();
        let is_passed = |&other: &PortId| order_along(walls, side, &port(other), &own).is_lt();
        let passed = &self.on_side[side][..self.on_side[side].partition_point(is_passed)];
        Some(self.cell_of[passed.last().copied().or(self.before[side])?])
    }
}

pub(super) struct Cells<'a> {
    walls: &'a Walls,
    ports: PerHandle<PortId, Port<'a>>,
    partners: PerHandle<PortId, PortId>,
    /// The next port, for one who walks with the wall on the right hand.
    next: PerHandle<PortId, PortId>,
    pub index: CellIndex,
}

impl<'a> Cells<'a> {
    pub fn new(walls: &'a Walls, Ports { ports, partners }: Ports<'a>) -> Self {
        let sides = 2 * walls.all.len();
        let mut on_side = Lists::new(sides, ports.handles().map(|port| (ports[port].landing.side(), port)));
        let mut next: PerHandle<PortId, PortId> = ports.handles().collect();
        let mut before = PerHandle::filled(sides, None);
        let mut passed: Vec<PortId> = Vec::new();
        for port in ports.handles() {
            let mut side = ports[port].landing.side();
            passed.clear();
            while before[walls.after(side)].is_none() {
                sort_by(&mut on_side[side], |&x, &y| order_along(walls, side, &ports[x], &ports[y]));
                passed.extend(&on_side[side]);
                side = walls.after(side);
                before[side] = passed.last().copied();
            }
            for (&port, &following) in passed.iter().zip(passed.iter().cycle().skip(1)) {
                next[port] = following;
            }
        }

        // A walk round a cell turns onto each bridge that it meets.
        let mut groups = Groups::apart(ports.len());
        ports.handles().for_each(|port| groups.join(port, partners[next[port]]));
        let cell_of = ports.handles().map(|port| groups.root(port)).collect();
        Self { walls, ports, partners, next, index: CellIndex { on_side, before, cell_of } }
    }

    /// Makes each region one cell, with all its islands. No port may have a bridge of any length.
    pub fn of_regions(walls: &'a Walls, mut ports: Ports<'a>) -> Self {
        let mut is_walked = PerHandle::filled(2 * walls.all.len(), false);
        for mut side in walls.all.handles().flat_map(WallId::sides).filter(|&side| walls.is_open(side)) {
            if !is_walked[side] {
                ports.add(Port::at_corner(walls, side, walls.direction(side)));
            }
            while !core::mem::replace(&mut is_walked[side], true) {
                side = walls.after(side);
            }
        }
        let mut cells = Self::new(walls, ports);
        let mut first_ports = PerHandle::filled(walls.region_count, None);
        for port in cells.ports.handles() {
            let region = walls.region(cells.side_of(port)).expect("a port faces open space");
            cells.index.cell_of[port] = *first_ports[region].get_or_insert(port);
        }
        cells
    }

    pub fn of_port(&self, port: PortId) -> PortId {
        self.index.cell_of[port]
    }

    /// None outside open space, and in a region that has no port.
    pub fn at(&self, position: Position) -> Option<PortId> {
        self.index.cell_at(self.walls, position, |port| self.ports[port])
    }

    /// The rounded outlines of some cells taken together, to be filled by the even-odd rule.
    pub fn outlines(&self, includes: impl Fn(PortId) -> bool) -> Vec<Vec<[f64; 2]>> {
        let is_included = |port: PortId| includes(self.of_port(port));
        let mut is_traced = PerHandle::filled(self.ports.len(), false);
        let mut outlines = Vec::new();
        for mut port in self.ports.handles().filter(|&port| is_included(port)) {
            let mut outline = Vec::new();
            while !core::mem::replace(&mut is_traced[port], true) {
                self.trace_to_next(port, &mut |side| outline.push(self.rounded(CellCorner::Node(side))));
                port = self.next[port];
                if !is_included(port) {
                    let across = self.partners[port];
                    outline.extend([port, across].mapped(|end| self.ports[end].separation.rounded_foot()));
                    port = across;
                }
            }
            outlines.extend((!outline.is_empty()).then_some(outline));
        }
        outlines
    }

    /// Every cell, by its first port.
    pub fn all(&self) -> impl Iterator<Item = PortId> {
        self.ports.handles().filter(|&port| self.of_port(port) == port)
    }

    /// Walks once round a cell, which is on the left.
    pub fn walk_round(&self, cell: PortId, visit: &mut dyn FnMut(CellCorner)) {
        let mut port = cell;
        loop {
            visit(CellCorner::Arrival(port));
            self.trace_to_next(port, &mut |side| visit(CellCorner::Node(side)));
            visit(CellCorner::Departure(self.next[port]));
            port = self.partners[self.next[port]];
            if port == cell {
                return;
            }
        }
    }

    pub fn side_of(&self, port: PortId) -> SideId {
        self.ports[port].landing.side()
    }

    pub fn side_at(&self, corner: CellCorner) -> SideId {
        match corner {
            CellCorner::Node(side) => side,
            CellCorner::Departure(port) | CellCorner::Arrival(port) => self.side_of(port),
        }
    }

    pub fn rounded(&self, corner: CellCorner) -> [f64; 2] {
        match corner {
            CellCorner::Node(side) => self.walls.nodes[self.walls.tail(side)].rounded(),
            CellCorner::Departure(port) | CellCorner::Arrival(port) => match self.ports[port].landing {
                Landing::Corner(side) => self.rounded(CellCorner::Node(side)),
                Landing::Side(_) => self.ports[port].separation.rounded_foot(),
            },
        }
    }

    pub fn exactly(&self, corner: CellCorner) -> RationalPoint {
        match corner {
            CellCorner::Node(side) => self.walls.nodes[self.walls.tail(side)].clone(),
            CellCorner::Departure(port) | CellCorner::Arrival(port) => self.ports[port].separation.foot(),
        }
    }

    /// Visits the sides that start between a port and the next.
    fn trace_to_next(&self, port: PortId, visit: &mut dyn FnMut(SideId)) {
        let mut side = self.ports[port].landing.side();
        if self.index.on_side[side].last() != Some(&port) {
            return;
        }
        let target = self.ports[self.next[port]].landing.side();
        loop {
            side = self.walls.after(side);
            visit(side);
            if side == target {
                return;
            }
        }
    }
}

/// A walk sweeps clockwise through a side's corner, and then goes along it.
fn order_along(walls: &Walls, side: SideId, first: &Port, second: &Port) -> Ordering {
    let onward = walls.direction(side);
    match (first.landing, second.landing) {
        (Landing::Corner(_), Landing::Corner(_)) => second.direction.compare_from(first.direction, onward),
        (Landing::Side(_), Landing::Side(_)) => {
            Direction::new(second.separation.from, first.separation.from).dot(onward)
        }
        (first, second) => first.cmp(&second),
    }
}
