use proptest::option::of;
use proptest::prelude::*;
use segdist::audit::Generator;
use segdist::{
    Cause, Float, FloatFrom, Grid, Rounding, Segment, Tolerance, Verdict, certify, certify_textbook, float,
};

use crate::checks::{self, Coordinate};
use crate::reference::{Binary, round_root, truth};
use crate::{for_all, for_every_scalar, queries};

pub fn claims_around<F: Binary>(rounded: F) -> Vec<F> {
    let steps =
        [-4097, -1, 0, 1, 2, 1 << 26].map(|step| F::with_bits(rounded.bits().saturating_add_signed(step)));
    [&steps[..], &[0.0, -0.0, -1.0, f64::NAN, f64::INFINITY, rounded.into() * 2.0].map(F::near)].concat()
}

#[test]
fn every_field_matches_the_reference_for_either_claim_type() {
    fn claims_in<F: Float + Binary, T: Coordinate, const D: usize>() {
        let share = prop::sample::select(vec![0.0, 1e-16, 2.3e-16, 1.2e-7, 0.5, 1.0, 3.0]);
        for_all(
            60,
            (queries::<T, D>(), of(0..3u64), of(share), of(0..2u64)),
            |(query, ulps, relative, absolute)| {
                let squared = truth(&query.p, &query.segment.a, &query.segment.b).squared;
                // Absolute limits of about an ulp, where only exact arithmetic can decide.
                let rounded: f64 = round_root(&squared);
                let absolute =
                    absolute.map(|ulps| (ulps as f64 * (rounded.next_up() - rounded)).min(f64::MAX));
                for claim in claims_around::<F>(round_root(&squared)) {
                    checks::certificate(
                        certify(query.p, query.segment, claim).unwrap(),
                        &squared,
                        (ulps, relative, absolute),
                    );
                }
            },
        );
    }
    fn check<T: Coordinate, const D: usize>() {
        claims_in::<f32, T, D>();
        claims_in::<f64, T, D>();
    }
    for_every_scalar!(check);
}

#[test]
fn a_claim_one_ulp_off_is_never_correct() {
    for_all(1000, queries::<f64, 2>(), |query| {
        let rounded: f64 = round_root(&truth(&query.p, &query.segment.a, &query.segment.b).squared);
        for claim in [rounded.next_down(), rounded, rounded.next_up().min(f64::MAX)] {
            let verdict = certify(query.p, query.segment, claim).unwrap().verdict();
            assert_eq!(verdict == Verdict::Correct, claim == rounded);
        }
    });
}

#[test]
fn a_limit_that_is_met_exactly_is_close() {
    let verdict = |claim: f64, tolerance| {
        certify([0, 4], Segment::new([0, 0], [1, 0]), claim).unwrap().with_tolerance(tolerance).verdict()
    };
    for tolerance in
        [Tolerance::default().with_max_abs(1.0).unwrap(), Tolerance::default().with_max_rel(0.25).unwrap()]
    {
        assert_eq!([3.0, 5.0].map(|claim| verdict(claim, tolerance)), [Verdict::Close; 2]);
        assert_eq!(
            [3f64.next_down(), 5f64.next_up()].map(|claim| verdict(claim, tolerance)),
            [Verdict::Wrong; 2]
        );
    }
    let threefold = Tolerance::default().with_max_rel(3.0).unwrap();
    assert_eq!(
        [16.0, 16f64.next_up()].map(|claim| verdict(claim, threefold)),
        [Verdict::Close, Verdict::Wrong]
    );
    assert!(
        Tolerance::default().with_max_abs(-1.0).is_err()
            && Tolerance::default().with_max_rel(f64::NAN).is_err()
    );
}

