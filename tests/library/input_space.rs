//! What each function's input space has. A fault can hide in any part that is never drawn.

use std::collections::BTreeMap;
use std::sync::Mutex;

use segdist::audit::{Campaign, Generator, Subject, World};
use segdist::{Scalar, Segment};

use crate::checks::Coordinate;
use crate::reference::{Exact, Q, apart_squared, dot, pair_squared, point, project, sub};

type Parts = Vec<(&'static str, bool)>;

#[derive(Default)]
struct Census(Mutex<BTreeMap<&'static str, usize>>);

impl Census {
    fn note(&self, parts: Parts) {
        let mut counts = self.0.lock().unwrap();
        parts.into_iter().for_each(|(part, holds)| *counts.entry(part).or_default() += usize::from(holds));
    }

    /// The subject must answer rightly, so that only the generator's own cases are seen.
    #[track_caller]
    fn finds_every_part<T: Scalar, const D: usize>(&self, subject: &Subject<T, D>, cases: u64) {
        // Exponents far apart would only slow the reference.
        let families = Generator::default().with_exponents(-8..=12).unwrap();
        for generator in [World::new(1e4).unwrap().into(), families] {
            subject.audit(&Campaign::new(cases).with_generator(generator.clone())).unwrap();
            let mut counts = std::mem::take(&mut *self.0.lock().unwrap());
            counts.retain(|_, count| *count < 2);
            assert!(counts.is_empty(), "{subject:?} in {D}D lacks {counts:?} in {generator:?}");
        }
    }
}

fn is_parallel(x: &[Q], y: &[Q]) -> bool {
    dot(x, y).squared() == dot(x, x) * dot(y, y)
}

fn is_whole(points: &[&Vec<Q>]) -> bool {
    points.iter().copied().flatten().all(|x| crate::reference::round::<f64>(x).round().exact() == *x)
}

fn of_point<T: Coordinate, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Parts {
    let [p, a, b] = &[p, segment.a, segment.b].map(|end| point(&end));
    let [ab, ap] = &[sub(b, a), sub(p, a)];
    let (along, length, square) = (dot(ap, ab), dot(ab, ab), project(p, a, b).squared);
    let [is_before, is_past] = [along < 0.exact(), along > length];
    let is_between = along > 0.exact() && along < length;
    let axes = ab.iter().filter(|x| !x.is_zero()).count();
    vec![
        ("before A", is_before),
        ("past B", is_past),
        ("between the ends", is_between),
        ("at A", p == a && a != b),
        ("at B", p == b && a != b),
        ("on a slanted segment", is_between && square.is_zero() && axes > 1),
        ("on the line, beyond an end", (is_before || is_past) && is_parallel(ab, ap)),
        ("just beside the segment", is_between && !square.is_zero() && square < &length * 1e-8.exact()),
        ("far from a short segment", a != b && square > &length * 1e4.exact()),
        ("near a short segment", is_between && length < 0.01.exact() && square < length),
        ("no length", a == b),
        ("along x", axes == 1 && !ab[0].is_zero()),
        ("along the last axis", axes == 1 && !ab[D - 1].is_zero()),
        ("across every axis", axes == D),
        ("running down and left", ab.iter().all(|x| *x < 0.exact())),
        ("all negative", a.iter().all(|x| *x < 0.exact())),
        ("across an axis", &a[0] * &b[0] < 0.exact()),
        ("whole numbers", is_whole(&[p, a, b])),
    ]
}

fn of_radius<T: Coordinate, const D: usize>(p: [T; D], segment: Segment<T, D>, radius: T) -> Parts {
    let [p, a, b] = &[p, segment.a, segment.b].map(|end| point(&end));
    let (square, reach) = (project(p, a, b).squared, radius.exact().squared());
    let holds = |end: &Vec<Q>| apart_squared(p, end) <= reach;
    let is_between = |low: f64, high: f64| &square * low.exact() < reach && reach < &square * high.exact();
    vec![
        ("no radius, off the segment", reach.is_zero() && !square.is_zero()),
        ("no radius, on the segment", reach.is_zero() && square.is_zero()),
        ("a radius, on the segment", reach > 1e-4.exact() && square.is_zero()),
        ("a hit by a hair", is_between(1.0, 1.0001)),
        ("a miss by a hair", is_between(0.9999, 1.0)),
        ("a shallow hit", is_between(1.1, 4.0)),
        ("a near miss", is_between(0.25, 0.9)),
        ("a deep hit on the middle", is_between(4.0, 1e6) && !holds(a) && !holds(b)),
        ("a far miss", is_between(0.0, 0.01)),
        ("one end inside", holds(a) != holds(b)),
        ("the whole segment inside", holds(a) && holds(b) && apart_squared(a, b) > &reach * 0.25.exact()),
        ("a hit on a segment of no length", a == b && holds(a) && p != a),
    ]
}

fn of_pair<T: Coordinate, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> Parts {
    let [a, b, c, d] = &[first.a, first.b, second.a, second.b].map(|end| point(&end));
    let [ab, cd] = &[sub(b, a), sub(d, c)];
    let of_ends =
        [(a, c, d), (b, c, d), (c, a, b), (d, a, b)].map(|(p, from, to)| project(p, from, to).squared);
    let is_on = of_ends.each_ref().map(Q::is_zero);
    let square = pair_squared(a, b, c, d);
    let have_length = a != b && c != d;
    let are_parallel = have_length && is_parallel(ab, cd);
    let are_collinear = are_parallel && is_parallel(ab, &sub(c, a));
    let shares_an_end = [a, b].iter().any(|end| [c, d].contains(end));
    let is_t = |end: usize| is_on[end] && !shares_an_end && !are_parallel && have_length;
    let is_nearly_parallel =
        dot(ab, cd).squared() > dot(ab, ab) * dot(cd, cd) * 0.9999.exact() && !are_parallel;
    vec![
        ("nearest inside both", of_ends.iter().all(|of_end| square < *of_end)),
        ("crossing", square.is_zero() && is_on == [false; 4]),
        ("A on CD", is_t(0)),
        ("B on CD", is_t(1)),
        ("C on AB", is_t(2)),
        ("D on AB", is_t(3)),
        ("a corner", shares_an_end && have_length && !are_parallel),
        ("parallel, the same way", are_parallel && !are_collinear && dot(ab, cd) > 0.exact()),
        ("parallel, opposite ways", are_parallel && !are_collinear && dot(ab, cd) < 0.exact()),
        ("nearly parallel, the same way", is_nearly_parallel && dot(ab, cd) > 0.exact()),
        ("nearly parallel, opposite ways", is_nearly_parallel && dot(ab, cd) < 0.exact()),
        ("collinear and apart", are_collinear && !square.is_zero()),
        ("collinear and overlapping", are_collinear && square.is_zero() && !shares_an_end),
        ("collinear, with an end in common", are_collinear && shares_an_end),
        ("AB within CD", are_collinear && is_on[0] && is_on[1]),
        ("CD within AB", are_collinear && is_on[2] && is_on[3]),
        ("A = B", a == b && c != d),
        ("C = D", c == d && a != b),
        ("both are points", a == b && c == d),
        ("a point on the other segment", !have_length && square.is_zero()),
        (
            "both short, and near",
            have_length && [dot(ab, ab), dot(cd, cd), square.clone()].iter().all(|x| *x < 0.01.exact()),
        ),
        ("whole numbers that meet", square.is_zero() && is_whole(&[a, b, c, d])),
    ]
}

fn every_part_is_drawn<T: Coordinate, const D: usize>() {
    let census = Census::default();
    let within = Subject::<T, D>::within(|p, segment, radius| {
        census.note([of_point(p, segment), of_radius(p, segment, radius)].concat());
        segdist::cmp_distance(p, segment, radius).unwrap().is_le()
    });
    census.finds_every_part(&within, 2500);
    // The other functions of a point get the same points and segments, and those of a pair the same pairs.
    let segments = Subject::<T, D>::segments(|first, second| {
        census.note(of_pair(first, second));
        segdist::segment_distance(first, second)
    });
    census.finds_every_part(&segments, 4000);
}

#[test]
fn every_part_is_drawn_in_the_plane() {
    every_part_is_drawn::<f32, 2>();
}

#[test]
fn every_part_is_drawn_in_space() {
    every_part_is_drawn::<f64, 3>();
}
