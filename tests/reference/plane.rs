//! Walls and widest radii by the plain method: every edge against every other, on fractions.

use std::vec::Vec;

use super::floats::Exact;
use super::fraction::Q;
use super::geometry::{Point, along, point, project, sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Floor,
    Solid,
    /// A polyline or point on a solid layer.
    Fence,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub kind: Kind,
    /// The rings of a polygon, or the one run of a fence.
    pub runs: Vec<Vec<[f64; 2]>>,
}

pub type Edge = [Point; 2];

pub fn cross(x: &[Q], y: &[Q]) -> Q {
    &x[0] * &y[1] - &x[1] * &y[0]
}

/// Whether an edge crosses the ray from `p` along `way`. Ties fall as if `p` were moved a little
/// along the ray, and far less to its left.
fn meets_ray([a, b]: &Edge, p: &[Q], way: &[Q]) -> bool {
    let [a_left, b_left] = [a, b].map(|end| cross(way, &sub(end, p)).sign().is_gt());
    let side = || cross(&sub(b, a), &sub(p, a)).sign();
    a_left != b_left && if b_left { side().is_gt() } else { side().is_lt() }
}

pub struct Map {
    /// Each figure's edges, ring by ring.
    figures: Vec<(Kind, Vec<Vec<Edge>>)>,
    pub walls: Vec<Edge>,
}

impl Map {
    pub fn new(figures: &[Figure]) -> Self {
        let edges_of = |kind: Kind, run: &[[f64; 2]]| {
            let count = if kind == Kind::Fence { run.len().max(2) - 1 } else { run.len() };
            (0..count).map(|i| [point(&run[i]), point(&run[(i + 1) % run.len()])]).collect()
        };
        let rings = |figure: &Figure| figure.runs.iter().map(|run| edges_of(figure.kind, run)).collect();
        let mut map = Self {
            figures: figures.iter().map(|figure| (figure.kind, rings(figure))).collect(),
            walls: Vec::new(),
        };
        let mut walls = Vec::new();
        for (kind, edge) in map.edges() {
            walls.extend(map.cut(edge).into_iter().filter(|piece| map.is_wall(kind, piece, edge)));
        }
        walls.iter_mut().for_each(|wall| wall.sort());
        walls.sort();
        walls.dedup();
        map.walls = walls;
        map
    }

    fn edges(&self) -> impl Iterator<Item = (Kind, &Edge)> {
        self.figures.iter().flat_map(|(kind, rings)| rings.iter().flatten().map(|edge| (*kind, edge)))
    }

    /// Cuts an edge wherever another meets it.
    fn cut(&self, [a, b]: &Edge) -> Vec<Edge> {
        let unit = 0.exact()..=1.exact();
        let mut stops = std::vec![0.exact(), 1.exact()];
        for (_, [c, d]) in self.edges() {
            let turn = cross(&sub(b, a), &sub(d, c));
            if turn.is_zero() {
                let ends = [c, d].map(|end| project(end, a, b));
                stops.extend(ends.into_iter().filter(|end| end.squared.is_zero()).map(|end| end.t));
            } else if unit.contains(&(cross(&sub(c, a), &sub(b, a)) / &turn)) {
                stops.extend(Some(cross(&sub(c, a), &sub(d, c)) / &turn).filter(|t| unit.contains(t)));
            }
        }
        stops.sort();
        stops.dedup();
        stops.windows(2).map(|ends| [along(a, b, &ends[0]), along(a, b, &ends[1])]).collect()
    }

    fn is_wall(&self, kind: Kind, [from, to]: &Edge, [a, b]: &Edge) -> bool {
        let middle = along(from, to, &0.5.exact());
        if a == b {
            // A post that is on another wall adds nothing, whichever way this falls.
            return kind != Kind::Floor && self.is_open(&middle, &point(&[1, 0]));
        }
        let [left, right] =
            [[a, b], [b, a]].map(|[a, b]| self.is_open(&middle, &[&a[1] - &b[1], &b[0] - &a[0]]));
        if kind == Kind::Floor { left != right } else { left || right }
    }

