//! The walls of a plan: the boundary of open space, and the thin outlines that stand in it.

use alloc::vec::Vec;

use super::cover::{Cover, Covers};
use super::direction::Direction;
use super::faces::{FaceRegions, RegionId};
use super::outline::{Edge, NodeId, Outline, OutlineId, Plan, TileSize};
use super::rational_point::RationalPoint;
use super::separation::RationalSegment;
use super::sweep::{Arrangement, Subedge, SubedgeId};
use super::tile_corners::tile_corners;
pub(crate) use super::wall_tree::WallId;
use super::wall_tree::{WallEntry, WallTree};
use crate::array::Mapped;
use crate::handle::{Handle, Lists, PerHandle, handles, sorted_by_handle};
use crate::sorting::sorted_set;

handles! {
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
    pub(super) regions: [Option<RegionId>; 2],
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

/// A diagonal step between two tiles.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub node: NodeId,
    /// The two open ones, which are opposite each other.
    pub corners: [SideId; 2],
    pub tile_size: TileSize,
}

pub(crate) struct Walls {
    pub nodes: PerHandle<NodeId, RationalPoint>,
    /// In the order of their ends.
    pub all: PerHandle<WallId, Wall>,
    /// It means nothing for a vertex that is neither a probe nor on an edge.
    pub cover_at: PerHandle<NodeId, Cover>,
    /// The outer rings of the polygons that leave a probe in the open only by their fill rule.
    pub ambiguous: Vec<OutlineId>,
    /// The same for the solids that leave any face open in that way, with or without a probe in it.
    pub hollow_solids: Vec<OutlineId>,
    pub region_count: usize,
    /// The region that reaches to infinity, if that is open.
    pub unbounded: Option<RegionId>,
    /// In the order of their nodes.
    pub(super) steps: Vec<Step>,
    /// The sides that leave each node, counterclockwise.
    leaving: Lists<NodeId, SideId>,
    /// The next of those from each side, counterclockwise and clockwise.
    neighbours: PerHandle<SideId, [SideId; 2]>,
    pub(super) tree: WallTree,
}

impl Walls {
    /// None if the edges are cut into more than `max_subedges`.
    pub fn of(plan: Plan, max_subedges: usize) -> Option<Self> {
        let Plan { vertices, outlines, tile_sizes, edges, probes } = plan;
        let edges = sorted_by_handle(edges, vertices.len(), |edge| edge.ends[0], Edge::cmp);
        let mut arrangement = Arrangement::new(vertices, &edges, &probes, max_subedges)?;
        let tile_corners = tile_corners(&arrangement, &edges, &tile_sizes);
        let covers = Covers::of(&arrangement, &outlines);
        let cover_at = covers.at_nodes(&arrangement);
        let ambiguous = probes
            .iter()
            .filter_map(|&probe| covers.ambiguous_above(arrangement.under_node[probe]?))
            .collect();
        let hollow_solids =
            covers.ambiguous_rings().filter(|&ring| matches!(outlines[ring], Outline::Solid(_))).collect();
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
        // In two steps, since without crossings the sweep has done the first.
        all.sort_unstable_by_key(|wall| wall.ends[0]);
        all.chunk_by_mut(|x, y| x.ends[0] == y.ends[0])
            .for_each(|same| same.sort_unstable_by_key(|wall| wall.ends));
        let Arrangement { nodes, .. } = { arrangement };
        let mut walls = Self {
            cover_at,
            ambiguous: sorted_set(ambiguous),
            hollow_solids: sorted_set(hollow_solids),
            region_count: faces.count,
            unbounded: faces.above(None),
            ..Self::joined(nodes, all.into())
        };
        walls.open_steps(tile_corners);
        Some(walls)
    }

