//! Inputs that chance never produces.

use core::array::from_fn;
use std::vec::Vec;

use super::sample;
use crate::Segment;
use crate::audit::{Family, Query};
use crate::reference::{Exact, along, point, round, round_root, truth};

pub fn all<const D: usize>() -> Vec<Query<f64, D>> {
    [
        next_to_midpoints(),
        beside_the_line_next_to_midpoints(),
        two_roundings_from_the_line(),
        across_the_windows(),
        deep_cancellation(),
        at_the_limits(),
        barely_subnormal(),
        along_the_axes(),
        level_with_an_end(),
        false_zeros(),
        ties_in_one_component(),
        nudged_ties(),
        mixed_and_cancelling(),
        mixed_with_zeros(),
    ]
    .concat()
}

fn query<const D: usize>(points: [[f64; 2]; 3]) -> Query<f64, D> {
    let [p, a, b] = points.map(|point| from_fn(|i| point.get(i).copied().unwrap_or(0.0)));
    Query { p, segment: Segment { a, b } }
}

/// Tunes one tiny coordinate until the distance is within about 2⁻¹⁰⁵ of itself of a midpoint.
fn tuned<const D: usize>(mut query: Query<f64, D>) -> Query<f64, D> {
    let mut squared_at = |x: f64| {
        query.p[0] = x;
        truth(&query.p, &query.segment.a, &query.segment.b).squared
    };
    let start = squared_at(0.0);
    let distance: f64 = round_root(&start);
    let step = distance * 2f64.powi(-54);
    let midpoint = (distance.exact() + distance.next_up().exact()) / 2.exact();
    let slope = (squared_at(step) - &start) / step.exact();
    query.p[0] = round(&((midpoint.squared() - start) / slope));
    query
}

/// Ordinary coordinates. Unlike the `near_tie` family, these make every step of a filter round.
pub fn next_to_midpoints<const D: usize>() -> Vec<Query<f64, D>> {
    sample(Family::Uniform, 150).into_iter().map(tuned).collect()
}

/// The same for stage 2: the segment passes the origin within a rounding, and P is as near.
fn beside_the_line_next_to_midpoints<const D: usize>() -> Vec<Query<f64, D>> {
    let beside = |Query { p, segment: Segment { a, b } }: Query<f64, D>| {
        let segment = Segment { a, b: a.map(|x| -x * (b[0].abs() / 300.0)) };
        tuned(Query { p: p.map(|x| x * 2f64.powi(-55)), segment })
    };
    sample(Family::Uniform, 100).into_iter().map(beside).collect()
}

/// P is rounded onto such a segment where floats are 2⁵³ times as dense, so that a minor's third order shows.
fn two_roundings_from_the_line<const D: usize>() -> Vec<Query<f64, D>> {
    let onto_the_line = |Query { p, segment }: Query<f64, D>| {
        let foot = along(&point(&segment.a), &point(&segment.b), &truth(&p, &segment.a, &segment.b).t);
        Query { p: from_fn(|i| round(&foot[i])), segment }
    };
    beside_the_line_next_to_midpoints().into_iter().map(onto_the_line).collect()
}

/// Distances that lose a bit or two as subnormals, so that rounding twice often meets a midpoint.
fn barely_subnormal<const D: usize>() -> Vec<Query<f64, D>> {
    let shrunk = |query: Query<f64, D>| Query::of(query.points().map(|p| p.map(|x| libm::scalbn(x, -1032))));
    sample(Family::Uniform, 80).into_iter().map(shrunk).collect()
}

/// Walls along an axis, where ties are common, and walls and points that miss that by the least step.
pub fn along_the_axes<const D: usize>() -> Vec<Query<f64, D>> {
    let mut queries = Vec::new();
    for (case, Query { p, segment: Segment { a, b } }) in
        sample::<f64, D>(Family::Uniform, 48).into_iter().enumerate()
    {
        let (spanned, across) = (case % D, (case + 1) % D);
        let b: [f64; D] = from_fn(|i| if i == spanned { b[i] } else { a[i] });
        let with = |point: [f64; D], axis: usize, x: f64| from_fn(|i| if i == axis { x } else { point[i] });
        let beside = with(with(a, across, p[across]), spanned, a[spanned].midpoint(b[spanned]));
        let mut points = std::vec![p, beside, with(a, spanned, p[spanned])];
        points.extend(
            [a[spanned].next_down(), a[spanned], a[spanned].next_up()].map(|x| with(beside, spanned, x)),
        );
        queries.extend(points.into_iter().map(|p| Query { p, segment: Segment { a, b } }));
        queries.push(Query { p: beside, segment: Segment { a, b: with(b, across, b[across].next_up()) } });
    }
    queries
}

