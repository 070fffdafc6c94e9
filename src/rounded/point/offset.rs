//! The vector from the closest point to P.

use super::foot::offset_from_line;
use crate::array::from_fn;
use crate::compiled::compiled;
use crate::exact::{self, formula};
use crate::number::{Dyadic, Long};
use crate::rounded::arithmetic::narrow::narrowed;
use crate::rounded::stages::axis::is_box;
use crate::segment::{Offset, with_kept};
use crate::simd::{best_level, lane_segment, lane_values};
use crate::{Float, Projection, Scalar, Segment};

impl<F: Float, const D: usize> Projection<F, D> {
    /// The vector from the true closest point to the point that was projected, so it points away from the segment.
    ///
    /// Far from the origin, subtracting [`closest`](Self::closest) from the point loses this direction. It is computed
    /// when you ask for it.
    ///
    /// ```
    /// use segdist::{Segment, project};
    ///
    /// let wall = Segment::new([8000.0f32, 8000.0], [8004.0, 8004.0]);
    /// let step = 1.0 / 2048.0; // one float at 8000
    /// assert_eq!(project([8002.0, 8002.0 + step], wall)?.offset(), [-step / 2.0, step / 2.0]);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn offset(&self) -> [F; D] {
        compiled!([F: Float, D] resolved, fn(Offset<F, D>) -> [F; D])(self.offset.0)
    }
}

fn resolved<F: Float, const D: usize>(offset: Offset<F, D>) -> [F; D] {
    match offset {
        Offset::Known(offset) => offset,
        Offset::Of(kept) => with_kept!(kept, [p, a, b] => offset_of(p, Segment { a, b })),
        Offset::OfSteps([p, a, b], scale) => {
            let segment = Segment { a, b };
            let steps = formula::offset_in::<Dyadic, _, D>(p, segment, exact::region(p, segment));
            steps.map(|x| x.over(&Dyadic::integer(scale)).rounded())
        }
    }
}

/// Each coordinate is correctly rounded. The query is finite, and for `f32` results its numbers are `f32` too.
pub(crate) fn offset_of<F: Float, T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> [F; D] {
    // Rounding a difference of `f32` twice is harmless: 53 ≥ 2·24 + 2. Adding zero turns −0 into +0.
    let difference = |from: [T; D], i: usize| F::of_f64(p[i].rounded_difference(from[i]) + 0.0);
    let region = exact::region(p, segment);
    let is_level = |i: usize| segment.a[i] == segment.b[i];
    if let Some(end) = formula::closest_end(segment, region) {
        return from_fn(|i| difference(end, i));
    } else if is_box(&segment) {
        return from_fn(|i| if is_level(i) { difference(segment.a, i) } else { F::of_f64(0.0) });
    }
    let filtered = offset_from_line(best_level(), &lane_values(&p), &lane_segment(&segment));
    let mut exact = None;
    from_fn(|i| match narrowed(filtered[i]) {
        _ if is_level(i) => difference(segment.a, i),
        Some(coordinate) => coordinate,
        None => {
            exact.get_or_insert_with(|| formula::offset_in::<Long, _, D>(p, segment, region))[i].rounded()
        }
    })
}
