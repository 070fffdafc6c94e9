//! The index. A query is a segment, which for a point has no length.

use std::any::Any;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use segdist::internal::next_index;
use segdist::{Closest, Error, Segment, SegmentIndex};

use crate::arrays::{
    Borrowed, ClosestColumns, Column, Coordinate, Kind, Object, Radii, for_kind, refusal, with_radii,
};
use crate::float_mode::require_default_mode;
use crate::plain::{self, Nearest};
use crate::signals::{SLOW_ROWS, in_slices, interruptibly};

/// The indices, the distances, and the closest points.
type Found<'py> = [Object<'py>; 3];

#[pyclass(frozen, module = "segdist._native")]
pub struct Index(Box<dyn AnyIndex>);

/// Declares methods once for the class, and for the trait that hides the index's kind.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident<$py:lifetime>($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        trait AnyIndex: Any + Send + Sync {
            $(fn $name<$py>(&self, py: Python<$py>, $($argument: $type),*) -> $result;)*
        }

        #[pymethods]
        impl Index {
            #[new]
            fn new(kind: Kind) -> PyResult<Self> {
                for_kind!(kind, empty())
            }

            $($(#[$doc])* fn $name<$py>(&self, py: Python<$py>, $($argument: $type),*) -> $result {
                self.0.$name(py, $($argument),*)
            })*
        }
    };
}

methods! {
    /// How many segments there are, and how many there have been.
    fn counts<'py>() -> (usize, usize);
    /// The numbers, and the ends in a row.
    fn contents<'py>() -> [Object<'py>; 2];
    fn get<'py>(number: usize) -> PyResult<Object<'py>>;
    fn remove<'py>(number: usize) -> PyResult<Object<'py>>;
    fn insert<'py>(ends: Vec<Object<'py>>) -> PyResult<Object<'py>>;
    fn nearest<'py>(ends: Vec<Object<'py>>) -> PyResult<Found<'py>>;
    fn k_nearest<'py>(points: Vec<Object<'py>>, k: usize) -> PyResult<Found<'py>>;
    fn within<'py>(ends: Vec<Object<'py>>, radii: Radii<'py>) -> PyResult<Vec<usize>>;
    fn any_within<'py>(ends: Vec<Object<'py>>, radii: Radii<'py>) -> PyResult<Object<'py>>;
    fn plain_insert<'py>(a: &Object<'py>, b: &Object<'py>) -> Option<usize>;
    fn plain_nearest<'py>(p: &Object<'py>, to: &Object<'py>) -> Option<Nearest<'py>>;
    fn plain_k_nearest<'py>(p: &Object<'py>, k: &Object<'py>) -> Option<Found<'py>>;
    fn plain_within<'py>(p: &Object<'py>, to: &Object<'py>, radius: &Object<'py>) -> Option<Vec<usize>>;
    fn plain_any_within<'py>(p: &Object<'py>, to: &Object<'py>, radius: &Object<'py>) -> Option<bool>;
}

impl Index {
    pub fn typed<T: 'static, const D: usize>(&self) -> Option<&Shared<T, D>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

fn empty<T: Coordinate, const D: usize>() -> PyResult<Index> {
    Ok(Index(Box::new(Shared::<T, D>(RwLock::new(SegmentIndex::empty())))))
}

/// Nothing waits for the GIL while it holds the lock, so the two can't deadlock.
pub struct Shared<T, const D: usize>(RwLock<SegmentIndex<T, D>>);

impl<T, const D: usize> Shared<T, D> {
    pub fn read(&self) -> RwLockReadGuard<'_, SegmentIndex<T, D>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, SegmentIndex<T, D>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Coordinate, const D: usize> Shared<T, D> {
    /// Columns of `each` results for each of `rows` queries.
    fn found<'py, Results: AsRef<[Closest<T::Float, D>]>>(
        &self,
        py: Python<'py>,
        rows: usize,
        each: usize,
        find: impl Fn(&SegmentIndex<T, D>, usize) -> Result<Results, Error> + Sync,
    ) -> PyResult<Found<'py>> {
        let mut columns = ClosestColumns::new(py, rows.saturating_mul(each))?;
        let (mut write, mut is_whole) = (columns.writer(), true);
        in_slices(py, rows, SLOW_ROWS, |rows| {
            let index = self.read();
            for row in rows {
                let results = find(&index, row)?;
                is_whole &= results.as_ref().len() == each;
                (row * each..).zip(results.as_ref()).for_each(|(place, &closest)| write(place, closest));
            }
            Ok(())
        })?;
        drop(write);
        is_whole
            .then(|| columns.finish())
            .ok_or_else(|| refusal("another thread left the index fewer than k segments"))
    }

    /// Builds a new index at once, which is faster than inserting. False if this one isn't new.
    fn fill(&self, py: Python, segments: impl Iterator<Item = Segment<T, D>>) -> PyResult<bool> {
        if next_index(&self.read()) > 0 {
            return Ok(false);
        }
        let segments: Vec<_> = segments.collect();
        let built = interruptibly(py, || SegmentIndex::new(segments))?.map_err(refusal)?;
        let mut index = self.write();
        let is_new = next_index(&index) == 0;
        if is_new {
            *index = built;
        }
        Ok(is_new)
    }

    fn plain_segment(a: &Object, b: &Object) -> Option<Segment<T, D>> {
        Some(Segment { a: plain::point(a)?, b: plain::point(b)? })
    }
}

fn ends<'py, T: Coordinate, const D: usize>(
    py: Python<'py>,
    segment: Option<Segment<T, D>>,
) -> PyResult<Object<'py>> {
    segment.map(|Segment { a, b }| (plain::tuple(py, a), plain::tuple(py, b))).into_bound_py_any(py)
}

