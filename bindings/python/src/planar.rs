//! How points turn and how segments meet. Both are 2D, so a kind's `D` goes unused.

use pyo3::prelude::*;
use segdist::{Intersection, Orientation};

use crate::arrays::{Borrowed, Column, Coordinate, Kind, Object, Words, for_kind};
use crate::plain;
use crate::plain_measure::pair;
use crate::signals::{QUICK_ROWS, for_each_row};

fn sign_of(orientation: Orientation) -> i8 {
    match orientation {
        Orientation::Clockwise => -1,
        Orientation::Collinear => 0,
        Orientation::Counterclockwise => 1,
    }
}

fn name_of(intersection: Intersection) -> &'static str {
    match intersection {
        Intersection::Disjoint => "disjoint",
        Intersection::Touching => "touching",
        Intersection::Crossing => "crossing",
        Intersection::Overlapping => "overlapping",
    }
}

#[pyfunction]
pub fn orientation<'py>(py: Python<'py>, kind: Kind, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, 2, 3>::new(points)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            out[row] = sign_of(segdist::orientation::<T>(
                rows.point(0, row),
                rows.point(1, row),
                rows.point(2, row),
            )?);
            Ok(())
        })?;
        Ok(column.finish())
    }
    for_kind!(kind, run(py, &points))
}

#[pyfunction]
pub fn intersection<'py>(py: Python<'py>, kind: Kind, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, 2, 4>::new(points)?;
        let rows = borrowed.rows();
        let (mut words, mut codes) = (Words::new(), Column::new(py, rows.len())?);
        let out = codes.values();
        for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            out[row] = words.code(segdist::intersection(rows.segment(0, row), rows.segment(2, row))?);
            Ok(())
        })?;
        words.spell(codes, |intersection| name_of(intersection).into())
    }
    for_kind!(kind, run(py, &points))
}

#[pyfunction]
pub fn plain_orientation(a: &Object, b: &Object, c: &Object) -> Option<i8> {
    let [a, b, c]: [[f64; 2]; 3] = plain::points([a, b, c])?;
    segdist::orientation::<f64>(a, b, c).ok().map(sign_of)
}

#[pyfunction]
pub fn plain_intersection(a: &Object, b: &Object, c: &Object, d: &Object) -> Option<&'static str> {
    let [first, second] = pair([a, b, c, d])?;
    segdist::intersection(first, second).ok().map(name_of)
}
