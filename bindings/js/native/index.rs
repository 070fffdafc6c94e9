//! The index. A query is a segment, which for a point has no length.

use segdist::internal::next_index;
use segdist::{Error, Hit, Segment, SegmentIndex};
use wasm_bindgen::prelude::*;

use crate::{flattened, in_dimensions, points};

#[wasm_bindgen]
pub struct Index(AnyIndex);

enum AnyIndex {
    Planar(SegmentIndex<f64, 2>),
    Spatial(SegmentIndex<f64, 3>),
}

macro_rules! with_index {
    ($any:expr, $index:ident => $body:expr) => {
        match $any {
            AnyIndex::Planar($index) => $body,
            AnyIndex::Spatial($index) => $body,
        }
    };
}

fn segment<const D: usize>(ends: &[f64]) -> Segment<f64, D> {
    let [a, b] = points(ends);
    Segment { a, b }
}

fn ends<const D: usize>(segment: Segment<f64, D>) -> Vec<f64> {
    [segment.a, segment.b].concat()
}

fn built<const D: usize>(ends: &[f64]) -> Result<SegmentIndex<f64, D>, Error> {
    if ends.is_empty() {
        Ok(SegmentIndex::empty())
    } else {
        SegmentIndex::new(ends.chunks(2 * D).map(segment))
    }
}

/// The segment's number, t, and then the contact, the normal and the stop.
fn hit_in_a_row<const D: usize>(found: Option<Hit<f64, D>>) -> Option<Vec<f64>> {
    found.map(|hit| [&[hit.index() as f64, hit.t()][..], &hit.contact(), &hit.normal(), &hit.stop()].concat())
}

/// It is in this module since the index has its code anyway, and a game that only measures needn't ship it.
#[wasm_bindgen]
pub fn cast(numbers: &[f64], radius: f64) -> Result<Option<Vec<f64>>, JsError> {
    in_dimensions!(numbers.len() / 4 => {
        let [p, q, a, b] = points::<D, 4>(numbers);
        Ok(hit_in_a_row(segdist::cast(p, q, Segment { a, b }, radius)?))
    })
}

#[wasm_bindgen]
impl Index {
    #[wasm_bindgen(constructor)]
    pub fn new(dimensions: usize, ends: &[f64]) -> Result<Self, JsError> {
        Ok(Self(if dimensions == 2 {
            AnyIndex::Planar(built(ends)?)
        } else {
            AnyIndex::Spatial(built(ends)?)
        }))
    }

    pub fn size(&self) -> usize {
        with_index!(&self.0, index => index.len())
    }

    pub fn dimensions(&self) -> usize {
        if matches!(self.0, AnyIndex::Planar(_)) { 2 } else { 3 }
    }

    /// The number that the next segment gets.
    pub fn next_number(&self) -> usize {
        with_index!(&self.0, index => next_index(index))
    }

    /// The ends for every number so far. Those of a segment that was removed are zeros.
    pub fn all_ends(&self) -> Vec<f64> {
        let zeros = || vec![0.0; 2 * self.dimensions()];
        (0..self.next_number()).flat_map(|number| self.get(number).unwrap_or_else(zeros)).collect()
    }

    pub fn removed_numbers(&self) -> Vec<usize> {
        (0..self.next_number()).filter(|&number| self.get(number).is_none()).collect()
    }

    pub fn numbers(&self) -> Vec<usize> {
        with_index!(&self.0, index => index.iter().map(|(number, _)| number).collect())
    }

    pub fn get(&self, number: usize) -> Option<Vec<f64>> {
        with_index!(&self.0, index => index.get(number).map(ends))
    }

    pub fn insert(&mut self, ends: &[f64]) -> Result<usize, JsError> {
        Ok(with_index!(&mut self.0, index => index.insert(segment(ends)))?)
    }

    pub fn remove(&mut self, number: usize) -> Option<Vec<f64>> {
        with_index!(&mut self.0, index => index.remove(number).map(ends))
    }

    pub fn nearest(&self, query: &[f64]) -> Result<Vec<f64>, JsError> {
        with_index!(&self.0, index => Ok(flattened(index.closest_to_segment(segment(query))?).collect()))
    }

    pub fn k_nearest(&self, p: &[f64], k: usize) -> Result<Vec<f64>, JsError> {
        with_index!(&self.0, index => {
            let [p] = points(p);
            Ok(index.k_closest(p, k)?.into_iter().flat_map(flattened).collect())
        })
    }

    pub fn within(&self, query: &[f64], radius: f64) -> Result<Vec<usize>, JsError> {
        Ok(with_index!(&self.0, index => index.within_segment(segment(query), radius))?)
    }

    pub fn cast(&self, ends: &[f64], radius: f64) -> Result<Option<Vec<f64>>, JsError> {
        with_index!(&self.0, index => {
            let [p, q] = points(ends);
            Ok(hit_in_a_row(index.cast(p, q, radius)?))
        })
    }

    pub fn slide(&self, ends: &[f64], radius: f64) -> Result<Vec<f64>, JsError> {
        with_index!(&self.0, index => {
            let [p, q] = points(ends);
            Ok(index.slide(p, q, radius)?.into())
        })
    }

    pub fn any_within(&self, query: &[f64], radius: f64) -> Result<bool, JsError> {
        Ok(with_index!(&self.0, index => index.any_within_segment(segment(query), radius))?)
    }
}
