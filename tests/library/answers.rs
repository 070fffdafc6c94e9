//! Certificates for squared distances, closest points, radius tests and pairs of segments.

use std::array::from_fn;

use proptest::option::of;
use proptest::prelude::*;
use segdist::{
    Cause, Float, Segment, Tolerance, Verdict, certify, certify_closest, certify_segments, certify_squared,
    certify_within,
};

use crate::answer_checks;
use crate::cast_checks::{hard_move, hard_radii};
use crate::certificates::claims_around;
use crate::checks::{self, Coordinate, Limits};
use crate::reference::{Binary, Exact, along, pair_squared, point, round, round_root, truth};
use crate::{for_all, for_every_scalar, queries};

/// The absolute limit is still to be scaled.
fn limits() -> impl Strategy<Value = Limits> {
    let share = || prop::sample::select(vec![0.0, 6e-17, 1.2e-16, 2.3e-16, 6e-8, 1.2e-7, 0.5, 1.0, 3.0]);
    (of(0..3u64), of(share()), of(share()))
}

fn scaled((ulps, relative, absolute): Limits, size: f64) -> Limits {
    (ulps, relative, absolute.map(|share| (share * size).min(f64::MAX)))
}

/// Calls a function for every scalar and dimension, with claims of either type.
macro_rules! for_every_claim {
    ($function:ident) => {
        fn both<T: Coordinate, const D: usize>() {
            $function::<f32, T, D>();
            $function::<f64, T, D>();
        }
        for_every_scalar!(both);
    };
}

#[test]
fn squares_match_the_reference() {
    fn check<F: Float + Binary, T: Coordinate, const D: usize>() {
        for_all(40, (queries::<T, D>(), limits()), |(query, limits)| {
            let square = truth(&query.p, &query.segment.a, &query.segment.b).squared;
            for claim in claims_around::<F>(round(&square)) {
                answer_checks::squared(query.p, query.segment, claim, scaled(limits, round_root(&square)));
            }
        });
    }
    for_every_claim!(check);
}

#[test]
fn closest_points_match_the_reference() {
    fn check<F: Float + Binary, T: Coordinate, const D: usize>() {
        for_all(30, (queries::<T, D>(), limits(), 0..D, -1..=1i64), |(query, limits, axis, step)| {
            let foot = answer_checks::foot(query.p, query.segment);
            let others: [F; D] =
                from_fn(|i| F::with_bits(round::<F>(&foot[i]).bits().saturating_add_signed(step)));
            for coordinate in claims_around::<F>(round(&foot[axis])) {
                let claim = from_fn(|i| if i == axis { coordinate } else { others[i] });
                answer_checks::closest(
                    query.p,
                    query.segment,
                    claim,
                    scaled(limits, round(&foot[axis].abs())),
                );
            }
        });
    }
    for_every_claim!(check);
}

#[test]
fn radius_tests_match_the_reference() {
    fn check<T: Coordinate, const D: usize>() {
        for_all(40, (queries::<T, D>(), limits()), |(query, limits)| {
            let square = truth(&query.p, &query.segment.a, &query.segment.b).squared;
            let limits = scaled(limits, round_root(&square));
            for radius in checks::hard_radii(&square) {
                answer_checks::within(query.p, query.segment, radius, limits);
                answer_checks::within(query.p, query.segment, radius as i64, limits);
                answer_checks::within(query.p, query.segment, -radius, limits);
            }
        });
    }
    for_every_scalar!(check);
}

#[test]
fn pairs_of_segments_match_the_reference() {
    fn check<F: Float + Binary, T: Coordinate, const D: usize>() {
        for_all(25, (queries::<T, D>(), queries::<T, D>(), limits()), |(query, other, limits)| {
            let (first, second) = (query.segment, Segment { a: query.p, b: other.p });
            let square =
                pair_squared(&point(&first.a), &point(&first.b), &point(&second.a), &point(&second.b));
            for claim in claims_around::<F>(round_root(&square)) {
                let certificate = certify_segments(first, second, claim).unwrap();
                checks::certificate(certificate, &square, scaled(limits, round_root(&square)));
            }
        });
    }
    for_every_claim!(check);
}

