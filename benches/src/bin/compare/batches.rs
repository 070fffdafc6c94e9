//! Operations on many queries at once. All are 2D.

use std::hint::black_box;

use geo::{Distance, Euclidean, LineString, Point};
use segdist::audit::Family;
use segdist::{
    Float, Segment, distances, distances_from_point, float, nearest_segment, polyline_distance, radius_tests,
    radius_tests_from_point,
};

use crate::table::{heading, row};
use segdist_benches::peers;
use segdist_benches::workload::{QUERIES, Workload};

pub fn table() {
    heading("Batches");
    families();
    walls::<f64>();
    walls::<f32>();
    polyline();
    one_point();
    radius();
}

fn batch<F: Float + Default>(work: &Workload<F, 2>) -> impl FnMut() {
    let mut out = vec![F::default(); QUERIES];
    move || distances(black_box(&work.points), &work.segments, black_box(&mut out)).unwrap()
}

fn families() {
    use Family::*;
    let uniform = Workload::<f64, 2>::new(Uniform);
    let theirs = &mut vec![0.0; QUERIES];
    row("`distances`, uniform", "textbook", QUERIES, batch(&uniform), || {
        uniform.run(theirs, float::distance)
    });
    for family in [Uniform, Lattice, NearLine, OnLine, Huge, Tiny] {
        let (name, work) = (format!("`distances`, {family}"), Workload::<f64, 2>::new(family));
        row(&name, "kurbo on uniform", QUERIES, batch(&work), || uniform.run(theirs, peers::kurbo));
    }
    let single = Workload::<f32, 2>::new(Uniform);
    row("`distances`, uniform, `f32`", "kurbo on uniform", QUERIES, batch(&single), || {
        uniform.run(theirs, peers::kurbo)
    });
    let mixed = Workload::<f64, 2>::new(MixedExponent);
    row("`distances`, mixed_exponent", "kurbo", QUERIES, batch(&mixed), || mixed.run(theirs, peers::kurbo));
}

fn walls<F: Float + Default>() {
    let name = format!("`distances`, axis-aligned walls, `{}`", std::any::type_name::<F>());
    let (walls, uniform) = (Workload::<F, 2>::walls(), Workload::<F, 2>::new(Family::Uniform));
    row(&name, "the uniform batch", QUERIES, batch(&walls), batch(&uniform));
}

fn polyline() {
    const VERTICES: usize = 256;
    let work = Workload::<f64, 2>::new(Family::Uniform);
    // A random walk, so that the nearest point is often a vertex.
    let mut position = [0.0; 2];
    let step = |stride: &[f64; 2]| {
        position = [0, 1].map(|i| position[i] + stride[i] / 10.0);
        position
    };
    let vertices: Vec<_> = work.points.iter().rev().take(VERTICES).map(step).collect();
    let line = LineString::from(vertices.clone());
    let (ours, theirs) = (&mut [0.0; 1024], &mut [0.0; 1024]);
    row(
        "`polyline_distance`, 256 vertices",
        "geo",
        ours.len(),
        || work.run(ours, |p, _| polyline_distance(p, &vertices).unwrap().distance()),
        || work.run(theirs, |p, _| Euclidean.distance(&Point::from(p), &line)),
    );
}

/// A room's worth of walls, which stay in the cache.
const WALLS: usize = 256;

fn one_point() {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (points, walls) = (&work.points[..QUERIES / WALLS], &work.segments[..WALLS]);
    let (ours, theirs) = (&mut [0.0; WALLS], &mut [0.0; WALLS]);
    row(
        "`distances_from_point`, 256 walls",
        "kurbo",
        QUERIES,
        || each(points, |p| distances_from_point(p, walls, black_box(ours))),
        || each(points, |p| fill(theirs, walls, |wall| peers::kurbo(p, wall))),
    );
    let nearest_by_kurbo = |p| {
        let mut nearest = (0, f64::INFINITY);
        for (index, &wall) in walls.iter().enumerate() {
            let squared = peers::kurbo_squared(p, wall);
            if squared < nearest.1 {
                nearest = (index, squared);
            }
        }
        (nearest.0, nearest.1.sqrt())
    };
    row(
        "`nearest_segment`, 256 walls",
        "kurbo, with one root",
        QUERIES,
        || each(points, |p| nearest_segment(p, walls)),
        || each(points, nearest_by_kurbo),
    );
    let (ours, theirs) = (&mut [None; WALLS], &mut [false; WALLS]);
    row(
        "`radius_tests_from_point`, 256 walls",
        "kurbo, without roots",
        QUERIES,
        || each(points, |p| radius_tests_from_point(p, walls, RADIUS, black_box(ours))),
        || each(points, |p| fill(theirs, walls, |wall| peers::kurbo_squared(p, wall) <= RADIUS * RADIUS)),
    );
}

const RADIUS: f64 = 500.0;

fn radius() {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (ours, theirs) = (&mut vec![None; QUERIES], &mut vec![false; QUERIES]);
    row(
        "`radius_tests`, uniform",
        "kurbo, without roots",
        QUERIES,
        || radius_tests(black_box(&work.points), &work.segments, RADIUS, black_box(ours)).unwrap(),
        || work.run(theirs, |p, wall| peers::kurbo_squared(p, wall) <= RADIUS * RADIUS),
    );
}

#[inline(always)]
fn each<R>(points: &[[f64; 2]], mut query: impl FnMut([f64; 2]) -> R) {
    for &p in black_box(points) {
        black_box(&query(p));
    }
}

#[inline(always)]
fn fill<R>(out: &mut [R], walls: &[Segment<f64, 2>], measure: impl Fn(Segment<f64, 2>) -> R) {
    for (result, &wall) in out.iter_mut().zip(black_box(walls)) {
        *result = measure(wall);
    }
    black_box(out);
}
