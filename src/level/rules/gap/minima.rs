//! The local minima of the distance between two walls, and which of them are in the open.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use crate::index::SearchRadius;
use crate::level::geometry::threshold::{Threshold, is_closer_to};
use crate::plane::{Direction, NodeId, RationalPoint, RationalSegment, Separation, WallId, Walls};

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
    /// The wall that ends at the node.
    pub own: WallId,
    pub wall: WallId,
    pub separation: Separation<'a>,
    nearest_end: Option<usize>,
    /// It gives the width of a corridor that is open only further along.
    pub is_blocked: bool,
}

impl Approach<'_> {
    /// The shorter first. Ties fall the same way whichever wall of a pair is named first, and then
    /// to the pair that has them in rising order.
    pub fn order(&self, other: &Self) -> Ordering {
        let rest = |approach: &Self| {
            (approach.pair.sorted(), approach.is_blocked, approach.node, approach.pair.walls)
        };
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
        let mut is_corridor = None;
        for (own, end) in
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(|&(own, end)| pair.is_near[own][end])
        {
            let node = self.walls.all[pair.walls[own]].ends[end];
            let (own, wall) = (pair.walls[own], pair.walls[1 - own]);
            let segment = self.walls.segment(wall);
            let nearest_end = segment.nearest_end(&self.walls.nodes[node]);
            let separation = segment.separation_to(&self.walls.nodes[node], nearest_end);
            let mut approach = Approach { pair, node, own, wall, separation, nearest_end, is_blocked: false };
            let wins = |approach: &Approach| rival.is_none_or(|rival| approach.order(&rival).is_lt());
            if !wins(&approach) {
                continue;
            }
            if !self.is_open_minimum(&approach) {
                if !*is_corridor.get_or_insert_with(|| self.way_across(pair.sorted()).is_some()) {
                    continue;
                }
                approach.is_blocked = self.is_blocked(&approach);
            }
            if wins(&approach) {
                found = Some(approach);
                rival = found;
            }
        }
        found
    }

    /// The point on the approach's own wall, and on the other.
    pub fn ends_of(&self, approach: &Approach) -> [RationalPoint; 2] {
        let sorted = approach.pair.sorted();
        match approach.is_blocked.then(|| self.way_across(sorted)).flatten() {
            Some([here, there]) if approach.own == sorted[0] => [here, there],
            Some([here, there]) => [there, here],
            None => [approach.separation.from.clone(), approach.separation.foot()],
        }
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
            && !self.is_parted(approach)
    }

    /// Whether a third wall stands between the end of a corridor and the rest of it.
    fn is_blocked(&self, approach: &Approach) -> bool {
        let Approach { node, own, wall, separation, nearest_end, .. } = *approach;
        let walls = self.walls;
        let leans_in = |node: NodeId, wall: WallId, way: Direction| {
            let along = walls.direction(wall.sides()[usize::from(walls.all[wall].ends[0] != node)]);
            let turn = along.cross(way);
            let mut others = walls.leaving(node).iter().map(|&side| walls.direction(side));
            others.any(|other| along.cross(other) == turn && other.cross(way) == turn)
        };
        let way = separation.direction();
        leans_in(node, own, way)
            || nearest_end.is_some_and(|end| leans_in(walls.all[wall].ends[end], wall, way.reversed()))
            || self.is_parted(approach)
    }

    fn is_parted(&self, Approach { pair, separation, .. }: &Approach) -> bool {
        self.obstacle(separation.from, &separation.foot(), |wall| pair.walls.contains(&wall)).is_some()
    }

    /// A wall that meets the straight way, strictly between its ends and not along it.
    pub fn obstacle(
        &self,
        from: &RationalPoint,
        to: &RationalPoint,
        is_ignored: impl Fn(WallId) -> bool,
    ) -> Option<WallId> {
        let way = RationalSegment::new(from, to);
        let stop_if_across = |wall: WallId| {
            let segment = self.walls.segment(wall);
            let is_across = || {
                let [first, second] = segment.sides_of(way);
                first != second
            };
            if !is_ignored(wall) && way.straddles(segment) && is_across() {
                self.last_obstacle.set(Some(wall));
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let is_parted = self.last_obstacle.get().is_some_and(|wall| stop_if_across(wall).is_break())
            || self.walls.around(way, SearchRadius::covering(0.0), stop_if_across).is_break();
        self.last_obstacle.get().filter(|_| is_parted)
    }
}
