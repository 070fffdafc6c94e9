//! A level as its generator describes it: shapes on named layers.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Display, Write};
use core::ops::Range;

use crate::Error;
use crate::segment::require_finite;

/// Points, polylines and polygons on named layers, in 2 or 3 dimensions.
///
/// Every shape has an `id` of your choice, which findings quote.
#[derive(Clone, Debug, Default)]
pub struct Level<const D: usize> {
    pub(super) layers: Vec<String>,
    layer_numbers: BTreeMap<String, u32>,
    pub(super) shapes: Vec<Shape>,
    /// Every shape's vertices as given, one run after another. A position here is a corner.
    pub(super) corners: Vec<[f64; D]>,
    /// Where each run of corners ends. A run is a point, a polyline or a ring.
    run_ends: Vec<u32>,
    ids: String,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub layer: u32,
    pub is_polygon: bool,
    runs: Range<u32>,
    id: Range<usize>,
}

impl<const D: usize> Level<D> {
    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a point.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite. The level is then unchanged.
    pub fn add_point(&mut self, layer: &str, id: impl Display, p: impl Into<[f64; D]>) -> Result<(), Error> {
        self.add(layer, id, false, &[[p.into()]])
    }

    /// Adds a polyline. It encloses no area, even if it ends where it starts.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite, or there are no vertices. The level is
    /// then unchanged.
    pub fn add_polyline(
        &mut self,
        layer: &str,
        id: impl Display,
        vertices: &[impl Copy + Into<[f64; D]>],
    ) -> Result<(), Error> {
        self.add(layer, id, false, &[vertices])
    }

    /// Adds a polygon: its outer ring, then its holes. A ring may run either way, and need not
    /// repeat its first vertex.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if a coordinate is NaN or infinite, or there is no ring or an empty one. The
    /// level is then unchanged.
    pub fn add_polygon<P: Copy + Into<[f64; D]>>(
        &mut self,
        layer: &str,
        id: impl Display,
        rings: &[impl AsRef<[P]>],
    ) -> Result<(), Error> {
        self.add(layer, id, true, rings)
    }

    fn add<P: Copy + Into<[f64; D]>>(
        &mut self,
        layer: &str,
        id: impl Display,
        is_polygon: bool,
        runs: &[impl AsRef<[P]>],
    ) -> Result<(), Error> {
        self.validate(runs).map_err(|error| error.at(format!("layer {layer:?}, feature {id}")))?;
        let first_run = self.run_ends.len() as u32;
        for run in runs {
            let start = self.corners.len();
            // Adding zero turns −0 into +0, so that equal positions have equal bits.
            self.corners.extend(run.as_ref().iter().map(|&p| p.into().map(|x| x + 0.0)));
            if is_polygon && self.corners.len() > start + 1 && self.corners.last() == self.corners.get(start)
            {
                self.corners.pop();
            }
            self.run_ends.push(self.corners.len() as u32);
        }
        let id_start = self.ids.len();
        let _ = write!(self.ids, "{id}");
        let layer = self.layer_numbers.get(layer).copied().unwrap_or_else(|| {
            self.layer_numbers.insert(layer.into(), self.layers.len() as u32);
            self.layers.push(layer.into());
            self.layers.len() as u32 - 1
        });
        self.shapes.push(Shape {
            layer,
            is_polygon,
            runs: first_run..self.run_ends.len() as u32,
            id: id_start..self.ids.len(),
        });
        Ok(())
    }

    fn validate<P: Copy + Into<[f64; D]>>(&self, runs: &[impl AsRef<[P]>]) -> Result<(), Error> {
        if runs.is_empty() || runs.iter().any(|run| run.as_ref().is_empty()) {
            return Err(Error::empty("a shape or ring has no vertices"));
        }
        let mut vertices = runs.iter().flat_map(|run| run.as_ref());
        if self.corners.len() + vertices.clone().count() > i32::MAX as usize {
            return Err(Error::invalid("a level holds fewer than 2³¹ vertices"));
        }
        vertices.try_for_each(|&p| require_finite(&p.into(), "a vertex"))
    }

    /// The corners of each of a shape's runs.
    pub(super) fn runs(&self, shape: u32) -> impl Iterator<Item = Range<usize>> {
        self.shapes[shape as usize].runs.clone().map(|run| {
            let start = run.checked_sub(1).map_or(0, |previous| self.run_ends[previous as usize]);
            start as usize..self.run_ends[run as usize] as usize
        })
    }

    pub(super) fn shape_at(&self, corner: u32) -> u32 {
        self.shapes.partition_point(|shape| self.run_ends[shape.runs.end as usize - 1] <= corner) as u32
    }

    /// A shape's layer and id.
    pub(super) fn name(&self, shape: u32) -> (&str, &str) {
        let Shape { layer, id, .. } = &self.shapes[shape as usize];
        (&self.layers[*layer as usize], &self.ids[id.clone()])
    }
}
