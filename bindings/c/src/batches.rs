//! Many queries at once.

use std::cmp::Ordering;

use segdist::{Scalar, Segment};

use crate::pointers::{Input, Output};
use crate::queries::{non_finite, require_radius};
use crate::status::{Failure, Outcome};

/// Queries are copied in chunks of this many, since a `Segment` has no fixed layout.
const CHUNK: usize = 256;

/// Points and segments, paired by index. A single one of either pairs with all of the other.
pub struct Batch<T, const D: usize> {
    points: Input<[T; D]>,
    segments: Input<[[T; D]; 2]>,
    pub count: usize,
}

impl<T: Scalar<Float: Default>, const D: usize> Batch<T, D> {
    pub fn new(points: Input<[T; D]>, segments: Input<[[T; D]; 2]>) -> Outcome<Self> {
        let count = match (points.count, segments.count) {
            (1, count) | (count, 1) => count,
            (count, other) if count == other => count,
            (count, other) => {
                return Err(Failure::invalid(format!(
                    "point_count is {count} and segment_count is {other}; they must be equal, or one must be 1"
                )));
            }
        };
        Ok(Self { points, segments, count })
    }

    fn query(&self, index: usize) -> ([T; D], Segment<T, D>) {
        let [a, b] = self.segments.at(index.min(self.segments.count - 1));
        (self.points.at(index.min(self.points.count - 1)), Segment { a, b })
    }

    /// Runs `measure` on each chunk, and `write` on each result. That says whether its query was finite.
    fn run<R: Copy + Default>(
        &self,
        measure: impl Fn(&[[T; D]], &[Segment<T, D>], &mut [R]) -> Result<(), segdist::Error>,
        write: impl Fn(usize, R) -> bool,
    ) -> Outcome {
        if self.count == 0 {
            return Ok(());
        }
        let (p, segment) = self.query(0);
        let (mut points, mut segments, mut results) = ([p; CHUNK], [segment; CHUNK], [R::default(); CHUNK]);
        let mut failure = None;
        for start in (0..self.count).step_by(CHUNK) {
            let count = CHUNK.min(self.count - start);
            for i in 0..count {
                (points[i], segments[i]) = self.query(start + i);
            }
            measure(&points[..count], &segments[..count], &mut results[..count])?;
            for i in 0..count {
                if !write(start + i, results[i]) && failure.is_none() {
                    let names = ["the point", "the segment's start", "the segment's end"];
                    let fault = non_finite(&names, &[points[i], segments[i].a, segments[i].b]);
                    failure = Some(fault.at(&format!("query {}", start + i)));
                }
            }
        }
        failure.map_or(Ok(()), Err)
    }

    pub fn distances(&self, out: Output<T::Float>) -> Outcome {
        self.run(segdist::distances, |index, distance| {
            out.set(index, distance);
            !distance.into().is_nan()
        })
    }

    pub fn within(&self, radius: T::Float, out: Output<bool>) -> Outcome {
        require_radius(radius)?;
        self.run(
            |points, segments, orders| segdist::radius_tests(points, segments, radius, orders),
            |index, order| {
                out.set(index, order.is_none_or(Ordering::is_le));
                order.is_some()
            },
        )
    }
}
