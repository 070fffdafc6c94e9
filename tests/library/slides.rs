//! Slides, by where they end. The crate's own tests check each leg.

use std::array::from_fn;

use fastrand::Rng;
use segdist::{Float, Segment, SegmentIndex};

use crate::cast_checks::ulp;
use crate::reference::{Binary, Exact, dot, point, round, sub, truth};

fn walls<const D: usize>(corners: &[[f32; D]]) -> SegmentIndex<f32, D> {
    SegmentIndex::new(corners.windows(2).map(|ends| Segment::new(ends[0], ends[1]))).unwrap()
}

#[test]
fn along_a_lone_wall_the_tangential_move_is_kept() {
    fn check<F: Float + Binary>(origin: f64) {
        let random = &mut Rng::with_seed(1);
        for case in 0..40 {
            let (sine, cosine) = if case % 8 == 0 { (0.0, 1.0) } else { (random.f64() * 7.0).sin_cos() };
            let at =
                |x: f64, y: f64| [x * cosine - y * sine, x * sine + y * cosine].map(|x| F::near(origin + x));
            let (wall, radius) =
                (Segment::new(at(-90.0, 0.0), at(90.0, 0.0)), F::near([0.7, 0.5, 0.0][case % 3]));
            let (index, along) = (SegmentIndex::new([wall]).unwrap(), sub(&point(&wall.b), &point(&wall.a)));
            let (mut p, mut x) = (at(0.0, 2.0), 0.0);
            for _ in 0..10 {
                x += 8.0 * random.f64() - 4.0;
                let q = at(x, -3.0 * random.f64() - 0.2);
                p = index.slide(p, q, radius).unwrap();
                // Four ulps of the wall's coordinates also cover the error of its normal over so short a move.
                let limit = ulp(&[wall.a, wall.b]) * 4.exact();
                let lost = dot(&sub(&point(&p), &point(&q)), &along);
                assert!(
                    lost.squared() <= limit.squared() * dot(&along, &along),
                    "{wall:?} {p:?} {q:?} {:e}",
                    round::<f64>(&lost)
                );
                let squared = truth(&p, &wall.a, &wall.b).squared;
                assert!(
                    radius.exact().squared() <= squared && squared <= (radius.exact() + limit).squared(),
                    "{wall:?} {p:?}"
                );
            }
        }
    }
    [0.0, 1e4, 1e6].into_iter().for_each(check::<f32>);
    [0.0, 1e12].into_iter().for_each(check::<f64>);
}

#[test]
fn seams_and_exact_corridors_hold_nothing_back() {
    let tiles = walls(&from_fn::<_, 20, _>(|x| [x as f32, 0.0]));
    assert_eq!(tiles.slide([1.0, 0.25], [17.3, -9.0], 0.25), Ok([17.3, 0.25]));
    assert_eq!(tiles.slide([17.0, 4.0], [2.1, -90.0], 0.3).map(|end| end[0]), Ok(2.1));

    let corridor = walls(&[[-9.0, 0.0], [20.0, 0.0], [20.0, 1.0], [0.0, 1.0], [0.0, 9.0]]);
    assert_eq!(corridor.slide([-5.0, 2.0], [15.0, -30.0], 0.5), Ok([15.0, 0.5]));
    assert_eq!(corridor.slide([15.0, 0.5], [3.0, 4.0], 0.5), Ok([3.0, 0.5]));
    assert_eq!(corridor.slide([3.0, 0.5], [30.0, 4.0], 0.5), Ok([19.5, 0.5]));

    // Only one float in several lies on the middle line of this one.
    let slanted = walls(&[[-3.0, 4.0], [397.0, 304.0], [403.0, 296.0], [3.0, -4.0]]);
    let mut p = [100.0, 75.0];
    for push in [1.3, -2.1, 0.7, -0.2] {
        p = slanted.slide(p, [p[0] + 8.1 - 3.0 * push, p[1] + 6.1 + 4.0 * push], 5.0).unwrap();
        assert_eq!(3.0 * f64::from(p[0]), 4.0 * f64::from(p[1]));
    }
    assert!(p[0] > 132.0, "{p:?}");
}

#[test]
fn a_slope_of_many_pieces_is_no_obstacle() {
    // Rounding makes each joint a little convex or concave.
    for origin in [0.0, 1e4] {
        let slope =
            walls(&from_fn::<_, 60, _>(|step| [origin + 0.9 * step as f32, origin + 0.37 * step as f32]));
        let mut p = [origin + 1.0, origin + 1.0];
        for _ in 0..100 {
            let end = slope.slide(p, [p[0] + 0.7, p[1] - 0.5], 0.4).unwrap();
            assert!(end[0] - p[0] > 0.4, "{p:?} {end:?}");
            p = end;
        }
    }
}

#[test]
fn a_corner_stops_a_disc_and_lets_it_go() {
    let corner = walls(&[[-9.0, 7.0], [0.1, 0.2], [9.0, 5.0]]);
    let rest = corner.slide([-2.0, 5.0], [0.3, -9.0], 1.0).unwrap();
    assert!(
        corner.iter().all(|(_, wall)| (1.0..1.00001).contains(&segdist::distance(rest, wall))),
        "{rest:?}"
    );
    let again = corner.slide(rest, [0.3, -9.0], 1.0).unwrap();
    assert!(segdist::distance(again, Segment::point(rest)) < 1e-5, "{again:?}");
    assert!(corner.slide(rest, [6.0, rest[1]], 1.0).unwrap()[0] > 4.0);
    assert_eq!(corner.slide(rest, [0.0, 6.0], 1.0), Ok([0.0, 6.0]));
}

#[test]
fn a_sphere_rolls_along_two_rails() {
    for tilt in [0.0, 0.3] {
        let rails =
            [-0.6, 0.6].map(|y| Segment::new([-50.0, y - 50.0 * tilt, 0.0], [50.0, y + 50.0 * tilt, 0.0f32]));
        let index = SegmentIndex::new(rails).unwrap();
        let mut p = [0.0, 0.1, 1.0];
        for step in 1..=20 {
            p = index.slide(p, [p[0] + 1.0, p[1] + tilt, p[2] - 3.0], 1.0).unwrap();
            assert!((p[0] - step as f32).abs() < 0.05 && (0.79..0.9).contains(&p[2]), "{p:?}");
        }
    }
}
