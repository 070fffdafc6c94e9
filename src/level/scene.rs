//! A level's shapes with their vertices welded, in the coordinates that the rules work in.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::network::{Network, Piece};
use super::settings::Treatment;
use super::{Level, Role};
use crate::number::{Dyadic, Fraction, Number};
use crate::{Error, Grid, Scalar, Segment};

pub(super) struct Scene<'a, T, const D: usize> {
    pub level: &'a Level<D>,
    pub treatments: &'a [Treatment],
    /// Present if coordinates are its steps.
    pub grid: Option<Grid>,
    /// In lexicographic order, which along any line is the order of the points.
    pub vertices: Vec<[T; D]>,
    /// The first corner at each vertex.
    pub first_corner: Vec<u32>,
    /// The vertex at each corner of a checked layer.
    pub vertex_at: Vec<u32>,
}

impl<'a, T: Scalar, const D: usize> Scene<'a, T, D> {
    /// Welds the checked layers, with each corner at `position`.
    pub fn new(
        level: &'a Level<D>,
        treatments: &'a [Treatment],
        grid: Option<Grid>,
        position: impl Fn(usize) -> Result<[T; D], Error>,
    ) -> Result<Self, Error> {
        let mut scene = Self {
            level,
            treatments,
            grid,
            vertices: Vec::new(),
            first_corner: Vec::new(),
            vertex_at: Vec::new(),
        };
        let mut placed = Vec::with_capacity(level.corners.len());
        for shape in scene.shapes() {
            let (layer, id) = level.name(shape);
            for corner in level.runs(shape).flatten() {
                let at = position(corner)
                    .map_err(|error| error.at(alloc::format!("layer {layer:?}, feature {id}")))?;
                placed.push((at, corner as u32));
            }
        }
        placed.sort_unstable_by(|x, y| x.partial_cmp(y).unwrap_or(Ordering::Equal));
        scene.vertex_at = vec![u32::MAX; level.corners.len()];
        for (at, corner) in placed {
            if scene.vertices.last() != Some(&at) {
                scene.vertices.push(at);
                scene.first_corner.push(corner);
            }
            scene.vertex_at[corner as usize] = scene.vertices.len() as u32 - 1;
        }
        Ok(scene)
    }

    fn treatment(&self, shape: u32) -> Treatment {
        self.treatments[self.level.shapes[shape as usize].layer as usize]
    }

    /// The shapes of the checked layers.
    pub fn shapes(&self) -> impl Iterator<Item = u32> {
        (0..self.level.shapes.len() as u32).filter(|&shape| self.treatment(shape).checked)
    }

    pub fn shapes_of(&self, role: Role) -> impl Iterator<Item = u32> {
        self.shapes().filter(move |&shape| self.treatment(shape).role == Some(role))
    }

    pub fn is_polygon(&self, shape: u32) -> bool {
        self.level.shapes[shape as usize].is_polygon
    }

    /// A run's edges, directed, zero-length ones included. A single corner gives one of those.
    pub fn run_edges(&self, shape: u32, run: Range<usize>) -> impl Iterator<Item = [u32; 2]> {
        let vertices = &self.vertex_at[run];
        let closing = (self.is_polygon(shape) || vertices.len() == 1)
            .then(|| [vertices[vertices.len() - 1], vertices[0]]);
        vertices.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
    }

    pub fn pieces(&self, shape: u32) -> impl Iterator<Item = Piece> {
        self.level
            .runs(shape)
            .flat_map(move |run| self.run_edges(shape, run))
            .map(move |ends| Piece::new(ends, shape))
    }

    /// Every distinct edge and lone point.
    pub fn network(&self) -> Network<T, D> {
        Network::new(self, self.shapes().flat_map(|shape| self.pieces(shape)).collect())
    }

    pub fn zero_length_edges(&self) -> usize {
        let runs = self.shapes().flat_map(|shape| self.level.runs(shape).map(move |run| (shape, run)));
        runs.filter(|(_, run)| run.len() > 1)
            .flat_map(|(shape, run)| self.run_edges(shape, run))
            .filter(|[a, b]| a == b)
            .count()
    }

    pub fn at(&self, vertex: u32) -> [T; D] {
        self.vertices[vertex as usize]
    }

    pub fn point(&self, vertex: u32) -> Segment<T, D> {
        Segment::point(self.at(vertex))
    }

    pub fn segment(&self, piece: Piece) -> Segment<T, D> {
        Segment { a: self.at(piece.ends[0]), b: self.at(piece.ends[1]) }
    }

    /// A vertex as a piece of the first shape that has it.
    pub fn vertex_piece(&self, vertex: u32) -> Piece {
        Piece::new([vertex; 2], self.level.shape_at(self.first_corner[vertex as usize]))
    }

    /// A vertex as the level gave it, before any snapping or storing.
    pub fn original(&self, vertex: u32) -> [f64; D] {
        self.level.corners[self.first_corner[vertex as usize] as usize]
    }

    /// A coordinate in world units, moved by `offset`.
    pub fn to_world(&self, value: Fraction<Dyadic>, offset: f64) -> Fraction<Dyadic> {
        let Fraction { numerator, denominator } = match self.grid {
            Some(grid) => grid.to_world(value),
            None => value,
        };
        Fraction { numerator: numerator.plus(&denominator.times(&Dyadic::of(offset))), denominator }
    }
}

/// For rules that only run in 2D.
pub(super) fn planar<T: Copy, const D: usize>(p: [T; D]) -> [T; 2] {
    [p[0], p[1]]
}
