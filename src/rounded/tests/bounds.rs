//! Measures each filter's real error against its bound. `--nocapture` prints the largest shares.

use core::fmt::Debug;
use std::vec::Vec;

use super::{hard_cases, levels, sample};
use crate::Scalar;
use crate::audit::{Family, Query};
use crate::predicate::Estimate;
use crate::reference::{Exact, Q, Truth, along, compare_root, point, power_of_two, round, truth};
use crate::rounded::arithmetic::enclosure::Enclosure;
use crate::rounded::point::foot::Interior;
use crate::rounded::stages::clamped::clamped_estimate;
use crate::rounded::stages::filter::{Filter, Quotient};
use crate::rounded::stages::frame::Frame;
use crate::rounded::stages::mixed::mixed_enclosure;
use crate::rounded::stages::refine::{RELATIVE_ERROR, refine};
use crate::rounded::stages::sharp::{sharp_enclosure, sharp_quotient};
use crate::rounded::stages::single::SingleQuotient;
use crate::simd::{Packed, at_level, in_lanes};

/// A value's high and low parts, and its bound. Outside a filter's window they aren't all finite.
type Parts = [f64; 3];

/// The largest share of its bound that a filter's error has taken.
pub struct Shares {
    name: &'static str,
    dimensions: usize,
    largest: f64,
    measured: usize,
}

impl Shares {
    pub fn new(name: &'static str, dimensions: usize) -> Self {
        Self { name, dimensions, largest: 0.0, measured: 0 }
    }

    pub fn value(&mut self, [hi, lo, bound]: Parts, expected: &Q, case: impl Debug) {
        if bound.is_finite() {
            let error = (hi.exact() + lo.exact() - expected).abs();
            assert!(error <= bound.exact(), "{} exceeds its bound on {case:?}", self.name);
            self.count(round::<f64>(&error) / bound);
        }
    }

    /// For a value that is ± a root, once it is multiplied by 2^`exponent`.
    pub fn root(&mut self, [hi, lo, bound]: Parts, exponent: i32, squared: &Q, case: impl Debug) {
        if !(hi + lo + bound).is_finite() {
            return;
        }
        let [value, bound] =
            [(hi.exact() + lo.exact()).abs(), bound.exact()].map(|x| x * power_of_two(exponent));
        let enclosed = compare_root(squared, &(&value - &bound)).is_ge()
            && compare_root(squared, &(&value + &bound)).is_le();
        assert!(enclosed, "{} exceeds its bound on {case:?}", self.name);
        // |value − √x| = |value² − x| / (value + √x), and √x is about `value`.
        let is_sizeable = value > bound && !bound.is_zero();
        self.count(if is_sizeable {
            round(&((value.squared() - squared).abs() / (value * 2.exact() * bound)))
        } else {
            0.0
        });
    }

    fn count(&mut self, share: f64) {
        self.largest = share.max(self.largest);
        self.measured += 1;
    }

    pub fn finish(self, least: usize) {
        let Self { name, dimensions, largest, measured } = self;
        assert!(measured >= least, "{name} saw only {measured} cases");
        std::println!(
            "{name}, {dimensions}D: largest error is {largest:.2e} of the bound, in {measured} cases"
        );
    }
}

fn families<T: Scalar, const D: usize>() -> Vec<Query<T, D>> {
    let count = |family| if matches!(family, Family::MixedExponent | Family::UlpSteps) { 40 } else { 150 };
    Family::ALL.iter().flat_map(|&family| sample(family, count(family))).collect()
}

fn hard_doubles<const D: usize>() -> Vec<Query<f64, D>> {
    [families(), hard_cases::all()].concat()
}

/// Runs a filter on each query, and requires that it has a bound for a third of them.
fn measure<T: Scalar + Exact, const D: usize>(
    name: &'static str,
    queries: Vec<Query<T, D>>,
    check: impl Fn(&mut Shares, &Query<T, D>, &Truth),
) {
    let (mut shares, mut bounded) = (Shares::new(name, D), 0);
    for query in &queries {
        let before = shares.measured;
        check(&mut shares, query, &truth(&query.p, &query.segment.a, &query.segment.b));
        bounded += usize::from(shares.measured > before);
    }
    assert!(bounded * 3 > queries.len(), "{name} saw too few cases to be tested");
    shares.finish(bounded);
}

/// The distinct values of an expression at every level: on plain lanes, as in batches and in 3D, and
/// on the mirrored lanes of a single 2D query.
macro_rules! on_all_lanes {
    ($query:expr, $simd:ident, $points:ident => $body:expr) => {{
        let mut all = Vec::new();
        for level in levels() {
            at_level!(level, $simd => {
                let $points = &in_lanes::<_, _, D, false>($simd, &$query.p, &$query.segment);
                all.push($body);
                if const { D == 2 } {
                    let $points = &in_lanes::<_, _, D, true>($simd, &$query.p, &$query.segment);
                    all.push($body);
                }
            });
        }
        all.dedup();
        all
    }};
}

macro_rules! in_both_dimensions {
    ($body:expr) => {
        fn check<const D: usize>() {
            $body
        }
        check::<2>();
        check::<3>();
    };
}

