//! The edges and points of a scene.

use crate::handle::handles;
use crate::level::model::store::ShapeId;

handles! {
    /// A distinct position, which any number of corners may share.
    VertexId,
}

/// An undirected edge between two vertices, or a point if they are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    /// The lower vertex first.
    pub ends: [VertexId; 2],
    pub shape: ShapeId,
}

impl Piece {
    pub fn new([a, b]: [VertexId; 2], shape: ShapeId) -> Self {
        Self { ends: [a.min(b), a.max(b)], shape }
    }

    pub fn is_point(self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn has(self, vertex: VertexId) -> bool {
        self.ends.contains(&vertex)
    }

    pub fn other_end(self, vertex: VertexId) -> VertexId {
        self.ends[usize::from(self.ends[0] == vertex)]
    }
}
