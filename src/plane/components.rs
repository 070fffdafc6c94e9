//! The parts of open space that an agent of one radius can't leave, and which of them it has room in.

use alloc::vec::Vec;

use super::bridges::{bridges, diameter_of};
use super::cells::{CellCorner, Cells, PortId, Ports};
use super::climb::Climber;
use super::faces::RegionId;
use super::narrow::Fits;
use super::position::Position;
use super::rational_point::RationalPoint;
use super::region_area::RegionArea;
use super::vector::Vector;
use super::walls::{SideId, Walls};
use crate::handle::{Groups, Lists, PerHandle};
use crate::index::Bounds;
use crate::scalar::{exponent_of, pow2};

/// A region, and one cell of the part unless the whole region is meant.
pub(crate) type Component = (RegionId, Option<PortId>);

pub(crate) struct Components<'a> {
    walls: &'a Walls,
    cells: Cells<'a>,
    groups: Groups<PortId>,
    /// The ports of each bridge that the agent can cross.
    crossings: Vec<[PortId; 2]>,
    /// A port of the cell that reaches to infinity, if that is open.
    outermost: Option<PortId>,
}

/// A part in which the agent has room to stand.
pub(crate) struct Chamber {
    pub component: Component,
    /// A place where it fits.
    pub place: RationalPoint,
    /// The outline of each cell. None if it reaches to infinity.
    outlines: Option<Vec<Vec<CellCorner>>>,
}

impl Chamber {
    pub fn is_unbounded(&self) -> bool {
        self.outlines.is_none()
    }
}

impl<'a> Components<'a> {
    /// The agent's radius rounds to `radius`.
    pub fn new(walls: &'a Walls, radius: f64, fits: Fits) -> Self {
        let mut ports = Ports::default();
        let mut crossings = Vec::new();
        for bridge in bridges(walls, diameter_of(radius)) {
            let ends = ports.add_bridge(walls, bridge);
            crossings.extend(fits(bridge.separation(walls).halved()).then_some(ends));
        }
        let (_, outermost) = ports.add_anchors(walls);
        let cells = Cells::new(walls, ports);
        let mut groups = Groups::apart(cells.index.cell_of.len());
        for &[first, second] in &crossings {
            groups.join(cells.of_port(first), cells.of_port(second));
        }
        Self { walls, cells, groups, crossings, outermost }
    }

    /// None outside open space.
    pub fn at(&mut self, position: Position) -> Option<Component> {
        Some((position.region?, self.cells.at(position).map(|cell| self.groups.root(cell))))
    }

    /// The parts of a region in which the agent was seen to fit.
    pub fn chambers(&mut self, region: RegionId, radius: f64, fits: Fits) -> Vec<Chamber> {
        let Self { walls, cells, groups, .. } = self;
        let own = cells.all().filter(|&cell| walls.region(cells.side_of(cell)) == Some(region));
        let grouped: Vec<(PortId, PortId)> = own.map(|cell| (groups.root(cell), cell)).collect();
        let members = Lists::new(groups.len(), grouped.iter().copied());
        let mut crossing_in = PerHandle::filled(groups.len(), None);
        for &ends in &self.crossings {
            crossing_in[groups.root(cells.of_port(ends[0]))] = Some(ends);
        }
        let outer = self.outermost.map(|port| groups.root(cells.of_port(port)));

        let mut chambers = Vec::new();
        for &(root, _) in grouped.iter().filter(|(root, cell)| root == cell) {
            let outline = |&cell: &PortId| {
                let mut corners = Vec::new();
                self.cells.walk_round(cell, &mut |corner| corners.push(corner));
                corners
            };
            let outlines: Vec<Vec<CellCorner>> = members[root].iter().map(outline).collect();
            let place = match crossing_in[root] {
                // The middle of a bridge has as much room as the bridge.
                Some(ends) => {
                    let [from, to] = ends.map(|port| self.cells.exactly(CellCorner::Arrival(port)));
                    Some(from.halfway_to(&to))
                }
                None => self.place_in(root, &outlines[0], Some(root) == outer, radius, fits),
            };
            if let Some(place) = place {
                let outlines = (Some(root) != outer).then_some(outlines);
                chambers.push(Chamber { component: (region, Some(root)), place, outlines });
            }
        }
        chambers
    }