#[test]
fn a_closest_point_in_f32_is_rounded_only_once() {
    // The slope moves the foot just past halfway between two `f32`s, by less than `f64` can tell.
    let (halfway, rise) = (1.0 + 2f64.powi(-24), 2f64.powi(-70));
    let wall = Segment::new([0.0, 0.0], [2.0, rise]);
    let verdict =
        |x: f32| certify_closest([halfway, 1.0], wall, [x, x * (rise / 2.0) as f32]).unwrap().verdict();
    assert_eq!([1f32.next_up(), 1.0].map(verdict), [Verdict::Correct, Verdict::Close]);
}

#[test]
fn a_square_halfway_between_floats_goes_to_the_even_one() {
    let origin = Segment::new([0i64, 0], [0, 0]);
    // 2⁵⁴ + 2²⁸ + 2 and 2²⁴ + 1, each halfway between two floats.
    let double = certify_squared([(1 << 27) + 1, 1], origin, 0.0f64).unwrap().expected();
    assert_eq!(double as u64, (1 << 54) + (1 << 28));
    assert_eq!(certify_squared([1 << 12, 1], origin, 0.0f32).unwrap().expected() as u64, 1 << 24);
}

#[test]
fn a_limit_that_is_met_exactly_is_close() {
    let wall = Segment::new([0, 0], [16, 0]);
    let tolerance = Tolerance::default().with_max_abs(5.0).unwrap();
    let of_square =
        |claim: f64| certify_squared([1, 2], wall, claim).unwrap().with_tolerance(tolerance).verdict();
    let of_point =
        |y: f64| certify_closest([1, 2], wall, [4.0, y]).unwrap().with_tolerance(tolerance).verdict();
    let of_test =
        |r: f64| certify_within([1, 2], wall, r, false).unwrap().with_tolerance(tolerance).verdict();
    assert_eq!([of_square(49.0), of_point(4.0), of_test(7.0)], [Verdict::Close; 3]);
    assert_eq!(
        [of_square(49f64.next_up()), of_point(4f64.next_up()), of_test(7f64.next_up())],
        [Verdict::Wrong; 3]
    );
}

#[test]
fn queries_that_are_not_finite_are_refused() {
    let (wall, broken) = (Segment::new([0.0, 0.0], [1.0, 0.0]), Segment::new([0.0, f64::NAN], [1.0, 0.0]));
    assert!(certify_squared([0.0; 2], broken, 0.0).is_err());
    assert!(certify_closest([f64::INFINITY, 0.0], wall, [0.0; 2]).is_err());
    assert!(certify_within([0.0; 2], wall, f64::NAN, true).is_err());
    assert!(certify_segments(wall, broken, 0.0).is_err());
}

#[test]
fn the_distance_to_an_end_of_a_short_segment_is_a_guard() {
    // From A the point is 0.0005 away, and from the segment 0.0004.
    let (p, short) = ([0.0003, 0.0004], Segment::new([0.0, 0.0], [0.0009, 0.0]));
    let guard = Some(Cause::EpsilonGuard);
    assert_eq!(certify(p, short, 0.0005).unwrap().cause(), guard);
    assert_eq!(certify_squared(p, short, 2.5e-7).unwrap().cause(), guard);
    assert_eq!(certify_closest(p, short, short.a).unwrap().cause(), guard);
    assert_eq!(certify_within(p, short, 0.00045, false).unwrap().cause(), guard);
    assert_eq!(certify_segments(short, Segment::new(p, [0.0003, 9.0]), 0.0005).unwrap().cause(), guard);

    let long = Segment::new([0.0, 0.0], [9.0, 0.0]);
    assert_eq!(certify(p, long, 0.0005).unwrap().cause(), Some(Cause::Unexplained));
    assert_eq!(certify(p, short, 0.0006).unwrap().cause(), Some(Cause::Unexplained));
}

