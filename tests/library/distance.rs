use proptest::collection::vec;
use segdist::audit::{Generator, Query};
use segdist::{Error, Region, Segment, distance, exact, float, project};

use crate::checks::{self, Coordinate};
use crate::reference::corpus;
use crate::{for_all, for_every_scalar, queries};

#[test]
fn an_offset_is_right_where_floats_take_the_interior_for_an_end() {
    let segment = Segment::new([0.0, -5.0706024e30, -3.8029518e30], [0.0, 50.324375, 0.0]);
    checks::projection([0.0f32, -8.508922e35, 1.1345229e36], segment);
}

#[test]
fn distance_and_projection_agree_with_the_reference() {
    fn check<T: Coordinate, const D: usize>() {
        let both = |Query { p, segment }: Query<T, D>| {
            checks::projection(p, segment);
            checks::exact_projection(p, segment);
        };
        for_all(400, queries::<T, D>(), both);
        let anywhere = Generator::default().with_exponents(-2000..=2000).unwrap();
        for_all(150, anywhere.strategy::<T, D>(), both);
    }
    for_every_scalar!(check);
}

#[test]
fn batches_of_any_length_match_single_calls() {
    fn check<T: Coordinate, const D: usize>() {
        for_all(12, vec(queries::<T, D>(), 0..150), |batch| {
            let (points, segments): (Vec<_>, Vec<_>) =
                batch.iter().map(|query| (query.p, query.segment)).unzip();
            checks::batches(&points, &segments);
        });
    }
    for_every_scalar!(check);
}

#[test]
fn stored_regions_and_fractions_match() {
    fn check<T: Coordinate + std::str::FromStr<Err: std::fmt::Debug>, const D: usize>() {
        for row in corpus::rows(std::any::type_name::<T>(), D) {
            let [p, a, b] = row.points::<T, D>();
            let truth = exact::project(p, Segment { a, b }).unwrap();
            assert_eq!(Some(&*truth.region().to_string()), row.text("expected_region"));
            if let Some(t) = row.text("expected_t") {
                assert_eq!(truth.t().to_string(), t);
                assert_eq!(
                    Some(&*truth.distance_squared().to_string()),
                    row.text("expected_distance_squared")
                );
            }
        }
    }
    check::<f32, 2>();
    check::<f32, 3>();
    check::<f64, 2>();
    check::<f64, 3>();
    check::<i64, 2>();
    check::<i64, 3>();
}

#[test]
fn swapping_ends_or_axes_and_negating_change_nothing() {
    for_all(3000, queries::<f64, 3>(), |Query { p, segment: Segment { a, b } }| {
        let expected = distance(p, Segment { a, b }).to_bits();
        assert_eq!(distance(p, Segment { a: b, b: a }).to_bits(), expected);
        let moves: [fn([f64; 3]) -> [f64; 3]; 3] =
            [|[x, y, z]| [y, x, z], |[x, y, z]| [z, x, y], |[x, y, z]| [-x, y, -z]];
        for apply in moves {
            assert_eq!(distance(apply(p), Segment::new(apply(a), apply(b))).to_bits(), expected);
        }
    });
    for_all(3000, queries::<f64, 2>(), |Query { p, segment: Segment { a, b } }| {
        let (expected, turn, lift) =
            (distance(p, Segment { a, b }), |[x, y]: [f64; 2]| [-y, x], |[x, y]: [f64; 2]| [x, 7.0, y]);
        assert_eq!(distance(turn(p), Segment::new(turn(b), turn(a))), expected);
        assert_eq!(distance(lift(p), Segment::new(lift(a), lift(b))), expected);
    });
}

#[test]
fn scaling_by_a_power_of_two_scales_the_result() {
    // `f32` values leave room to scale far in `f64` without losing a bit.
    for_all(3000, (queries::<f32, 2>(), -500..800), |(Query { p, segment }, exponent)| {
        let at = |factor: f64| {
            let [p, a, b] = [p, segment.a, segment.b].map(|point| point.map(|x| f64::from(x) * factor));
            distance(p, Segment { a, b })
        };
        assert_eq!(at(2f64.powi(exponent)), at(1.0) * 2f64.powi(exponent));
    });
}

#[test]
fn a_gap_beside_an_axis_overflows_f32_only_if_the_distance_does() {
    // The greatest `f32` is 2¹²⁸ − 2¹⁰⁴, so from 2¹⁰³ more, a distance rounds to infinity.
    let half_step = 2f32.powi(103);
    for (x, expected) in
        [(half_step.next_down(), f32::MAX), (half_step, f32::INFINITY), (f32::MAX, f32::INFINITY)]
    {
        let (p, wall) = ([f32::MAX, 1.0], Segment::new([-x, 0.0], [-x, 2.0]));
        let mirrored = Segment::new([0.0, x], [2.0, x]);
        assert_eq!([distance(p, wall), distance([1.0, f32::MIN], mirrored)], [expected; 2]);
        checks::batches(&[p; 40], &[wall; 40]);
    }
}

