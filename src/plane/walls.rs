//! The walls of a plan: the boundary of open space, and the thin outlines that stand in it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::cover::{Cover, Covers};
use super::direction::Direction;
use super::faces::{FaceRegions, RegionId};
use super::half_plane::HalfPlane;
use super::outline::{Edge, NodeId, Outline, OutlineId, Plan};
use super::rational_point::RationalPoint;
use super::separation::{RationalSegment, Separation};
use super::sweep::{Arrangement, Subedge, SubedgeId};
use crate::handle::{Handle, Lists, PerHandle, handles};
use crate::index::{BoundingVolume, Bounds, Item, SearchRadius, Tree};

handles! {
    /// Walls meet only at their ends.
    WallId,
    /// A wall, walked one way. It stands for what lies on its left, and for the corner between it
    /// and the next side counterclockwise that leaves the same node. A post has one side.
    SideId,
}

impl WallId {
    /// Walked from the first end, and from the second.
    pub fn sides(self) -> [SideId; 2] {
        [SideId::new(2 * self.index()), SideId::new(2 * self.index() + 1)]
    }
}

impl SideId {
    pub fn wall(self) -> WallId {
        WallId::new(self.index() / 2)
    }

    /// Which end of its wall it starts at.
    fn start(self) -> usize {
        self.index() % 2
    }

