//! The local minima of the distance between two walls, and which of them are in the open.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use crate::Segment;
use crate::handle::Handle;
use crate::index::SearchRadius;
use crate::level::geometry::threshold::{Threshold, is_closer_to};
use crate::number::{Number, decide, dot, minor, vector};
use crate::plane::{
    Direction, NodeId, Planar, RationalPoint, RationalSegment, Separation, WallId, Walls, offset,
};
use crate::scalar::U;

/// Two walls that don't touch, and that come under the width from each other.
#[derive(Clone, Copy)]
pub(super) struct WallPair {
    pub walls: [WallId; 2],
    /// For each end of each, whether it is under the width from the other wall.
    pub is_near: [[bool; 2]; 2],
}

impl WallPair {
    pub fn of(all: &Walls, walls: [WallId; 2], width: &Threshold) -> Option<Self> {
        let ends = walls.map(|wall| all.all[wall].ends);
        if ends[0].iter().any(|end| ends[1].contains(end)) {
            return None;
        }
        let near_ends = |own: usize| {
            let other = all.segment(walls[1 - own]);
            ends[own].map(|end| is_closer_to(&all.nodes[end], other, width))
        };
        let is_near = [near_ends(0), near_ends(1)];
        is_near.as_flattened().contains(&true).then_some(Self { walls, is_near })
    }

    /// The walls in rising order.
    fn sorted(&self) -> [WallId; 2] {
        let [first, second] = self.walls;
        [first.min(second), first.max(second)]
    }
}

/// An end of one wall of a pair, and the shortest way from it to the other.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    pub pair: WallPair,
    pub node: NodeId,
    pub wall: WallId,
    pub separation: Separation<'a>,
    nearest_end: Option<usize>,
}

impl Approach<'_> {
    /// The shorter first. Ties fall the same way whichever wall of a pair is named first, and then
    /// to the pair that has them in rising order.
    pub fn order(&self, other: &Self) -> Ordering {
        let rest = |approach: &Self| (approach.pair.sorted(), approach.node, approach.pair.walls);
        self.separation.compare(other.separation).then_with(|| rest(self).cmp(&rest(other)))
    }
}

pub(super) struct Minima<'a> {
    pub walls: &'a Walls,
    /// Each vertex as the level gave it, before any snapping or storing.
    pub originals: &'a dyn Fn(usize) -> [f64; 2],
    /// Steps of the scene per unit of those.
    pub scale: f64,
    /// The wall that last lay across a way. Ways come in order, so it often lies across the next.
    pub last_obstacle: core::cell::Cell<Option<WallId>>,
}

