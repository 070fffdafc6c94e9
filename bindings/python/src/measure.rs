//! Distances, projections and radius tests.

use pyo3::prelude::*;
use segdist::exact;
use segdist::num_rational::BigRational;

use crate::arrays::{
    Borrowed, Column, Coordinate, Kind, Object, Radii, Words, for_kind, refusal, with_radii,
};
use crate::signals::{QUICK_ROWS, SLOW_ROWS, for_each_row};

#[pyfunction]
pub fn distance<'py>(py: Python<'py>, kind: Kind, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
    /// Rows are copied in chunks so small that the next is fetched while one is measured.
    const CHUNK: usize = 64;
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 3>::new(points)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        let (mut points, mut segments) = (Vec::new(), Vec::new());
        for_each_row(py, rows.len().div_ceil(CHUNK), QUICK_ROWS, |chunk| {
            let range = chunk * CHUNK..rows.len().min((chunk + 1) * CHUNK);
            rows.copy_segments(1, range.clone(), &mut segments);
            segdist::distances(rows.points(0, range.clone(), &mut points), &segments, &mut out[range])
        })?;
        Ok(column.finish())
    }
    for_kind!(kind, run(py, &points))
}

#[pyfunction]
pub fn segment_distance<'py>(py: Python<'py>, kind: Kind, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 4>::new(points)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            out[row] = segdist::segment_distance(rows.segment(0, row), rows.segment(2, row));
            Ok(())
        })?;
        Ok(column.finish())
    }
    for_kind!(kind, run(py, &points))
}

#[pyfunction]
pub fn within<'py>(
    py: Python<'py>,
    kind: Kind,
    points: Vec<Object<'py>>,
    radii: Radii<'py>,
) -> PyResult<Object<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
        radii: Radii,
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 3>::new(points)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        let mut all_finite = true;
        with_radii!(radii, rows.len(), radii => for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            match segdist::cmp_distance(rows.point(0, row), rows.segment(1, row), radii[row]) {
                Some(order) => out[row] = order.is_le(),
                None => all_finite = false,
            }
            Ok(())
        }))?;
        all_finite.then(|| column.finish()).ok_or_else(|| refusal("a number is NaN or infinite"))
    }
    for_kind!(kind, run(py, &points, radii))
}

/// The regions, t, the closest points in a row, and the distances.
#[pyfunction]
pub fn project<'py>(py: Python<'py>, kind: Kind, points: Vec<Object<'py>>) -> PyResult<[Object<'py>; 4]> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<[Object<'py>; 4]> {
        let borrowed = Borrowed::<T, D, 3>::new(points)?;
        let rows = borrowed.rows();
        let mut regions = Words::new();
        let mut codes = Column::new(py, rows.len())?;
        let mut ts = Column::new(py, rows.len())?;
        let mut closest = Column::new(py, rows.len() * D)?;
        let mut distances = Column::new(py, rows.len())?;
        let mut out = (codes.values(), ts.values(), closest.values().as_chunks_mut().0, distances.values());
        for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            let (codes, ts, closest, distances) = &mut out;
            let found = segdist::project(rows.point(0, row), rows.segment(1, row))?;
            codes[row] = regions.code(found.region());
            ts[row] = found.t();
            closest[row] = found.closest();
            distances[row] = found.distance();
            Ok(())
        })?;
        Ok([
            regions.spell(codes, |region| region.to_string())?,
            ts.finish(),
            closest.finish(),
            distances.finish(),
        ])
    }
    for_kind!(kind, run(py, &points))
}

/// The points on the first segments in a row, those on the second, and the distances.
#[pyfunction]
pub fn closest_pair<'py>(
    py: Python<'py>,
    kind: Kind,
    points: Vec<Object<'py>>,
) -> PyResult<[Object<'py>; 3]> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<[Object<'py>; 3]> {
        let borrowed = Borrowed::<T, D, 4>::new(points)?;
        let rows = borrowed.rows();
        let mut columns = [
            Column::new(py, rows.len() * D)?,
            Column::new(py, rows.len() * D)?,
            Column::new(py, rows.len())?,
        ];
        let [on_first, on_second, distances] = columns.each_mut().map(Column::values);
        for_each_row(py, rows.len(), QUICK_ROWS, |row| {
            let found = segdist::closest_pair(rows.segment(0, row), rows.segment(2, row))?;
            on_first.as_chunks_mut().0[row] = found.on_first();
            on_second.as_chunks_mut().0[row] = found.on_second();
            distances[row] = found.distance();
            Ok(())
        })?;
        Ok(columns.map(Column::finish))
    }
    for_kind!(kind, run(py, &points))
}

/// The offsets of closest pairs in a row, and their two values of t in a row.
#[pyfunction]
pub fn pair_details<'py>(
    py: Python<'py>,
    kind: Kind,
    points: Vec<Object<'py>>,
) -> PyResult<[Object<'py>; 2]> {
    fn run<'py, T: Coordinate, const D: usize>(
        py: Python<'py>,
        points: &[Object<'py>],
    ) -> PyResult<[Object<'py>; 2]> {
        let borrowed = Borrowed::<T, D, 4>::new(points)?;
        let rows = borrowed.rows();
        let mut columns = [Column::new(py, rows.len() * D)?, Column::new(py, rows.len() * 2)?];
        let [offsets, ts] = columns.each_mut().map(Column::values);
        for_each_row(py, rows.len(), SLOW_ROWS, |row| {
            let found = segdist::closest_pair(rows.segment(0, row), rows.segment(2, row))?;
            offsets.as_chunks_mut().0[row] = found.offset();
            ts.as_chunks_mut().0[row] = found.t();
            Ok(())
        })?;
        Ok(columns.map(Column::finish))
    }
    for_kind!(kind, run(py, &points))
}

/// The region, t, the closest point and the squared distance.
type ExactProjection = (String, BigRational, Vec<BigRational>, BigRational);

#[pyfunction]
pub fn exact_project(py: Python, kind: Kind, points: Vec<Object>, row: usize) -> PyResult<ExactProjection> {
    fn run<T: Coordinate, const D: usize>(
        py: Python,
        points: &[Object],
        row: usize,
    ) -> PyResult<ExactProjection> {
        let borrowed = Borrowed::<T, D, 3>::new(points)?;
        let rows = borrowed.rows();
        py.detach(|| {
            let found = exact::project(rows.point(0, row), rows.segment(1, row)).map_err(refusal)?;
            Ok((found.region().to_string(), found.t(), found.closest().into(), found.distance_squared()))
        })
    }
    for_kind!(kind, run(py, &points, row))
}

#[pyfunction]
pub fn exact_segment_distance_squared(
    py: Python,
    kind: Kind,
    points: Vec<Object>,
    row: usize,
) -> PyResult<BigRational> {
    fn run<T: Coordinate, const D: usize>(
        py: Python,
        points: &[Object],
        row: usize,
    ) -> PyResult<BigRational> {
        let borrowed = Borrowed::<T, D, 4>::new(points)?;
        let rows = borrowed.rows();
        py.detach(|| {
            exact::segment_distance_squared(rows.segment(0, row), rows.segment(2, row)).map_err(refusal)
        })
    }
    for_kind!(kind, run(py, &points, row))
}