#[test]
fn causes_name_the_hazard() {
    let cause =
        |p: [f64; 2], a: [f64; 2], b: [f64; 2]| certify_textbook(p, Segment { a, b }).unwrap().cause();
    assert_eq!(cause([3.0, 4.0], [0.0; 2], [9.0, 0.0]), None);
    assert_eq!(cause([0.0, 1e200], [0.0; 2], [1.0, 0.0]), Some(Cause::Overflow));
    assert_eq!(cause([0.5, 1e-200], [0.0; 2], [1.0, 0.0]), Some(Cause::Underflow));
    assert_eq!(cause([5e15, 5e15 + 1.0], [0.0; 2], [1e16; 2]), Some(Cause::Cancellation));

    let (p, far) = ([(1i64 << 60) + 1, 0], Segment::new([1 << 60, 0], [0, 0]));
    assert_eq!(certify_textbook(p, far).unwrap().cause(), Some(Cause::Cast));
    let wall = Segment::new([0.0, 0.0], [9.0, 0.0]);
    let snapped = Grid::new(10).unwrap().certify_textbook([3.0, 0.44], wall, FloatFrom::Original).unwrap();
    assert_eq!((snapped.distance(), snapped.cause()), (0.4, Some(Cause::Snapping)));
    for (claim, expected) in
        [(4f64.next_up(), Cause::Rounding), (16.0, Cause::Unexplained), (f64::NAN, Cause::Unexplained)]
    {
        assert_eq!(certify([3.0, 4.0], wall, claim).unwrap().cause(), Some(expected));
    }
}

#[test]
fn the_textbooks_own_errors_are_always_explained() {
    fn check<T: Coordinate, const D: usize>() {
        for generator in [Generator::default(), Generator::default().with_exponents(-2000..=2000).unwrap()] {
            for query in (0..4000).map(|case| generator.query::<T, D>(9, case)) {
                let single: f32 = float::distance_as(query.p, query.segment);
                assert_ne!(
                    certify(query.p, query.segment, single).unwrap().cause(),
                    Some(Cause::Unexplained),
                    "{query:?}"
                );
                assert_ne!(
                    certify_textbook(query.p, query.segment).unwrap().cause(),
                    Some(Cause::Unexplained),
                    "{query:?}"
                );
            }
        }
    }
    for_every_scalar!(check);
}

#[test]
fn errors_on_mapped_coordinates_are_explained_too() {
    let (grid, generator) = (Grid::new(1000).unwrap(), Generator::default().with_exponents(0..=30).unwrap());
    for query in (0..1000).map(|case| generator.query::<f64, 2>(9, case)) {
        let certificate = grid.certify_textbook(query.p, query.segment, FloatFrom::Mapped).unwrap();
        assert_ne!(certificate.cause(), Some(Cause::Unexplained), "{query:?}");
    }
}

#[test]
fn grids_agree_with_the_reference() {
    fn check<F: Float + Binary, const D: usize>() {
        let scales =
            prop::sample::select(vec![1, 2, 3, 100, 1000, 1 << 20, 1_000_000_007, (1 << 53) + 1, u64::MAX]);
        let sized = Generator::default().with_exponents(-70..=64).unwrap().strategy::<F, D>();
        for_all(
            500,
            (prop_oneof![queries::<F, D>(), sized], scales, any::<bool>()),
            |(query, scale, away)| {
                checks::grid(query.p, query.segment, scale, away, float::distance(query.p, query.segment));
            },
        );
    }
    check::<f64, 2>();
    check::<f32, 3>();
}

#[test]
fn snapping_rounds_the_exact_product() {
    let grid = Grid::new(2).unwrap();
    assert_eq!(grid.snap([0.25, -0.75, 1.25]), Ok([0, -2, 2]));
    assert_eq!(grid.with_rounding(Rounding::TiesAway).snap([0.25, -0.75, -1.25]), Ok([1, -2, -3]));
    // The float 0.15 is below 0.15, although 0.15 * 10.0 rounds to 1.5.
    assert_eq!(Grid::new(10).unwrap().snap([0.15, 0.0]), Ok([1, 0]));
    assert_eq!(grid.snap([-(2f64.powi(62)), 0.0]), Ok([i64::MIN, 0]));
    assert!(grid.snap([2f64.powi(62), 0.0]).is_err() && Grid::new(0).is_err());
}