impl<'a> Minima<'a> {
    /// A pair's least local minimum in the open, unless it is no less than `rival`.
    pub fn least(&self, pair: WallPair, mut rival: Option<Approach<'a>>) -> Option<Approach<'a>> {
        let mut found = None;
        let mut has_open_stretch = None;
        for (own, end) in
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(|&(own, end)| pair.is_near[own][end])
        {
            let node = self.walls.all[pair.walls[own]].ends[end];
            let wall = pair.walls[1 - own];
            let segment = self.walls.segment(wall);
            let nearest_end = segment.nearest_end(&self.walls.nodes[node]);
            let separation = segment.separation_to(&self.walls.nodes[node], nearest_end);
            let approach = Approach { pair, node, wall, separation, nearest_end };
            if rival.is_none_or(|rival| approach.order(&rival).is_lt())
                && (self.is_open_minimum(&approach)
                    || *has_open_stretch
                        .get_or_insert_with(|| self.run_side_by_side_in_the_open(pair.sorted())))
            {
                found = Some(approach);
                rival = found;
            }
        }
        found
    }

    /// It is a minimum if no wall that leaves either of its ends heads closer to the other end.
    fn is_open_minimum(&self, approach: &Approach) -> bool {
        let Approach { node, wall, separation, nearest_end, .. } = *approach;
        let walls = self.walls;
        let falls_back = |node: NodeId, direction: Direction| {
            walls.leaving(node).iter().all(|&side| walls.direction(side).dot(direction).is_le())
        };
        let direction = separation.direction();
        falls_back(node, direction)
            && nearest_end.is_none_or(|end| falls_back(walls.all[wall].ends[end], direction.reversed()))
            && walls.is_open(walls.sector(node, direction).left)
            && !self.is_parted(separation.from, &separation.foot(), approach.pair.walls)
    }

    /// Whether every point of a stretch is a local minimum, and the middle of it is in the open.
    fn run_side_by_side_in_the_open(&self, pair @ [first_wall, second_wall]: [WallId; 2]) -> bool {
        let walls = self.walls;
        if pair.iter().any(|&wall| walls.all[wall].is_post()) {
            return false;
        }
        let [first, second] = pair.map(|wall| walls.segment(wall));
        let Some(slack) = self.parallel_within(pair) else { return false };
        if !decide!(N up to Ratio => overlap::<N>(first, second, slack)) {
            return false;
        }
        let here =
            first.separation(second.ends[0]).foot().halfway_to(&first.separation(second.ends[1]).foot());
        let there = second.separation(&here).foot();
        walls.is_open(walls.side_facing(first_wall, &there))
            && walls.is_open(walls.side_facing(second_wall, &here))
            && !self.is_parted(&here, &there, pair)
    }

    /// If two walls count as parallel, how far rounding may have moved their ends.
    ///
    /// Rotating a corridor rounds its corners, which leaves its sides converging by a few ulps. With
    /// closed ends it would then have no local minimum at all, so edges also count if rounding their
    /// original coordinates accounts for the angle between them.
    fn parallel_within(&self, pair: [WallId; 2]) -> Option<f64> {
        let [first, second] = pair.map(|wall| self.walls.segment(wall).direction());
        if first.cross(second).is_eq() {
            return Some(0.0);
        }
        let given = pair.map(|wall| self.walls.all[wall].edge.ends.map(|end| (self.originals)(end.index())));
        // x·cos − y·sin + offset takes four roundings of values up to twice the largest coordinate,
        // and an edge's direction is the difference of two such results.
        let slack = 16.0
            * U
            * given.as_flattened().as_flattened().iter().fold(0.0, |largest, x| x.abs().max(largest));
        let edges = given.map(|[a, b]| Segment { a, b });
        decide!(N => are_parallel::<N>(edges, slack)).then_some(slack * self.scale)
    }

    /// Whether a third wall meets the straight way, strictly between its ends and not along it.
    fn is_parted(&self, from: &RationalPoint, to: &RationalPoint, own: [WallId; 2]) -> bool {
        let way = RationalSegment::new(from, to);
        let stop_if_across = |wall: WallId| {
            let segment = self.walls.segment(wall);
            let is_across = || {
                let [first, second] = segment.sides_of(way);
                first != second
            };
            if !own.contains(&wall) && way.straddles(segment) && is_across() {
                self.last_obstacle.set(Some(wall));
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        self.last_obstacle.get().is_some_and(|wall| stop_if_across(wall).is_break())
            || self.walls.around(way, SearchRadius::covering(0.0), stop_if_across).is_break()
    }
}

/// Whether the edges are parallel once each component of their directions may be off by `slack`.
fn are_parallel<N: Number>([first, second]: [Segment<f64, 2>; 2], slack: f64) -> Option<bool> {
    let magnitude = |x: f64, y: f64| N::difference(x.max(y), x.min(y));
    let size = |edge: Segment<f64, 2>| magnitude(edge.a[0], edge.b[0]).plus(&magnitude(edge.a[1], edge.b[1]));
    let cross = minor::<N, 2>(&vector(first.a, first.b), &vector(second.a, second.b), 0, 1);
    Some(cross.squared().compare(&size(first).plus(&size(second)).times(&N::of(slack)).squared())?.is_le())
}

/// Whether parallel segments overlap along the first, once each coordinate may be off by `slack`.
fn overlap<N: Planar>(first: RationalSegment, second: RationalSegment, slack: f64) -> Option<bool> {
    let direction = first.direction().vector::<N>();
    let sizes = first.direction().signs().map(|sign| N::of(f64::from(sign as i8) * slack));
    let margin = dot(&direction, &sizes);
    // One end of the second lies past the first's start, and one before the first's end.
    let beyond = |from: &RationalPoint, to: &RationalPoint| {
        Some(dot(&offset(from, to), &direction).compare(&margin)?.is_gt())
    };
    let [a, b] = first.ends;
    let [c, d] = second.ends;
    Some((beyond(a, c)? || beyond(a, d)?) && (beyond(c, b)? || beyond(d, b)?))
}
