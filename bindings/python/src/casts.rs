//! Casts and slides.

use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use segdist::{Error, Float, Hit, Segment};

use crate::arrays::{Borrowed, Column, Kind, Object, one_each, refusal};
use crate::index::Index;
use crate::plain::{in_either_dimension, number, points, tuple};
use crate::signals::{SLOW_ROWS, for_each_row};

/// Calls a generic function for a [`Kind`] of float.
macro_rules! for_floats {
    ($kind:expr, $function:ident $arguments:tt) => {
        match (&*$kind.0, $kind.1) {
            ("float32", 2) => $function::<f32, 2> $arguments,
            ("float32", 3) => $function::<f32, 3> $arguments,
            ("float64", 2) => $function::<f64, 2> $arguments,
            ("float64", 3) => $function::<f64, 3> $arguments,
            (dtype, _) => Err(refusal(format!("dtype must be float32 or float64, not {dtype}"))),
        }
    };
}

/// t, and then in a row each the contacts, the normals and the stops, and last the numbers of the segments.
type Hits<'py> = [Object<'py>; 5];

/// A miss has the number −1 and zeros, for the Python half to fill.
fn hits<'py, F: Float + Element, const D: usize>(
    py: Python<'py>,
    rows: usize,
    cast: impl Fn(usize) -> Result<Option<Hit<F, D>>, Error> + Sync,
) -> PyResult<Hits<'py>> {
    let (mut times, mut numbers) = (Column::new(py, rows)?, Column::new(py, rows)?);
    let mut points = [Column::new(py, rows * D)?, Column::new(py, rows * D)?, Column::new(py, rows * D)?];
    let mut out =
        (times.values(), points.each_mut().map(|column| column.values().as_chunks_mut().0), numbers.values());
    for_each_row(py, rows, SLOW_ROWS, |row| {
        let (times, [contacts, normals, stops], numbers) = &mut out;
        let found = cast(row)?;
        numbers[row] = found.map_or(-1, |hit| hit.index() as i64);
        if let Some(hit) = found {
            (times[row], contacts[row], normals[row], stops[row]) =
                (hit.t(), hit.contact(), hit.normal(), hit.stop());
        }
        Ok(())
    })?;
    let [contacts, normals, stops] = points.map(Column::finish);
    Ok([times.finish(), contacts, normals, stops, numbers.finish()])
}

#[pyfunction]
pub fn cast<'py>(kind: Kind, points: Vec<Object<'py>>, radii: Object<'py>) -> PyResult<Hits<'py>> {
    fn run<'py, F: Float + Element, const D: usize>(
        points: &[Object<'py>],
        radii: &Object<'py>,
    ) -> PyResult<Hits<'py>> {
        let (borrowed, array) = (Borrowed::<F, D, 4>::new(points)?, radii.extract::<PyReadonlyArray1<F>>()?);
        let rows = borrowed.rows();
        let each = one_each(&array, rows.len())?;
        hits(radii.py(), rows.len(), |row| {
            segdist::cast(rows.point(0, row), rows.point(1, row), rows.segment(2, row), each[row])
        })
    }
    for_floats!(kind, run(&points, &radii))
}

/// The hits, or if it `slides` one column that has the ends in a row.
#[pyfunction]
pub fn move_among<'py>(
    index: &Index,
    kind: Kind,
    points: Vec<Object<'py>>,
    radii: Object<'py>,
    slides: bool,
) -> PyResult<Vec<Object<'py>>> {
    fn run<'py, F: Float + Element, const D: usize>(
        index: &Index,
        points: &[Object<'py>],
        radii: &Object<'py>,
        slides: bool,
    ) -> PyResult<Vec<Object<'py>>> {
        let index = index.typed::<F, D>().ok_or_else(|| refusal("the index is of another kind"))?;
        let (borrowed, array) = (Borrowed::<F, D, 2>::new(points)?, radii.extract::<PyReadonlyArray1<F>>()?);
        let (py, rows) = (radii.py(), borrowed.rows());
        let each = one_each(&array, rows.len())?;
        if !slides {
            return hits(py, rows.len(), |row| {
                index.read().cast(rows.point(0, row), rows.point(1, row), each[row])
            })
            .map(Vec::from);
        }
        let mut column = Column::new(py, rows.len() * D)?;
        let ends = column.values().as_chunks_mut().0;
        for_each_row(py, rows.len(), SLOW_ROWS, |row| {
            ends[row] = index.read().slide(rows.point(0, row), rows.point(1, row), each[row])?;
            Ok(())
        })?;
        Ok(vec![column.finish()])
    }
    for_floats!(kind, run(index, &points, &radii, slides))
}

/// The fields of one hit, or none.
type PlainHits<'py> = Vec<(f64, Object<'py>, Object<'py>, Object<'py>, usize)>;

fn plain_hits<const D: usize>(py: Python<'_>, found: Option<Hit<f64, D>>) -> Option<PlainHits<'_>> {
    let fields = |hit: Hit<f64, D>| {
        Some((
            hit.t(),
            tuple(py, hit.contact())?,
            tuple(py, hit.normal())?,
            tuple(py, hit.stop())?,
            hit.index(),
        ))
    };
    found.into_iter().map(fields).collect()
}

#[pyfunction]
pub fn plain_cast<'py>(
    p: &Object<'py>,
    q: &Object,
    a: &Object,
    b: &Object,
    radius: &Object,
) -> Option<PlainHits<'py>> {
    in_either_dimension!({
        let [from, to, a, b] = points::<D, 4>([p, q, a, b])?;
        plain_hits(p.py(), segdist::cast(from, to, Segment { a, b }, number(radius)?).ok()?)
    })
}

#[pyfunction]
pub fn plain_cast_among<'py>(
    index: &Index,
    p: &Object<'py>,
    q: &Object,
    radius: &Object,
) -> Option<PlainHits<'py>> {
    in_either_dimension!({
        let ([from, to], radius) = (points::<D, 2>([p, q])?, number(radius)?);
        let found = index.typed::<f64, D>()?.read().cast(from, to, radius).ok()?;
        plain_hits(p.py(), found)
    })
}

#[pyfunction]
pub fn plain_slide<'py>(index: &Index, p: &Object<'py>, q: &Object, radius: &Object) -> Option<Object<'py>> {
    in_either_dimension!({
        let ([from, to], radius) = (points::<D, 2>([p, q])?, number(radius)?);
        let end = index.typed::<f64, D>()?.read().slide(from, to, radius).ok()?;
        tuple(p.py(), end)
    })
}
