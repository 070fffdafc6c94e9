//! The same bits at every SIMD level, singly and in batches.

use core::fmt::Debug;
use core::str::FromStr;
use std::string::ToString;
use std::vec::Vec;

use super::{hard_cases, levels, sample};
use crate::audit::{Family, Query};
use crate::reference::{Binary, Exact, along, corpus, point, round, round_root, truth};
use crate::rounded::point::batch::batch_at;
use crate::rounded::point::foot::Sketch;
use crate::rounded::stages::distance_at;
use crate::scalar::Repr;
use crate::simd::{Queries, Same};
use crate::{Scalar, Segment, distance};

fn assert_everywhere<T: Scalar<Float: Binary>, const D: usize>(cases: &[(Query<T, D>, T::Float)]) {
    let (points, segments): (Vec<_>, Vec<_>) =
        cases.iter().map(|(query, _)| (query.p, query.segment)).unzip();
    for level in levels() {
        let mut out = std::vec![T::Float::INFINITY; cases.len()];
        batch_at::<T, D>(
            level,
            Queries { points: &points[..], segments: &segments[..], count: cases.len() },
            &mut out,
        );
        for ((query, expected), batched) in cases.iter().zip(out) {
            let mut repeated = [T::Float::INFINITY; 9];
            batch_at::<T, D>(
                level,
                Queries { points: &[query.p; 9][..], segments: Same(query.segment), count: 9 },
                &mut repeated,
            );
            let alone = [distance(query.p, query.segment), distance_at(level, &query.p, &query.segment)];
            for found in alone.into_iter().chain([batched, repeated[0], repeated[8]]) {
                assert_eq!(found.bits(), expected.bits(), "{query:?} at {level:?}");
            }
        }
    }
}

fn assert_reference<T: Scalar<Float: Binary> + Exact, const D: usize>(queries: Vec<Query<T, D>>) {
    let expected =
        |query: &Query<T, D>| round_root(&truth(&query.p, &query.segment.a, &query.segment.b).squared);
    assert_everywhere(&queries.iter().map(|query| (*query, expected(query))).collect::<Vec<_>>());
}

fn stored_rows<T: Scalar<Float: Binary> + FromStr<Err: Debug>, const D: usize>() {
    let name = core::any::type_name::<T>();
    let case =
        |[p, a, b]: [[T; D]; 3], distance: f64| (Query { p, segment: Segment { a, b } }, distance.cast_to());
    let mut cases: Vec<_> =
        corpus::rows(name, D).iter().map(|row| case(row.points(), row.number("expected_distance"))).collect();
    for row in corpus::regressions()
        .filter(|row| row["type"] == name && row["p"].as_array().is_some_and(|p| p.len() == D))
    {
        let point = |key: &str| core::array::from_fn(|i| row[key][i].as_f64().unwrap().cast_to());
        cases.push(case(["p", "a", "b"].map(point), row["expected_distance"].as_f64().unwrap()));
    }
    assert_everywhere(&cases);
}

#[test]
fn stored_rows_match_bit_for_bit() {
    stored_rows::<f32, 2>();
    stored_rows::<f32, 3>();
    stored_rows::<f64, 2>();
    stored_rows::<f64, 3>();
    stored_rows::<i64, 2>();
    stored_rows::<i64, 3>();
}

#[test]
fn every_family_matches_the_reference() {
    for &family in Family::ALL {
        assert_reference(sample::<f64, 2>(family, 61));
        assert_reference(sample::<f64, 3>(family, 31));
        assert_reference(sample::<f32, 2>(family, 61));
        assert_reference(sample::<i32, 3>(family, 31));
    }
}

#[test]
fn constructed_hard_cases_match_the_reference() {
    assert_reference(hard_cases::all::<2>());
    assert_reference(hard_cases::all::<3>());
}

#[test]
fn walls_along_the_axes_match_the_reference_in_f32() {
    fn check<const D: usize>() {
        let narrowed = |query: Query<f64, D>| Query::of(query.points().map(|p| p.map(|x| x as f32)));
        assert_reference(hard_cases::along_the_axes().into_iter().map(narrowed).collect());
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_long_batch_may_change_from_hard_to_easy_and_back() {
    let runs = [(Family::NearLine, 700), (Family::Uniform, 900), (Family::Tiny, 130), (Family::Tie, 9)];
    assert_reference(runs.into_iter().flat_map(|(family, count)| sample::<f64, 2>(family, count)).collect());
}

#[test]
fn projections_of_hard_cases_match_the_reference() {
    fn check<const D: usize>() {
        for Query { p, segment } in hard_cases::all::<D>() {
            let truth = truth(&p, &segment.a, &segment.b);
            let closest = along(&point(&segment.a), &point(&segment.b), &truth.t);
            let (t, closest) = (round::<f64>(&truth.t), core::array::from_fn(|i| round::<f64>(&closest[i])));
            let expected = crate::project(p, segment).unwrap();
            assert_eq!(
                (&*expected.region.to_string(), expected.t, expected.closest, expected.distance),
                (truth.region, t, closest, round_root(&truth.squared)),
                "{p:?} {segment:?}"
            );
            for found in levels()
                .into_iter()
                .filter_map(|level| Sketch::of(level, &p, &segment, None).projection(expected.offset.0))
            {
                assert_eq!(found, expected, "{p:?} {segment:?}");
            }
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn a_non_finite_coordinate_gives_nan_in_any_position() {
    fn check<T: Scalar<Float: Binary>, const D: usize>() {
        let mut cases = Vec::new();
        for query in
            sample::<T, D>(Family::Lattice, 12).into_iter().chain([Query::of([[T::of_i64(1); D]; 3])])
        {
            for (position, bad) in
                (0..3 * D).flat_map(|i| [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(|x| (i, x)))
            {
                let mut points = [query.p, query.segment.a, query.segment.b];
                points.as_flattened_mut()[position] = bad.cast_to();
                cases.push((
                    Query { p: points[0], segment: Segment::new(points[1], points[2]) },
                    f64::NAN.cast_to(),
                ));
            }
        }
        assert_everywhere(&cases);
    }
    check::<f32, 2>();
    check::<f32, 3>();
    check::<f64, 2>();
    check::<f64, 3>();
}
