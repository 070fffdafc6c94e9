//! A long run of the filters against big integers.

use core::array::from_fn;
use std::thread;
use std::vec::Vec;

use fearless_simd::Level;

use super::levels;
use crate::audit::{Generator, Query};
use crate::number::{Dyadic, Fraction, Number, certain};
use crate::rounded::point::batch::batch_at;
use crate::rounded::stages::distance_at;
use crate::scalar::Repr;
use crate::simd::Queries;
use crate::{Scalar, Segment, exact};

const BATCH: usize = 1000;

/// One query in this many also tries projection, a pair, and `WALLS` segments at once.
const STRIDE: usize = 100;
const WALLS: usize = 20;

/// Every eighth batch has its walls turned along an axis.
fn batch<T: Scalar, const D: usize>(
    generator: &Generator,
    number: usize,
) -> (Vec<[T; D]>, Vec<Segment<T, D>>) {
    let query = |case: usize| {
        let Query { p, segment: Segment { a, b } } = generator.query::<T, D>(6, case as u64);
        (p, Segment { a, b: from_fn(|i| if number % 8 == 7 && i != case / 16 % D { a[i] } else { b[i] }) })
    };
    (number * BATCH..(number + 1) * BATCH).map(query).unzip()
}

fn check_distances<T: Scalar, const D: usize>(level: Level, points: &[[T; D]], segments: &[Segment<T, D>]) {
    let mut batched = [T::Float::of_f64(-1.0); BATCH];
    batch_at::<T, D>(level, Queries { points, segments, count: BATCH }, &mut batched);
    for ((p, segment), batched) in points.iter().zip(segments).zip(batched) {
        let expected: T::Float = exact::distance_squared(*p, *segment).rounded_root();
        let found = [crate::distance(*p, *segment), distance_at(level, p, segment), batched];
        assert_eq!(found, [expected; 3], "{p:?} {segment:?} {level:?}");
    }
}

fn check_the_rest<T: Scalar, const D: usize>(p: [T; D], walls: &[Segment<T, D>]) {
    let (found, truth) = (crate::project(p, walls[0]).unwrap(), exact::Projection::of(p, walls[0]));
    assert_eq!(
        (found.region, found.t, found.closest),
        (truth.region(), truth.t.rounded(), truth.closest.each_ref().map(|x| x.rounded())),
        "{p:?} {walls:?}"
    );

    // The sixteenth wall on is of the same family.
    let [first, second] = [walls[0], Segment { a: p, b: walls[16].b }];
    let (pair, truth) = (crate::closest_pair(first, second).unwrap(), exact::closest_pair(first, second));
    assert_eq!(
        [pair.on_first(), pair.on_second()],
        truth.points.map(|p| p.map(|x| x.rounded())),
        "{first:?} {second:?}"
    );
    let expected: T::Float = truth.distance_squared.rounded_root();
    assert_eq!(
        [pair.distance(), crate::segment_distance(first, second)],
        [expected; 2],
        "{first:?} {second:?}"
    );

    let squares: Vec<Fraction<Dyadic>> = walls.iter().map(|&wall| exact::distance_squared(p, wall)).collect();
    let best = (0..walls.len()).min_by(|&i, &j| certain(squares[i].compare(&squares[j])));
    assert_eq!(crate::nearest_segment(p, walls).ok().map(|nearest| nearest.index()), best, "{p:?} {walls:?}");
    if found.distance.finite() {
        let mut orders = [None; WALLS];
        crate::radius_tests_from_point(p, walls, found.distance, &mut orders).unwrap();
        assert_eq!(
            orders,
            from_fn(|i| squares[i].compare_root(&Dyadic::of(found.distance))),
            "{p:?} {walls:?}"
        );
    }
}

/// Half of the cases have their natural size, and half any exponent. SIMD levels take turns.
/// Returns the number checked.
fn soak<T: Scalar, const D: usize>(millions: usize) -> usize {
    let batches = millions * 1_000_000 / BATCH;
    let generators = [Generator::default(), Generator::default().with_exponents(-1074..=1023).unwrap()];
    let levels = levels();
    let run = |numbers: core::ops::Range<usize>| {
        let mut checked = 0;
        for number in numbers {
            let (points, segments) = batch::<T, D>(&generators[number / 8 % 2], number);
            check_distances(levels[number / 16 % levels.len()], &points, &segments);
            // The offset takes these queries through every family.
            for first in (number / 16 % 16..BATCH).step_by(STRIDE) {
                check_the_rest(points[first], &segments[first..][..WALLS]);
            }
            checked += points.len();
        }
        checked
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| run(0..batches / 2));
        run(batches / 2..batches) + other.join().unwrap()
    })
}

#[test]
#[ignore = "takes long: cargo test --release --lib soak -- --ignored --nocapture"]
fn soak_against_big_integers() {
    type Part = (&'static str, fn(usize) -> usize, usize);
    let parts: [Part; 8] = [
        ("f64, 2D", soak::<f64, 2>, 500),
        ("f64, 3D", soak::<f64, 3>, 150),
        ("f32, 2D", soak::<f32, 2>, 150),
        ("f32, 3D", soak::<f32, 3>, 70),
        ("i64, 2D", soak::<i64, 2>, 50),
        ("i64, 3D", soak::<i64, 3>, 20),
        ("i32, 2D", soak::<i32, 2>, 40),
        ("i32, 3D", soak::<i32, 3>, 20),
    ];
    for (name, soak, millions) in parts {
        std::println!("{name}: {} cases agree", soak(millions));
    }
}
