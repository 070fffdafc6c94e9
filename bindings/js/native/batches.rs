//! Room for a chunk of a batch. JavaScript copies queries straight into it, and results out of it.

use std::cmp::Ordering;
use std::mem::offset_of;

use segdist::{Float, Scalar, Segment};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Chunk(Box<dyn AnyChunk>);

#[wasm_bindgen]
impl Chunk {
    #[wasm_bindgen(constructor)]
    pub fn new(dimensions: usize, is_single: bool, capacity: usize) -> Self {
        crate::in_dimensions!(dimensions => match is_single {
            true => Self(Box::new(Arrays::<f32, D>::new(capacity))),
            false => Self(Box::new(Arrays::<f64, D>::new(capacity))),
        })
    }

    /// The addresses of the points, the segments, the distances and the results of radius tests.
    pub fn addresses(&mut self) -> Vec<usize> {
        self.0.addresses().into()
    }

    /// Measures the first `count` queries, and says whether all were finite.
    pub fn distances(&mut self, count: usize) -> bool {
        self.0.distances(count)
    }

    /// The same for radius tests. They are exact, so they take `f32` coordinates widened.
    pub fn within_each(&mut self, count: usize, radius: f64) -> bool {
        self.0.within_each(count, radius)
    }
}

trait AnyChunk {
    fn addresses(&mut self) -> [usize; 4];
    fn distances(&mut self, count: usize) -> bool;
    fn within_each(&mut self, count: usize, radius: f64) -> bool;
}

struct Arrays<F, const D: usize> {
    points: Vec<[F; D]>,
    segments: Vec<Segment<F, D>>,
    distances: Vec<F>,
    orders: Vec<Option<Ordering>>,
    are_within: Vec<bool>,
}

impl<F: Default + Copy, const D: usize> Arrays<F, D> {
    fn new(capacity: usize) -> Self {
        const { assert!(offset_of!(Segment<F, D>, b) == size_of::<[F; D]>(), "a segment's start comes first") };
        let origin = [F::default(); D];
        Self {
            points: vec![origin; capacity],
            segments: vec![Segment { a: origin, b: origin }; capacity],
            distances: vec![F::default(); capacity],
            orders: vec![None; capacity],
            are_within: vec![true; capacity],
        }
    }
}

impl<F: Float + Scalar<Float = F>, const D: usize> AnyChunk for Arrays<F, D> {
    fn addresses(&mut self) -> [usize; 4] {
        [
            self.points.as_mut_ptr().expose_provenance(),
            self.segments.as_mut_ptr().expose_provenance(),
            self.distances.as_mut_ptr().expose_provenance(),
            self.are_within.as_mut_ptr().expose_provenance(),
        ]
    }

    fn distances(&mut self, count: usize) -> bool {
        let out = &mut self.distances[..count];
        segdist::distances(&self.points[..count], &self.segments[..count], out).is_ok()
            && out.iter().fold(true, |is_finite, &distance| is_finite & !distance.into().is_nan())
    }

    fn within_each(&mut self, count: usize, radius: f64) -> bool {
        let orders = &mut self.orders[..count];
        // No `f32` test is ever asked for, so none is shipped.
        let is_tested = size_of::<F>() == size_of::<f64>()
            && segdist::radius_tests(&self.points[..count], &self.segments[..count], radius, orders).is_ok();
        for (is_within, order) in self.are_within.iter_mut().zip(&*orders) {
            *is_within = order.is_none_or(Ordering::is_le);
        }
        is_tested && !orders.contains(&None)
    }
}