    /// None if it reaches to infinity.
    pub fn area(&self, chamber: &Chamber) -> Option<RegionArea> {
        let exactly =
            |corners: &Vec<CellCorner>| corners.iter().map(|&corner| self.cells.exactly(corner)).collect();
        let rings: Vec<Vec<RationalPoint>> = chamber.outlines.as_ref()?.iter().map(exactly).collect();
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        Some(RegionArea::left_of(edges.map(|(from, to)| [from, to])))
    }

    /// The rounded outlines of its cells.
    pub fn outlines(&self, chamber: &Chamber) -> Vec<Vec<[f64; 2]>> {
        chamber.outlines.iter().flatten().map(|corners| self.rounded(corners)).collect()
    }

    /// Each two sides that its outline goes along in turn, whether they meet or a bridge joins them.
    pub fn corners(&self, chamber: &Chamber) -> Vec<[SideId; 2]> {
        let rings = chamber.outlines.iter().flatten();
        let pairs = rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        pairs
            .map(|(&first, &second)| [first, second].map(|corner| self.cells.side_at(corner)))
            .filter(|[x, y]| x != y)
            .collect()
    }

    fn rounded(&self, corners: &[CellCorner]) -> Vec<[f64; 2]> {
        corners.iter().map(|&corner| self.cells.rounded(corner)).collect()
    }

    /// Climbs from the cell's longest edge until the agent fits.
    fn place_in(
        &self,
        cell: PortId,
        outline: &[CellCorner],
        is_outer: bool,
        radius: f64,
        fits: Fits,
    ) -> Option<RationalPoint> {
        let corners = self.rounded(outline);
        let bounds = Bounds::around(&corners);
        let has_room = |p: Vector| {
            let point = RationalPoint::of_f64(p.array());
            let position = Position::of(self.walls, &point);
            self.cells.at(position) == Some(cell) && fits(position.separation)
        };
        if is_outer {
            let beyond = bounds.grown(2.0 * radius).low.map(|x| x.max(f64::MIN));
            return has_room(Vector::of(beyond)).then(|| RationalPoint::of_f64(beyond));
        }
        // The summit lies between the wall points that are nearest to it, and two of those are at least √3 radii
        // apart. They are on the cell's outline.
        let [width, height] = [0, 1].map(|axis| bounds.grown(0.0).side(axis));
        if Vector::of([width, height]).length() < 1.7 * radius {
            return None;
        }
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b].map(Vector::of));
        let [a, b] = edges.max_by(|[a, b], [c, d]| (*b - *a).largest().total_cmp(&(*d - *c).largest()))?;
        let stays_in = |_, to: Vector| {
            self.cells.at(Position::of(self.walls, &RationalPoint::of_f64(to.array()))) == Some(cell)
        };
        let mut climber = Climber::new(self.walls, &stays_in, a.towards(b, 0.5), radius);
        let mut moves = climber.step((b - a).turned() * 0.25);
        while moves && !has_room(climber.place()) {
            moves = climber.climb();
        }
        // An agent that only just fits does so at a short number, if the walls are at such.
        let shortened = |bits: i32| {
            let step = pow2((exponent_of(radius) - bits).clamp(-1022, 1023));
            Vector::of(climber.place().array().map(|x| libm::round(x / step) * step))
        };
        let mut places = [climber.place(), shortened(20)].into_iter();
        places.find(|&p| p.is_finite() && has_room(p)).map(|p| RationalPoint::of_f64(p.array()))
    }
}
