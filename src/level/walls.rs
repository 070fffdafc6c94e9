//! Walls: the edges of solid layers and the outline of the floor.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Role;
use super::areas::Areas;
use super::network::Network;
use super::piece::{Piece, VertexId};
use super::scene::{Scene, planar};
use super::spot::Spot;
use super::store::ShapeId;
use crate::index::Reach;
use crate::number::{Number, decide, minor, vector};
use crate::predicate::intersect;
use crate::{Intersection, Location, Scalar};

pub(super) struct Walls<T, const D: usize> {
    /// Split wherever a wall's vertex lies on another wall.
    pub network: Network<T, D>,
    pub solids: Areas<T>,
    pub floors: Areas<T>,
    pub warnings: Vec<String>,
}

/// A stretch of floor edge, with how many more polygons lie on its left than on its right. In 3D,
/// where there is no left, it is simply the number of polygons.
type Border = (Piece, i32);

impl<T: Scalar, const D: usize> Walls<T, D> {
    pub fn of(scene: &Scene<T, D>) -> Self {
        let outline = outline(scene);
        let floors = Areas::new(scene, scene.shapes_of(Role::Floor));
        let mut warnings = Vec::new();
        if D == 2
            && let Some(shape) = find_overlap(scene, &outline, &floors)
        {
            let layer = scene.store.layer_name(shape);
            let id = scene.store.id(shape);
            warnings.push(format!(
                "floor polygons overlap (see layer {layer:?}, feature {id}); the edges inside count as walls"
            ));
        }
        let lines: Vec<ShapeId> =
            scene.shapes_of(Role::Floor).filter(|&shape| !scene.is_polygon(shape)).collect();
        if !lines.is_empty() {
            warnings.push(format!(
                "lines and points on floor layers enclose no floor, and count as walls: {}",
                lines.len()
            ));
        }

        let others = scene.shapes_of(Role::Solid).chain(lines).flat_map(|shape| scene.pieces(shape));
        let whole = Network::new(scene, outline.iter().map(|&(piece, _)| piece).chain(others).collect());
        let pieces = whole.pieces.values().iter().flat_map(|&piece| split(scene, &whole, piece)).collect();
        Self {
            network: Network::new(scene, pieces),
            solids: Areas::new(scene, scene.shapes_of(Role::Solid)),
            floors,
            warnings,
        }
    }

    /// Whether there is a floor and the spot isn't on it.
    pub fn is_off_floor(&self, spot: &Spot) -> bool {
        !self.floors.is_empty() && !self.floors.cover(spot)
    }
}

fn split<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    piece: Piece,
) -> impl Iterator<Item = Piece> + use<T, D> {
    let stops = if piece.is_point() { piece.ends.to_vec() } else { network.stops_along(scene, piece) };
    (1..stops.len()).map(move |i| Piece::new([stops[i - 1], stops[i]], piece.shape))
}

/// The floor polygons' edges, less the stretches where polygons abut.
fn outline<T: Scalar, const D: usize>(scene: &Scene<T, D>) -> Vec<Border> {
    let mut borders = Vec::new();
    for shape in scene.shapes_of(Role::Floor).filter(|&shape| scene.is_polygon(shape)) {
        for (ring, run) in scene.store.runs(shape).enumerate() {
            let floor_on_left = D == 2 && runs_counterclockwise(scene, shape, run.clone()) == (ring == 0);
            let weight = |a: VertexId, b: VertexId| if D == 3 || floor_on_left == (a < b) { 1 } else { -1 };
            let edges = scene.run_edges(shape, run).filter(|[a, b]| a != b);
            borders.extend(edges.map(|[a, b]| (Piece::new([a, b], shape), weight(a, b))));
        }
    }
    // Whole edges cancel first, which leaves few to split.
    let borders = cancel::<D>(borders);
    let network = Network::new(scene, borders.iter().map(|&(piece, _)| piece).collect());
    let parts = |&(piece, weight): &Border| split(scene, &network, piece).map(move |part| (part, weight));
    cancel::<D>(borders.iter().flat_map(parts).collect())
}

fn cancel<const D: usize>(mut borders: Vec<Border>) -> Vec<Border> {
    borders.sort_unstable();
    let net = |same: &[Border]| (same[0].0, same.iter().map(|&(_, weight)| weight).sum());
    let stays = |&(_, weight): &Border| if D == 2 { weight != 0 } else { weight == 1 };
    borders.chunk_by(|x, y| x.0.ends == y.0.ends).map(net).filter(stays).collect()
}

fn runs_counterclockwise<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    shape: ShapeId,
    run: Range<usize>,
) -> bool {
    let origin = scene.at(scene.vertex_at.values()[run.start]);
    let twice_area = decide!(N => scene
        .run_edges(shape, run.clone())
        .map(|[a, b]| minor::<N, D>(&vector(origin, scene.at(a)), &vector(origin, scene.at(b)), 0, 1))
        .fold(N::of(0), |sum, area| sum.plus(&area))
        .sign());
    twice_area.is_ge()
}

/// A floor polygon that overlaps another. Some stretch of outline is then doubled, crosses
/// another, or runs through a polygon that it doesn't belong to.
fn find_overlap<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    outline: &[Border],
    floors: &Areas<T>,
) -> Option<ShapeId> {
    let network = Network::new(scene, outline.iter().map(|&(piece, _)| piece).collect());
    let overlaps = |&&(piece, weight): &&Border| {
        let segment = scene.segment(piece);
        let mut crossed = false;
        network.tree.for_each_around(segment, Reach::covering(0.0), |other| {
            crossed =
                crossed || intersect(segment.planar(), other.segment.planar()) == Intersection::Crossing;
        });
        let middle = Spot::at(planar(segment.a)).halfway_to(&Spot::at(planar(segment.b)));
        // A stretch that survived cancelling has one polygon beside it. Any other is one too many.
        let mut beside = 0;
        let inside = floors.find(&middle, |_, location| {
            beside += 1;
            location == Location::Inside || beside > 1
        });
        weight.abs() > 1 || crossed || inside.is_some()
    };
    outline.iter().find(overlaps).map(|(piece, _)| piece.shape)
}