fn parts<L: Packed>(Enclosure { value, bound }: Enclosure<L>) -> Parts {
    [value.hi, value.lo, bound].map(L::first)
}

#[test]
fn stage_one_stays_within_its_bound() {
    in_both_dimensions!(measure("stage 1", hard_doubles::<D>(), |shares, query, truth| {
        let enclosures = on_all_lanes!(query, simd, points => {
            let enclosure = Quotient::in_frame(simd, &Frame::of(simd, points)).enclosure(simd);
            [parts(enclosure), parts(enclosure.over(simd, Some(1000.0)))]
        });
        for [plain, on_grid] in enclosures {
            shares.root(plain, 0, &truth.squared, query);
            shares.root(on_grid, 0, &(&truth.squared / 1_000_000.exact()), query);
        }
    }));
}

fn hard_singles<const D: usize>() -> Vec<Query<f32, D>> {
    let mut queries = families::<f32, D>();
    // Beside these the filters round the gap on purpose. The tests of results cover them.
    queries.retain(|query| {
        D == 3 || (query.segment.a[0] == query.segment.b[0]) == (query.segment.a[1] == query.segment.b[1])
    });
    queries
}

#[test]
fn stage_one_for_f32_stays_within_its_bound() {
    in_both_dimensions!(measure("stage 1 for f32", hard_singles::<D>(), |shares, query, truth| {
        let estimates = on_all_lanes!(query, simd, points => {
            let found = SingleQuotient::of(simd, points);
            [found.value().first(), 0.0, found.bound.first()]
        });
        estimates.into_iter().for_each(|found| shares.root(found, 0, &truth.squared, query));
    }));
}

#[test]
fn the_first_try_for_f32_stays_within_its_bound() {
    in_both_dimensions!(measure("first try for f32", hard_singles::<D>(), |shares, query, truth| {
        let estimates = on_all_lanes!(query, simd, points => {
            let (value, bound) = clamped_estimate(simd, points);
            [value.first(), 0.0, bound.first()]
        });
        estimates.into_iter().for_each(|found| shares.root(found, 0, &truth.squared, query));
    }));
}

#[test]
fn stage_two_stays_within_its_bound() {
    in_both_dimensions!(measure("stage 2", hard_doubles::<D>(), |shares, query, truth| {
        let enclosures = on_all_lanes!(query, simd, points => {
            parts(sharp_enclosure(simd, &sharp_quotient(simd, &Frame::of(simd, points))))
        });
        enclosures.into_iter().for_each(|found| shares.root(found, 0, &truth.squared, query));
    }));
}

#[test]
fn the_filter_for_mixed_exponents_stays_within_its_bound() {
    in_both_dimensions!(measure("mixed exponents", hard_doubles::<D>(), |shares, query, truth| {
        let enclosures = on_all_lanes!(query, simd, points => {
            let (enclosure, exponent) = mixed_enclosure(simd, points);
            (parts(enclosure), exponent.first() as i32)
        });
        for (found, exponent) in enclosures {
            shares.root(found, exponent, &truth.squared, query);
        }
    }));
}

#[test]
fn stage_three_stays_within_its_bound() {
    fn refined<T: Scalar, const D: usize>(shares: &mut Shares, query: &Query<T, D>, truth: &Truth) {
        for level in levels() {
            if let Some(found) = at_level!(level, simd => refine(simd, query.p, query.segment)) {
                let parts = [found.value.hi, found.value.lo, found.value.hi * RELATIVE_ERROR];
                shares.root(parts, found.exponent, &truth.squared, query);
            }
        }
    }
    in_both_dimensions!({
        measure("stage 3", hard_doubles::<D>(), refined);
        measure("stage 3 for i64", families::<i64, D>(), refined);
    });
}

#[test]
fn the_projection_filter_stays_within_its_bound() {
    in_both_dimensions!(measure("projection", hard_doubles::<D>(), |shares, query, truth| {
        let enclosures = on_all_lanes!(query, simd, points => {
            let frame = Frame::of(simd, points);
            let Interior { t, closest } = Interior::of(simd, &frame, &Quotient::in_frame(simd, &frame));
            (Packed::first(Packed::nan_unless(t.bound, frame.choice.interior)), parts(t), closest.map(parts))
        });
        let expected = along(&point(&query.segment.a), &point(&query.segment.b), &truth.t);
        for (_, t, closest) in
            enclosures.into_iter().filter(|found| truth.region == "interior" && !found.0.is_nan())
        {
            shares.value(t, &truth.t, query);
            (0..D).for_each(|i| shares.value(closest[i], &expected[i], query));
        }
    }));
}

#[test]
fn the_sieve_stays_within_its_bound() {
    in_both_dimensions!(measure("sieve", hard_doubles::<D>(), |shares, query, truth| {
        let estimates = on_all_lanes!(query, simd, points => {
            let Estimate { squared, error } = Estimate::of(simd, points);
            [squared.first(), 0.0, error.first()]
        });
        estimates.into_iter().for_each(|found| shares.value(found, &truth.squared, query));
    }));
}
