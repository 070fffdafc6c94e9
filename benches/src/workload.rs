//! Inputs that the benchmarks share.

use std::hint::black_box;

use segdist::audit::{Family, Generator};
use segdist::{Scalar, Segment};

/// Enough independent random queries that the branch predictor can't learn them.
pub const QUERIES: usize = 65_536;

pub struct Workload<T, const D: usize> {
    pub points: Vec<[T; D]>,
    pub segments: Vec<Segment<T, D>>,
}

impl<T: Scalar, const D: usize> Workload<T, D> {
    pub fn new(family: Family) -> Self {
        let generator = Generator::default().with_families(&[family]).unwrap();
        let queries = (0..QUERIES as u64).map(|case| generator.query(1, case));
        let (points, segments) = queries.map(|query| (query.p, query.segment)).unzip();
        Self { points, segments }
    }

    /// Uniform points, and walls that each run along one axis. Their distances are often ties.
    pub fn walls() -> Self {
        let mut work = Self::new(Family::Uniform);
        for (segment, p) in work.segments.iter_mut().zip(work.points.iter().rev()) {
            // Another query's point picks the axis, so that it follows no pattern.
            let along = (1..D).filter(|&i| p[i] < p[0]).count();
            segment.b = std::array::from_fn(|i| if i == along { segment.b[i] } else { segment.a[i] });
        }
        work
    }

    /// The loop that a user would write.
    #[inline(always)]
    pub fn run<R>(&self, out: &mut [R], function: impl Fn([T; D], Segment<T, D>) -> R) {
        for ((result, &p), &segment) in
            out.iter_mut().zip(black_box(&self.points)).zip(black_box(&self.segments))
        {
            *result = function(p, segment);
        }
        black_box(out);
    }
}
