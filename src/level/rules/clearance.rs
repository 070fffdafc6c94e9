//! `clearance`: an agent that is too near a wall, inside a solid, or off the floor.

use crate::handle::Handle;
use crate::index::Reach;
use crate::level::Role;
use crate::level::areas::Areas;
use crate::level::hits::{Emit, Hit, Identity};
use crate::level::length::{Limit, closer_than};
use crate::level::network::PieceId;
use crate::level::piece::{Piece, VertexId};
use crate::level::rule::Reason;
use crate::level::scene::{Scene, planar};
use crate::level::spot::Spot;
use crate::level::store::ShapeId;
use crate::level::walls::Walls;
use crate::predicate::intersect;
use crate::rounded::Contender;
use crate::{Intersection, Location, Scalar};

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls: &Walls<T, D>,
    radius: &Limit,
    emit: Emit,
) {
    let check = Check { scene, walls };
    for agent in scene.shapes_of(Role::Agent) {
        let misplaced = || {
            let by_vertex = check.misplaced_vertex(agent).or_else(|| check.enclosed_wall(agent));
            // With a positive radius, a path that reaches a wall is too near it anyway.
            by_vertex.or_else(|| (radius.rounded == 0.0).then(|| check.misplaced_stretch(agent))?)
        };
        if let Some(hit) = (D == 2).then(misplaced).flatten().or_else(|| check.too_near(agent, radius)) {
            emit(hit, &[Identity::Agent(agent)]);
        }
    }
}

fn at_no_distance(reason: Reason, pieces: [Piece; 2]) -> Hit {
    Hit { reason, share: 0.0, pieces }
}

struct Check<'a, T, const D: usize> {
    scene: &'a Scene<'a, T, D>,
    walls: &'a Walls<T, D>,
}

impl<T: Scalar, const D: usize> Check<'_, T, D> {
    fn spot(&self, vertex: VertexId) -> Spot {
        Spot::at(planar(self.scene.at(vertex)))
    }

    fn too_near(&self, agent: ShapeId, radius: &Limit) -> Option<Hit> {
        let network = &self.walls.network;
        let nearest_wall = |piece: Piece| {
            Some((piece, network.tree.nearest(self.scene.segment(piece), radius.reach(), |_| true)?))
        };
        let (piece, nearest) = self
            .scene
            .pieces(agent)
            .filter_map(nearest_wall)
            .min_by(|x, y| Contender::compare(&x.1, &y.1))?;
        closer_than(nearest.query, nearest.segment, radius).then(|| Hit {
            reason: Reason::TooNearAWall,
            share: nearest.distance / radius.rounded,
            pieces: [piece, network.pieces[PieceId::new(nearest.index)]],
        })
    }

    /// The hit for a spot of `piece` that is where no agent may be. It names the solid, or the
    /// shape of the nearest wall.
    fn misplaced(&self, piece: Piece, spot: &Spot) -> Option<Hit> {
        if let Some(shape) = self.walls.solids.find(spot, |_, location| location == Location::Inside) {
            return Some(at_no_distance(Reason::InsideASolid, [piece, Piece { shape, ..piece }]));
        }
        self.walls.is_off_floor(spot).then(|| {
            let network = &self.walls.network;
            let wall = network.tree.nearest(self.scene.segment(piece), Reach::UNLIMITED, |_| true);
            let shape = wall.map_or(piece.shape, |wall| network.pieces[PieceId::new(wall.index)].shape);
            at_no_distance(Reason::OffTheFloor, [piece, Piece { shape, ..piece }])
        })
    }

    fn misplaced_vertex(&self, agent: ShapeId) -> Option<Hit> {
        self.scene
            .vertices_of(agent)
            .find_map(|vertex| self.misplaced(Piece::new([vertex; 2], agent), &self.spot(vertex)))
    }

    /// A path can pass through a solid, or leave the floor, between its vertices.
    fn misplaced_stretch(&self, agent: ShapeId) -> Option<Hit> {
        let network = &self.walls.network;
        self.scene.pieces(agent).find_map(|piece| {
            let segment = self.scene.segment(piece);
            let mut crossed = None;
            network.tree.for_each_around(segment, Reach::covering(0.0), |entry| {
                let wall = network.piece(entry);
                if self.scene.is_polygon(wall.shape)
                    && intersect(segment.planar(), entry.segment.planar()) == Intersection::Crossing
                {
                    crossed.get_or_insert(at_no_distance(Reason::ThroughAWall, [piece, wall]));
                }
            });
            crossed.or_else(|| {
                network.stops_along(self.scene, piece).windows(2).find_map(|stops| {
                    self.misplaced(
                        Piece::new([stops[0], stops[1]], agent),
                        &self.spot(stops[0]).halfway_to(&self.spot(stops[1])),
                    )
                })
            })
        })
    }

    /// An agent that is a polygon can hold a wall without its outline coming near it.
    fn enclosed_wall(&self, agent: ShapeId) -> Option<Hit> {
        let area = self.scene.is_polygon(agent).then(|| Areas::new(self.scene, [agent].into_iter()))?;
        let mut found = None;
        self.walls.network.tree.for_each_meeting(area.bounds().extruded(), |entry| {
            let Piece { ends: [vertex, _], shape } = self.walls.network.piece(entry);
            if found.is_none()
                && area.find(&self.spot(vertex), |_, location| location == Location::Inside).is_some()
            {
                found = Some(at_no_distance(
                    Reason::AroundAWall,
                    [agent, shape].map(|shape| Piece::new([vertex; 2], shape)),
                ));
            }
        });
        found
    }
}
