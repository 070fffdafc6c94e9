//! The rules that measure a scene's edges as given, behind one type.

use alloc::boxed::Box;

use super::violation::Emit;
use super::{crossing, minimum, near_miss, short_edge};
use crate::Scalar;
use crate::level::geometry::edge_graph::EdgeGraph;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::points::with_points;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::Threshold;

pub(super) trait Edges: Send {
    fn vertex_count(&self, scene: &Scene) -> usize;
    fn edge_count(&self) -> usize;
    fn minimum_clearance(&self, scene: &Scene) -> Option<[Piece; 2]>;
    /// Gives the number of exact contacts.
    fn near_misses(&self, scene: &Scene, threshold: &Threshold, emit: Emit) -> usize;
    fn short_edges(&self, threshold: &Threshold, emit: Emit);
    fn crossings(&self, emit: Emit);
}

/// Every distinct edge and lone point of a scene, or none unless they `are_needed`.
pub(super) fn edges_of<'a>(scene: &'a Scene, are_needed: bool) -> Box<dyn Edges + 'a> {
    let pieces =
        scene.given_shapes().take_while(|_| are_needed).flat_map(|shape| scene.pieces(shape)).collect();
    with_points!(scene, points => Box::new(EdgeGraph::new(scene, points, pieces)))
}

impl<T: Scalar, const D: usize> Edges for EdgeGraph<'_, T, D> {
    fn vertex_count(&self, scene: &Scene) -> usize {
        self.vertices(scene).count()
    }

    fn edge_count(&self) -> usize {
        self.edges().count()
    }

    fn minimum_clearance(&self, scene: &Scene) -> Option<[Piece; 2]> {
        minimum::minimum_clearance(scene, self)
    }

    fn near_misses(&self, scene: &Scene, threshold: &Threshold, emit: Emit) -> usize {
        near_miss::run(scene, self, threshold, emit)
    }

    fn short_edges(&self, threshold: &Threshold, emit: Emit) {
        short_edge::run(self, threshold, emit);
    }

    fn crossings(&self, emit: Emit) {
        if const { D == 2 } {
            crossing::run(self, emit);
        }
    }
}