#[test]
fn closest_pairs_match_the_reference() {
    fn check<F: Float + Binary, T: Coordinate, const D: usize>(
        segments: [Segment<T, D>; 2],
        limits: Limits,
        (place, thirds): (usize, i32),
    ) {
        let (_, [least, greatest]) = answer_checks::extreme_pairs(segments);
        let between = [0, 1].map(|i| along(&least[i], &greatest[i], &(thirds.exact() / 3.exact())));
        let rounded: [[F; D]; 2] = between.each_ref().map(|exact| from_fn(|i| round(&exact[i])));
        let (point, axis) = (place % 2, place / 2 % D);
        for coordinate in claims_around::<F>(rounded[point][axis]) {
            let mut claim = rounded;
            claim[point][axis] = coordinate;
            answer_checks::pair(segments, claim, scaled(limits, round(&between[point][axis].abs())));
        }
    }
    fn of_families<F: Float + Binary, T: Coordinate, const D: usize>() {
        for_all(
            8,
            (queries::<T, D>(), queries::<T, D>(), limits(), 0..6usize),
            |(query, other, limits, place)| {
                check::<F, T, D>([query.segment, Segment::new(query.p, other.p)], limits, (place, 0));
            },
        );
    }
    for_every_claim!(of_families);

    let small = || prop::array::uniform3(-3..=3);
    for_all(
        150,
        (small(), small(), -3..=3, limits(), (0..6usize, -1..=4)),
        |(way, start, times, limits, choice)| {
            let first = Segment::new([0; 3], way.map(|x| 3 * x));
            let segments = [first, Segment::new(start, from_fn(|i| start[i] + times * way[i]))];
            check::<f32, i32, 3>(segments, limits, choice);
            let far = |p: [i32; 3]| [(1 << 53) + i64::from(p[0]), p[1].into()];
            check::<f64, i64, 2>(
                segments.map(|Segment { a, b }| Segment::new(far(a), far(b))),
                limits,
                choice,
            );
        },
    );
}

#[test]
fn intersection_tests_match_the_reference() {
    fn of_families<T: Coordinate, const D: usize>() {
        for_all(40, (queries::<T, D>(), queries::<T, D>(), limits()), |(query, other, limits)| {
            answer_checks::intersects([query.segment, Segment::new(query.p, other.p)], limits);
        });
    }
    crate::for_every_scalar!(of_families);

    // So few places make many cases special. The units fall on both sides of being small whole numbers.
    let ends = prop::array::uniform4(prop::array::uniform3(-2..=2));
    let units = prop::sample::select(vec![1.0, 512.0, 513.0, 0.5, 5e-324]);
    for_all(400, (ends, units, limits()), |(ends, unit, limits)| {
        let [a, b, c, d] = ends.map(|end| end.map(|x| f64::from(x) * unit));
        answer_checks::intersects([Segment::new(a, b), Segment::new(c, d)], limits);
        let [a, b, c, d] = [a, b, c, d].map(|[x, y, _]| [x, y]);
        answer_checks::intersects([Segment::new(a, b), Segment::new(c, d)], limits);
    });
}

#[test]
fn claimed_casts_match_the_reference() {
    fn check<F: Float + Binary, const D: usize>() {
        for_all(
            40,
            (queries::<F, D>(), queries::<F, D>(), 0..140usize, limits()),
            |(query, other, number, limits)| {
                let points @ [p, q, a, b] =
                    hard_move(number, [query.p, query.segment.a, query.segment.b], other.p);
                let radii = hard_radii(points);
                let radius = radii[number / 10 % radii.len()];
                let t = segdist::cast(p, q, Segment { a, b }, radius)
                    .unwrap()
                    .map_or(F::near(0.5), |hit| hit.t());
                let others = [0.0, 0.7, 1.0, -0.001, 3.0, f64::NAN, f64::INFINITY].map(F::near);
                let claims = [t, F::with_bits(t.bits() + 1), others[number % others.len()]];
                for claim in claims.map(Some).into_iter().chain([None]) {
                    answer_checks::cast(points, radius, claim, scaled(limits, radius.into()));
                }
            },
        );
    }
    crate::for_every_float!(check);
}
