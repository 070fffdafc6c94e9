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

    fn segment(&self, index: usize) -> Segment<T, D> {
        let [a, b] = self.segments.at(index);
        Segment { a, b }
    }

    /// A chunk is read whole before its results are written. A result is smaller than its query, so
    /// if the first chunk's results spare the later queries, every chunk's do.
    fn require_room<R>(&self, out: &Output<R>) -> Outcome {
        let written = out.addresses_to(CHUNK);
        for (name, count, unread) in [
            ("points", self.points.count, self.points.addresses_from(CHUNK)),
            ("segments", self.segments.count, self.segments.addresses_from(CHUNK)),
        ] {
            if count > CHUNK && written.end > unread.start && written.start < unread.end {
                return Err(Failure::invalid(format!(
                    "out overlaps {name}, so results would replace queries that are still to be read; \
                     start it where {name} starts, or keep them apart"
                )));
            }
        }
        Ok(())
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
        // A single point or segment is read only here, so the results may replace it.
        let (p, segment) = (self.points.at(0), self.segment(0));
        let (mut points, mut segments, mut results) = ([p; CHUNK], [segment; CHUNK], [R::default(); CHUNK]);
        let mut failure = None;
        for start in (0..self.count).step_by(CHUNK) {
            let count = CHUNK.min(self.count - start);
            if self.points.count > 1 {
                (0..count).for_each(|i| points[i] = self.points.at(start + i));
            }
            if self.segments.count > 1 {
                (0..count).for_each(|i| segments[i] = self.segment(start + i));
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
        self.require_room(&out)?;
        self.run(segdist::distances, |index, distance| {
            out.set(index, distance);
            !distance.into().is_nan()
        })
    }

    pub fn within(&self, radius: T::Float, out: Output<bool>) -> Outcome {
        require_radius(radius)?;
        self.require_room(&out)?;
        self.run(
            |points, segments, orders| segdist::radius_tests(points, segments, radius, orders),
            |index, order| {
                out.set(index, order.is_none_or(Ordering::is_le));
                order.is_some()
            },
        )
    }
}
