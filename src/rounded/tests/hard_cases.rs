//! Inputs that chance never produces.

use core::array::from_fn;
use std::vec::Vec;

use super::sample;
use crate::Segment;
use crate::audit::{Family, Query};
use crate::reference::{Exact, round, round_root, truth};

pub fn all<const D: usize>() -> Vec<Query<f64, D>> {
    [next_to_midpoints(), across_the_windows(), deep_cancellation(), at_the_limits()].concat()
}

fn query<const D: usize>(points: [[f64; 2]; 3]) -> Query<f64, D> {
    let [p, a, b] = points.map(|point| from_fn(|i| point.get(i).copied().unwrap_or(0.0)));
    Query { p, segment: Segment { a, b } }
}

/// Ordinary coordinates, with one tiny coordinate tuned until the distance is within about 2⁻¹⁰⁵
/// of a midpoint. Unlike the `near_tie` family, these make every step of a filter round.
pub fn next_to_midpoints<const D: usize>() -> Vec<Query<f64, D>> {
    let tune = |mut query: Query<f64, D>| {
        let mut squared_at = |x: f64| {
            query.p[0] = x;
            truth(&query.p, &query.segment.a, &query.segment.b).squared
        };
        let (step, start) = (2f64.powi(-45), squared_at(0.0));
        let distance: f64 = round_root(&start);
        let midpoint = (distance.exact() + distance.next_up().exact()) / 2.exact();
        let slope = (squared_at(step) - &start) / step.exact();
        query.p[0] = round(&((midpoint.squared() - start) / slope));
        query
    };
    sample(Family::Uniform, 150).into_iter().map(tune).collect()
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
