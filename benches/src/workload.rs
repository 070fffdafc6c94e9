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
