//! Measures each stage's real error against its bound. `--nocapture` prints the largest shares.

use std::format;
use std::vec::Vec;

use fearless_simd::Level;

use super::{hard_cases, levels, sample};
use crate::Scalar;
use crate::audit::{Family, Query};
use crate::reference::{Exact, Q, along, compare_root, point, power_of_two, round, truth};
use crate::rounded::filter::{Filter, Quotient, SingleQuotient};
use crate::rounded::foot::foot;
use crate::rounded::refine::{RELATIVE_ERROR, refine};
use crate::rounded::stages::in_lanes;
use crate::simd::{at_level, best_level};

fn families<T: Scalar, const D: usize>() -> Vec<Query<T, D>> {
    let count = |family| if matches!(family, Family::MixedExponent | Family::UlpSteps) { 40 } else { 150 };
    Family::ALL.iter().flat_map(|&family| sample(family, count(family))).collect()
}

fn hard_doubles<const D: usize>() -> Vec<Query<f64, D>> {
    [families(), hard_cases::all()].concat()
}

/// `stage` gives an estimate and its bound, or nothing outside its window.
fn measure<T: Scalar + Exact, const D: usize>(
    name: &str,
    queries: &[Query<T, D>],
    stage: impl Fn(&Query<T, D>) -> Option<(Q, Q)>,
) {
    let (mut largest, mut measured) = (0.0, 0);
    for query in queries {
        let Some((value, bound)) = stage(query) else { continue };
        let squared = truth(&query.p, &query.segment.a, &query.segment.b).squared;
        let enclosed = compare_root(&squared, &(&value - &bound)).is_ge()
            && compare_root(&squared, &(&value + &bound)).is_le();
        assert!(enclosed, "{name} exceeds its bound on {query:?}");
        if value > bound && !bound.is_zero() {
            // |value − √x| = |value² − x| / (value + √x), and √x is about `value`.
            largest =
                round::<f64>(&((value.squared() - squared).abs() / (value * 2.exact() * bound))).max(largest);
        }
        measured += 1;
    }
    assert!(measured * 3 > queries.len(), "{name} saw too few cases to be tested");
    std::println!("{name}, {D}D: largest error is {largest:.2e} of the bound, in {measured} cases");
}

/// Runs a measurement at every level: on plain lanes, as in batches and in 3D, and on the mirrored
/// lanes of a single 2D query.
macro_rules! on_all_lanes {
    ($check:ident) => {
        for level in levels() {
            $check::<2, false>(level, "");
            $check::<2, true>(level, ", mirrored");
            $check::<3, false>(level, "");
        }
    };
}

#[test]
fn stage_one_stays_within_its_bound() {
    fn check<const D: usize, const MIRRORED: bool>(level: Level, lanes: &str) {
        measure(&format!("stage 1, f64{lanes}"), &hard_doubles::<D>(), |query| {
            let [hi, lo, bound] = at_level!(level, simd => {
                let found = Quotient::of(simd, &in_lanes::<_, _, D, MIRRORED>(simd, &query.p, &query.segment));
                let value = found.value(simd);
                [value.hi, value.lo, found.bound].map(|lanes| lanes.0[0])
            });
            (hi + lo + bound).is_finite().then(|| ((hi.exact() + lo.exact()).abs(), bound.exact()))
        });
    }
    on_all_lanes!(check);
}

#[test]
fn stage_one_for_f32_stays_within_its_bound() {
    fn check<const D: usize, const MIRRORED: bool>(level: Level, lanes: &str) {
        measure(&format!("stage 1, f32{lanes}"), &families::<f32, D>(), |query| {
            at_level!(level, simd => {
                let found = SingleQuotient::of(simd, &in_lanes::<_, _, D, MIRRORED>(simd, &query.p, &query.segment));
                Some((found.value().0[0].exact(), found.bound.0[0].exact()))
            })
        });
    }
    on_all_lanes!(check);
}

#[test]
fn stage_two_stays_within_its_bound() {
    fn check<T: Scalar + Exact, const D: usize>(name: &str, queries: &[Query<T, D>]) {
        measure(name, queries, |query| {
            let refined = at_level!(best_level(), simd => refine(simd, query.p, query.segment))?;
            let value =
                (refined.value.hi.exact() + refined.value.lo.exact()) * power_of_two(refined.exponent);
            Some((value.clone(), value * RELATIVE_ERROR.exact()))
        });
    }
    check("stage 2, f64", &hard_doubles::<2>());
    check("stage 2, f64", &hard_doubles::<3>());
    check("stage 2, i64", &families::<i64, 2>());
    check("stage 2, i64", &families::<i64, 3>());
}

#[test]
fn the_projection_filter_stays_within_its_bound() {
    fn check<const D: usize>() {
        let (mut largest, mut measured) = (0.0, 0);
        for query in hard_doubles::<D>() {
            let Some((t, closest)) = at_level!(best_level(), simd => foot(simd, query.p, query.segment))
            else {
                continue;
            };
            let truth = truth(&query.p, &query.segment.a, &query.segment.b);
            if truth.region != "interior" {
                continue;
            }
            let expected = along(&point(&query.segment.a), &point(&query.segment.b), &truth.t);
            for (found, expected) in closest.iter().zip(&expected).chain([(&t, &truth.t)]) {
                let error = (found.value.hi.exact() + found.value.lo.exact() - expected).abs();
                assert!(error <= found.bound.exact(), "{query:?}");
                largest = (round::<f64>(&error) / found.bound).max(largest);
            }
            measured += 1;
        }
        assert!(measured > 1000);
        std::println!("projection, {D}D: largest error is {largest:.2e} of the bound, in {measured} cases");
    }
    check::<2>();
    check::<3>();
}