    /// They know of no covers, and count no regions.
    pub(super) fn joined(nodes: PerHandle<NodeId, RationalPoint>, all: PerHandle<WallId, Wall>) -> Self {
        let sides = all
            .handles()
            .flat_map(|wall| wall.sides().into_iter().take(if all[wall].is_post() { 1 } else { 2 }));
        let mut leaving =
            Lists::new(nodes.len(), sides.map(|side| (all[side.wall()].ends[side.start()], side)));
        let mut neighbours = PerHandle::filled(2 * all.len(), [SideId::new(0); 2]);
        for node in nodes.handles() {
            let direction = |side: SideId| direction(&nodes, &all[side.wall()], side);
            leaving[node].sort_unstable_by(|&x, &y| direction(x).compare(direction(y)));
            let around = &leaving[node];
            for (&side, &next) in around.iter().zip(around.iter().skip(1).chain(around.first())) {
                neighbours[side][0] = next;
                neighbours[next][1] = side;
            }
        }
        let entries =
            all.handles().map(|wall| WallEntry::new(wall, all[wall].ends.mapped(|end| &nodes[end])));
        let tree = WallTree::new(entries.collect());
        Self {
            nodes,
            all,
            cover_at: PerHandle::default(),
            ambiguous: Vec::new(),
            hollow_solids: Vec::new(),
            region_count: 0,
            unbounded: None,
            steps: Vec::new(),
            leaving,
            neighbours,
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

    /// The next side that leaves the same node.
    pub(super) fn counterclockwise_from(&self, side: SideId) -> SideId {
        self.neighbours[side][0]
    }

    fn clockwise_from(&self, side: SideId) -> SideId {
        self.neighbours[side][1]
    }

    /// The two sides that leave a corner. The corner is counterclockwise from the first.
    pub fn corner_sides(&self, corner: SideId) -> [SideId; 2] {
        [corner, self.counterclockwise_from(corner)]
    }

    /// The next side, for one who walks with the wall on the right hand.
    pub fn after(&self, side: SideId) -> SideId {
        if self.all[side.wall()].is_post() { side } else { self.clockwise_from(side.opposite()) }
    }

    /// The side that [`after`](Self::after) leads from to this one.
    pub fn before(&self, side: SideId) -> SideId {
        if self.all[side.wall()].is_post() { side } else { self.counterclockwise_from(side).opposite() }
    }

    /// Where a direction leaves a node, which must be the end of a wall.
    pub fn sector(&self, node: NodeId, direction: Direction) -> Sector {
        let around = self.leaving(node);
        let passed = around.partition_point(|&side| self.direction(side).compare(direction).is_le());
        let left = around[(passed + around.len() - 1) % around.len()];
        let follows_it = self.direction(left).compare(direction).is_eq();
        Sector { left, right: if follows_it { self.clockwise_from(left) } else { left } }
    }

    /// The corner that faces west from the leftmost node, if open space reaches to infinity.
    pub(super) fn outer_corner(&self) -> Option<SideId> {
        let leftmost =
            self.all.values().iter().map(|wall| wall.ends[0]).min_by_key(|&node| &self.nodes[node]);
        leftmost.map(|node| self.sector(node, Direction::WEST).left).filter(|&corner| self.is_open(corner))
    }

    /// Whether no wall that leaves a corner comes any way along the direction, which lies in it.
    pub fn falls_back_from(&self, corner: SideId, direction: Direction) -> bool {
        self.corner_sides(corner).iter().all(|&side| self.direction(side).dot(direction).is_le())
    }

    /// The side of a wall that a point is on. The point must be off the wall's line.
    pub fn side_facing(&self, wall: WallId, point: &RationalPoint) -> SideId {
        wall.sides()[usize::from(point.side_of(self.segment(wall).line).is_lt())]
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
    let beside = [Some(subedge), arrangement.subedges[subedge].below].mapped(|subedge| covers.above(subedge));
    let meets_the_void = beside.contains(&Cover::OffFloor);
    // It is named after an edge that makes it a wall, and after a polygon's sooner than a line's.
    let rank = |edge: &Edge| match outlines[edge.outline] {
        Outline::Floor(_) if !meets_the_void => None,
        outline => Some((matches!(outline, Outline::Thin), edge.outline, *edge)),
    };
    let (.., edge) = arrangement.edges_of(subedge).iter().filter_map(rank).min()?;
    beside.contains(&Cover::Open).then_some(edge)
}
