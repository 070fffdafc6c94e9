//! Casts against the reference.

use std::array::from_fn;

use fastrand::Rng;
use segdist::audit::{Family, Generator};
use segdist::{Error, Float, Segment, SegmentIndex, cast};

use crate::cast_checks::{self, Points, hard_move, hard_radii};
use crate::for_every_float;
use crate::reference::Binary;

#[test]
fn casts_match_the_reference_on_every_family() {
    fn check<F: Float + Binary, const D: usize>() {
        for &family in Family::ALL {
            let generator = Generator::default().with_families(&[family]).unwrap();
            let mut hits = 0;
            for case in 0..30 {
                let [query, other] = [case, case + 100].map(|case| generator.query::<F, D>(3, case));
                let points = hard_move(case as usize, [query.p, query.segment.a, query.segment.b], other.p);
                let radii = hard_radii(points).into_iter().skip(case as usize / 10).step_by(3);
                hits += radii.filter(|&radius| cast_checks::cast(points, radius)).count();
            }
            assert!(hits > 0, "{family}");
        }
    }
    for_every_float!(check);
}

/// Small whole numbers graze, tie, hit corners and have no length all the time.
fn on_a_lattice<F: Binary, const D: usize>(random: &mut Rng, [origin, step]: [f64; 2]) -> [F; D] {
    from_fn(|_| F::near(origin + step * f64::from(random.i32(-4..=4))))
}

/// An origin and a step: ordinary, far away, huge and subnormal.
fn places<F: Binary>() -> [[f64; 2]; 5] {
    let [far, huge, least] = if size_of::<F>() == 4 {
        [1e6, 2f64.powi(125), 2f64.powi(-149)]
    } else {
        [1e15, 2f64.powi(1021), 5e-324]
    };
    [[0.0, 1.0], [0.0, 1.0], [far, 0.25], [0.0, huge], [0.0, least]]
}

#[test]
fn grazes_ties_and_corners_match_the_reference_at_any_exponent() {
    fn check<F: Float + Binary, const D: usize>() {
        let (random, mut hits) = (&mut Rng::with_seed(1), 0);
        for place in places::<F>().into_iter().cycle().take(1500) {
            let points: Points<F, D> = from_fn(|_| on_a_lattice(random, place));
            hits += usize::from(cast_checks::cast(points, F::near(place[1] * f64::from(random.u8(..4)))));
        }
        assert!((300..1200).contains(&hits), "{hits}");
    }
    for_every_float!(check);
}

#[test]
fn a_time_at_or_beside_a_midpoint_rounds_to_even() {
    // The disc covers 2²⁴ + 1 or + 3 of 2²⁵ steps, or a little more of them.
    for (start, radius, steps) in [(-1.0, 1.0, 0), (-3.0, 1.0, 2), (-1.0, 1.0f32.next_down(), 1)] {
        let x = 16_777_216.0f32;
        for wall in [Segment::new([x, -5.0], [x, 5.0]), Segment::point([x, 0.0])] {
            let points = [[start - 1.0, 0.0], [2.0 * x + (start - 1.0), 0.0], wall.a, wall.b];
            assert!(cast_checks::cast(points, radius));
            assert_eq!(
                cast(points[0], points[1], wall, radius).unwrap().unwrap().t().to_bits(),
                0.5f32.to_bits() + steps
            );
        }
    }
}

#[test]
fn a_stop_is_the_true_place_if_that_is_a_float() {
    let stop = |p: [f64; 2], q, wall: [[f64; 2]; 2], radius| {
        cast(p, q, wall.into(), radius).unwrap().unwrap().stop()
    };
    assert_eq!(stop([0.0, 0.0], [30.0, 0.0], [[10.0, 0.0]; 2], 0.5), [9.5, 0.0]);
    assert_eq!(stop([7.0, 0.0], [-5.0, 3.0], [[-1.0, -9.0], [-1.0, 9.0]], 1.0), [0.0, 1.75]);
    assert_eq!(stop([-9.0, 12.0], [0.0, 0.0], [[-8.0, -6.0], [8.0, 6.0]], 5.0), [-3.0, 4.0]);
    assert_eq!(stop([-9.0, 4.0], [9.0, 4.0], [[3.0, 0.0], [3.0, -7.0]], 5.0), [0.0, 4.0]);
}

#[test]
fn touching_and_overlapping_discs_hit_only_by_going_deeper() {
    let wall = Segment::new([0.0f32, 0.0], [8.0, 0.0]);
    for y in [1.0, 0.5] {
        let time = |q: [f32; 2]| {
            cast([4.0, y], q, wall, 1.0).unwrap().map(|hit| (hit.t(), hit.stop(), hit.normal()))
        };
        assert_eq!([time([40.0, y]), time([4.0, 3.0]), time([4.0, y])], [None; 3]);
        assert_eq!(time([40.0, y.next_down()]), Some((0.0, [4.0, y], [0.0, 1.0])));
    }
    assert_eq!(cast([-5.0, 1.0], [20.0, 1.0], wall, 1.0), Ok(None));
    assert_eq!(cast([4.0, 3.0], [4.0, 1.0], wall, 1.0), Ok(None));
    assert_eq!(cast([4.0, 3.0], [4.0, 0.0], wall, 0.0).unwrap().map(|hit| hit.t()), Some(1.0));
}

