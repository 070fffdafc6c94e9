//! The points and segments that findings are measured between.

use super::piece::Piece;
use super::scene::Scene;
use crate::Scalar;
use crate::plane::Spot;

/// A point or segment of a 2D scene, whose ends need not be vertices.
#[derive(Clone)]
pub(crate) struct Site {
    /// The nearest thing to it that the scene has, and its shape.
    pub piece: Piece,
    pub ends: [Spot; 2],
}

impl Site {
    pub fn of<T: Scalar, const D: usize>(scene: &Scene<T, D>, piece: Piece) -> Self {
        Self { piece, ends: piece.ends.map(|vertex| Spot::at(scene.in_plane(vertex))) }
    }

    pub fn at(piece: Piece, spot: &Spot) -> Self {
        Self { piece, ends: [spot.clone(), spot.clone()] }
    }
}