impl<T: Coordinate, const D: usize> AnyIndex for Shared<T, D> {
    fn counts(&self, _: Python) -> (usize, usize) {
        let index = self.read();
        (index.len(), next_index(&index))
    }

    fn contents<'py>(&self, py: Python<'py>) -> [Object<'py>; 2] {
        let flat = |(number, Segment { a, b })| (number as i64, [a, b]);
        let (numbers, ends): (Vec<_>, Vec<[[T; D]; 2]>) = self.read().iter().map(flat).unzip();
        [
            numbers.into_pyarray(py).into_any(),
            ends.into_flattened().into_flattened().into_pyarray(py).into_any(),
        ]
    }

    fn get<'py>(&self, py: Python<'py>, number: usize) -> PyResult<Object<'py>> {
        require_default_mode()?;
        let segment = self.read().get(number);
        ends(py, segment)
    }

    fn remove<'py>(&self, py: Python<'py>, number: usize) -> PyResult<Object<'py>> {
        require_default_mode()?;
        let segment = self.write().remove(number);
        ends(py, segment)
    }

    fn insert<'py>(&self, py: Python<'py>, ends: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 2>::new(&ends)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let numbers = column.values();
        if rows.len() > 1 && self.fill(py, (0..rows.len()).map(|row| rows.segment(0, row)))? {
            numbers.iter_mut().zip(0..).for_each(|(slot, number)| *slot = number);
            return Ok(column.finish());
        }
        in_slices(py, rows.len(), SLOW_ROWS, |slice| {
            let mut index = self.write();
            for row in slice {
                numbers[row] = index.insert(rows.segment(0, row))? as i64;
            }
            Ok(())
        })?;
        Ok(column.finish())
    }

    fn nearest<'py>(&self, py: Python<'py>, ends: Vec<Object<'py>>) -> PyResult<Found<'py>> {
        let borrowed = Borrowed::<T, D, 2>::new(&ends)?;
        let rows = borrowed.rows();
        self.found(py, rows.len(), 1, |index, row| Ok([index.closest_to_segment(rows.segment(0, row))?]))
    }

    fn k_nearest<'py>(&self, py: Python<'py>, points: Vec<Object<'py>>, k: usize) -> PyResult<Found<'py>> {
        let borrowed = Borrowed::<T, D, 1>::new(&points)?;
        let rows = borrowed.rows();
        self.found(py, rows.len(), k, |index, row| index.k_closest(rows.point(0, row), k))
    }

    fn within<'py>(
        &self,
        py: Python<'py>,
        ends: Vec<Object<'py>>,
        radii: Radii<'py>,
    ) -> PyResult<Vec<usize>> {
        let borrowed = Borrowed::<T, D, 2>::new(&ends)?;
        let query = borrowed.rows().segment(0, 0);
        with_radii!(radii, 1, radii => py.detach(|| self.read().within_segment(query, radii[0])))
            .map_err(refusal)
    }

    fn any_within<'py>(
        &self,
        py: Python<'py>,
        ends: Vec<Object<'py>>,
        radii: Radii<'py>,
    ) -> PyResult<Object<'py>> {
        let borrowed = Borrowed::<T, D, 2>::new(&ends)?;
        let rows = borrowed.rows();
        let mut column = Column::new(py, rows.len())?;
        let out = column.values();
        with_radii!(radii, rows.len(), radii => in_slices(py, rows.len(), SLOW_ROWS, |slice| {
            let index = self.read();
            for row in slice {
                out[row] = index.any_within_segment(rows.segment(0, row), radii[row])?;
            }
            Ok(())
        }))?;
        Ok(column.finish())
    }

    fn plain_insert<'py>(&self, _: Python<'py>, a: &Object<'py>, b: &Object<'py>) -> Option<usize> {
        let segment = Self::plain_segment(a, b)?;
        self.write().insert(segment).ok()
    }

    fn plain_nearest<'py>(&self, py: Python<'py>, p: &Object<'py>, to: &Object<'py>) -> Option<Nearest<'py>> {
        let query = Self::plain_segment(p, to)?;
        let closest = self.read().closest_to_segment(query).ok()?;
        plain::nearest(py, closest)
    }

    fn plain_k_nearest<'py>(&self, py: Python<'py>, p: &Object<'py>, k: &Object<'py>) -> Option<Found<'py>> {
        let (p, k) = (plain::point::<T, D>(p)?, k.extract().ok()?);
        let found = self.read().k_closest(p, k).ok()?;
        let points: Vec<_> = found.iter().flat_map(Closest::point).collect();
        Some([
            PyArray1::from_iter(py, found.iter().map(|closest| closest.index() as i64)).into_any(),
            PyArray1::from_iter(py, found.iter().map(Closest::distance)).into_any(),
            Array2::from_shape_vec((found.len(), D), points).ok()?.into_pyarray(py).into_any(),
        ])
    }

    fn plain_within<'py>(
        &self,
        _: Python<'py>,
        p: &Object<'py>,
        to: &Object<'py>,
        radius: &Object<'py>,
    ) -> Option<Vec<usize>> {
        let (query, radius) = (Self::plain_segment(p, to)?, plain::number(radius)?);
        self.read().within_segment(query, radius).ok()
    }

    fn plain_any_within<'py>(
        &self,
        _: Python<'py>,
        p: &Object<'py>,
        to: &Object<'py>,
        radius: &Object<'py>,
    ) -> Option<bool> {
        let (query, radius) = (Self::plain_segment(p, to)?, plain::number(radius)?);
        self.read().any_within_segment(query, radius).ok()
    }
}
