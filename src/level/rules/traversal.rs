//! Follows an agent of no radius along its path. It may touch a wall, but not get to its other side.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::{ControlFlow, Range};

use super::violation::Violation;
use crate::index::SearchRadius;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::walls_2d::{Walls2d, node_at};
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::number::{Number, decide, minor};
use crate::plane::{Direction, NodeId, RationalSegment, SideId, WallId, Walls, offset};
use crate::sorting::sort_by_key;

/// Every vertex of the agent must be in open space or on its edge.
pub(super) fn passes_through(scene: &Scene, walls_2d: &Walls2d, agent: ShapeId) -> Option<Violation> {
    let walls = &walls_2d.walls;
    for (ring, run) in scene.store.runs(agent).enumerate() {
        let mut edges: Vec<_> = scene.run_edges(agent, run.clone()).filter(|[a, b]| a != b).collect();
        let mut walker = PathWalker { walls, body: [true; 2], hands: [true; 2], corners: None };
        if scene.is_polygon(agent) {
            // Once more over the first edge, to turn the corner that the ring starts at.
            edges.extend(edges.first().copied());
            let turn = orientation(scene, agent, run);
            let turn = if ring == 0 { turn } else { turn.reverse() };
            walker.body = [turn.is_ge(), turn.is_le()];
        }
        for edge in edges {
            let piece = Piece::new(edge, agent);
            let sites = match walker.follow(edge.map(node_at)) {
                Ok(()) => continue,
                Err(Obstacle::Wall(wall)) => [Site::of(scene, piece), walls_2d.wall_site(wall)],
                Err(Obstacle::Node(node)) => [Site::at(piece, &walls.nodes[node]), walls_2d.node_site(node)],
            };
            return Some(Violation::between(Reason::ThroughAWall, 0.0, sites));
        }
    }
    None
}

/// The sign of a ring's area.
fn orientation(scene: &Scene, shape: ShapeId, run: Range<usize>) -> Ordering {
    let origin = scene.in_plane(scene.vertex_at.values()[run.start]);
    decide!(N up to Ratio => scene
        .run_edges(shape, run.clone())
        .map(|[a, b]| minor::<N, 2>(&offset(&origin, &scene.in_plane(a)), &offset(&origin, &scene.in_plane(b)), 0, 1))
        .fold(N::of(0), |sum, area| sum.plus(&area))
        .sign())
}

enum Obstacle {
    Wall(WallId),
    Node(NodeId),
}

/// Pairs here are left and right.
struct PathWalker<'a> {
    walls: &'a Walls,
    /// Which hands of its outline the agent can be on: only the inner one, for a polygon.
    body: [bool; 2],
    /// While it follows a wall, which sides of that it can be on.
    hands: [bool; 2],
    /// The corners that it can be in, if it has just arrived at a node.
    corners: Option<[Option<SideId>; 2]>,
}

impl PathWalker<'_> {
    fn follow(&mut self, [from, to]: [NodeId; 2]) -> Result<(), Obstacle> {
        let segment = RationalSegment::new(&self.walls.nodes[from], &self.walls.nodes[to]);
        for stop in self.stops(segment)? {
            if stop != from {
                self.arrive(stop, segment.direction());
            }
            if stop != to {
                self.leave(stop, segment.direction())?;
            }
        }
        Ok(())
    }

    /// The nodes of walls that lie on a segment, in order.
    fn stops(&self, segment: RationalSegment) -> Result<Vec<NodeId>, Obstacle> {
        let walls = self.walls;
        let mut stops = Vec::new();
        let mut crossed = None;
        let _ = walls.around(segment, SearchRadius::covering(0.0), |wall| {
            if segment.crosses(walls.segment(wall)) {
                crossed = Some(wall);
                return ControlFlow::Break(());
            }
            stops.extend(
                walls.all[wall]
                    .ends
                    .into_iter()
                    .filter(|&end| segment.separation(&walls.nodes[end]).is_zero()),
            );
            ControlFlow::Continue(())
        });
        sort_by_key(&mut stops, |&stop| &walls.nodes[stop]);
        stops.dedup();
        if segment.ends[0] > segment.ends[1] {
            stops.reverse();
        }
        crossed.map_or(Ok(stops), |wall| Err(Obstacle::Wall(wall)))
    }

    fn arrive(&mut self, node: NodeId, direction: Direction) {
        let behind = self.walls.sector(node, direction.reversed());
        self.corners = Some([self.hands[0].then_some(behind.right), self.hands[1].then_some(behind.left)]);
    }

    fn leave(&mut self, node: NodeId, direction: Direction) -> Result<(), Obstacle> {
        let ahead = self.walls.sector(node, direction);
        let corners = self.corners.take();
        // Only a path is thin enough for a diagonal step.
        let may_step = self.body == [true; 2] && self.walls.step_at(node).is_some();
        let can_be_in = |corner: SideId| {
            self.walls.is_open(corner) && (may_step || corners.is_none_or(|own| own.contains(&Some(corner))))
        };
        self.hands = [self.body[0] && can_be_in(ahead.left), self.body[1] && can_be_in(ahead.right)];
        if self.hands == [false; 2] { Err(Obstacle::Node(node)) } else { Ok(()) }
    }
}
