//! The measurements of one query on [plain](crate::plain) arguments.

use pyo3::prelude::*;
use segdist::num_rational::BigRational;
use segdist::{Segment, exact};

use crate::arrays::Object;
use crate::plain::{in_either_dimension, number, points, tuple};

pub fn query<const D: usize>(values: [&Object; 3]) -> Option<([f64; D], Segment<f64, D>)> {
    points(values).map(|[p, a, b]| (p, Segment { a, b }))
}

pub fn pair<const D: usize>(values: [&Object; 4]) -> Option<[Segment<f64, D>; 2]> {
    points(values).map(|[a, b, c, d]| [Segment { a, b }, Segment { a: c, b: d }])
}

#[pyfunction]
pub fn plain_distance(p: &Object, a: &Object, b: &Object) -> Option<f64> {
    in_either_dimension!(query::<D>([p, a, b]).map(|(p, segment)| segdist::distance(p, segment)))
}

#[pyfunction]
pub fn plain_within(p: &Object, a: &Object, b: &Object, radius: &Object) -> Option<bool> {
    in_either_dimension!({
        let (p, segment) = query::<D>([p, a, b])?;
        Some(segdist::cmp_distance(p, segment, number(radius)?)?.is_le())
    })
}

#[pyfunction]
pub fn plain_project<'py>(
    py: Python<'py>,
    p: &Object,
    a: &Object,
    b: &Object,
) -> Option<(String, f64, Object<'py>, f64)> {
    in_either_dimension!({
        let (p, segment) = query::<D>([p, a, b])?;
        let found = segdist::project(p, segment).ok()?;
        Some((found.region().to_string(), found.t(), tuple(py, found.closest())?, found.distance()))
    })
}

#[pyfunction]
pub fn plain_segment_distance(a: &Object, b: &Object, c: &Object, d: &Object) -> Option<f64> {
    in_either_dimension!(
        pair::<D>([a, b, c, d]).map(|[first, second]| segdist::segment_distance(first, second))
    )
}

#[pyfunction]
pub fn plain_closest_pair<'py>(
    py: Python<'py>,
    a: &Object,
    b: &Object,
    c: &Object,
    d: &Object,
) -> Option<(Object<'py>, Object<'py>, f64)> {
    in_either_dimension!({
        let [first, second] = pair::<D>([a, b, c, d])?;
        let found = segdist::closest_pair(first, second).ok()?;
        Some((tuple(py, found.on_first())?, tuple(py, found.on_second())?, found.distance()))
    })
}

#[pyfunction]
pub fn plain_pair_details<'py>(
    py: Python<'py>,
    a: &Object,
    b: &Object,
    c: &Object,
    d: &Object,
) -> Option<(Object<'py>, Object<'py>)> {
    in_either_dimension!({
        let [first, second] = pair::<D>([a, b, c, d])?;
        let found = segdist::closest_pair(first, second).ok()?;
        Some((tuple(py, found.offset())?, tuple(py, found.t())?))
    })
}

#[pyfunction]
pub fn plain_exact_project<'py>(
    py: Python<'py>,
    p: &Object,
    a: &Object,
    b: &Object,
) -> Option<(String, BigRational, Object<'py>, BigRational)> {
    in_either_dimension!({
        let (p, segment) = query::<D>([p, a, b])?;
        let found = exact::project(p, segment).ok()?;
        Some((found.region().to_string(), found.t(), tuple(py, found.closest())?, found.distance_squared()))
    })
}

#[pyfunction]
pub fn plain_exact_segment_distance_squared(
    a: &Object,
    b: &Object,
    c: &Object,
    d: &Object,
) -> Option<BigRational> {
    in_either_dimension!({
        let [first, second] = pair::<D>([a, b, c, d])?;
        exact::segment_distance_squared(first, second).ok()
    })
}
