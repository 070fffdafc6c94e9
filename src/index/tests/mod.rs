use alloc::vec::Vec;

use super::fence::{Fence, Hull};

#[test]
fn a_cover_holds_every_corner_of_its_hull() {
    // Every point of a parabola is a corner, and past ten a box stands in for some.
    for (count, first) in (3..24).flat_map(|count| [(count, -count), (count, -1), (count, 0)]) {
        let points: Vec<[f64; 2]> = (first..first + count).map(|x| [x, x * x].map(f64::from)).collect();
        let fence = Fence::of(&Hull::of([0, 1], points.clone()));
        let mut pairs = fence.cover().iter().flat_map(|a| fence.cover().iter().map(move |b| (a, b)));
        // These are small whole numbers, so the products are exact.
        let is_right_of = |a: &[f64; 2], b: &[f64; 2], p: &[f64; 2]| {
            (b[0] - a[0]) * (p[1] - a[1]) < (b[1] - a[1]) * (p[0] - a[0])
        };
        let cuts_off_a_corner = |(a, b)| {
            let has_any = |points: &[[f64; 2]]| points.iter().any(|p| is_right_of(a, b, p));
            has_any(&points) && !has_any(fence.cover())
        };
        assert!(fence.cover().len() >= 3 && !pairs.any(cuts_off_a_corner), "{points:?}");
    }
}
