//! The widest way from one point to every other.
//!
//! A disc can move between two points where it fits exactly when it can go from the cell of one to
//! the cell of the other across bridges that are at least as long as it is wide.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bridges::{Bridge, Landing, bridges};
use super::cells::{Cells, Port, PortId, Ports};
use super::direction::Direction;
use super::position::Position;
use super::rational_point::RationalPoint;
use super::separation::Separation;
use super::walls::{WallId, Walls};
use crate::handle::{Groups, Lists, PerHandle, handles};

handles! {
    /// A bridge, or a point at which two parts of open space touch.
    LinkId,
}

/// What decides the widest radius to a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constraint {
    /// The start is so near a wall.
    Start,
    Goal,
    /// A bridge from a node of this wall.
    Bottleneck(WallId),
    /// The start isn't in open space, or on its edge.
    StartShut,
    GoalShut,
    /// There is no way at all.
    Sealed,
}

#[derive(Clone, Copy)]
pub(crate) struct WidestPath<'a> {
    pub constraint: Constraint,
    /// From the start, the goal or a wall, to `wall`. It is halved for a bottleneck.
    pub separation: Separation<'a>,
    pub wall: WallId,
}

impl<'a> WidestPath<'a> {
    /// The widest radius, unless it is zero.
    pub fn radius(&self) -> Option<Separation<'a>> {
        let is_shut =
            matches!(self.constraint, Constraint::StartShut | Constraint::GoalShut | Constraint::Sealed);
        (!is_shut && !self.separation.is_zero()).then_some(self.separation)
    }
}

/// A part of the plane, rounded for drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReachedArea {
    /// To be filled by the even-odd rule.
    pub outlines: Vec<Vec<[f64; 2]>>,
    /// Whether there is one more outline, at infinity.
    pub is_unbounded: bool,
}

/// A point's nearest wall, and its port if it is inside open space.
#[derive(Clone, Copy)]
struct NearestWall<'a> {
    separation: Separation<'a>,
    wall: WallId,
    port: Option<PortId>,
}

impl<'a> NearestWall<'a> {
    fn new(walls: &'a Walls, point: &'a RationalPoint, ports: &mut Ports<'a>) -> Self {
        let Position { wall, separation, landing, .. } = Position::of(walls, point);
        Self { separation, wall, port: landing.map(|landing| ports.add(Port::at_foot(landing, separation))) }
    }

    fn way(self, if_open: Constraint, if_shut: Constraint) -> WidestPath<'a> {
        let constraint = if self.port.is_some() || self.separation.is_zero() { if_open } else { if_shut };
        WidestPath { constraint, separation: self.separation, wall: self.wall }
    }
}

struct Link {
    bridge: Bridge,
    ports: [PortId; 2],
}

pub(crate) struct WidestPaths<'a> {
    cells: Cells<'a>,
    links: PerHandle<LinkId, Link>,
    start: Option<PortId>,
    goals: Vec<NearestWall<'a>>,
    /// The start's own, then each narrower bottleneck that leads to more cells.
    narrowing: Vec<WidestPath<'a>>,
    /// For each cell that can be reached, the last of those that the way to it needs.
    needs: PerHandle<PortId, Option<u32>>,
    /// A port of the cell that reaches to infinity, if that is open.
    outermost: Option<PortId>,
}

impl<'a> WidestPaths<'a> {
    /// There must be a wall. `west` holds two points, the second straight to the left of the first.
    fn build(
        walls: &'a Walls,
        start: &'a RationalPoint,
        goals: &'a [RationalPoint],
        west: &'a [RationalPoint; 2],
    ) -> Self {
        let mut ports = Ports::default();
        let start = NearestWall::new(walls, start, &mut ports);
        let goals = goals.iter().map(|goal| NearestWall::new(walls, goal, &mut ports)).collect();
        let mut links = PerHandle::default();
        if start.port.is_some() {
            for bridge in bridges(walls) {
                links.push(Link { bridge, ports: ports.add_bridge(walls, bridge) });
            }
            add_pinches(walls, &mut ports, &mut links);
        }
        let west = Direction::new(&west[0], &west[1]);
        let leftmost =
            walls.all.values().iter().map(|wall| wall.ends[0]).min_by_key(|&node| &walls.nodes[node]);
        let outer_corner =
            leftmost.map(|node| walls.sector(node, west).left).filter(|&corner| walls.is_open(corner));
        let outermost = outer_corner.map(|corner| ports.add(Port::at_corner(walls, corner, west)));

        let cells = Cells::with_ports_in_order(walls, ports).0;
        let needs = PerHandle::filled(cells.cell_of.len(), None);
        let mut ways = Self {
            cells,
            links,
            start: start.port,
            goals,
            narrowing: vec![start.way(Constraint::Start, Constraint::StartShut)],
            needs,
            outermost,
        };
        if let Some(port) = start.port {
            ways.flood(walls, ways.cells.cell_of[port]);
        }
        ways
    }

