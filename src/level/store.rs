//! The storage behind a level. It isn't generic, so that this crate compiles it.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Display, Write};
use core::ops::Range;

use crate::Error;
use crate::handle::{Handle, PerHandle, handles};

handles! {
    /// A named layer.
    LayerId,
    /// A point, polyline or polygon.
    ShapeId,
    /// One vertex of one shape, as given.
    CornerId,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    dimensions: usize,
    pub layers: PerHandle<LayerId, String>,
    layer_ids: BTreeMap<String, LayerId>,
    pub shapes: PerHandle<ShapeId, Record>,
    /// Those of every corner, one run after another. A run is a point, a polyline or a ring.
    coordinates: Vec<f64>,
    /// The number of corners up to the end of each run.
    run_ends: Vec<u32>,
    ids: String,
    #[cfg(any(feature = "read", feature = "draw"))]
    pub y_points_down: bool,
}

/// A shape's runs and id start where those of the shape before it end.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub layer: LayerId,
    pub is_polygon: bool,
    runs_end: u32,
    id_end: usize,
}

/// Gives the coordinates of each corner of a shape, with `None` after each run.
pub(super) type Corners<'a> = &'a mut dyn FnMut(&mut dyn FnMut(Option<&[f64]>));

impl Store {
    pub fn new(dimensions: usize) -> Self {
        Self { dimensions, ..Self::default() }
    }

    /// Adds a shape, or else changes nothing.
    pub fn add(
        &mut self,
        layer: &str,
        id: &dyn Display,
        is_polygon: bool,
        corners: Corners,
    ) -> Result<(), Error> {
        let first_coordinate = self.coordinates.len();
        let first_run = self.run_ends.len();
        corners(&mut |corner| match corner {
            // Adding zero turns −0 into +0, so that equal positions have equal bits.
            Some(coordinates) => self.coordinates.extend(coordinates.iter().map(|x| x + 0.0)),
            None => self.run_ends.push(self.corner_count() as u32),
        });
        if let Err(error) = self.validate(first_coordinate, first_run) {
            self.coordinates.truncate(first_coordinate);
            self.run_ends.truncate(first_run);
            return Err(error.at(format!("layer {layer:?}, feature {id}")));
        }

        let _ = write!(self.ids, "{id}");
        let layer = self.layer_ids.get(layer).copied().unwrap_or_else(|| {
            let new = self.layers.push(layer.into());
            self.layer_ids.insert(layer.into(), new);
            new
        });
        self.shapes.push(Record {
            layer,
            is_polygon,
            runs_end: self.run_ends.len() as u32,
            id_end: self.ids.len(),
        });
        Ok(())
    }

    fn validate(&self, first_coordinate: usize, first_run: usize) -> Result<(), Error> {
        if self.corner_count() > i32::MAX as usize {
            return Err(Error::invalid("a level holds fewer than 2³¹ vertices"));
        }
        let mut runs = first_run..self.run_ends.len();
        if runs.is_empty() || runs.any(|run| self.run(run).is_empty()) {
            return Err(Error::empty("a shape or ring has no vertices"));
        }
        match self.coordinates[first_coordinate..].iter().position(|x| !x.is_finite()) {
            Some(position) => Err(Error::NonFinite { point: "a vertex", axis: position % self.dimensions }),
            None => Ok(()),
        }
    }

    pub fn corner_count(&self) -> usize {
        self.coordinates.len() / self.dimensions
    }

    /// `D` must be the store's own.
    pub fn corners<const D: usize>(&self) -> &[[f64; D]] {
        self.coordinates.as_chunks().0
    }

    pub fn position(&self, corner: usize) -> &[f64] {
        &self.coordinates[corner * self.dimensions..][..self.dimensions]
    }

    fn run(&self, run: usize) -> Range<usize> {
        run.checked_sub(1).map_or(0, |previous| self.run_ends[previous] as usize)..self.run_ends[run] as usize
    }

    fn before(&self, shape: ShapeId) -> Option<&Record> {
        self.shapes.values()[..shape.index()].last()
    }

    /// The corners of each of a shape's runs, as given.
    pub fn given_runs(&self, shape: ShapeId) -> impl ExactSizeIterator<Item = Range<usize>> {
        let first = self.before(shape).map_or(0, |previous| previous.runs_end);
        (first..self.shapes[shape].runs_end).map(|run| self.run(run as usize))
    }

    /// The same, less the last corner of a ring that repeats its first.
    pub fn runs(&self, shape: ShapeId) -> impl Iterator<Item = Range<usize>> {
        self.given_runs(shape).map(move |run| {
            let repeats = self.shapes[shape].is_polygon
                && run.len() > 1
                && self.position(run.start) == self.position(run.end - 1);
            run.start..run.end - usize::from(repeats)
        })
    }

    pub fn shape_at(&self, corner: CornerId) -> ShapeId {
        let ends_before =
            |shape: &Record| self.run_ends[shape.runs_end as usize - 1] as usize <= corner.index();
        ShapeId::new(self.shapes.values().partition_point(ends_before))
    }

    pub fn layer_name(&self, shape: ShapeId) -> &str {
        &self.layers[self.shapes[shape].layer]
    }

    pub fn id(&self, shape: ShapeId) -> &str {
        &self.ids[self.before(shape).map_or(0, |previous| previous.id_end)..self.shapes[shape].id_end]
    }

    /// Keeps two axes of a 3D store.
    #[cfg(feature = "read")]
    pub fn projected(mut self, axes: [usize; 2]) -> Self {
        let count = self.corner_count();
        for corner in 0..count {
            let kept = axes.map(|axis| self.coordinates[3 * corner + axis]);
            self.coordinates[2 * corner..][..2].copy_from_slice(&kept);
        }
        self.coordinates.truncate(2 * count);
        self.coordinates.shrink_to_fit();
        Self { dimensions: 2, ..self }
    }
}