#[test]
fn the_textbook_keeps_its_faults() {
    // Worked by hand from the three steps.
    assert_eq!(float::distance([5e15, 5e15 + 1.0], Segment::new([0.0, 0.0], [1e16, 1e16])), 1.0);
    assert_eq!(float::distance([0.0, 1e-200], Segment::new([0.0, 0.0], [1.0, 0.0])), 0.0);
    // t is ∞/∞, so the nearer end is taken although the point is beside the middle.
    let nan_t = float::project([2e154, 1.0], Segment::new([0.0, 0.0], [3e154, 0.0])).unwrap();
    assert_eq!((nan_t.region(), nan_t.t(), nan_t.closest()), (Region::End, 1.0, [3e154, 0.0]));
    assert_eq!(float::project([3, 4], Segment::new([0, 0], [0, 0])).unwrap().region(), Region::Degenerate);
    assert_eq!(float::distance_squared([23171, 100], Segment::new([0, 0], [23171, 0])), 10_000.0);
}

#[test]
fn bad_input_never_looks_clear() {
    for bad in [f64::NAN, f64::INFINITY] {
        let (p, segment) = ([-1.0, 0.0], Segment::new([0.0, 0.0], [1.0, bad]));
        let sound = Segment::new(p, p);
        assert!(distance(p, segment).is_nan() && float::distance(p, segment).is_nan());
        assert!(segdist::segment_distance(sound, segment).is_nan());
        assert_eq!(
            project(p, segment).unwrap_err().to_string(),
            "the y coordinate of the segment's end is NaN or infinite"
        );
        assert!(exact::project(p, segment).is_err() && float::project(p, segment).is_err());
        assert!(segdist::certify(p, segment, 1.0).is_err() && segdist::closest_pair(sound, segment).is_err());
        assert!(
            segdist::intersection(sound, segment).is_err() && segdist::orientation(p, p, segment.b).is_err()
        );
        assert!(segdist::polyline_distance(p, &[p, segment.b]).is_err());
        assert!(segdist::point_in_polygon(p, &[[p, p, segment.b]]).is_err());
        for radius in [-1.0, 1.0, f64::INFINITY] {
            assert_eq!(
                segdist::cmp_distance(p, segment, radius)
                    .or(segdist::cmp_segment_distance(sound, segment, radius)),
                None
            );
        }
        assert_eq!(segdist::cmp_distances(p, sound, segment), None);
    }
    let mismatch = segdist::distances(&[[0, 0]; 2], &[Segment::new([0, 0], [1, 1])], &mut [0.0; 2]);
    assert!(matches!(mismatch, Err(Error::LengthMismatch { expected: 2, found: 1, .. })));
}

#[test]
fn a_search_names_the_first_bad_item_and_refuses_nothing_to_search() {
    let mut vertices: Vec<[f64; 2]> = (0..200).map(|i| [f64::from(i), 1.0]).collect();
    (vertices[131][1], vertices[170][0]) = (f64::INFINITY, f64::NAN);
    let walls: Vec<_> = vertices.iter().map(|&vertex| Segment::new([0.0, 0.0], vertex)).collect();
    let message = |result: Result<segdist::Nearest<f64>, Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(segdist::polyline_distance([0.0, 0.0], &vertices)),
        "vertex 131: the y coordinate of the vertex is NaN or infinite"
    );
    assert_eq!(
        message(segdist::nearest_segment([0.0, 0.0], &walls)),
        "segment 131: the y coordinate of the segment's end is NaN or infinite"
    );
    assert!(message(segdist::nearest_segment([f64::NAN, 0.0], &walls[..9])).contains("of the point"));
    assert!(matches!(segdist::nearest_segment([0.0, 0.0], &walls[..0]), Err(Error::Empty { .. })));
}

#[test]
fn a_batch_of_the_wrong_length_writes_nothing() {
    let (walls, mut orders, mut out) = ([Segment::new([0, 0], [1, 1]); 3], [None; 2], [-1.0; 2]);
    for result in [
        segdist::distances_from_point([0, 0], &walls, &mut out),
        segdist::radius_tests(&[[0, 0]; 3], &walls, 1, &mut orders),
        segdist::radius_tests_to_segment(&[[0, 0]; 3], walls[0], 1, &mut orders),
        segdist::radius_tests_from_point([0, 0], &walls, 1, &mut orders),
    ] {
        assert!(matches!(result, Err(Error::LengthMismatch { expected: 3, found: 2, .. })));
    }
    assert_eq!((orders, out), ([None; 2], [-1.0; 2]));
}