    /// Finds the ways from `start`, and lets `ask` look at them. There must be a wall.
    pub fn with<R>(
        walls: &Walls,
        start: &RationalPoint,
        goals: &[RationalPoint],
        ask: impl FnOnce(&WidestPaths) -> R,
    ) -> R {
        let west = [RationalPoint::at([1, 0]), RationalPoint::at([0, 0])];
        ask(&WidestPaths::build(walls, start, goals, &west))
    }

    /// Spreads across every link that is wide enough, and then takes the widest that is left.
    fn flood(&mut self, walls: &'a Walls, start: PortId) {
        let links = &self.links;
        let exits = links.handles().flat_map(|link| {
            let [first, second] = links[link].ports.map(|port| self.cells.cell_of[port]);
            [(first, (link, second)), (second, (link, first))]
        });
        let exits = Lists::new(self.needs.len(), exits);
        let mut pending = vec![start];
        let mut held_up = BinaryHeap::new();
        loop {
            let last = self.narrowing.len() - 1;
            while let Some(cell) = pending.pop() {
                if self.needs[cell].is_some() {
                    continue;
                }
                self.needs[cell] = Some(last as u32);
                for &(link, beyond) in exits[cell].iter().filter(|&&(_, beyond)| self.needs[beyond].is_none())
                {
                    let separation = links[link].bridge.separation(walls).halved();
                    if separation.compare(self.narrowing[last].separation).is_ge() {
                        pending.push(beyond);
                    } else {
                        held_up.push(Exit { separation, link, beyond });
                    }
                }
            }
            let widest = core::iter::from_fn(|| held_up.pop()).find(|exit| self.needs[exit.beyond].is_none());
            let Some(Exit { separation, link, beyond }) = widest else { return };
            let Bridge { from, to } = links[link].bridge;
            self.narrowing.push(WidestPath {
                constraint: Constraint::Bottleneck(from.wall()),
                separation,
                wall: to.side().wall(),
            });
            pending.push(beyond);
        }
    }

    /// The widest way to each goal, in order.
    pub fn to_goals(&self) -> impl Iterator<Item = WidestPath<'a>> {
        self.goals.iter().map(|goal| {
            let own = goal.way(Constraint::Goal, Constraint::GoalShut);
            match goal.port.map(|port| self.needs[self.cells.cell_of[port]]) {
                _ if self.narrowing[0].radius().is_none() => self.narrowing[0],
                None => own,
                Some(None) => WidestPath { constraint: Constraint::Sealed, ..own },
                Some(Some(last)) => {
                    let way = self.narrowing[last as usize];
                    if own.separation.compare(way.separation).is_lt() { own } else { way }
                }
            }
        })
    }

    /// For the start and then each goal, a cell that stands for all that an agent can reach from
    /// its own. They are all none if the start isn't in a region.
    pub fn components(&self, walls: &Walls, fits: impl Fn(Separation) -> bool) -> Vec<Option<PortId>> {
        let cell_of = &self.cells.cell_of;
        let mut components = Groups::default();
        cell_of.handles().for_each(|_| _ = components.add());
        for Link { bridge, ports: [first, second] } in self.links.values() {
            let radius = bridge.separation(walls).halved();
            if !radius.is_zero() && fits(radius) {
                components.join(cell_of[*first], cell_of[*second]);
            }
        }
        let ports = [self.start].into_iter().chain(self.goals.iter().map(|goal| goal.port));
        ports.map(|port| Some(components.root(cell_of[self.start.and(port)?]))).collect()
    }

    /// The cells that an agent reaches. `fits` says if a radius is enough.
    pub fn area(&self, fits: impl Fn(Separation) -> bool) -> ReachedArea {
        let passable = self.narrowing.partition_point(|way| way.radius().is_some_and(&fits));
        let is_reached = |cell: PortId| self.needs[cell].is_some_and(|last| (last as usize) < passable);
        ReachedArea {
            outlines: self.cells.outlines(is_reached),
            is_unbounded: self.outermost.is_some_and(|port| is_reached(self.cells.cell_of[port])),
        }
    }
}

/// Links open corners that touch between closed ones, so that a way through a point can be named.
fn add_pinches<'a>(walls: &'a Walls, ports: &mut Ports<'a>, links: &mut PerHandle<LinkId, Link>) {
    for around in walls.nodes.handles().map(|node| walls.leaving(node)) {
        if around.iter().filter(|&&corner| !walls.is_open(corner)).count() < 2 {
            continue;
        }
        let open: Vec<_> = around.iter().copied().filter(|&corner| walls.is_open(corner)).collect();
        for pair in open.windows(2) {
            let ports = [pair[0], pair[1]]
                .map(|corner| ports.add(Port::at_corner(walls, corner, walls.direction(corner))));
            links.push(Link { bridge: Bridge { from: pair[0], to: Landing::Corner(pair[1]) }, ports });
        }
    }
}

/// Wider is greater, and among equals the first link.
struct Exit<'a> {
    separation: Separation<'a>,
    link: LinkId,
    beyond: PortId,
}

impl Ord for Exit<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.separation.compare(other.separation).then(other.link.cmp(&self.link))
    }
}

impl PartialOrd for Exit<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Exit<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Exit<'_> {}
