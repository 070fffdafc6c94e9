//! The start, the goals and the keys, and where they stand.

use alloc::vec::Vec;

use crate::level::Rules;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::stand_in::stand_in;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::model::store::ShapeId;
use crate::plane::{Position, RationalPoint, WallId, Walls};

/// The shapes of the scene, less those that would be one start, goal or key with the shape before.
pub(super) fn markers(scene: &Scene) -> impl Iterator<Item = ShapeId> {
    scene.shapes().filter(|&shape| !scene.store.shapes[shape].continues_marker)
}

pub(crate) fn start(scene: &Scene) -> Option<ShapeId> {
    let ranked = markers(scene).filter_map(|shape| Some((scene.layer_use(shape).start_rank?, shape)));
    ranked.min().map(|(_, start)| start)
}

/// Where the start stands, if there is one. There must be a wall.
pub(crate) fn start_point(scene: &Scene, walls: &Walls, rules: &Rules) -> Option<RationalPoint> {
    Some(stand_in(scene, walls, start(scene)?, &AgentRadius::new(rules.radius.as_ref(), scene.grid)))
}

/// The start, and then the goals in file order.
pub(crate) fn start_and_goals(scene: &Scene) -> Vec<ShapeId> {
    let Some(start) = start(scene) else { return Vec::new() };
    let is_goal = |&shape: &ShapeId| {
        let layer_use = scene.layer_use(shape);
        shape != start && (layer_use.is_goal || layer_use.start_rank.is_some())
    };
    [start].into_iter().chain(markers(scene).filter(is_goal)).collect()
}

/// A start, goal or key at one point, among one set of walls.
pub(super) struct Stop {
    pub shape: ShapeId,
    pub point: RationalPoint,
    nearest: WallId,
}

impl Stop {
    pub fn at(walls: &Walls, shape: ShapeId, point: RationalPoint) -> Self {
        Self { shape, nearest: Position::of(walls, &point).wall, point }
    }

    pub fn of(scene: &Scene, walls: &Walls, shape: ShapeId, radius: &AgentRadius) -> Self {
        Self::at(walls, shape, stand_in(scene, walls, shape, radius))
    }

    pub fn position<'a>(&'a self, walls: &'a Walls) -> Position<'a> {
        Position::beside(walls, &self.point, self.nearest)
    }

    pub fn piece(&self, scene: &Scene) -> Piece {
        let first = scene.vertices_of(self.shape).next().expect("a shape has a vertex");
        Piece::new([first; 2], self.shape)
    }

    pub fn site(&self, scene: &Scene) -> Site {
        Site::at(self.piece(scene), &self.point)
    }
}