#[test]
fn bad_input_is_named() {
    let wall = Segment::new([0.0, 0.0], [1.0, 0.0]);
    let index = SegmentIndex::new([wall]).unwrap();
    // The first move would miss by far, and the second would hit.
    for [p, q] in [[[9.0, 9.0], [9.0, 8.0]], [[0.5, 2.0], [0.5, -2.0]]] {
        for radius in [-1.0, -1e-300, f64::NAN, f64::INFINITY] {
            let errors = [
                cast(p, q, wall, radius).err(),
                index.cast(p, q, radius).err(),
                index.slide(p, q, radius).err(),
            ];
            assert!(
                errors.iter().all(|error| matches!(error, Some(Error::InvalidSetting { .. }))),
                "{radius}"
            );
        }
        for (bad, axis) in [(f64::NAN, 0), (f64::INFINITY, 1), (f64::NEG_INFINITY, 0)] {
            for (position, name) in
                ["start of the move", "end of the move", "segment's start", "segment's end"]
                    .iter()
                    .enumerate()
            {
                let mut points = [p, q, wall.a, wall.b];
                points[position][axis] = bad;
                let error = cast(points[0], points[1], Segment::new(points[2], points[3]), 0.5).unwrap_err();
                assert!(error.to_string().contains(name), "{error}");
            }
        }
    }
}

#[test]
fn the_first_of_many_walls_matches_brute_force() {
    fn check<F: Float + Binary, const D: usize>() {
        let (random, mut hits) = (&mut Rng::with_seed(2), 0);
        for place @ [_, step] in places::<F>() {
            let mut short_wall = |_| {
                let a: [F; D] = on_a_lattice(random, place);
                Segment::new(a, a.map(|x| x + F::near(step * f64::from(random.i32(-1..=1)))))
            };
            let mut index = SegmentIndex::new((0..12).map(&mut short_wall)).unwrap();
            index.extend((0..5).map(&mut short_wall));
            index.remove(3);
            for _ in 0..40 {
                let path = [(); 2].map(|()| on_a_lattice(random, place));
                let radius = F::near(step * [0.0, 0.5, 0.7, 1.0][random.usize(..4)]);
                hits += usize::from(cast_checks::among(&index, path, radius).is_some());
            }
        }
        assert!(hits >= 40, "{hits}");
    }
    for_every_float!(check);
}

/// The disc gets to (−3, −4) just as its rim gets to two posts, one of which is then moved by a hair.
#[test]
fn hits_at_the_same_time_or_a_hair_apart_are_ordered_exactly() {
    let hair = 2f64.powi(-200);
    for other in [[1.0, -1.0], [2.0, -4.0], [1.0, -7.0], [0.0, -8.0]] {
        for (shift, is_first) in [(-hair, [true, true]), (0.0, [true, false]), (hair, [false, false])] {
            for place in 0..2 {
                let mut posts = [Segment::point([shift, 0.0]), Segment::point(other)];
                posts.rotate_left(place);
                let index = SegmentIndex::new(posts).unwrap();
                let hit = cast_checks::among(&index, [[-20.0, -4.0], [9.0, -4.0]], 5.0).unwrap();
                assert_eq!(hit.index() == place, is_first[place], "{posts:?}");
            }
        }
    }
}

#[test]
fn a_stop_deep_in_a_wedge_is_clear_of_both_sides() {
    fn check<F: Float + Binary, const D: usize>() {
        let random = &mut Rng::with_seed(3);
        for origin in [0.0, 1e4].into_iter().cycle().take(if D == 2 { 60 } else { 8 }) {
            let (heading, half_angle) = (random.f64() * 6.0, 0.02 + 0.3 * random.f64());
            let at = |angle: f64, far: f64| {
                from_fn(|i| F::near(origin + far * [angle.cos(), angle.sin(), 0.1][i]))
            };
            let walls = [-half_angle, half_angle]
                .map(|turn| Segment::<F, D>::new(at(0.0, 0.0), at(heading + turn, 90.0)));
            let index = SegmentIndex::new(walls).unwrap();
            assert!(cast_checks::among(&index, [at(heading, 80.0), at(0.0, 0.0)], F::near(0.5)).is_some());
        }
    }
    for_every_float!(check);
}

#[test]
fn a_large_index_prunes_no_hit() {
    let random = &mut Rng::with_seed(4);
    for (length, scale) in [(3.0, 1.0), (150.0, 1.0), (3.0, 1e-300), (3.0, 1e300)] {
        let mut place = || [(); 2].map(|()| 100.0 * random.f64());
        // The long ones are slanted alike, so that their subtrees get fences.
        let walls = [(); 300].map(|()| (place(), place())).map(|(a, turn)| {
            Segment::new(a.map(|x| x * scale), from_fn(|i| (a[i] + length * (1.0 + turn[i] / 400.0)) * scale))
        });
        let index = SegmentIndex::new(walls).unwrap();
        for case in 0..60 {
            let (p, mut q) = (place().map(|x| x * scale), place().map(|x| x * scale));
            q[0] = if case % 4 == 0 { p[0] } else { q[0] };
            let radius = [0.0, 0.05, 1.0][case % 3] * scale;
            let hits = walls
                .iter()
                .enumerate()
                .filter_map(|(number, &wall)| Some((cast(p, q, wall, radius).unwrap()?.t(), number)));
            let first = hits.min_by(|x, y| x.partial_cmp(y).unwrap());
            assert_eq!(
                index.cast(p, q, radius).unwrap().map(|hit| (hit.t(), hit.index())),
                first,
                "{p:?} {q:?}"
            );
        }
    }
    assert_eq!(SegmentIndex::default().cast([0.0, 0.0], [1.0, 1.0], 1.0), Ok(None));
}
