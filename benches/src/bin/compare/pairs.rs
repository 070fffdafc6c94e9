//! Queries about two segments.

use std::hint::black_box;

use geo::{Distance, Euclidean, Line};
use segdist::audit::Family;
use segdist::{Grid, Segment, closest_pair, segment_distance};

use crate::table::{heading, row};
use segdist_benches::workload::{QUERIES, Workload};

type Pair<const D: usize> = [Segment<f64, D>; 2];

/// Each segment of a workload with another of the same workload.
fn pairs<const D: usize>(work: Workload<f64, D>) -> Vec<Pair<D>> {
    (0..QUERIES).map(|i| [work.segments[i], work.segments[(i + QUERIES / 2 + i / 2) % QUERIES]]).collect()
}

#[inline(always)]
fn run<R, const D: usize>(pairs: &[Pair<D>], function: impl Fn(Segment<f64, D>, Segment<f64, D>) -> R) {
    for &[first, second] in black_box(pairs) {
        black_box(&function(first, second));
    }
}

pub fn table() {
    heading("Pairs of segments");
    let geo = |first: Segment<f64, 2>, second: Segment<f64, 2>| {
        Euclidean.distance(&Line::new(first.a, first.b), &Line::new(second.a, second.b))
    };
    let planar = pairs(Workload::<f64, 2>::new(Family::Uniform));
    let spatial = pairs(Workload::<f64, 3>::new(Family::Uniform));
    let walls = pairs(Workload::<f64, 2>::walls());
    let (in_2d, in_3d) = (|| run(&planar, segment_distance), || run(&spatial, segment_distance));
    let on_walls = || run(&walls, segment_distance);
    let grid = Grid::new(1000).unwrap();

    row("`segment_distance`", "geo", QUERIES, in_2d, || run(&planar, geo));
    row("`segment_distance`, axis-aligned walls", "geo", QUERIES, on_walls, || run(&walls, geo));
    row("`segment_distance`, 3D", "geo in 2D", QUERIES, in_3d, || run(&planar, geo));
    row("`closest_pair`", "`segment_distance`", QUERIES, || run(&planar, closest_pair), in_2d);
    row(
        "`closest_pair`, axis-aligned walls",
        "`segment_distance`",
        QUERIES,
        || run(&walls, closest_pair),
        on_walls,
    );
    row("`closest_pair`, 3D", "`segment_distance`", QUERIES, || run(&spatial, closest_pair), in_3d);
    let on_grid = || run(&planar, |first, second| grid.segment_distance(first, second));
    row("`Grid::segment_distance`", "`segment_distance`", QUERIES, on_grid, in_2d);

    let allocates =
        |pair: &&Pair<3>| allocation_counter::measure(|| run(&[**pair], segment_distance)).count_total > 0;
    println!("\n{} of {QUERIES} pairs in 3D allocate.", spatial.iter().filter(allocates).count());
}
