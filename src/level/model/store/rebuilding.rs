//! New stores that are made from old ones.

use alloc::vec::Vec;
use core::ops::Range;

use super::{CornerId, ShapeId, ShapeRecord, Store};
use crate::Error;
use crate::handle::{Handle, PerHandle};

/// A corner of a 2D level, and then the height that a projection took from it.
pub(crate) type Raised = [f64; 3];

impl Store {
    /// The corners of each of a shape's runs, as given. The store must be 2D.
    pub fn raised_runs(&self, shape: ShapeId) -> Vec<Vec<Raised>> {
        let raised = |corner: usize| {
            let [x, y] = self.corners()[corner];
            [x, y, self.provenance.heights.get(corner).map_or(0.0, |height| height + 0.0)]
        };
        self.given_runs(shape).map(|run| run.map(raised).collect()).collect()
    }

    /// The same layers with other shapes. `rebuild` [adds](Self::add_like) those that take the place of each, and they
    /// are one marker.
    pub fn rebuilt(
        &self,
        rebuild: &mut dyn FnMut(ShapeId, &mut Self) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut new = Self { shapes: PerHandle::default(), ..self.clone() };
        new.coordinates.clear();
        new.run_ends.clear();
        new.ids.clear();
        new.radii.clear();
        new.provenance.heights.clear();
        let (mut firsts, mut is_in_marker) = (Vec::new(), false);
        for shape in self.shapes.handles() {
            let first = new.next_shape();
            firsts.push(first);
            rebuild(shape, &mut new)?;
            is_in_marker &= self.shapes[shape].continues_marker;
            for added in new.shapes_from(first) {
                new.shapes[added].continues_marker = core::mem::replace(&mut is_in_marker, true);
            }
        }
        firsts.push(new.next_shape());
        for (shapes, _) in &mut new.joined_cells {
            *shapes = firsts[shapes.start.index()]..firsts[shapes.end.index()];
        }
        new.bounds_for_reach = self.bounds_for_reach.map(|shape| firsts[shape.index()]);
        Ok(new)
    }

    /// Adds a shape that has these runs, and is otherwise like one of another store.
    pub fn add_like(
        &mut self,
        other: &Self,
        like: ShapeId,
        runs: &[Vec<Raised>],
    ) -> Result<&mut ShapeRecord, Error> {
        let (added, ShapeRecord { is_polygon, fill, kind, part, .. }) =
            (self.next_shape(), other.shapes[like].clone());
        let planar = runs.iter().map(|run| run.iter().map(|&[x, y, _]| [x, y]));
        self.add_planar(other.label(like), &other.id(like), is_polygon, planar)?;
        if !other.provenance.heights.is_empty() {
            self.provenance.heights.extend(runs.iter().flatten().map(|[.., height]| height));
        }
        self.radii.extend(other.radius(like).map(|radius| (added, radius)));
        self.shapes[added] = ShapeRecord { fill, kind, part, ..self.shapes[added] };
        Ok(&mut self.shapes[added])
    }

    /// The same shapes with other corners. `reshape` appends those that take the place of a run's.
    /// The result says which corner each new one is a copy of.
    pub fn reshaped(
        &self,
        reshape: impl Fn(ShapeId, Range<usize>, &mut Vec<CornerId>),
    ) -> Result<(Self, PerHandle<CornerId, CornerId>), Error> {
        let mut new = self.clone();
        let mut sources = Vec::new();
        new.coordinates.clear();
        new.run_ends.clear();
        for (shape, run) in
            self.shapes.handles().flat_map(|shape| self.runs(shape).map(move |run| (shape, run)))
        {
            let first = sources.len();
            reshape(shape, run, &mut sources);
            new.coordinates.extend(sources[first..].iter().flat_map(|corner| self.position(corner.index())));
            new.run_ends.push(sources.len() as u32);
            new.validate(new.coordinates.len(), new.run_ends.len() - 1)?;
        }
        Ok((new, sources.into()))
    }

    /// Keeps two axes of a 3D store.
    #[cfg(feature = "read")]
    pub fn projected(mut self, axes: [usize; 2]) -> Self {
        let count = self.corner_count();
        let heights = || self.corners::<3>().iter().map(|corner| corner[3 - axes[0] - axes[1]]);
        if heights().any(|height| height != 0.0) {
            self.provenance.heights = heights().collect();
        }
        for corner in 0..count {
            let kept = axes.map(|axis| self.coordinates[3 * corner + axis]);
            self.coordinates[2 * corner..][..2].copy_from_slice(&kept);
        }
        self.coordinates.truncate(2 * count);
        self.coordinates.shrink_to_fit();
        Self { dimensions: 2, ..self }
    }
}
