//! The widest way from one point to every other.
//!
//! A disc can move between two points where it fits exactly when it can go from the cell of one to
//! the cell of the other across bridges that are at least as long as it is wide.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bridges::{Bridge, bridges_in, diameter_of};
use super::cells::{Cells, Port, PortId, Ports};
use super::direction::Direction;
use super::faces::RegionId;
use super::narrow::{Fits, Narrow};
use super::position::Position;
use super::rational_point::RationalPoint;
use super::separation::Separation;
use super::spacing::lattice_spacing;
use super::wall_tree::WallEntry;
use super::walls::{WallId, Walls};
use crate::array::Mapped;
use crate::handle::{Groups, Handle, Lists, PerHandle, handles};

handles! {
    /// A bridge, or a point at which two parts of open space touch.
    LinkId,
    /// A link that is too narrow for the agent, and on the widest way to some cell.
    ChokeId,
}

/// What decides the widest radius to a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constraint {
    /// The start is so near a wall.
    Start,
    Goal,
    /// A bridge from a node of this wall.
    Bottleneck(WallId),
    /// A diagonal step past an end of this wall. The way is open, but has no width.
    Step(WallId),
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
    /// The widest radius, if there is a way. Only a way with a step has zero.
    pub fn radius(&self) -> Option<Separation<'a>> {
        let is_shut =
            matches!(self.constraint, Constraint::StartShut | Constraint::GoalShut | Constraint::Sealed);
        (self.is_step() || !(is_shut || self.separation.is_zero())).then_some(self.separation)
    }

    fn is_step(&self) -> bool {
        matches!(self.constraint, Constraint::Step(_))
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

/// The way that ends at a point's own nearest wall.
fn own_way<'a>(position: Position<'a>, if_open: Constraint, if_shut: Constraint) -> WidestPath<'a> {
    let Position { wall, separation, region, .. } = position;
    let constraint = if region.is_some() || separation.is_zero() { if_open } else { if_shut };
    WidestPath { constraint, separation, wall }
}

struct Link {
    bridge: Bridge,
    ports: [PortId; 2],
}

pub(crate) struct WidestPaths<'a> {
    walls: &'a Walls,
    cells: Cells<'a>,
    links: PerHandle<LinkId, Link>,
    /// The start's own, then each narrower bottleneck that leads to more cells.
    narrowing: Vec<WidestPath<'a>>,
    /// For each cell that can be reached, the last of those that the way to it needs.
    needs: PerHandle<PortId, Option<u32>>,
    /// Each with the one before it on the way from the start.
    chokes: PerHandle<ChokeId, (LinkId, Option<ChokeId>)>,
    /// The last of those on the way to each cell.
    last_choke: PerHandle<PortId, Option<ChokeId>>,
    /// A port of the cell that reaches to infinity, if that is open.
    outermost: Option<PortId>,
}

impl<'a> WidestPaths<'a> {
    /// Finds the ways from `start`, for an agent whose radius rounds to `radius`. It can be asked about goals whose
    /// room rounds to at most `goal_room`.
    ///
    /// No way is wider than the room at its ends, so longer bridges are not sought.
    pub fn new(walls: &'a Walls, start: Position<'a>, goal_room: f64, radius: f64, fits: Fits) -> Self {
        let widest = goal_room.min(start.room()).max(radius);

        let mut ports = Ports::default();
        let start_port = start.landing.map(|landing| ports.add(Port::at_foot(landing, start.separation)));
        let mut links = PerHandle::default();
        let has_no_bottleneck = has_no_bottleneck(walls, widest, fits);
        if let Some(region) = start.region {
            let pinches = pinches(walls);
            let bridges = match has_no_bottleneck {
                true => Vec::new(),
                false => bridges_in(walls, diameter_of(widest), &regions_touching(walls, region, &pinches)),
            };
            // Of equally wide links the first is taken, so steps come before other pinches.
            let steps = walls.steps.iter().map(|step| Bridge::at_pinch(step.corners));
            for bridge in bridges.into_iter().chain(steps).chain(pinches) {
                links.push(Link { bridge, ports: ports.add_bridge(walls, bridge) });
            }
        }
        let outermost =
            walls.outer_corner().map(|corner| ports.add(Port::at_corner(walls, corner, Direction::WEST)));

        let cells =
            if has_no_bottleneck { Cells::of_regions(walls, ports) } else { Cells::new(walls, ports) };
        let needs = PerHandle::filled(cells.index.cell_of.len(), None);
        let narrowing = vec![own_way(start, Constraint::Start, Constraint::StartShut)];
        let (chokes, last_choke) = (PerHandle::default(), PerHandle::filled(needs.len(), None));
        let mut ways = Self { walls, cells, links, narrowing, needs, chokes, last_choke, outermost };
        if let Some(port) = start_port {
            ways.flood(ways.cells.of_port(port), fits);
        }
        ways
    }

