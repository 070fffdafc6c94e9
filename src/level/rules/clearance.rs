//! `clearance`: an agent that is too near a wall, inside a solid, or off the floor.

use core::ops::ControlFlow;

use super::traversal::passes_through;
use super::violation::{Emit, Violation, ViolationKey};
use crate::handle::Handle;
use crate::index::SearchRadius;
use crate::level::Role;
use crate::level::geometry::area::area_of;
use crate::level::geometry::edge_graph::{EdgeGraph, PieceId};
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::{Threshold, closer_than, is_below};
use crate::level::geometry::walls_2d::{Walls2d, node_at};
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::plane::{Cover, RationalSegment};
use crate::rounded::Candidate;
use crate::{Location, Scalar};

pub(super) fn run(scene: &Scene, walls_2d: &Walls2d, radius: &Threshold, emit: Emit) {
    let check = Check { scene, walls_2d };
    for agent in scene.shapes_of(Role::Agent) {
        let misplaced = check.misplaced_vertex(agent).or_else(|| check.enclosed_wall(agent));
        // With a positive radius, a path that reaches a wall is too near it anyway.
        let through = || (radius.rounded == 0.0).then(|| passes_through(scene, walls_2d, agent))?;
        if let Some(violation) = misplaced.or_else(through).or_else(|| check.too_near(agent, radius)) {
            emit(violation, &[ViolationKey::Agent(agent)]);
        }
    }
}

/// In 3D nothing has an inside, so only distances count.
pub(super) fn run_in_space<T: Scalar>(
    scene: &Scene,
    walls: &EdgeGraph<T, 3>,
    radius: &Threshold,
    emit: Emit,
) {
    let nearest_wall = |piece: Piece| {
        Some((piece, walls.tree().nearest(walls.points.segment(piece), radius.search_radius(), |_| true)?))
    };
    for agent in scene.shapes_of(Role::Agent) {
        let nearest =
            scene.pieces(agent).filter_map(nearest_wall).min_by(|x, y| Candidate::compare(&x.1, &y.1));
        if let Some((piece, nearest)) = nearest
            && closer_than(nearest.query, nearest.segment, radius)
        {
            let pieces = [piece, walls.pieces[PieceId::new(nearest.index)]];
            emit(
                Violation::new(Reason::TooNearAWall, nearest.distance / radius.rounded, pieces),
                &[ViolationKey::Agent(agent)],
            );
        }
    }
}

struct Check<'a> {
    scene: &'a Scene<'a>,
    walls_2d: &'a Walls2d,
}

impl<'a> Check<'a> {
    fn segment(&self, piece: Piece) -> RationalSegment<'a> {
        let [a, b] = piece.ends.map(|vertex| &self.walls_2d.walls.nodes[node_at(vertex)]);
        RationalSegment::new(a, b)
    }

    fn too_near(&self, agent: ShapeId, radius: &Threshold) -> Option<Violation> {
        let nearest_wall = |piece: Piece| {
            Some((piece, self.walls_2d.walls.nearest(self.segment(piece), radius.search_radius())?))
        };
        let nearest = self.scene.pieces(agent).filter_map(nearest_wall);
        let (piece, (wall, separation)) = nearest.min_by(|(_, (_, x)), (_, (_, y))| x.compare(*y))?;
        is_below(separation, radius).then(|| {
            let sites = [Site::of(self.scene, piece), self.walls_2d.wall_site(wall)];
            Violation::between(Reason::TooNearAWall, separation.rounded() / radius.rounded, sites)
        })
    }

    /// The violation names the solid, or the shape of the nearest wall.
    fn misplaced_vertex(&self, agent: ShapeId) -> Option<Violation> {
        let walls = &self.walls_2d.walls;
        self.scene.vertices_of(agent).find_map(|vertex| {
            let piece = Piece::new([vertex; 2], agent);
            let (reason, shape) = match walls.cover_at[node_at(vertex)] {
                Cover::Open => return None,
                Cover::Solid(outline) => (Reason::InsideASolid, self.walls_2d.shape(outline)),
                Cover::OffFloor => {
                    let nearest = walls.nearest(self.segment(piece), SearchRadius::UNLIMITED);
                    (Reason::OffTheFloor, nearest.map_or(agent, |(wall, _)| self.walls_2d.edge(wall).shape))
                }
            };
            Some(Violation::new(reason, 0.0, [piece, Piece { shape, ..piece }]))
        })
    }

    /// An agent that is a polygon can hold a wall without its outline coming near it.
    fn enclosed_wall(&self, agent: ShapeId) -> Option<Violation> {
        let area = self.scene.is_polygon(agent).then(|| area_of(self.scene, agent))?;
        let mut found = None;
        let _ = self.walls_2d.walls.meeting(area.bounds(), |wall| {
            // The middle shows a wall that runs from outline to outline.
            let [a, b] = self.walls_2d.walls.segment(wall).ends;
            let mut points = [a.clone(), b.clone(), a.halfway_to(b)].into_iter();
            let Some(inside) = points.find(|point| area.locate(point) == Location::Inside) else {
                return ControlFlow::Continue(());
            };
            let edge = self.walls_2d.edge(wall);
            let sites = [agent, edge.shape].map(|shape| Site::at(Piece { shape, ..edge }, &inside));
            found = Some(Violation::between(Reason::AroundAWall, 0.0, sites));
            ControlFlow::Break(())
        });
        found
    }
}
