//! Each stage decides the families that it is meant for.

use super::{hard_cases, sample};
use crate::audit::Family::{self, *};
use crate::audit::Query;
use crate::rounded::trace::deepest_stage;
use crate::scalar::Repr;
use crate::{Scalar, distance, distances, distances_to_segment};

const CASES: u64 = 2000;

/// The stage at which `distance` stops. Both batches must stop there too.
fn deciding_stage<T: Scalar, const D: usize>(query: &Query<T, D>) -> u8 {
    // Enough to fill the widest vector.
    let (points, mut out) = ([query.p; 8], [T::Float::of_f64(0.0); 8]);
    let stage = deepest_stage(|| distance(query.p, query.segment));
    assert_eq!(deepest_stage(|| distances(&points, &[query.segment; 8], &mut out)), stage, "{query:?}");
    assert_eq!(deepest_stage(|| distances_to_segment(&points, query.segment, &mut out)), stage, "{query:?}");
    stage
}

/// Asserts that at least `percent` of each family ends in one of `stages`.
fn assert_share<T: Scalar>(families: &[Family], stages: &[u8], percent: usize) {
    for &family in families {
        let planar = sample::<T, 2>(family, CASES)
            .iter()
            .filter(|query| stages.contains(&deciding_stage(query)))
            .count();
        let spatial = sample::<T, 3>(family, CASES)
            .iter()
            .filter(|query| stages.contains(&deciding_stage(query)))
            .count();
        assert!(
            planar.min(spatial) * 100 >= CASES as usize * percent,
            "{family}: {planar} and {spatial} of {CASES}"
        );
    }
}

#[test]
fn the_filter_decides_ordinary_queries() {
    assert_share::<f64>(&[Uniform, Degenerate], &[1], 100);
    assert_share::<f64>(&[FarOrigin, Lattice, ShortSegment, NearEnd], &[1], 95);
    assert_share::<f32>(&[Uniform, Degenerate, Huge, Tiny], &[1], 99);
    assert_share::<i32>(&[Uniform, Huge], &[1], 100);
    assert_share::<i64>(&[Uniform], &[1], 100);
}

#[test]
fn refinement_decides_cancellation_and_extreme_exponents() {
    assert_share::<f64>(&[OnLine, Huge, Tiny], &[2], 99);
    assert_share::<f64>(&[Lattice, NearLine, OnLine, NearEnd, LongSegment, ShortSegment], &[1, 2], 100);
    assert_share::<f64>(&[MixedExponent], &[1, 2], 90);
    assert_share::<i64>(&[FarOrigin, Huge], &[1, 2], 99);
    assert!(hard_cases::deep_cancellation::<2>().iter().all(|query| deciding_stage(query) == 2));
}

#[test]
fn only_exact_arithmetic_decides_ties() {
    assert_share::<f64>(&[Tie], &[3], 100);
    assert_share::<i64>(&[Tie], &[3], 100);
    assert_share::<f64>(&[NearTie], &[3], 90);
    assert_share::<f32>(&[Tie], &[3], 100);
}

#[test]
fn the_first_two_stages_allocate_nothing() {
    for &family in Family::ALL {
        let mut queries = sample::<f64, 3>(family, 200);
        queries.retain(|query| deciding_stage(query) < 3);
        let (points, segments): (std::vec::Vec<_>, std::vec::Vec<_>) =
            queries.iter().map(|q| (q.p, q.segment)).unzip();
        let mut out = std::vec![0.0; queries.len()];
        let counted = allocation_counter::measure(|| {
            distances(&points, &segments, &mut out).unwrap();
            assert!(
                queries.iter().zip(&out).all(|(query, &batched)| distance(query.p, query.segment) == batched)
            );
        });
        assert_eq!(counted.count_total, 0, "{family}");
    }
}