    /// Spreads across every link that is wide enough, and then takes the widest that is left.
    fn flood(&mut self, start: PortId, fits: Fits) {
        let (walls, links) = (self.walls, &self.links);
        let exits = links.handles().flat_map(|link| {
            let [first, second] = links[link].ports.mapped(|port| self.cells.of_port(port));
            [(first, (link, second)), (second, (link, first))]
        });
        let exits = Lists::new(self.needs.len(), exits);
        let is_choke = |room: Separation| room.is_zero() || !fits(room);
        let mut pending = vec![(start, None)];
        let mut held_up = BinaryHeap::new();
        loop {
            let last = self.narrowing.len() - 1;
            let narrowest = self.narrowing[last].separation;
            let is_choked = is_choke(narrowest);
            while let Some((cell, choke)) = pending.pop() {
                if self.needs[cell].is_some() {
                    continue;
                }
                (self.needs[cell], self.last_choke[cell]) = (Some(last as u32), choke);
                for &(link, beyond) in exits[cell].iter().filter(|&&(_, beyond)| self.needs[beyond].is_none())
                {
                    let separation = links[link].bridge.separation(walls).halved();
                    // Past one choke, the others wait their turn too, so that a way has none that it needn't.
                    let waits =
                        if is_choked { is_choke(separation) } else { separation.compare(narrowest).is_lt() };
                    if waits {
                        held_up.push(Exit { separation, link, choke, beyond });
                    } else {
                        pending.push((beyond, choke));
                    }
                }
            }
            let widest = core::iter::from_fn(|| held_up.pop()).find(|exit| self.needs[exit.beyond].is_none());
            let Some(Exit { separation, link, choke, beyond }) = widest else { return };
            let Bridge { from, to } = links[link].bridge;
            let is_step = separation.is_zero() && walls.step_at(walls.tail(from)).is_some();
            if separation.compare(narrowest).is_lt() || (self.narrowing[last].is_step() && !is_step) {
                let constraint = if is_step { Constraint::Step } else { Constraint::Bottleneck }(from.wall());
                self.narrowing.push(WidestPath { constraint, separation, wall: to.side().wall() });
            }
            let own = (is_choke(separation) && !is_step).then(|| self.chokes.push((link, choke)));
            pending.push((beyond, own.or(choke)));
        }
    }

    /// Each bottleneck that is too narrow on the widest way to somewhere, with the one before it.
    pub fn chokes(&self) -> impl Iterator<Item = (Narrow, Option<ChokeId>)> {
        let narrow = |link: LinkId| Narrow::of(self.walls, self.links[link].bridge);
        self.chokes.values().iter().map(move |&(link, before)| (narrow(link), before))
    }

    /// The last of those on the way to a goal.
    pub fn last_choke(&self, goal: Position) -> Option<ChokeId> {
        self.last_choke[self.cells.at(goal)?]
    }

    /// The widest way to a goal.
    pub fn to(&self, goal: Position<'a>) -> WidestPath<'a> {
        let own = own_way(goal, Constraint::Goal, Constraint::GoalShut);
        if self.narrowing[0].radius().is_none() {
            return self.narrowing[0];
        }
        match self.cells.at(goal).and_then(|cell| self.needs[cell]) {
            None if goal.region.is_none() => own,
            None => WidestPath { constraint: Constraint::Sealed, ..own },
            Some(last) => {
                let way = self.narrowing[last as usize];
                if own.separation.compare(way.separation).is_lt() { own } else { way }
            }
        }
    }

    /// The cells that an agent reaches. `fits` says if a radius is enough.
    pub fn area(&self, fits: Fits) -> ReachedArea {
        let passable = self.narrowing.partition_point(|way| way.radius().is_some_and(fits));
        let is_reached = |cell: PortId| self.needs[cell].is_some_and(|last| (last as usize) < passable);
        ReachedArea {
            outlines: self.cells.outlines(is_reached),
            is_unbounded: self.outermost.is_some_and(|port| is_reached(self.cells.of_port(port))),
        }
    }
}

/// Whether the walls follow a lattice, so that no bridge is too narrow for the agent, or for a radius of `widest`.
fn has_no_bottleneck(walls: &Walls, widest: f64, fits: Fits) -> bool {
    let is_enough = |spacing: f64| {
        let [origin, next] = [[0.0, 0.0], [spacing, 0.0]].map(RationalPoint::of_f64);
        2.0 * widest <= spacing && fits(Separation::between(&origin, &next).halved())
    };
    // A step joins two regions, and is a bottleneck within the one that they become.
    walls.steps.is_empty()
        && lattice_spacing(walls.tree.items().iter().map(WallEntry::plain)).is_some_and(is_enough)
}

/// Marks a region, and those that pinches lead to from it.
fn regions_touching(walls: &Walls, start: RegionId, pinches: &[Bridge]) -> PerHandle<RegionId, bool> {
    let mut groups = Groups::apart(walls.region_count);
    for pinch in pinches {
        if let Some((first, second)) = walls.region(pinch.from).zip(walls.region(pinch.to.side())) {
            groups.join(first, second);
        }
    }
    (0..walls.region_count).map(|region| groups.are_joined(RegionId::new(region), start)).collect()
}

/// Links open corners that touch between closed ones, so that a way through a point can be named.
fn pinches(walls: &Walls) -> Vec<Bridge> {
    let mut pinches = Vec::new();
    for node in walls.nodes.handles() {
        let around = walls.leaving(node);
        if around.iter().filter(|&&corner| !walls.is_open(corner)).count() >= 2
            && walls.step_at(node).is_none()
        {
            let open: Vec<_> = around.iter().copied().filter(|&corner| walls.is_open(corner)).collect();
            pinches.extend(open.windows(2).map(|pair| Bridge::at_pinch([pair[0], pair[1]])));
        }
    }
    pinches
}

/// Wider is greater, and among equals the first link.
struct Exit<'a> {
    separation: Separation<'a>,
    link: LinkId,
    /// The last one before it.
    choke: Option<ChokeId>,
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
