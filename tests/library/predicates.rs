use std::cmp::Ordering::{Equal, Greater, Less};

use proptest::collection::vec;
use proptest::prelude::*;
use segdist::audit::{Generator, Query};
use segdist::{
    Location, Scalar, Segment, cmp_distance, point_in_polygon, polyline_distance, segment_distance,
};

use crate::checks::{self, Coordinate};
use crate::reference::{corpus, round_root, truth};
use crate::{for_all, for_every_scalar, queries};

/// A query, and a second segment from its point to a place that often makes a special case.
fn pairs<T: Scalar, const D: usize>() -> impl Strategy<Value = (Query<T, D>, Segment<T, D>)> {
    (any::<u32>(), 0..6usize).prop_map(|(case, choice)| {
        let [query, other] = [1, 2].map(|seed| Generator::default().query::<T, D>(seed, case.into()));
        let mixed = std::array::from_fn(|i| if i == 0 { query.segment.a[i] } else { query.segment.b[i] });
        (
            query,
            Segment {
                a: query.p,
                b: [other.p, other.p, query.p, query.segment.a, mixed, other.segment.b][choice],
            },
        )
    })
}

/// Small integers, among which parallel, collinear and touching segments are common.
fn crowded<const D: usize>() -> impl Strategy<Value = Segment<i32, D>> {
    [prop::array::uniform(-2..=2), prop::array::uniform(-2..=2)].prop_map(|[a, b]| Segment { a, b })
}

#[test]
fn comparisons_agree_with_the_reference() {
    fn check<T: Coordinate, const D: usize>() {
        for_all(200, pairs::<T, D>(), |(query, other)| {
            checks::comparisons(query.p, query.segment, Segment { a: query.segment.b, b: other.b })
        });
    }
    for_every_scalar!(check);
    let anywhere = Generator::default().with_exponents(-1074..=1023).unwrap().strategy::<f64, 2>();
    for_all(1500, (anywhere, crowded::<2>()), |(query, other)| {
        checks::comparisons(query.p, query.segment, Segment::new(other.a.map(f64::from), query.segment.a));
    });
}

#[test]
fn a_radius_is_a_real_number_of_any_type() {
    let (p, wall) = ([0i64, (1 << 60) + 1], Segment::new([-1, 0], [1, 0]));
    assert_eq!(cmp_distance(p, wall, (1i64 << 60) + 1), Some(Equal));
    assert_eq!(cmp_distance(p, wall, 2f32.powi(60)), Some(Greater));
    let on_the_wall = [-1e-300, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN]
        .map(|radius| cmp_distance([0, 0], wall, radius));
    assert_eq!(on_the_wall, [Some(Greater), Some(Equal), Some(Less), Some(Greater), None]);
}

