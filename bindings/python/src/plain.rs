//! One query on tuples of Python's own numbers, which would spend most of its time in NumPy.
//!
//! Each function gives `None` for anything else, and the Python half then takes the usual way.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyTuple};
use segdist::Segment;

use crate::arrays::Object;

fn number(value: &Object) -> Option<f64> {
    if value.is_exact_instance_of::<PyInt>() {
        return value.extract::<i32>().ok().map(f64::from);
    }
    Some(value.cast::<PyFloat>().ok()?.value())
}

fn points<const D: usize, const N: usize>(values: [&Object; N]) -> Option<[[f64; D]; N]> {
    let mut points = [[0.0; D]; N];
    for (point, value) in points.iter_mut().zip(values) {
        let tuple = value.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == D)?;
        for (coordinate, item) in point.iter_mut().zip(tuple) {
            *coordinate = number(&item)?;
        }
    }
    Some(points)
}

#[pyfunction]
pub fn plain_distance<'py>(p: &Object<'py>, a: &Object<'py>, b: &Object<'py>) -> Option<f64> {
    fn measure<const D: usize>(values: [&Object; 3]) -> Option<f64> {
        points::<D, 3>(values).map(|[p, a, b]| segdist::distance(p, Segment { a, b }))
    }
    measure::<2>([p, a, b]).or_else(|| measure::<3>([p, a, b]))
}

#[pyfunction]
pub fn plain_within<'py>(
    p: &Object<'py>,
    a: &Object<'py>,
    b: &Object<'py>,
    radius: &Object<'py>,
) -> Option<bool> {
    fn test<const D: usize>(values: [&Object; 3], radius: f64) -> Option<bool> {
        let [p, a, b] = points::<D, 3>(values)?;
        Some(segdist::cmp_distance(p, Segment { a, b }, radius)?.is_le())
    }
    let radius = number(radius)?;
    test::<2>([p, a, b], radius).or_else(|| test::<3>([p, a, b], radius))
}

#[pyfunction]
pub fn plain_segment_distance<'py>(
    a: &Object<'py>,
    b: &Object<'py>,
    c: &Object<'py>,
    d: &Object<'py>,
) -> Option<f64> {
    fn measure<const D: usize>(values: [&Object; 4]) -> Option<f64> {
        let [a, b, c, d] = points::<D, 4>(values)?;
        Some(segdist::segment_distance(Segment { a, b }, Segment { a: c, b: d }))
    }
    measure::<2>([a, b, c, d]).or_else(|| measure::<3>([a, b, c, d]))
}
