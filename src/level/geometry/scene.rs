//! A level's shapes with their equal vertices shared, in the coordinates that the rules work in.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::piece::{Piece, VertexId};
use super::points::{Coordinate, Coordinates, with_points};
use crate::handle::{Handle, PerHandle};
use crate::interrupt::checkpoint;
use crate::level::model::store::{CornerId, ShapeId, ShapeKind, Store};
use crate::level::settings::layer_roles::LayerUse;
use crate::level::settings::layer_use::LayerUses;
use crate::level::{Place, Role};
use crate::number::{Dyadic, Fraction, Number};
use crate::plane::{RationalPoint, RegionArea};
use crate::{Error, Grid, Scalar};

pub(crate) struct Scene<'a> {
    pub store: &'a Store,
    pub layer_uses: &'a LayerUses,
    /// Present if coordinates are its steps.
    pub grid: Option<Grid>,
    /// Of the vertices, which are in lexicographic order. Along any line that is the order of the points.
    pub coordinates: Coordinates,
    pub first_corner: PerHandle<VertexId, CornerId>,
    /// It means nothing for a corner of a layer that isn't checked.
    pub vertex_at: PerHandle<CornerId, VertexId>,
    /// In 3D, an axis along which all the vertices agree.
    pub flat_axis: Option<usize>,
}

