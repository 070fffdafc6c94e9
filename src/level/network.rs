//! Distinct edges and lone points, with what meets at each vertex and a spatial index.

use alloc::vec;
use alloc::vec::Vec;

use super::scene::Scene;
use crate::index::{Reach, SegmentTree};
use crate::predicate::{Radius, compare_radius};
use crate::{Scalar, Segment};

/// An undirected edge between two vertices, or a point if they are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    /// The lower vertex first.
    pub ends: [u32; 2],
    pub shape: u32,
}

impl Piece {
    pub fn new([a, b]: [u32; 2], shape: u32) -> Self {
        Self { ends: [a.min(b), a.max(b)], shape }
    }

    pub fn is_point(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn has(self, vertex: u32) -> bool {
        self.ends.contains(&vertex)
    }

    pub fn other_end(self, vertex: u32) -> u32 {
        self.ends[usize::from(self.ends[0] == vertex)]
    }
}

pub(super) struct Network<T, const D: usize> {
    pub pieces: Vec<Piece>,
    pub tree: SegmentTree<T, D>,
    /// The pieces at vertex v are `incident[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    incident: Vec<u32>,
}

impl<T: Scalar, const D: usize> Network<T, D> {
    /// Keeps each edge once, and each point that is no edge's end. A polygon's edge is preferred
    /// to the same edge of a line, since it also bounds an area.
    pub fn new(scene: &Scene<T, D>, mut pieces: Vec<Piece>) -> Self {
        pieces.sort_unstable_by(|x, y| {
            let owner = |piece: &Piece| (!scene.is_polygon(piece.shape), piece.shape);
            x.ends.cmp(&y.ends).then_with(|| owner(x).cmp(&owner(y)))
        });
        pieces.dedup_by_key(|piece| piece.ends);
        let mut on_edge = vec![false; scene.vertices.len()];
        pieces
            .iter()
            .filter(|piece| !piece.is_point())
            .flat_map(|piece| piece.ends)
            .for_each(|v| on_edge[v as usize] = true);
        pieces.retain(|piece| !(piece.is_point() && on_edge[piece.ends[0] as usize]));

        let distinct_ends = |piece: &Piece| piece.ends.into_iter().skip(usize::from(piece.is_point()));
        let mut starts = vec![0; scene.vertices.len() + 1];
        pieces.iter().flat_map(distinct_ends).for_each(|v| starts[v as usize] += 1);
        for v in 1..starts.len() {
            starts[v] += starts[v - 1];
        }
        let mut incident = vec![0; starts[scene.vertices.len()] as usize];
        for (index, piece) in pieces.iter().enumerate() {
            for v in distinct_ends(piece) {
                starts[v as usize] -= 1;
                incident[starts[v as usize] as usize] = index as u32;
            }
        }
        let tree = SegmentTree::of_segments(pieces.iter().map(|&piece| scene.segment(piece)));
        Self { pieces, tree, starts, incident }
    }

    /// The pieces that end at a vertex, with their indices.
    pub fn meeting_at(&self, vertex: u32) -> impl Iterator<Item = (usize, Piece)> {
        let range = self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize;
        self.incident[range].iter().map(|&index| (index as usize, self.pieces[index as usize]))
    }

    /// The vertices that have a piece.
    pub fn vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.starts.len() as u32 - 1).filter(|&v| self.starts[v as usize] < self.starts[v as usize + 1])
    }

    pub fn edges(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(|piece| !piece.is_point())
    }

    /// A piece's ends and every vertex of the network that lies on it, in order along it.
    pub fn stops_along(&self, scene: &Scene<T, D>, piece: Piece) -> Vec<u32> {
        let (segment, mut stops) = (scene.segment(piece), piece.ends.to_vec());
        self.tree.for_each_around(segment, Reach::covering(0.0), |entry| {
            let between = |v: &u32| piece.ends[0] < *v && *v < piece.ends[1];
            let ends = self.pieces[entry.index].ends.into_iter().filter(between);
            stops.extend(ends.filter(|&v| lies_on(scene.at(v), segment)));
        });
        stops.sort_unstable();
        stops.dedup();
        stops
    }
}

pub(super) fn lies_on<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> bool {
    compare_radius(p, segment, Radius::of(0)).is_eq()
}
