//! Holds casts against the reference. Tests and fuzz targets share these.

#![allow(dead_code, reason = "tests and fuzz targets each use a part")]

use std::array::from_fn;

use segdist::{Float, Hit, Segment, SegmentIndex};

use crate::reference::moves::Move;
use crate::reference::{Binary, Exact, Q, apart_squared, dot, point, power_of_two, round, round_root, sub};

/// P, Q, A and B.
pub type Points<F, const D: usize> = [[F; D]; 4];

/// The step above the largest coordinate.
pub fn ulp<F: Binary, const D: usize>(points: &[[F; D]]) -> Q {
    power_of_two(points.as_flattened().iter().map(|x| x.decode().1).max().unwrap())
}

/// So many bits of t give the normal far more finely than any float.
fn bits_needed<F: Binary, const D: usize>(points: &Points<F, D>, radius: F) -> i32 {
    160 + if radius.exact().is_zero() { 0 } else { (ulp(points) / radius.exact()).roughly().1.max(0) }
}

/// Moves that start at P and are hard on a cast, by their number. `other` is any point.
pub fn hard_move<F: Float + Binary, const D: usize>(
    number: usize,
    [p, a, b]: [[F; D]; 3],
    other: [F; D],
) -> Points<F, D> {
    let closest = segdist::project(p, Segment { a, b }).unwrap().closest();
    let ends = [
        from_fn(|i| closest[i] + (closest[i] - p[i])),
        from_fn(|i| b[i] + (a[i] - p[i])),
        from_fn(|i| a[i] + (a[i] - p[i])),
        from_fn(|i| closest[i] + (b[i] - a[i])),
        from_fn(|i| p[i] + (b[i] - a[i])),
        from_fn(|i| if i == 0 { closest[i] + (closest[i] - p[i]) } else { p[i] }),
        closest,
        other,
        b,
        p,
    ];
    let q: [F; D] = ends[number % ends.len()];
    [p, if q.iter().all(|x| x.rational().is_some()) { q } else { a }, a, b]
}

/// A ray's, ordinary ones, and those at and beside a touch at the start, a graze and a touch at the end.
pub fn hard_radii<F: Float + Binary, const D: usize>([p, q, a, b]: Points<F, D>) -> Vec<F> {
    let wall = Segment { a, b };
    let [start, end] = [p, q].map(|place| segdist::distance(place, wall));
    let least = segdist::segment_distance(Segment::new(p, q), wall);
    let stepped = |radius: F, steps: i64| F::with_bits(radius.bits().saturating_add_signed(steps));
    let shares = [0.0, 1e-9, 0.01, 0.3, 0.9, 2.0].map(|share| least + (start - least) * F::near(share));
    let edges = [(start, 0), (start, -1), (start, 1), (least, 0), (least, 1), (end, 0), (end, 1)];
    let radii =
        [F::near(0.0)].into_iter().chain(shares).chain(edges.map(|(radius, steps)| stepped(radius, steps)));
    radii.filter(|radius| radius.rational().is_some()).collect()
}

/// Every promise of `cast`. Says whether it is a hit.
pub fn cast<F: Float + Binary, const D: usize>(points @ [p, q, a, b]: Points<F, D>, radius: F) -> bool {
    let (truth, found) = (Move::new(points, radius), segdist::cast(p, q, Segment { a, b }, radius).unwrap());
    let context = (points, radius, found);
    assert_eq!(found.is_some(), truth.is_hit(), "{context:?}");
    let Some(hit) = found else { return false };
    let centre = check_hit(&hit, points, radius);
    let stays = radius.exact().is_zero() && truth.time(0).is_zero() && hit.stop() == p;
    assert!(stays || !Move::new([p, hit.stop(), a, b], radius).is_hit(), "{context:?}");
    assert!(is_within(&hit.stop(), &centre, &(ulp(&points) * 4.exact())), "{context:?}");
    true
}

fn is_within<F: Binary>(found: &[F], truth: &[Q], limit: &Q) -> bool {
    apart_squared(&point(found), truth) <= limit.squared()
}