impl<'a> Scene<'a> {
    /// The level as given, or snapped to a grid.
    pub fn of(store: &'a Store, layer_uses: &'a LayerUses, grid: Option<Grid>) -> Result<Self, Error> {
        fn in_dimensions<'a, const D: usize>(empty: Scene<'a>) -> Result<Scene<'a>, Error> {
            let corners = empty.store.corners::<D>();
            match empty.grid {
                None => empty.placed(&|corner| Ok(corners[corner.index()])),
                Some(grid) => empty.placed::<i64, D>(&|corner| grid.snap(corners[corner.index()])),
            }
        }
        let empty = Self::empty(store, layer_uses, grid);
        if store.dimensions == 2 { in_dimensions::<2>(empty) } else { in_dimensions::<3>(empty) }
    }

    /// It has no vertices until it is [`placed`](Self::placed).
    pub fn empty(store: &'a Store, layer_uses: &'a LayerUses, grid: Option<Grid>) -> Self {
        Self {
            store,
            layer_uses,
            grid,
            coordinates: Coordinates::Floats(Vec::new()),
            first_corner: PerHandle::default(),
            vertex_at: PerHandle::filled(store.corner_count(), VertexId::new(0)),
            flat_axis: None,
        }
    }

    /// Puts each corner of the checked layers at `position`.
    pub fn placed<T: Coordinate, const D: usize>(
        mut self,
        position: &dyn Fn(CornerId) -> Result<[T; D], Error>,
    ) -> Result<Self, Error> {
        let mut placed = Vec::with_capacity(self.store.corner_count());
        self.for_each_corner(&mut |corner| position(corner).map(|at| placed.push((at, corner))))?;
        placed.sort_unstable_by(|x, y| lexicographic(&x.0, &y.0));
        let mut vertices = Vec::new();
        for shared in placed.chunk_by(|x, y| x.0 == y.0) {
            checkpoint();
            let (at, any_corner) = shared[0];
            vertices.push(at);
            let vertex = self
                .first_corner
                .push(shared.iter().fold(any_corner, |first, &(_, corner)| first.min(corner)));
            for &(_, corner) in shared {
                self.vertex_at[corner] = vertex;
            }
        }
        let is_flat = |&axis: &usize| vertices.windows(2).all(|pair| pair[0][axis] == pair[1][axis]);
        self.flat_axis = if D == 3 { (0..D).rev().find(is_flat) } else { None };
        Ok(Self { coordinates: T::gathered(vertices.into_flattened()), ..self })
    }

    /// An error names the corner's shape.
    fn for_each_corner(&self, visit: &mut dyn FnMut(CornerId) -> Result<(), Error>) -> Result<(), Error> {
        let store = self.store;
        for shape in self.shapes() {
            let place = || format!("layer {:?}, feature {}", store.layer_name(shape), store.id(shape));
            store
                .runs(shape)
                .flatten()
                .map(CornerId::new)
                .try_for_each(&mut *visit)
                .map_err(|error| error.at(place()))?;
        }
        Ok(())
    }

    pub fn dimensions(&self) -> usize {
        self.store.dimensions
    }

    pub fn vertex_count(&self) -> usize {
        self.first_corner.len()
    }

    pub fn vertices(&self) -> impl Iterator<Item = VertexId> + use<> {
        (0..self.vertex_count()).map(VertexId::new)
    }

    pub fn layer_use(&self, shape: ShapeId) -> LayerUse {
        self.layer_uses[self.store.shapes[shape].layer]
    }

    /// The shapes of the checked layers.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.store.shapes.handles().filter(|&shape| self.layer_use(shape).checked)
    }

    /// The same, less the bounds of a grid, and the points and bodies that the rules add.
    pub fn given_shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.shapes().filter(|&shape| {
            let label = self.store.label(shape);
            !(label.is_bounds() || label.is_marker() || self.is_body(shape))
        })
    }

    pub fn is_body(&self, shape: ShapeId) -> bool {
        self.store.shapes[shape].kind == ShapeKind::Body
    }

    /// The greatest magnitude of a coordinate, in world units.
    pub fn largest_coordinate(&self) -> f64 {
        self.store.largest_coordinate(&|layer| self.layer_uses[layer].checked)
    }

    pub fn shapes_of(&self, role: Role) -> impl Iterator<Item = ShapeId> {
        self.shapes().filter(move |&shape| self.role(shape) == Some(role))
    }

    pub fn role(&self, shape: ShapeId) -> Option<Role> {
        self.layer_use(shape).role_of(self.store, shape)
    }

    /// The shapes that walls come from.
    pub fn wall_shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.shapes().filter(|&shape| matches!(self.role(shape), Some(Role::Solid | Role::Floor)))
    }

    pub fn is_polygon(&self, shape: ShapeId) -> bool {
        self.store.shapes[shape].is_polygon
    }

    /// The vertex at each of a shape's corners.
    pub fn vertices_of(&self, shape: ShapeId) -> impl Iterator<Item = VertexId> {
        self.store.runs(shape).flat_map(|run| &self.vertex_at.values()[run]).copied()
    }

    /// A run's edges, directed, zero-length ones included. A single corner gives one of those.
    pub fn run_edges(&self, shape: ShapeId, run: Range<usize>) -> impl Iterator<Item = [VertexId; 2]> {
        checkpoint();
        let vertices = &self.vertex_at.values()[run];
        let closing = (self.is_polygon(shape) || vertices.len() == 1)
            .then(|| [vertices[vertices.len() - 1], vertices[0]]);
        vertices.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
    }

    pub fn pieces(&self, shape: ShapeId) -> impl Iterator<Item = Piece> {
        self.store
            .runs(shape)
            .flat_map(move |run| self.run_edges(shape, run))
            .map(move |ends| Piece::new(ends, shape))
    }

    pub fn zero_length_edges(&self) -> usize {
        let runs = self
            .shapes()
            .filter(|&shape| !self.is_body(shape))
            .flat_map(|shape| self.store.runs(shape).map(move |run| (shape, run)));
        runs.filter(|(_, run)| run.len() > 1)
            .flat_map(|(shape, run)| self.run_edges(shape, run))
            .filter(|[a, b]| a == b)
            .count()
    }

    /// One coordinate of a vertex.
    pub fn exactly(&self, vertex: VertexId, axis: usize) -> Dyadic {
        with_points!(self, points => Dyadic::of(points.at(vertex)[axis]))
    }

    /// The axes of a 2D or flat scene.
    pub fn plane(&self) -> [usize; 2] {
        match self.flat_axis {
            Some(0) => [1, 2],
            Some(1) => [0, 2],
            _ => [0, 1],
        }
    }

    /// A vertex of a 2D or flat scene. Vertices keep their order.
    pub fn in_plane(&self, vertex: VertexId) -> RationalPoint {
        let [x, y] = self.plane();
        let start = vertex.index() * self.dimensions();
        match &self.coordinates {
            Coordinates::Floats(all) => RationalPoint::at([all[start + x], all[start + y]]),
            Coordinates::Steps(all) => RationalPoint::at([all[start + x], all[start + y]]),
        }
    }

    /// A vertex as a piece of the first shape that has it.
    pub fn vertex_piece(&self, vertex: VertexId) -> Piece {
        Piece::new([vertex; 2], self.store.shape_at(self.first_corner[vertex]))
    }

    /// A vertex as the level gave it, before any snapping or storing.
    pub fn original(&self, vertex: VertexId) -> &'a [f64] {
        self.store.position(self.first_corner[vertex].index())
    }

    /// The middle of a piece as the level gave it, in its first two axes.
    pub fn middle(&self, piece: Piece) -> [f64; 2] {
        let [a, b] = piece.ends.map(|end| self.original(end));
        [0, 1].map(|axis| a[axis].midpoint(b[axis]))
    }

    /// A point of a piece in world units, moved back by `offset`. In a flat scene it may lack the flat axis.
    pub fn place(
        &self,
        piece: Piece,
        point: impl IntoIterator<Item = Fraction<Dyadic>>,
        offset: [f64; 3],
    ) -> Place {
        self.place_towards(piece, point, offset, self.middle(piece))
    }

    /// The same. Where cells meet, it names the one that lies most `towards` a point of the world.
    pub fn place_towards(
        &self,
        piece: Piece,
        point: impl IntoIterator<Item = Fraction<Dyadic>>,
        offset: [f64; 3],
        towards: [f64; 2],
    ) -> Place {
        let mut point: Vec<Fraction<Dyadic>> = point.into_iter().collect();
        if let Some(axis) = self.flat_axis.filter(|_| point.len() < 3) {
            point.insert(axis, Fraction::whole(self.exactly(piece.ends[0], axis)));
        }
        let point: Vec<f64> =
            point.into_iter().zip(offset).map(|(x, offset)| self.to_world(x, -offset).rounded()).collect();
        Place::on(self.store, piece.shape, &point, towards)
    }

    /// A length in world units, correctly rounded, from its square in the scene's.
    pub fn length_in_world(&self, squared: Fraction<Dyadic>) -> f64 {
        self.squared_in_world(squared).rounded_root()
    }

    /// An area or a squared length in world units.
    pub fn squared_in_world(&self, squared: Fraction<Dyadic>) -> Fraction<Dyadic> {
        match self.grid {
            Some(grid) => grid.squared_to_world(squared),
            None => squared,
        }
    }

    /// An area in world units, correctly rounded.
    pub fn area_in_world(&self, area: &RegionArea) -> f64 {
        area.settle(|area| self.squared_in_world(area).rounded())
    }

    /// Takes outlines to world units, closely enough to draw them.
    pub fn outlines_in_world(&self, mut outlines: Vec<Vec<[f64; 2]>>) -> Vec<Vec<[f64; 2]>> {
        if let Some(grid) = self.grid {
            outlines.iter_mut().flatten().flatten().for_each(|x| *x /= grid.scale() as f64);
        }
        outlines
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

/// It has no branches, which the many equal coordinates of a grid would mispredict.
fn lexicographic<T: Scalar, const D: usize>(p: &[T; D], q: &[T; D]) -> Ordering {
    (0..D).fold(0, |order, i| 2 * order + i32::from(p[i] > q[i]) - i32::from(p[i] < q[i])).cmp(&0)
}
