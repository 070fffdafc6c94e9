//! The index. A query is a segment, which for a point has no length.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use segdist::{Error, Nearest, SegmentIndex};

use crate::arrays::{Borrowed, Column, Coordinate, Kind, Object, Radii, for_kind, refusal, with_radii};

/// The indices, the distances, and the closest points in a row.
type Found<'py> = [Object<'py>; 3];

#[pyclass(frozen, module = "segdist._native")]
pub struct Index(Box<dyn AnyIndex>);

#[pymethods]
impl Index {
    #[new]
    fn new(kind: Kind) -> PyResult<Self> {
        fn empty<T: Coordinate, const D: usize>() -> PyResult<Index> {
            Ok(Index(Box::new(Shared::<T, D>(RwLock::new(SegmentIndex::empty())))))
        }
        for_kind!(kind, empty())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Object<'py>> {
        self.0.get(py, index)
    }

    /// Gives the index of the first.
    fn insert(&self, py: Python, ends: Vec<Object>) -> PyResult<usize> {
        self.0.insert(py, &ends)
    }

    fn nearest<'py>(&self, py: Python<'py>, ends: Vec<Object<'py>>) -> PyResult<Found<'py>> {
        self.0.nearest(py, &ends)
    }

    fn k_nearest<'py>(&self, py: Python<'py>, ends: Vec<Object<'py>>, k: usize) -> PyResult<Found<'py>> {
        self.0.k_nearest(py, &ends, k)
    }

    fn within(&self, py: Python, ends: Vec<Object>, radii: Radii) -> PyResult<Vec<usize>> {
        self.0.within(py, &ends, radii)
    }

    fn any_within<'py>(
        &self,
        py: Python<'py>,
        ends: Vec<Object<'py>>,
        radii: Radii,
    ) -> PyResult<Object<'py>> {
        self.0.any_within(py, &ends, radii)
    }
}

trait AnyIndex: Send + Sync {
    fn len(&self) -> usize;
    fn get<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Object<'py>>;
    fn insert(&self, py: Python, ends: &[Object]) -> PyResult<usize>;
    fn nearest<'py>(&self, py: Python<'py>, ends: &[Object<'py>]) -> PyResult<Found<'py>>;
    fn k_nearest<'py>(&self, py: Python<'py>, ends: &[Object<'py>], k: usize) -> PyResult<Found<'py>>;
    fn within(&self, py: Python, ends: &[Object], radii: Radii) -> PyResult<Vec<usize>>;
    fn any_within<'py>(&self, py: Python<'py>, ends: &[Object<'py>], radii: Radii) -> PyResult<Object<'py>>;
}

/// Nothing waits for the GIL while it holds the lock, so the two can't deadlock.
struct Shared<T, const D: usize>(RwLock<SegmentIndex<T, D>>);

impl<T: Coordinate, const D: usize> Shared<T, D> {
    fn read(&self) -> RwLockReadGuard<'_, SegmentIndex<T, D>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Columns of `each` results for each of `rows` queries.
    fn found<'py, Results: IntoIterator<Item = Nearest<T::Float>>>(
        &self,
        py: Python<'py>,
        rows: usize,
        each: usize,
        find: impl Fn(&SegmentIndex<T, D>, usize) -> Result<Results, Error> + Sync,
    ) -> PyResult<Found<'py>> {
        let count = rows.saturating_mul(each);
        let mut indices = Column::new(py, count)?;
        let mut distances = Column::new(py, count)?;
        let mut closest = Column::new(py, count * D)?;
        let out = (indices.values(), distances.values(), closest.values().as_chunks_mut().0);
        py.detach(|| {
            let (index, (indices, distances, closest)) = (self.read(), out);
            for row in 0..rows {
                for (place, nearest) in (row * each..).zip(find(&index, row)?) {
                    indices[place] = nearest.index() as i64;
                    distances[place] = nearest.distance();
                    closest[place] = nearest.closest::<D>().expect("the query has the index's dimension");
                }
            }
            Ok::<(), Error>(())
        })
        .map_err(refusal)?;
        Ok([indices.finish(), distances.finish(), closest.finish()])
    }
}

impl<T: Coordinate, const D: usize> AnyIndex for Shared<T, D> {
    fn len(&self) -> usize {
        self.read().len()
    }

    fn get<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Object<'py>> {
        let segment = self.read().get(index);
        segment.map(|segment| [segment.a, segment.b]).into_bound_py_any(py)
    }

    fn insert(&self, py: Python, ends: &[Object]) -> PyResult<usize> {
        let borrowed = Borrowed::<T, D, 2>::new(ends)?;
        let rows = borrowed.rows();
        py.detach(|| {
            let mut index = self.0.write().unwrap_or_else(PoisonError::into_inner);
            let (first, mut segments) = (index.len(), (0..rows.len()).map(|row| rows.segment(0, row)));
            if first == 0 && rows.len() > 0 {
                *index = SegmentIndex::new(segments)?;
            } else {
                segments.try_for_each(|segment| index.insert(segment).map(drop))?;
            }
            Ok::<usize, Error>(first)
        })
        .map_err(refusal)
    }

    fn nearest<'py>(&self, py: Python<'py>, ends: &[Object<'py>]) -> PyResult<Found<'py>> {
        let borrowed = Borrowed::<T, D, 2>::new(ends)?;
        let rows = borrowed.rows();
        self.found(py, rows.len(), 1, |index, row| index.nearest_to_segment(rows.segment(0, row)).map(Some))
    }

    fn k_nearest<'py>(&self, py: Python<'py>, ends: &[Object<'py>], k: usize) -> PyResult<Found<'py>> {
        let borrowed = Borrowed::<T, D, 1>::new(ends)?;
        let rows = borrowed.rows();
        self.found(py, rows.len(), k, |index, row| index.k_nearest(rows.point(0, row), k))
    }

    fn within(&self, py: Python, ends: &[Object], radii: Radii) -> PyResult<Vec<usize>> {
        let borrowed = Borrowed::<T, D, 2>::new(ends)?;
        let query = borrowed.rows().segment(0, 0);
        with_radii!(radii, 1, radii => py.detach(|| self.read().within_segment(query, radii[0])))
            .map_err(refusal)
    }

    fn any_within<'py>(&self, py: Python<'py>, ends: &[Object<'py>], radii: Radii) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 2>::new(ends)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        let outcome = with_radii!(radii, rows.len(), radii => py.detach(|| {
            let index = self.read();
            for (row, out) in out.iter_mut().enumerate() {
                *out = index.any_within_segment(rows.segment(0, row), radii[row])?;
            }
            Ok::<(), Error>(())
        }));
        outcome.map(|()| column.finish()).map_err(refusal)
    }
}