/// P is square to an end, within a rounding. Half of the segments are so short that it is square to both.
fn level_with_an_end<const D: usize>() -> Vec<Query<f64, D>> {
    let level = |(case, Query { p, segment: Segment { a, b } }): (usize, Query<f64, 2>)| {
        let b = if case % 2 == 0 { b } else { from_fn(|i| a[i] + (2000.0 + b[i]) * 2f64.powi(-52)) };
        let stretch = p[0] / (b[0] - a[0]).hypot(b[1] - a[1]);
        query([[a[0] - (b[1] - a[1]) * stretch, a[1] + (b[0] - a[0]) * stretch], a, b])
    };
    sample(Family::Uniform, 120).into_iter().enumerate().map(level).collect()
}

/// Off the segment, though the numerator underflows or its last bits are rounded away.
fn false_zeros<const D: usize>() -> Vec<Query<f64, D>> {
    let mut queries = Vec::new();
    for speck in [-1074, -600, -540, -160].map(|exponent| libm::scalbn(1.0, exponent)) {
        queries.push(query([[-speck, -speck], [0.0, 0.0], [1.0, 3.0]]));
        let mut lifted = query([[1.0, 3.0], [0.0, 0.0], [2.0, 6.0]]);
        lifted.p[D - 1] += speck;
        queries.push(lifted);
    }
    // The line runs through the origin, and P is a speck along it, rounded.
    for Query { p, segment: Segment { a, .. } } in sample::<f64, 2>(Family::Uniform, 40) {
        let speck = p[0] * 2f64.powi(-140);
        queries.push(query([[speck, speck * (a[1] / a[0])], a.map(|x| x * 2f64.powi(60)), a.map(|x| -x)]));
    }
    queries
}

/// One component of EP is a midpoint, and specks decide: past an end, and beside a wall that is all
/// but level.
pub fn ties_in_one_component<const D: usize>() -> Vec<Query<f64, D>> {
    let mut random = fastrand::Rng::with_seed(3);
    let mut tie = |case: usize| {
        let mut speck = || libm::scalbn(f64::from(random.i32(-3..=3)), random.i32(-1074..-700));
        let (height, depth) = (2f64.powi(300) * (1.0 + case as f64 * f64::EPSILON), 2f64.powi(300));
        let start = [speck(), -1.0, -2f64.powi(200), -2f64.powi(900)][case / 2 % 4];
        let end = if case / 2 % 4 == 3 { 1e300 } else { 2f64.powi(400) };
        let mut tie: Query<f64, D> = query([[speck(), height], [start, -depth], [end, -depth.next_up()]]);
        if D == 3 {
            [tie.p[D - 1], tie.segment.b[D - 1]] = [speck(), speck()];
        }
        tie
    };
    (0..60).map(&mut tie).collect()
}

/// Ties with one end moved by less than the last of the leading bits, in any direction.
fn nudged_ties<const D: usize>() -> Vec<Query<f64, D>> {
    let nudge = |(case, mut tie): (usize, Query<f64, D>)| {
        let point = if case % 2 == 0 { &mut tie.segment.a } else { &mut tie.segment.b };
        let x = &mut point[case / 2 % D];
        *x = if case % 3 == 0 { x.next_up() } else { x.next_down() };
        tie
    };
    sample(Family::Tie, 90).into_iter().enumerate().map(nudge).collect()
}

