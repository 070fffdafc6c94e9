//! `clearance`: an agent that is too near a wall, inside a solid, or off the floor.

use core::ops::ControlFlow;

use super::traversal::passes_through;
use super::violation::{Emit, Hit, Identity};
use crate::handle::Handle;
use crate::index::Reach;
use crate::level::Role;
use crate::level::geometry::area::Area;
use crate::level::geometry::network::{Network, PieceId};
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::{Limit, closer_than, is_below};
use crate::level::geometry::walls_2d::{Ground, node_at};
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::plane::{Cover, Span};
use crate::rounded::Contender;
use crate::{Location, Scalar};

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    ground: &Ground,
    radius: &Limit,
    emit: Emit,
) {
    let check = Check { scene, ground };
    for agent in scene.shapes_of(Role::Agent) {
        let misplaced = check.misplaced_vertex(agent).or_else(|| check.enclosed_wall(agent));
        // With a positive radius, a path that reaches a wall is too near it anyway.
        let through = || (radius.rounded == 0.0).then(|| passes_through(scene, ground, agent))?;
        if let Some(hit) = misplaced.or_else(through).or_else(|| check.too_near(agent, radius)) {
            emit(hit, &[Identity::Agent(agent)]);
        }
    }
}

/// In 3D nothing has an inside, so only distances count.
pub(super) fn run_in_space<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls: &Network<T, D>,
    radius: &Limit,
    emit: Emit,
) {
    let nearest_wall =
        |piece: Piece| Some((piece, walls.tree.nearest(scene.segment(piece), radius.reach(), |_| true)?));
    for agent in scene.shapes_of(Role::Agent) {
        let nearest =
            scene.pieces(agent).filter_map(nearest_wall).min_by(|x, y| Contender::compare(&x.1, &y.1));
        if let Some((piece, nearest)) = nearest
            && closer_than(nearest.query, nearest.segment, radius)
        {
            let pieces = [piece, walls.pieces[PieceId::new(nearest.index)]];
            emit(
                Hit::new(Reason::TooNearAWall, nearest.distance / radius.rounded, pieces),
                &[Identity::Agent(agent)],
            );
        }
    }
}

struct Check<'a, T, const D: usize> {
    scene: &'a Scene<'a, T, D>,
    ground: &'a Ground,
}

impl<'a, T: Scalar, const D: usize> Check<'a, T, D> {
    fn span(&self, piece: Piece) -> Span<'a> {
        let [a, b] = piece.ends.map(|vertex| &self.ground.walls.nodes[node_at(vertex)]);
        Span::new(a, b)
    }

    fn too_near(&self, agent: ShapeId, radius: &Limit) -> Option<Hit> {
        let nearest_wall =
            |piece: Piece| Some((piece, self.ground.walls.nearest(self.span(piece), radius.reach())?));
        let nearest = self.scene.pieces(agent).filter_map(nearest_wall);
        let (piece, (wall, gauge)) = nearest.min_by(|(_, (_, x)), (_, (_, y))| x.compare(*y))?;
        is_below(gauge, radius).then(|| {
            let sites = [Site::of(self.scene, piece), self.ground.wall_site(wall)];
            Hit::between(Reason::TooNearAWall, gauge.rounded() / radius.rounded, sites)
        })
    }

    /// The hit names the solid, or the shape of the nearest wall.
    fn misplaced_vertex(&self, agent: ShapeId) -> Option<Hit> {
        let walls = &self.ground.walls;
        self.scene.vertices_of(agent).find_map(|vertex| {
            let piece = Piece::new([vertex; 2], agent);
            let (reason, shape) = match walls.cover_at[node_at(vertex)] {
                Cover::Open => return None,
                Cover::Solid(outline) => (Reason::InsideASolid, self.ground.shape(outline)),
                Cover::OffFloor => {
                    let nearest = walls.nearest(self.span(piece), Reach::UNLIMITED);
                    (Reason::OffTheFloor, nearest.map_or(agent, |(wall, _)| self.ground.edge(wall).shape))
                }
            };
            Some(Hit::new(reason, 0.0, [piece, Piece { shape, ..piece }]))
        })
    }

    /// An agent that is a polygon can hold a wall without its outline coming near it.
    fn enclosed_wall(&self, agent: ShapeId) -> Option<Hit> {
        let area = self.scene.is_polygon(agent).then(|| Area::of(self.scene, agent))?;
        let mut found = None;
        let _ = self.ground.walls.meeting(area.bounds(), |wall| {
            // The middle shows a wall that runs from outline to outline.
            let [a, b] = self.ground.walls.span(wall).ends;
            let mut spots = [a.clone(), b.clone(), a.halfway_to(b)].into_iter();
            let Some(inside) = spots.find(|spot| area.locate(spot) == Location::Inside) else {
                return ControlFlow::Continue(());
            };
            let edge = self.ground.edge(wall);
            let sites = [agent, edge.shape].map(|shape| Site::at(Piece { shape, ..edge }, &inside));
            found = Some(Hit::between(Reason::AroundAWall, 0.0, sites));
            ControlFlow::Break(())
        });
        found
    }
}