    fn opposite(self) -> Self {
        Self::new(self.index() ^ 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Wall {
    /// The lesser point first. They are the same for a post.
    pub ends: [NodeId; 2],
    /// The edge of the plan that it is part of.
    pub edge: Edge,
    /// What each side faces, if that is open.
    regions: [Option<RegionId>; 2],
}

impl Wall {
    pub fn is_post(&self) -> bool {
        self.ends[0] == self.ends[1]
    }
}

/// The corners on either hand of a direction from a node. They differ only if it follows a wall.
#[derive(Clone, Copy)]
pub(crate) struct Sector {
    pub left: SideId,
    pub right: SideId,
}

pub(super) struct WallBoxes {
    pub ends: [Bounds<2>; 2],
    pub wall: WallId,
}

impl Item<2> for WallBoxes {
    #[inline]
    fn ends(&self) -> [Bounds<2>; 2] {
        self.ends
    }
}

pub(crate) struct Walls {
    pub nodes: PerHandle<NodeId, RationalPoint>,
    /// In the order of their ends.
    pub all: PerHandle<WallId, Wall>,
    /// It means nothing for a vertex that is neither a probe nor on an edge.
    pub cover_at: PerHandle<NodeId, Cover>,
    /// The outer rings of the polygons that leave a probe in the open only by their fill rule.
    pub ambiguous: BTreeSet<OutlineId>,
    pub region_count: usize,
    /// The region that reaches to infinity, if that is open.
    pub unbounded: Option<RegionId>,
    /// The sides that leave each node, counterclockwise.
    leaving: Lists<NodeId, SideId>,
    /// Each side's position among those.
    turn_of: PerHandle<SideId, u32>,
    tree: Tree<WallBoxes, 2>,
}

impl Walls {
    /// None if the edges are cut into more than `max_subedges`.
    pub fn of(Plan { vertices, outlines, mut edges, probes }: Plan, max_subedges: usize) -> Option<Self> {
        let mut arrangement = Arrangement::new(vertices, &mut edges, &probes, max_subedges)?;
        let covers = Covers::of(&arrangement, &outlines);
        let cover_at = covers.at_nodes(&arrangement);
        let ambiguous = probes
            .iter()
            .filter_map(|&probe| covers.ambiguous_above(arrangement.under_node[probe]?))
            .collect();
        let wall_edge = |subedge| wall_edge(subedge, &arrangement, &covers, &outlines);
        let wall_edges: PerHandle<SubedgeId, _> = arrangement.subedges.handles().map(wall_edge).collect();
        let faces = FaceRegions::of(&mut arrangement, &covers, |subedge| wall_edges[subedge].is_some());
        let wall = |(subedge, edge): (SubedgeId, Option<Edge>)| {
            let Subedge { ends, below, .. } = arrangement.subedges[subedge];
            Some(Wall { ends, edge: edge?, regions: [faces.above(Some(subedge)), faces.above(below)] })
        };
        let mut all: Vec<Wall> =
            wall_edges.handles().zip(wall_edges.into_values()).filter_map(wall).collect();

        let mut is_taken = PerHandle::filled(arrangement.nodes.len(), false);
        all.iter().flat_map(|wall| wall.ends).for_each(|node| is_taken[node] = true);
        for edge in edges {
            let [node, other_end] = edge.ends;
            let is_post = node == other_end && !matches!(outlines[edge.outline], Outline::Floor(_));
            if is_post && cover_at[node] == Cover::Open && !core::mem::replace(&mut is_taken[node], true) {
                all.push(Wall {
                    ends: edge.ends,
                    edge,
                    regions: [faces.above(arrangement.under_node[node]), None],
                });
            }
        }
        all.sort_unstable_by_key(|wall| wall.ends);
        let Arrangement { nodes, .. } = { arrangement };
        Some(Self {
            cover_at,
            ambiguous,
            region_count: faces.count,
            unbounded: faces.above(None),
            ..Self::joined(nodes, all.into())
        })
    }

    /// They know of no covers, and count no regions.
    pub(super) fn joined(nodes: PerHandle<NodeId, RationalPoint>, all: PerHandle<WallId, Wall>) -> Self {
        let sides = all
            .handles()
            .flat_map(|wall| wall.sides().into_iter().take(if all[wall].is_post() { 1 } else { 2 }));
        let mut leaving =
            Lists::new(nodes.len(), sides.map(|side| (all[side.wall()].ends[side.start()], side)));
        let mut turn_of = PerHandle::filled(2 * all.len(), 0);
        for node in nodes.handles() {
            let direction = |side: SideId| direction(&nodes, &all[side.wall()], side);
            leaving[node].sort_unstable_by(|&x, &y| direction(x).compare(direction(y)));
            (0..).zip(&leaving[node]).for_each(|(turn, &side)| turn_of[side] = turn);
        }
        let boxes =
            all.handles().map(|wall| WallBoxes { ends: all[wall].ends.map(|end| nodes[end].bounds()), wall });
        let tree = Tree::new(boxes.collect());
        Self {
            nodes,
            all,
            cover_at: PerHandle::default(),
            ambiguous: BTreeSet::new(),
            region_count: 0,
            unbounded: None,
            leaving,
            turn_of,
            tree,
        }
    }

    pub fn segment(&self, wall: WallId) -> RationalSegment<'_> {
        let Wall { ends, edge, .. } = self.all[wall];
        RationalSegment {
            ends: [&self.nodes[ends[0]], &self.nodes[ends[1]]],
            line: [&self.nodes[edge.ends[0]], &self.nodes[edge.ends[1]]],
        }
    }

    pub fn direction(&self, side: SideId) -> Direction<'_> {
        direction(&self.nodes, &self.all[side.wall()], side)
    }

    pub fn tail(&self, side: SideId) -> NodeId {
        self.all[side.wall()].ends[side.start()]
    }

    pub fn head(&self, side: SideId) -> NodeId {
        self.tail(side.opposite())
    }

    pub fn is_open(&self, side: SideId) -> bool {
        self.region(side).is_some()
    }

    pub fn region(&self, side: SideId) -> Option<RegionId> {
        self.all[side.wall()].regions[side.start()]
    }

    pub fn leaving(&self, node: NodeId) -> &[SideId] {
        &self.leaving[node]
    }

    /// The side that leaves the same node, a number of steps counterclockwise.
    fn turned(&self, side: SideId, steps: isize) -> SideId {
        let around = self.leaving(self.tail(side));
        around[(self.turn_of[side] as isize + steps).rem_euclid(around.len() as isize) as usize]
    }

    /// The two sides that leave a corner. The corner is counterclockwise from the first.
    pub fn corner_sides(&self, corner: SideId) -> [SideId; 2] {
        [corner, self.turned(corner, 1)]
    }

    /// The next side, for one who walks with the wall on the right hand.
    pub fn after(&self, side: SideId) -> SideId {
        if self.all[side.wall()].is_post() { side } else { self.turned(side.opposite(), -1) }
    }

    /// Where a direction leaves a node, which must be the end of a wall.
    pub fn sector(&self, node: NodeId, direction: Direction) -> Sector {
        let around = self.leaving(node);
        let passed = around.partition_point(|&side| self.direction(side).compare(direction).is_le());
        let left = around[(passed + around.len() - 1) % around.len()];
        let follows_it = self.direction(left).compare(direction).is_eq();
        Sector { left, right: if follows_it { self.turned(left, -1) } else { left } }
    }

    /// Whether no wall that leaves a corner comes any way along the direction, which lies in it.
    pub fn falls_back_from(&self, corner: SideId, direction: Direction) -> bool {
        self.corner_sides(corner).iter().all(|&side| self.direction(side).dot(direction).is_le())
    }

    /// The side of a wall that a point is on. The point must be off the wall's line.
    pub fn side_facing(&self, wall: WallId, point: &RationalPoint) -> SideId {
        wall.sides()[usize::from(point.side_of(self.segment(wall).line).is_lt())]
    }

    /// Visits at least the walls within `radius` of a segment, until the visitor ends the walk.
    pub fn around(
        &self,
        segment: RationalSegment,
        radius: SearchRadius,
        mut visit: impl FnMut(WallId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.probe(segment.boxes(), radius, &|_| false, &mut |wall, _| visit(wall))
    }

    /// [`around`](Self::around) a wall, but it may leave out what lies behind a closed side.
    pub fn in_front_of(
        &self,
        wall: WallId,
        radius: SearchRadius,
        mut visit: impl FnMut(WallId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let segment = self.segment(wall);
        let closed = wall.sides().into_iter().find(|&side| !self.is_open(side) && !self.all[wall].is_post());
        let behind =
            closed.map(|side| HalfPlane::strictly_ahead_of(segment.line[0], self.direction(side).turned()));
        let is_behind =
            |subtree: &BoundingVolume<2>| behind.is_some_and(|half_plane| half_plane.hides(subtree));
        self.probe(segment.boxes(), radius, &is_behind, &mut |wall, _| visit(wall))
    }

    /// Visits at least the walls that meet a box, until the visitor ends the walk.
    pub fn meeting(
        &self,
        bounds: Bounds<2>,
        mut visit: impl FnMut(WallId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.tree.meeting(bounds, |item| visit(item.wall))
    }

    pub(super) fn probe(
        &self,
        ends: [Bounds<2>; 2],
        radius: SearchRadius,
        skip: &dyn Fn(&BoundingVolume<2>) -> bool,
        visit: &mut dyn FnMut(WallId, &mut SearchRadius) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.tree.probe(ends, radius, skip, |item, radius| visit(item.wall, radius))
    }

    /// The first of the walls that are nearest to a segment. It may miss those beyond `radius`.
    pub fn nearest<'a>(
        &'a self,
        segment: RationalSegment<'a>,
        radius: SearchRadius,
    ) -> Option<(WallId, Separation<'a>)> {
        let mut best: Option<(WallId, Separation)> = None;
        let _ = self.probe(segment.boxes(), radius, &|_| false, &mut |wall, radius| {
            let separation = segment.apart_from(self.segment(wall));
            if best.is_none_or(|(leader, least)| separation.compare(least).then(wall.cmp(&leader)).is_lt()) {
                best = Some((wall, separation));
                let rounded = separation.rounded();
                if rounded < radius.limit {
                    *radius = SearchRadius::covering(rounded);
                }
            }
            ControlFlow::Continue(())
        });
        best
    }
}

fn direction<'a>(nodes: &'a PerHandle<NodeId, RationalPoint>, wall: &Wall, side: SideId) -> Direction<'a> {
    Direction::new(&nodes[wall.edge.ends[side.start()]], &nodes[wall.edge.ends[1 - side.start()]])
}

/// A subedge is a wall if open space lies beside it, unless it only parts floor from floor.
fn wall_edge(
    subedge: SubedgeId,
    arrangement: &Arrangement,
    covers: &Covers,
    outlines: &PerHandle<OutlineId, Outline>,
) -> Option<Edge> {
    let beside = [Some(subedge), arrangement.subedges[subedge].below].map(|subedge| covers.above(subedge));
    let meets_the_void = beside.contains(&Cover::OffFloor);
    // It is named after an edge that makes it a wall, and after a polygon's sooner than a line's.
    let rank = |edge: &Edge| match outlines[edge.outline] {
        Outline::Floor(_) if !meets_the_void => None,
        outline => Some((matches!(outline, Outline::Thin), edge.outline, *edge)),
    };
    let (.., edge) = arrangement.edges_of(subedge).iter().filter_map(rank).min()?;
    beside.contains(&Cover::Open).then_some(edge)
}
