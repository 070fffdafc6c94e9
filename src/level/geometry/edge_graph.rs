//! Distinct edges and lone points, with what meets at each vertex and a spatial index.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::piece::{Piece, VertexId};
use super::points::Points;
use super::scene::Scene;
use crate::handle::{Handle, Lists, PerHandle, handles, sorted_by_handle};
use crate::index::{Entry, SearchRadius, SegmentTree};
use crate::predicate::{Radius, compare_radius};
use crate::{Scalar, Segment};

handles! {
    /// A piece of a graph.
    PieceId,
}

pub(crate) struct EdgeGraph<'a, T, const D: usize> {
    pub points: Points<'a, T, D>,
    pub pieces: PerHandle<PieceId, Piece>,
    tree: OnceCell<SegmentTree<T, D>>,
    incident: Lists<VertexId, PieceId>,
}

/// Keeps each edge once, and each point that is no edge's end. A polygon's edge is preferred
/// to the same edge of a line, since it also bounds an area.
fn distinct(scene: &Scene, pieces: Vec<Piece>) -> Vec<Piece> {
    let owner = |piece: &Piece| (!scene.is_polygon(piece.shape), piece.shape);
    let order = |x: &Piece, y: &Piece| x.ends[1].cmp(&y.ends[1]).then_with(|| owner(x).cmp(&owner(y)));
    let mut pieces = sorted_by_handle(pieces, scene.vertex_count(), |piece| piece.ends[0], order);
    pieces.dedup_by_key(|piece| piece.ends);
    let mut on_edge = PerHandle::filled(scene.vertex_count(), false);
    pieces
        .iter()
        .filter(|piece| !piece.is_point())
        .flat_map(|piece| piece.ends)
        .for_each(|v| on_edge[v] = true);
    pieces.retain(|piece| !(piece.is_point() && on_edge[piece.ends[0]]));
    pieces
}

fn incidences(scene: &Scene, pieces: &[Piece]) -> Lists<VertexId, PieceId> {
    let incidences = pieces.iter().enumerate().flat_map(|(index, piece)| {
        piece.ends.into_iter().skip(usize::from(piece.is_point())).map(move |end| (end, PieceId::new(index)))
    });
    Lists::new(scene.vertex_count(), incidences)
}

impl<'a, T: Scalar, const D: usize> EdgeGraph<'a, T, D> {
    pub fn new(scene: &Scene, points: Points<'a, T, D>, pieces: Vec<Piece>) -> Self {
        let pieces = distinct(scene, pieces);
        let incident = incidences(scene, &pieces);
        Self { points, pieces: pieces.into(), tree: OnceCell::new(), incident }
    }

    /// Each piece as an entry of a tree, in the order of their first ends.
    pub fn entries(&self) -> impl Iterator<Item = Entry<T, D>> {
        let entry = |(index, &piece)| Entry { segment: self.points.segment(piece), index };
        self.pieces.values().iter().enumerate().map(entry)
    }

    pub fn tree(&self) -> &SegmentTree<T, D> {
        self.tree.get_or_init(|| SegmentTree::new(self.entries().collect()))
    }

    /// The piece that an entry of the tree stands for.
    pub fn piece(&self, entry: &Entry<T, D>) -> Piece {
        self.pieces[PieceId::new(entry.index)]
    }

    /// The pieces that end at a vertex.
    pub fn meeting_at(&self, vertex: VertexId) -> impl Iterator<Item = Piece> {
        self.incident[vertex].iter().map(|&id| self.pieces[id])
    }

    /// The vertices that it has, which are those of the scene's given shapes.
    pub fn vertices(&self, scene: &Scene) -> impl Iterator<Item = VertexId> {
        scene.vertices().filter(|&vertex| !self.incident[vertex].is_empty())
    }

    pub fn edges(&self) -> impl Iterator<Item = Piece> {
        self.pieces.values().iter().copied().filter(|piece| !piece.is_point())
    }

    /// A piece's ends and every vertex of the graph that lies on it, in order along it.
    pub fn stops_along(&self, piece: Piece) -> Vec<VertexId> {
        let segment = self.points.segment(piece);
        let mut stops = piece.ends.to_vec();
        self.tree().for_each_around(segment, SearchRadius::covering(0.0), &mut |entry| {
            let between = |v: &VertexId| piece.ends[0] < *v && *v < piece.ends[1];
            let ends = self.piece(entry).ends.into_iter().filter(between);
            stops.extend(ends.filter(|&v| lies_on(self.points.at(v), segment)));
        });
        stops.sort_unstable();
        stops.dedup();
        stops
    }
}

pub(crate) fn lies_on<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> bool {
    compare_radius(p, segment, Radius::of(0)).is_eq()
}