#[test]
fn a_tie_on_small_integers_allocates_nothing() {
    let counted = allocation_counter::measure(|| {
        assert_eq!(cmp_distance([100, 700], Segment::new([0, 0], [800, 600]), 500), Some(Equal));
        assert_eq!(cmp_distance([-3.0, -4.0], Segment::new([0.0, 0.0], [8.0, 6.0]), 5.0), Some(Equal));
        assert_eq!(
            cmp_distance([1.0f32, 2.0, 2.0], Segment::new([-2.0, 1.0, 0.0], [4.0, -2.0, 0.0]), 3),
            Some(Equal)
        );
        assert_eq!(
            segdist::cmp_distances([2, 2], Segment::new([0, 0], [9, 0]), Segment::new([0, 0], [0, 9])),
            Some(Equal)
        );
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn segment_pairs_agree_with_the_reference() {
    fn both<T: Coordinate, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) {
        checks::pair(first, second);
        checks::exact_pair(first, second);
    }
    fn check<T: Coordinate, const D: usize>() {
        for_all(100, pairs::<T, D>(), |(query, other)| both(query.segment, other));
    }
    for_every_scalar!(check);
    for_all(1000, [crowded::<2>(), crowded()], |[first, second]| both(first, second));
    for_all(1000, [crowded::<3>(), crowded()], |[first, second]| both(first, second));
}

#[test]
fn orientation_and_intersection_agree_with_the_reference() {
    for_all(600, pairs::<f64, 2>(), |(query, other)| checks::planar(query.segment, other));
    for_all(300, pairs::<f32, 2>(), |(query, other)| checks::planar(query.segment, other));
    for_all(300, pairs::<i64, 2>(), |(query, other)| checks::planar(query.segment, other));
    for_all(2000, (crowded::<2>(), crowded(), -1070..1020), |(first, second, exponent)| {
        let scale = |x: i32| f64::from(x) * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
        let [first, second] = [first, second].map(|s| Segment::new(s.a.map(scale), s.b.map(scale)));
        checks::planar(first, second);
    });
}

#[test]
fn stored_segment_pairs_match() {
    fn measure<const D: usize>(row: &serde_json::Value) -> f64 {
        let [a, b, c, d] =
            ["a", "b", "c", "d"].map(|key| std::array::from_fn::<_, D, _>(|i| row[key][i].as_f64().unwrap()));
        if row["type"] == "f64" {
            return segment_distance(Segment { a, b }, Segment { a: c, b: d });
        }
        let [a, b, c, d] = [a, b, c, d].map(|point| point.map(|x| x as f32));
        segment_distance(Segment { a, b }, Segment { a: c, b: d }).into()
    }
    let rows: Vec<_> = corpus::regressions().filter(|row| row.get("c").is_some()).collect();
    assert_eq!(rows.len(), 4);
    for row in &rows {
        let found = if row["a"].get(2).is_some() { measure::<3>(row) } else { measure::<2>(row) };
        assert_eq!(found, row["expected_distance"], "{row}");
    }
}

#[test]
fn point_location_agrees_with_summed_angles() {
    let locate = |p: [i32; 2], ring: &[[i32; 2]]| {
        let mut turned = 0.0;
        for (i, a) in ring.iter().enumerate() {
            let [u, v] =
                [a, &ring[(i + 1) % ring.len()]].map(|q| [f64::from(q[0] - p[0]), f64::from(q[1] - p[1])]);
            let (cross, dot) = (u[0] * v[1] - u[1] * v[0], u[0] * v[0] + u[1] * v[1]);
            if cross == 0.0 && dot <= 0.0 {
                return None;
            }
            turned += cross.atan2(dot);
        }
        Some((turned / std::f64::consts::TAU).round() % 2.0 != 0.0)
    };
    let point = || prop::array::uniform(-5..=5);
    for_all(3000, (point(), vec(vec(point(), 1..8), 1..3)), |(p, rings)| {
        let expected =
            match rings.iter().map(|ring| locate(p, ring)).collect::<Option<Vec<bool>>>().as_deref() {
                None => Location::Boundary,
                Some([true] | [true, false]) => Location::Inside,
                Some(_) => Location::Outside,
            };
        assert_eq!(point_in_polygon(p, &rings), Ok(expected));
        let far = |q: [i32; 2]| q.map(|x| i64::from(x) + (1 << 62));
        let rings: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().copied().map(far).collect()).collect();
        assert_eq!(point_in_polygon(far(p), &rings), Ok(expected));
    });
    assert!(point_in_polygon([0, 0], &[] as &[&[[i32; 2]]]).is_err());
}

#[test]
fn a_polyline_gives_its_first_nearest_segment() {
    fn check<T: Coordinate, const D: usize>(p: [T; D], vertices: &[[T; D]]) {
        let squares = vertices.windows(2).map(|ends| truth(&p, &ends[0], &ends[1]).squared);
        let (squared, index) = squares.zip(0..).min().unwrap();
        let nearest = polyline_distance(p, vertices).unwrap();
        assert_eq!((nearest.index(), nearest.distance()), (index, round_root(&squared)));
    }
    for_all(500, vec(prop::array::uniform2(-4..=4), 3..10), |points| check(points[0], &points[1..]));
    for_all(300, queries::<f32, 3>(), |Query { p, segment: Segment { a, b } }| {
        check(p, &[a, a, b, a, [0.0; 3]])
    });
    assert_eq!(polyline_distance([3, 4], &[[0, 0]]).unwrap().distance(), 5.0);
    assert!(polyline_distance([3, 4], &[] as &[[i32; 2]]).is_err());
}

#[test]
fn signed_distance_is_to_the_nearest_ring_and_negative_inside() {
    // A 10 by 10 room, of which the closing edge is x = 0, with a triangular hole.
    let room = [vec![[0, 0], [10, 0], [10, 10], [0, 10]], vec![[3, 3], [8, 3], [3, 8]]];
    for_all(600, (prop::array::uniform(-6..=26), -140..120), |([x, y], exponent): ([i32; 2], i32)| {
        let place = |half_steps: i32| {
            half_steps as f32 * 2f32.powi(exponent / 2) * 2f32.powi(exponent - exponent / 2)
        };
        let rings =
            room.each_ref().map(|ring| ring.iter().map(|v| v.map(|x| place(2 * x))).collect::<Vec<_>>());
        let p = [place(x), place(y)];
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let size: f32 = round_root(&edges.map(|(a, b)| truth(&p, a, b).squared).min().unwrap());
        let is_inside = (1..20).contains(&x) && (1..20).contains(&y) && !(x >= 6 && y >= 6 && x + y <= 22);
        let expected = if is_inside { -size } else { size };
        assert_eq!(segdist::signed_distance(p, &rings).unwrap().to_bits(), expected.to_bits(), "{p:?}");
    });
    assert!(segdist::signed_distance([0, 0], &[vec![[0, 0]], vec![]]).is_err());
}

#[test]
fn a_decimal_radius_depends_on_its_type() {
    let (p, wall) = ([0.0f32, 0.1], Segment::new([-1.0, 0.0], [1.0, 0.0]));
    assert_eq!([cmp_distance(p, wall, 0.1), cmp_distance(p, wall, 0.1f32)], [Some(Greater), Some(Equal)]);
}
