mod soak;

use alloc::vec::Vec;

use super::fence::Fence;
use super::hull::edges;
use crate::reference::Exact;

#[test]
fn a_cover_holds_every_corner_of_its_hull_at_any_exponent() {
    // Every point of a parabola is a corner, and past ten a rectangle stands in for some.
    let parabolas = (3..24).flat_map(|count| [(count, -count), (count, -1), (count, 0)]);
    let places = [(0.0, 1.0), (1e15, 0.125), (0.0, 5e-324), (0.0, 3.3e305)];
    for ((count, first), (origin, step)) in
        parabolas.flat_map(|parabola| places.map(|place| (parabola, place)))
    {
        let points: Vec<[f64; 2]> = (first..first + count)
            .map(|x| [x, x * x].map(|steps| origin + f64::from(steps) * step))
            .collect();
        let fence = Fence::around(points.clone(), [0, 1], true);
        assert!((3..=16).contains(&fence.cover().len()), "{points:?}");
        for (edge, p) in edges(fence.cover()).flat_map(|edge| points.iter().map(move |p| (edge, p))) {
            let [[x, y], [px, py]] = [edge.b, *p].map(|to| [0, 1].map(|i| to[i].exact() - edge.a[i].exact()));
            assert!(x * py >= y * px, "{points:?}");
        }
    }
}

#[test]
fn the_cover_of_a_flat_arc_is_as_thin_as_the_arc() {
    let points: Vec<[f64; 2]> =
        (0..=40).map(|x| [1000 * x - x * x, 1000 * x + x * x].map(f64::from)).collect();
    // Here y − x is 2·x² of the parabola, so no point has more than 3,200. A box's corner would have 41,600.
    let fence = Fence::around(points, [0, 1], false);
    assert!(fence.cover().iter().all(|[x, y]| (y - x).abs() < 4000.0), "{fence:?}");
}
