//! The promise not to allocate.

use core::hint::black_box;
use std::vec::Vec;

use super::{hard_cases, hard_pairs, sample};
use crate::audit::{Family, Query};
use crate::number::{Fraction, Long, Number};
use crate::scalar::Repr;
use crate::{
    Grid, Scalar, Segment, closest_pair, cmp_distance, cmp_distances, cmp_segment_distance, distance,
    distances, exact, project, segment_distance,
};

type Pair<T, const D: usize> = [Segment<T, D>; 2];

fn is_promised<T: Scalar, const D: usize>([first, second]: &Pair<T, D>) -> bool {
    let ends = [first.a, first.b, second.a, second.b];
    let sizes = || ends.as_flattened().iter().map(|x| x.as_f64().abs()).filter(|&size| size != 0.0);
    T::DIGITS != 53 || sizes().all(|size| sizes().all(|other| other <= size * 2f64.powi(200)))
}

/// From P to the next query's B, and a copy of the segment that is turned round.
fn pairs_of<T: Scalar, const D: usize>(queries: Vec<Query<T, D>>) -> Vec<Pair<T, D>> {
    let pairs = |two: &[Query<T, D>]| {
        let Query { p, segment } = two[0];
        [[Segment { a: p, b: two[1].segment.b }, segment], [Segment { a: segment.b, b: segment.a }, segment]]
    };
    queries.windows(2).flat_map(pairs).collect()
}

fn families<T: Scalar, const D: usize>() -> Vec<Pair<T, D>> {
    Family::ALL.iter().flat_map(|&family| pairs_of(sample(family, 40))).collect()
}

fn assert_none<T: Scalar, const D: usize>(pairs: Vec<Pair<T, D>>) {
    let promised: Vec<_> = pairs.into_iter().filter(is_promised).collect();
    assert!(promised.len() > 500);
    for [first, second] in promised {
        let counted = allocation_counter::measure(|| {
            let p = first.a;
            distances(&[p; 8], &[second; 8], &mut [T::Float::of_f64(0.0); 8]).unwrap();
            black_box((project(p, second).unwrap(), closest_pair(first, second).unwrap()));
            for radius in [distance(p, second).as_f64(), segment_distance(first, second).as_f64(), 5e-324] {
                black_box((cmp_distance(p, second, radius), cmp_segment_distance(first, second, radius)));
            }
            black_box(cmp_distances(first.b, Segment { a: p, b: second.b }, second));
        });
        assert_eq!(counted.count_total, 0, "{first:?} {second:?}");
    }
}

#[test]
fn measurements_and_comparisons_never_allocate_within_the_promised_span() {
    assert_none(
        [families::<f64, 2>(), hard_pairs::all(), pairs_of(hard_cases::deep_cancellation())].concat(),
    );
    assert_none([families::<f64, 3>(), hard_pairs::all()].concat());
    assert_none(families::<f32, 3>());
    assert_none(families::<i32, 2>());
    assert_none(families::<i64, 3>());
}

/// Filters keep most input from the widest formulas, so this runs them directly: on the whole span of
/// `f32` with significands of `f64`, at every offset within a limb.
#[test]
fn the_widest_formulas_fit_on_the_stack() {
    let mut random = fastrand::Rng::with_seed(5);
    for offset in 0..64 {
        let mut coordinate = || {
            let exponent = offset + [-96, 128][random.usize(..2)];
            libm::scalbn([1.0, -1.0][random.usize(..2)] * (2.0 - random.f64()), exponent)
        };
        let [first, second] = [(); 2].map(|()| {
            let [a, b] = [(); 2].map(|()| [(); 3].map(|()| coordinate()));
            Segment { a, b }
        });
        let counted = allocation_counter::measure(|| {
            let length = exact::formula::Perpendicular::<Long>::between(first, second).length_squared;
            black_box((length.rounded_root::<f64>(), length.compare_root(&Long::of(5e-324))));
            let points = exact::closest_pair(first, second).points;
            black_box(points.each_ref().map(|point| point.each_ref().map(Fraction::<Long>::rounded::<f64>)));
        });
        assert_eq!(counted.count_total, 0, "{first:?} {second:?}");
    }
}

#[test]
fn ordinary_measurements_on_a_grid_allocate_nothing() {
    fn allocations<const D: usize>() -> u64 {
        let (pairs, grid) = (hard_pairs::ordinary::<D>(300), Grid::new(1000).unwrap());
        let counted = allocation_counter::measure(|| {
            for &[first, second] in &pairs {
                assert!(
                    grid.project(first.a, second).is_ok() && grid.segment_distance(first, second).is_ok()
                );
            }
        });
        counted.count_total
    }
    assert_eq!([allocations::<2>(), allocations::<3>()], [0; 2]);
}
