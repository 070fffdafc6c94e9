//! Operations on many queries at once. All are 2D.

use std::hint::black_box;

use geo::{Distance, Euclidean, LineString, Point};
use segdist::audit::Family;
use segdist::{Float, distances, float, polyline_distance};

use crate::table::{heading, row};
use segdist_benches::peers;
use segdist_benches::workload::{QUERIES, Workload};

pub fn table() {
    heading("Batches");
    families();
    walls::<f64>();
    walls::<f32>();
    polyline();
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