/// A component is zero, and would set the common exponent if it counted as near 1.
fn mixed_with_zeros<const D: usize>() -> Vec<Query<f64, D>> {
    let shapes = |speck: f64| {
        [
            [[0.0, speck], [0.0, 0.0], [3e99, 5e99]],
            [[speck, 0.0], [0.0, 0.0], [3e99, 5e99]],
            [[-speck, 0.0], [0.0, 0.0], [3e99, 5e99]],
        ]
    };
    [7e-100, 7e-200, 7e-320].into_iter().flat_map(shapes).map(query).collect()
}

/// Each axis has its own exponent, so both products of a minor count. The last are near overflow.
fn mixed_and_cancelling<const D: usize>() -> Vec<Query<f64, D>> {
    let stretch = |(case, query): (usize, Query<f64, D>)| {
        let exponents = [[600, -400, 0], [-1040, 20, -1060], [1014, 1014, -1070]][case % 3];
        Query::of(query.points().map(|point| from_fn(|i| libm::scalbn(point[i], exponents[i]))))
    };
    [Family::Uniform, Family::NearLine]
        .into_iter()
        .flat_map(|family| sample(family, 45))
        .enumerate()
        .map(stretch)
        .collect()
}

/// Segment length and distance, each swept over all exponents.
pub fn across_the_windows<const D: usize>() -> Vec<Query<f64, D>> {
    let mut queries = Vec::new();
    let mut ordinary = sample::<f64, 2>(Family::Uniform, 64).into_iter().cycle();
    for exponent in (-1060..1010).step_by(3).filter(|e: &i32| e.abs() < 560 || e % 10 == 0) {
        let Query { p, segment: Segment { a, b } } = ordinary.next().unwrap();
        let scaled = |x: f64, extra: i32| libm::scalbn(x, (exponent + extra).min(1013));
        queries.push(query([p, a, b].map(|point| point.map(|x| scaled(x, 0)))));
        for height in [-130, 130] {
            queries.push(query([
                [0.0, scaled(p[1], height)],
                [scaled(-a[0].abs(), 0), 0.0],
                [scaled(b[0].abs(), 0), 0.0],
            ]));
        }
        // Just inside an end, so that the squared cross product underflows long before |AB|² does.
        queries.push(query([p.map(|x| scaled(x.abs(), -135)), [0.0, 0.0], b.map(|x| scaled(x.abs(), 0))]));
        // A long segment, whose dot products overflow with terms of opposite signs.
        queries.push(query([
            p.map(|x| scaled(x, -exponent.abs().min(400))),
            [0.0, 0.0],
            b.map(|x| scaled(x, 480)),
        ]));
    }
    queries
}

/// On the diagonal or a few ulps off it, with differences that don't fit in one float.
pub fn deep_cancellation<const D: usize>() -> Vec<Query<f64, D>> {
    let mut queries = Vec::new();
    for (case, Query { p, segment: Segment { a, b } }) in
        sample::<f64, 2>(Family::Uniform, 180).into_iter().enumerate()
    {
        let x = libm::scalbn(p[0], -2 * case as i32);
        let (start, end) = (-1e3 - a[0].abs(), 1e3 + b[0].abs() * 1e9);
        queries.push(query([[x, if case % 2 == 0 { x } else { x.next_up() }], [start, start], [end, end]]));
    }
    queries
}

/// Where the result rounds to infinity or to zero, and where scaling would lose a coordinate.
fn at_the_limits<const D: usize>() -> Vec<Query<f64, D>> {
    let (least, half_ulp) = (f64::from_bits(1), 2f64.powi(970));
    let mut queries = Vec::new();
    for x in [half_ulp.next_down(), half_ulp, half_ulp.next_up()] {
        queries.push(query([[f64::MAX, 0.0], [-x, 0.0], [-x, 0.0]]));
        queries.push(query([[f64::MAX, 0.0], [-x, -least], [-x, 1.0]]));
    }
    for (steps, length) in
        (0..6).flat_map(|steps| [1.0, 1e100, 1e300, f64::MAX].map(|length| (f64::from(steps), length)))
    {
        // Half of a whole number of least subnormals, less a sliver.
        queries.push(query([[0.0, 0.0], [-length, 0.0], [length, steps * least]]));
        queries.push(query([[0.0, steps * least], [-length, 0.0], [length, 0.0]]));
        queries.push(query([[0.0, steps * 1e-250], [-length, -length], [length, length]]));
    }
    queries
}