/// All but the stop. Gives the true centre.
fn check_hit<F: Float + Binary, const D: usize>(hit: &Hit<F, D>, points: Points<F, D>, radius: F) -> Vec<Q> {
    let (truth, context) = (Move::new(points, radius), (points, radius, hit));
    let t = truth.time(bits_needed(&points, radius));
    let is_at_once = truth.least_squared(&0.exact()) <= truth.radius.squared();
    // The claim is only where the walk starts. It ends between the midpoints that enclose the truth.
    let expected: F = if is_at_once {
        F::near(0.0)
    } else {
        crate::reference::walk(hit.t().into(), 0, |t| truth.against(t))
    };
    assert_eq!(hit.t().bits(), expected.bits(), "{context:?}");

    let centre = truth.centre(&t);
    let foot = truth.foot(&centre);
    let direction = if truth.radius.is_zero() {
        assert_eq!(hit.contact().map(F::bits), from_fn(|i| round::<F>(&centre[i]).bits()), "{context:?}");
        let (back, u) = (sub(&truth.p, &truth.q), sub(&truth.b, &truth.a));
        let across = back.iter().zip(&u).map(|(x, y)| x * dot(&u, &u) - y * dot(&back, &u)).collect();
        let x_axis = (0..D).map(|i| i32::from(i == 0).exact()).collect();
        [across, back, x_axis].into_iter().find(|vector: &Vec<Q>| !dot(vector, vector).is_zero()).unwrap()
    } else {
        assert!(is_within(&hit.contact(), &foot, &ulp(&points)), "{context:?}");
        sub(&centre, &foot)
    };
    let unit = |x: &Q| {
        round_root::<f64>(&(x.squared() / dot(&direction, &direction))).exact() * (x.sign() as i32).exact()
    };
    // Half an ulp of the limit is left for the reference's own rounding.
    let limit = ulp(&[[F::near(1.0)]]) * 3.5.exact();
    assert!(is_within(&hit.normal(), &direction.iter().map(unit).collect::<Vec<_>>(), &limit), "{context:?}");
    centre
}

/// A cast among many walls, against brute force. Two times that differ must differ by over 2⁻⁴⁰⁰.
pub fn among<F: Float + Binary, const D: usize>(
    index: &SegmentIndex<F, D>,
    [p, q]: [[F; D]; 2],
    radius: F,
) -> Option<Hit<F, D>> {
    let found = index.cast(p, q, radius).unwrap();
    let context = (p, q, radius, found, index.iter().collect::<Vec<_>>());
    let hits = |end: [F; D]| {
        let moves =
            index.iter().map(move |(number, Segment { a, b })| (number, Move::new([p, end, a, b], radius)));
        moves.filter(|(_, truth)| truth.is_hit())
    };
    let times: Vec<(usize, Q)> = hits(q).map(|(number, truth)| (number, truth.time(402))).collect();
    let latest_tie = times.iter().map(|(_, t)| t + power_of_two(-401)).min();
    let first = times.iter().find(|(_, t)| Some(t) <= latest_tie.as_ref());
    assert_eq!(found.map(|hit| hit.index()), first.map(|first| first.0), "{context:?}");

    let hit = found?;
    let Segment { a, b } = index.get(hit.index()).unwrap();
    let centre = check_hit(&hit, [p, q, a, b], radius);
    let is_clear = |stop: [F; D]| hits(stop).next().is_none();
    assert!(is_clear(hit.stop()) || (radius.exact().is_zero() && hit.stop() == p), "{context:?}");
    let step = ulp(&[p, q, a, b]);
    let limit = &step * 4.exact();
    if !is_within(&hit.stop(), &centre, &limit) {
        let nearest: [F; D] = from_fn(|i| round(&centre[i]));
        for number in 0..9usize.pow(D as u32) {
            let moved = |i: usize| {
                nearest[i].bits().wrapping_add((number / 9usize.pow(i as u32) % 9) as u64).wrapping_sub(4)
            };
            let other: [F; D] = from_fn(|i| F::with_bits(moved(i)));
            let is_near = other.iter().all(|x| x.rational().is_some()) && is_within(&other, &centre, &limit);
            assert!(!(is_near && is_clear(other)), "{other:?} would do in {context:?}");
        }
    }
    found
}
