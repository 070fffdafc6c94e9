//! Each stage decides the families that it is meant for.

use core::array::from_fn;

use super::{hard_cases, sample};
use crate::audit::Family::{self, *};
use crate::audit::Query;
use crate::rounded::stages::trace::deepest_stage;
use crate::rounded::stages::{first_try, is_single};
use crate::scalar::Repr;
use crate::{Scalar, Segment, distance, distances, distances_to_segment};

const CASES: u64 = 2000;

/// The stage at which `distance` stops. Both batches must stop there too, unless it is a close call:
/// they still try stages 2 and 3 on those. In `f32` their stage 1 is another filter, so of stages 1 and 2
/// the later counts.
fn deciding_stage<T: Scalar, const D: usize>(query: &Query<T, D>) -> u8 {
    // Enough to fill the widest vector.
    let (points, mut out) = ([query.p; 8], [T::Float::of_f64(0.0); 8]);
    let stage = deepest_stage(|| distance(query.p, query.segment));
    let batched = deepest_stage(|| distances(&points, &[query.segment; 8], &mut out));
    let stages = [stage, batched];
    let differ_early = is_single::<T>() && matches!(stages, [1, 2] | [2, 1]);
    assert!(batched == stage || (stage >= 4 && matches!(batched, 2 | 3)) || differ_early, "{query:?}");
    assert_eq!(
        deepest_stage(|| distances_to_segment(&points, query.segment, &mut out)),
        batched,
        "{query:?}"
    );
    if differ_early { 2 } else { stage }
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
fn the_first_try_decides_ordinary_queries_in_f32() {
    fn passed_on<const D: usize>() -> usize {
        let queries = [Uniform, Huge, Tiny].into_iter().flat_map(|family| sample::<f32, D>(family, CASES));
        queries.filter(|query| first_try(&query.p, &query.segment).is_none()).count()
    }
    assert!(passed_on::<2>().max(passed_on::<3>()) * 100 <= 3 * CASES as usize);
}

#[test]
fn the_second_stage_decides_cancellation_and_extreme_exponents() {
    assert_share::<f64>(&[OnLine], &[2], 100);
    assert_share::<f64>(&[Huge, Tiny], &[2], 98);
    assert_share::<f64>(&[MixedExponent], &[1, 2], 99);
    assert_share::<f64>(&[Lattice, NearLine, NearEnd, LongSegment, ShortSegment], &[1, 2], 99);
    assert_share::<f32>(&[NearLine, OnLine], &[1, 2], 99);
}

#[test]
fn refinement_decides_what_lanes_leave() {
    assert_share::<f64>(&[Huge, Tiny], &[2, 3], 99);
    assert_share::<f64>(&[Lattice, NearLine, OnLine, NearEnd, LongSegment, ShortSegment], &[1, 2, 3], 100);
    assert_share::<f64>(&[UlpSteps], &[1, 2, 3], 90);
    assert_share::<i64>(&[FarOrigin, Huge], &[1, 2, 3], 99);
    assert!(hard_cases::deep_cancellation::<2>().iter().all(|query| matches!(deciding_stage(query), 2 | 3)));
}

#[test]
fn a_comparison_with_the_midpoint_decides_slanted_ties() {
    assert_share::<f64>(&[Tie], &[4], 100);
    assert_share::<i64>(&[Tie], &[4, 5], 100);
    assert_share::<f64>(&[NearTie], &[4], 90);
    assert_share::<f32>(&[Tie], &[4], 100);
    // The longest walls put the cross product below stage 3's floor, so no midpoint is proposed.
    let mut ties = hard_cases::ties_in_one_component::<3>();
    ties.retain(|tie| tie.segment.b[0] < 1e300);
    assert_eq!(ties.iter().map(deciding_stage).max(), Some(4));
}

#[test]
fn ties_beside_a_wall_along_an_axis_stay_in_lanes() {
    fn deepest<T: Scalar, const D: usize>() -> Option<u8> {
        let beside = |Query { p, segment: Segment { a, .. } }: Query<T, D>| {
            let on_wall = |x: i64, y: T| -> [T; D] { from_fn(|i| [T::of_i64(x), y, a[D - 1]][i]) };
            let segment = Segment { a: on_wall(-1000, a[1]), b: on_wall(1000, a[1]) };
            deciding_stage(&Query { p: on_wall(1, p[1]), segment })
        };
        sample(Uniform, 200).into_iter().map(beside).max()
    }
    assert_eq!([deepest::<f64, 2>(), deepest::<f32, 2>()], [Some(1); 2]);
    assert_eq!([deepest::<f64, 3>(), deepest::<f32, 3>()], [Some(2); 2]);
}
