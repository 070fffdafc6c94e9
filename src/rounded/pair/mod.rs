//! The distance between two segments.
//!
//! Segments along the axes are measured directly. Of others, `perpendicular` measures those that are nearest
//! inside both, and `ends` the rest.

pub mod closest;
pub mod details;
pub mod ends;
pub mod perpendicular;

use super::stages::{after_filter, distance_f64, distance_on_grid};
use crate::compiled::{always_compiled, compiled};
use crate::exact::formula::{Perpendicular, ends_against, volume};
use crate::number::{Long, Number, decide_near_zero};
use crate::predicate::{Contact, Radius, compare_pair_radius};
use crate::rounded::arithmetic::narrow::{narrow, narrowed};
use crate::rounded::stages::axis::facing_points;
use crate::scalar::{FloatOf, Repr, lesser};
use crate::segment::is_finite_query;
use crate::simd::{best_level, lane_segment};
use crate::{Error, Float, Grid, Scalar, Segment, exact};
use ends::end_distances;
use perpendicular::perpendicular_length;

/// The distance between two segments, correctly rounded. NaN if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, segment_distance};
///
/// let (rail, beam) = (Segment::new([-1, 0, 0], [1, 0, 0]), Segment::new([0, -1, 3], [0, 1, 3]));
/// assert_eq!(segment_distance(rail, beam), 3.0);
/// ```
pub fn segment_distance<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> T::Float {
    always_compiled!([T: Scalar, D] measure, fn([Segment<T, D>; 2]) -> FloatOf<T>)([first, second])
}

fn measure<T: Scalar, const D: usize>([first, second]: [Segment<T, D>; 2]) -> T::Float {
    if !(is_finite_query(&first.a, &second) & is_finite_query(&first.b, &second)) {
        return f64::NAN.cast_to();
    }
    narrow_pair(pair_distance_f64(first, second), first, second)
}

impl Grid {
    /// [`segment_distance`] on the snapped coordinates, in world units, rounded once.
    ///
    /// # Errors
    ///
    /// As [`snap`](Self::snap).
    pub fn segment_distance<F: Float, const D: usize>(
        &self,
        first: Segment<F, D>,
        second: Segment<F, D>,
    ) -> Result<F, Error> {
        let measure = compiled!([F: Float, D] Grid::measure_steps, fn(Grid, [Segment<i64, D>; 2]) -> F);
        Ok(measure(*self, [self.snap_segment(first)?, self.snap_segment(second)?]))
    }

    fn measure_steps<F: Float, const D: usize>(self, [first, second]: [Segment<i64, D>; 2]) -> F {
        narrowed(measure_finite(first, second, Some(self))).unwrap_or_else(|| {
            self.squared_to_world(exact::pair_distance_squared(first, second)).rounded_root()
        })
    }
}

/// Rounds the correctly rounded distance between two segments on to `F`.
#[inline]
pub(crate) fn narrow_pair<F: Float, T: Scalar, const D: usize>(
    distance: f64,
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> F {
    narrow(distance, |midpoint| compare_pair_radius(first, second, Radius::of(midpoint)))
}

/// The correctly rounded distance between finite segments.
#[inline]
pub(crate) fn pair_distance_f64<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> f64 {
    if first.a == first.b {
        return distance_f64(first.a, second);
    }
    measure_finite(first.widened(), second.widened(), None)
}

/// With a grid, the coordinates are its steps and the distance is in world units.
fn measure_finite<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    grid: Option<Grid>,
) -> f64 {
    if let Some(points) = facing_points(first, second) {
        return measure_between(points, grid);
    }
    match Contact::of(first, second) {
        Contact::Touching => 0.0,
        Contact::Crossing | Contact::Perpendicular => measure_inside(first, second, grid),
        // Rounding is monotonic, so the least rounded value is the rounded least value.
        Contact::FromAnEnd => least(distances_of_ends(first, second, grid)),
    }
}

#[inline]
pub(crate) fn measure_between<T: Scalar, const D: usize>([p, q]: [[T; D]; 2], grid: Option<Grid>) -> f64 {
    match grid {
        _ if p == q => 0.0,
        Some(grid) => distance_on_grid(p, Segment::point(q), grid),
        None => distance_f64(p, Segment::point(q)),
    }
}

/// For segments that are nearest strictly inside both.
#[inline]
pub(crate) fn measure_inside<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    grid: Option<Grid>,
) -> f64 {
    if const { D == 2 } {
        return 0.0;
    }
    let filtered = perpendicular_length(best_level(), &lane_pair(first, second), grid.map(Grid::float_scale));
    if filtered.is_nan() { measure_inside_exactly(first, second, grid) } else { filtered }
}

#[cold]
#[inline(never)]
fn measure_inside_exactly<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    grid: Option<Grid>,
) -> f64 {
    let is_level = |i: usize| [first.b, second.a, second.b].iter().all(|end| end[i] == first.a[i]);
    if (0..D).any(is_level) || decide_near_zero!(N => volume::<N, T, D>(first, second).sign()).is_eq() {
        return 0.0;
    }
    let squared = Perpendicular::<Long>::between(first, second).length_squared;
    match grid {
        Some(grid) => grid.squared_to_world(squared.to_dyadic()).rounded_root(),
        None => squared.rounded_root(),
    }
}

/// The correctly rounded distance of each end, in the order of `ends_against`.
#[inline(always)]
pub(crate) fn distances_of_ends<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    grid: Option<Grid>,
) -> [f64; 4] {
    let mut distances = end_distances(best_level(), &lane_pair(first, second), grid.map(Grid::float_scale));
    for end in 0..4 {
        if distances[end].is_nan() {
            let (p, other) = ends_against(first, second)[end];
            distances[end] = match grid {
                Some(grid) => distance_on_grid(p, other, grid),
                None => after_filter(best_level(), &p, &other).as_f64(),
            };
        }
    }
    distances
}

#[inline(always)]
pub(crate) fn lane_pair<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> [Segment<f64, D>; 2] {
    [lane_segment(&first), lane_segment(&second)]
}

/// None is NaN, so this compiles to single instructions, which `f64::min` doesn't.
#[inline(always)]
pub(crate) fn least(distances: [f64; 4]) -> f64 {
    lesser(lesser(distances[0], distances[1]), lesser(distances[2], distances[3]))
}
