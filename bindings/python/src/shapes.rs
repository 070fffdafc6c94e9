//! Measurements from points to one polyline or polygon.

use numpy::Element;
use pyo3::prelude::*;
use segdist::{Error, Location};

use crate::arrays::{Borrowed, ClosestColumns, Column, Coordinate, Kind, Object, Words, copied, for_kind};
use crate::plain::{self, Nearest, in_either_dimension};
use crate::signals::{SLOW_ROWS, for_each_row};

#[pyfunction]
pub fn polyline_distance<'py>(
    kind: Kind,
    points: Vec<Object<'py>>,
    vertices: Object<'py>,
) -> PyResult<[Object<'py>; 3]> {
    fn run<'py, T: Coordinate, const D: usize>(
        points: &[Object<'py>],
        vertices: &Object<'py>,
    ) -> PyResult<[Object<'py>; 3]> {
        let (py, vertices) = (vertices.py(), copied::<T, D>(vertices)?);
        let borrowed = Borrowed::<T, D, 1>::new(points)?;
        let rows = borrowed.rows();
        let mut columns = ClosestColumns::new(py, rows.len())?;
        let mut write = columns.writer();
        for_each_row(py, rows.len(), SLOW_ROWS, move |row| {
            segdist::closest_on_polyline(rows.point(0, row), &vertices).map(|closest| write(row, closest))
        })?;
        Ok(columns.finish())
    }
    for_kind!(kind, run(&points, &vertices))
}

/// An answer for each point. Polygons are 2D, so a kind's `D` goes unused below.
fn ask_polygon<'py, T: Coordinate, X: Element>(
    py: Python<'py>,
    points: &[Object<'py>],
    rings: &[Object<'py>],
    mut answer: impl FnMut([T; 2], &[Vec<[T; 2]>]) -> Result<X, Error> + Send,
) -> PyResult<Column<'py, X>> {
    let rings = rings.iter().map(copied::<T, 2>).collect::<PyResult<Vec<_>>>()?;
    let borrowed = Borrowed::<T, 2, 1>::new(points)?;
    let rows = borrowed.rows();
    let mut column = Column::new(py, rows.len())?;
    let out = column.values();
    for_each_row(py, rows.len(), SLOW_ROWS, |row| {
        answer(rows.point(0, row), &rings).map(|found| out[row] = found)
    })?;
    Ok(column)
}

#[pyfunction]
pub fn signed_distance<'py>(
    py: Python<'py>,
    kind: Kind,
    points: Vec<Object<'py>>,
    rings: Vec<Object<'py>>,
) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
        rings: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        Ok(ask_polygon::<T, _>(py, points, rings, |p, rings| segdist::signed_distance(p, rings))?.finish())
    }
    for_kind!(kind, run(py, &points, &rings))
}

#[pyfunction]
pub fn point_in_polygon<'py>(
    py: Python<'py>,
    kind: Kind,
    points: Vec<Object<'py>>,
    rings: Vec<Object<'py>>,
) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
        rings: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let mut locations = Words::new();
        let code = |p: [T; 2], rings: &[_]| Ok(locations.code(segdist::point_in_polygon(p, rings)?));
        let codes = ask_polygon(py, points, rings, code)?;
        locations.spell(codes, |location| name_of(location).into())
    }
    for_kind!(kind, run(py, &points, &rings))
}

fn name_of(location: Location) -> &'static str {
    match location {
        Location::Inside => "inside",
        Location::Boundary => "boundary",
        Location::Outside => "outside",
    }
}

#[pyfunction]
pub fn plain_polyline_distance<'py>(py: Python<'py>, p: &Object, vertices: &Object) -> Option<Nearest<'py>> {
    in_either_dimension!({
        let (p, vertices) = (plain::point::<f64, D>(p)?, plain::list(vertices, plain::point::<f64, D>)?);
        plain::nearest(py, segdist::closest_on_polyline::<f64, D>(p, &vertices).ok()?)
    })
}

fn plain_rings(rings: &Object) -> Option<Vec<Vec<[f64; 2]>>> {
    plain::list(rings, |ring| plain::list(ring, plain::point))
}

#[pyfunction]
pub fn plain_signed_distance(p: &Object, rings: &Object) -> Option<f64> {
    segdist::signed_distance(plain::point::<f64, 2>(p)?, &plain_rings(rings)?).ok()
}

#[pyfunction]
pub fn plain_point_in_polygon(p: &Object, rings: &Object) -> Option<&'static str> {
    segdist::point_in_polygon(plain::point::<f64, 2>(p)?, &plain_rings(rings)?).ok().map(name_of)
}
