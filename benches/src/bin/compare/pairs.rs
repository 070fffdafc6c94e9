//! Queries about two segments.

use std::array::from_fn;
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
fn run<T: Copy, R, const D: usize>(
    pairs: &[[Segment<T, D>; 2]],
    function: impl Fn(Segment<T, D>, Segment<T, D>) -> R,
) {
    for &[first, second] in black_box(pairs) {
        black_box(&function(first, second));
    }
}

fn with_ends<T, const D: usize>(
    pairs: &[Pair<D>],
    change: impl Fn([[f64; D]; 4]) -> [[T; D]; 4],
) -> Vec<[Segment<T, D>; 2]> {
    let changed = |[first, second]: &Pair<D>| {
        let [a, b, c, d] = change([first.a, first.b, second.a, second.b]);
        [Segment { a, b }, Segment { a: c, b: d }]
    };
    pairs.iter().map(changed).collect()
}

/// Capsules that lie side by side, either exactly or as nearly as `f32` allows.
fn parallel_capsules(spatial: &[Pair<3>]) {
    let narrowed = |ends: [[f64; 3]; 4]| ends.map(|end| end.map(|x| x as f32));
    let side_by_side = |[a, b, c, _]: [[f64; 3]; 4]| narrowed([a, b, c, from_fn(|i| c[i] + b[i] - a[i])]);
    let on_a_grid = |ends: [[f64; 3]; 4]| ends.map(|end| end.map(|x| (x * 64.0).round() / 64.0));
    let skew = with_ends(spatial, narrowed);
    for (name, pairs) in [
        ("parallel", with_ends(spatial, |ends| side_by_side(on_a_grid(ends)))),
        ("parallel but for rounding", with_ends(spatial, side_by_side)),
    ] {
        let name = format!("`closest_pair`, 3D `f32`, {name}");
        row(&name, "skew pairs", QUERIES, || run(&pairs, closest_pair), || run(&skew, closest_pair));
    }
}

fn in_one_plane(spatial: &[Pair<3>]) {
    let level = with_ends(spatial, |ends| ends.map(|[x, y, _]| [x, y, ends[0][2]]));
    let onto_a_slope = |[x, y, _]: [f64; 3]| [x.round(), y.round(), x.round() - 2.0 * y.round()];
    let sloping = with_ends(spatial, |ends| ends.map(onto_a_slope));
    for (plane, pairs) in [("level", level), ("sloping", sloping)] {
        let name = format!("`segment_distance`, 3D, in one {plane} plane");
        row(
            &name,
            "skew pairs",
            QUERIES,
            || run(&pairs, segment_distance),
            || run(spatial, segment_distance),
        );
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
    parallel_capsules(&spatial);
    in_one_plane(&spatial);
}