    /// Whether open space lies just past a point, along `way`.
    pub fn is_open(&self, p: &[Q], way: &[Q]) -> bool {
        let is_in_ring =
            |ring: &Vec<Edge>| ring.iter().filter(|edge| meets_ray(edge, p, way)).count() % 2 == 1;
        let of_kind = |wanted: Kind| self.figures.iter().filter(move |(kind, _)| *kind == wanted);
        let is_in = |kind| {
            of_kind(kind).any(|(_, rings)| is_in_ring(&rings[0]) && !rings[1..].iter().any(is_in_ring))
        };
        (of_kind(Kind::Floor).count() == 0 || is_in(Kind::Floor)) && !is_in(Kind::Solid)
    }

    /// The squared distance to the nearest wall, unless the point is outside open space and its edge.
    pub fn clearance_squared(&self, p: &[Q]) -> Option<Q> {
        let least = self.walls.iter().map(|[a, b]| project(p, a, b).squared).min()?;
        (least.is_zero() || self.is_open(p, &point(&[1, 0]))).then_some(least)
    }

    /// Joins walls by ever longer bridges, until they close a loop round just one of two points.
    pub fn widest_squared(&self, start: &[Q], goals: &[Point]) -> Vec<Q> {
        let mut nodes: Vec<&Point> = self.walls.iter().flatten().collect();
        nodes.sort();
        nodes.dedup();
        let ends: Vec<[usize; 2]> = self
            .walls
            .iter()
            .map(|wall| wall.each_ref().map(|end| nodes.binary_search(&end).unwrap()))
            .collect();
        let mut bridges = Vec::new();
        for (node, p) in nodes.iter().enumerate() {
            bridges
                .extend(self.walls.iter().enumerate().map(|(wall, [a, b])| (project(p, a, b), node, wall)));
        }
        bridges.sort_by(|x, y| x.0.squared.cmp(&y.0.squared));

        let east = point(&[1, 0]);
        let widest = |goal: &Point| {
            let room = self.clearance_squared(start)?.min(self.clearance_squared(goal)?);
            let parity = |edge: &Edge| meets_ray(edge, start, &east) != meets_ray(edge, goal, &east);
            let mut sets = ParitySets((0..nodes.len()).map(|node| (node, false)).collect());
            if self.walls.iter().zip(&ends).any(|(wall, &[a, b])| sets.closes_odd_loop(a, b, parity(wall))) {
                return None;
            }
            for (bridge, node, wall) in &bridges {
                let radius = &bridge.squared / 4.exact();
                if radius >= room {
                    break;
                }
                // From the node to its foot, and on along the wall to the wall's first end.
                let [a, b] = &self.walls[*wall];
                let foot = along(a, b, &bridge.t);
                let is_odd = parity(&[nodes[*node].clone(), foot.clone()]) != parity(&[foot, a.clone()]);
                if sets.closes_odd_loop(*node, ends[*wall][0], is_odd) {
                    return Some(radius);
                }
            }
            Some(room)
        };
        goals.iter().map(|goal| widest(goal).unwrap_or(0.exact())).collect()
    }
}

/// For each node, its set and the parity of a way to it from that set's first node.
struct ParitySets(Vec<(usize, bool)>);

impl ParitySets {
    fn closes_odd_loop(&mut self, first: usize, second: usize, is_odd: bool) -> bool {
        let [(kept, first_parity), (merged, second_parity)] = [self.0[first], self.0[second]];
        let flip = first_parity ^ second_parity ^ is_odd;
        if kept == merged {
            return flip;
        }
        self.0
            .iter_mut()
            .filter(|(set, _)| *set == merged)
            .for_each(|member| *member = (kept, member.1 ^ flip));
        false
    }
}
