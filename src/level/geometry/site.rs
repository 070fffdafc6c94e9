//! The points and segments that findings are measured between.

use super::piece::Piece;
use super::scene::Scene;
use crate::Scalar;
use crate::level::Place;
use crate::plane::RationalPoint;

/// A point or segment of a 2D scene, whose ends need not be vertices.
#[derive(Clone)]
pub(crate) struct Site {
    /// The nearest thing to it that the scene has, and its shape.
    pub piece: Piece,
    pub ends: [RationalPoint; 2],
}

impl Site {
    pub fn of<T: Scalar, const D: usize>(scene: &Scene<T, D>, piece: Piece) -> Self {
        Self { piece, ends: piece.ends.map(|vertex| RationalPoint::at(scene.in_plane(vertex))) }
    }

    pub fn at(piece: Piece, point: &RationalPoint) -> Self {
        Self { piece, ends: [point.clone(), point.clone()] }
    }

    /// Its first end in world units, moved back by `offset`.
    pub fn place<T: Scalar, const D: usize>(&self, scene: &Scene<T, D>, offset: [f64; 3]) -> Place {
        match self.ends[0].plain() {
            Some(point) if D == 2 && scene.grid.is_none() && offset == [0.0; 3] => {
                Place::on(scene.store, self.piece.shape, &point.map(|x| x + 0.0), scene.middle(self.piece))
            }
            _ => scene.place(self.piece, self.ends[0].coordinates(), offset),
        }
    }
}
