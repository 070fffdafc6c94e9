//! Pairs of segments, and crowds of them, that chance never produces.

use core::array::from_fn;
use std::vec::Vec;

use super::sample;
use crate::Segment;
use crate::audit::{Family, Query};

pub type Pair<const D: usize> = [Segment<f64, D>; 2];

pub fn ordinary<const D: usize>(count: u64) -> Vec<Pair<D>> {
    sample(Family::Uniform, 2 * count).chunks(2).map(|two| [two[0].segment, two[1].segment]).collect()
}

pub fn all<const D: usize>() -> Vec<Pair<D>> {
    let near_misses = [almost_parallel(), almost_touching(), across_the_windows()].concat();
    [ordinary(60), near_misses, along_the_axes(), parallel(), in_one_plane()].concat()
}

/// Slanted, and running either way. They overlap, touch or pass each other, and some share a line.
fn parallel<const D: usize>() -> Vec<Pair<D>> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut pair = |case: usize| {
        let mut whole = |limit: i32| f64::from(random.i32(-limit..=limit));
        let [step, aside]: [[f64; D]; 2] =
            [3, i32::from(!case.is_multiple_of(5))].map(|limit| from_fn(|_| whole(limit)));
        let mut end = |side: f64| {
            let steps = whole(4);
            from_fn(|i| steps * step[i] + side * aside[i])
        };
        [Segment { a: end(0.0), b: end(0.0) }, Segment { a: end(1.0), b: end(1.0) }]
    };
    (0..100).map(&mut pair).collect()
}

/// The last coordinate is twice the first, or for every other pair misses that by one step.
fn in_one_plane<const D: usize>() -> Vec<Pair<D>> {
    let flatten = |(case, pair): (usize, Pair<D>)| {
        let lifted = |end: [f64; D]| from_fn(|i| if i == 2 { 2.0 * end[0] } else { end[i] });
        let [first, mut second] = pair.map(|Segment { a, b }| Segment { a: lifted(a), b: lifted(b) });
        if case % 2 == 1 {
            second.b[D - 1] = second.b[D - 1].next_up();
        }
        [first, second]
    };
    ordinary(40).into_iter().enumerate().map(flatten).collect()
}

fn scaled<const D: usize>(Segment { a, b }: Segment<f64, D>, exponent: i32) -> Segment<f64, D> {
    Segment { a: a.map(|x| libm::scalbn(x, exponent)), b: b.map(|x| libm::scalbn(x, exponent)) }
}

/// The second segment is the first with its ends moved opposite ways, by less and less.
fn almost_parallel<const D: usize>() -> Vec<Pair<D>> {
    let tilt = |(case, [Segment { a, b }, other]): (usize, Pair<D>)| {
        let nudge = scaled(other, -(case as i32) / 2);
        let moved = |end: [f64; D], sign: f64| from_fn(|i| end[i] + sign * nudge.a[i] + nudge.b[i] / 4.0);
        [Segment { a, b }, Segment { a: moved(a, 1.0), b: moved(b, -1.0) }]
    };
    ordinary(110).into_iter().enumerate().map(tilt).collect()
}

/// An end of the second segment, or its middle, is within a rounding of the first.
fn almost_touching<const D: usize>() -> Vec<Pair<D>> {
    let mut pairs = Vec::new();
    for (Query { p, segment }, [far, _]) in sample(Family::NearLine, 60).into_iter().zip(ordinary::<D>(60)) {
        pairs.push([segment, Segment { a: p, b: far.b }]);
        pairs.push([Segment { a: far.b, b: from_fn(|i| 2.0 * p[i] - far.b[i]) }, segment]);
    }
    pairs
}

pub fn along_the_axes<const D: usize>() -> Vec<Pair<D>> {
    let aligned = |Segment { a, b }: Segment<f64, D>, axis: usize| Segment {
        a,
        b: from_fn(|i| if i == axis % D { b[i] } else { a[i] }),
    };
    let both = |(case, [first, second]): (usize, Pair<D>)| [aligned(first, case), aligned(second, case / D)];
    ordinary(72).into_iter().enumerate().map(both).collect()
}

/// Both segments swept over all exponents, and then one of them alone.
fn across_the_windows<const D: usize>() -> Vec<Pair<D>> {
    let mut pairs = Vec::new();
    let exponents = (-1070..1010).filter(|e: &i32| e % if e.abs() < 300 { 5 } else { 40 } == 0);
    for (exponent, [first, second]) in exponents.zip(ordinary(37).into_iter().cycle()) {
        pairs.push([scaled(first, exponent), scaled(second, exponent)]);
        if exponent % 20 == 0 {
            pairs.push([first, scaled(second, exponent)]);
        }
    }
    pairs
}

/// A point, and walls that are all as far from it but for rounding. Some are a speck long, and some repeat.
pub fn crowds<const D: usize>() -> Vec<([f64; D], Vec<Segment<f64, D>>)> {
    let crowd = |(case, Query { p, segment }): (usize, Query<f64, 2>)| {
        let exponent = [0, 0, 0, -1040, -530, -410, 385, 395, 900][case % 9];
        let place = |x: f64, y: f64| from_fn(|i| libm::scalbn([p[0] + x, p[1] + y, 7.0][i], exponent));
        let wall = |number: usize| {
            let (sin, cos) = libm::sincos(segment.a[0] * (number % 29) as f64);
            let half = [4000.0, 1e-13, 900.0][number % 3];
            // In odd crowds only two walls are close, and in different lanes.
            let radius = if case % 2 == 1 && number.abs_diff(case / 2) > 1 { 1001.0 } else { 1000.0 };
            let end = |side: f64| place(radius * cos - side * sin, radius * sin + side * cos);
            Segment { a: end(half), b: end(-half) }
        };
        (place(0.0, 0.0), (0..=case).map(wall).collect())
    };
    sample(Family::Uniform, 45).into_iter().enumerate().map(crowd).collect()
}
