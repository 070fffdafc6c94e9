//! The reference against plain `BigRational`, and against the stored results.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::reference::{
    Exact, Q, along, apart_squared, closest_pair, corpus, plain, point, round, round_root, snap, truth,
};
use crate::{for_all, queries};

fn reduced(value: &Q) -> BigRational {
    let (top, bottom) = value.integers();
    BigRational::new(top, bottom)
}

#[test]
fn its_arithmetic_is_that_of_plain_rationals() {
    // Few values, so that equal and nearly equal ones are common.
    let fraction = || (-9..=9, 1..=6, prop::sample::select(vec![-1074, -70, -1, 0, 1, 2, 900]));
    for_all(2000, [fraction(), fraction()], |parts| {
        let [(x, plain_x), (y, plain_y)] = parts.map(|(top, bottom, exponent): (i32, i32, i32)| {
            let plain = BigRational::new(top.into(), bottom.into())
                * BigRational::from_float(2.0).unwrap().pow(exponent);
            (Q::scaled(-top, exponent) / (-bottom).exact(), plain)
        });
        assert_eq!(x.cmp(&y), plain_x.cmp(&plain_y));
        assert_eq!(
            [&x + &y, &x - &y, &x * &y].each_ref().map(reduced),
            [&plain_x + &plain_y, &plain_x - &plain_y, &plain_x * &plain_y]
        );
        assert!(y.is_zero() || reduced(&(&x / &y)) == &plain_x / &plain_y);
        assert_eq!(Some(round::<f64>(&x)), plain_x.to_f64());
        assert_eq!(snap(&x, true), plain_x.round().to_integer().to_i64());
    });
}

#[test]
fn its_projections_are_those_of_plain_rationals() {
    fn check<const D: usize>() {
        for_all(150, queries::<f64, D>(), |query| {
            let found = truth(&query.p, &query.segment.a, &query.segment.b);
            let expected = plain::project([query.p, query.segment.a, query.segment.b]);
            assert_eq!((reduced(&found.t), reduced(&found.squared)), expected, "{query:?}");
        });
    }
    check::<2>();
    check::<3>();
}

#[test]
fn no_sampled_pair_is_nearer_than_its_closest_pair() {
    for_all(200, prop::array::uniform4(prop::array::uniform3(-3..=3)), |ends| {
        let [a, b, c, d] = ends.map(|end| point(&end));
        let (squared, [x, y]) = closest_pair(&a, &b, &c, &d);
        assert_eq!(apart_squared(&x, &y), squared);
        for (s, t) in (0..25).map(|step| (Q::scaled(step / 5, -2), Q::scaled(step % 5, -2))) {
            assert!(apart_squared(&along(&a, &b, &s), &along(&c, &d, &t)) >= squared);
        }
    });
}

#[test]
fn its_roots_are_the_stored_ones() {
    for row in corpus::rows("f64", 3) {
        let [p, a, b] = row.points::<f64, 3>();
        assert_eq!(round_root::<f64>(&truth(&p, &a, &b).squared), row.number::<f64>("expected_distance"));
    }
    for row in corpus::rows("f32", 2) {
        let [p, a, b] = row.points::<f32, 2>();
        assert_eq!(round_root::<f32>(&truth(&p, &a, &b).squared), row.number::<f32>("expected_distance"));
    }
}
