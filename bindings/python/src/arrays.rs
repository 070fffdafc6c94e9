//! NumPy arrays on their way in and out.

use std::array::from_fn;
use std::fmt::Display;
use std::ops::Range;

use numpy::ndarray::{ArrayView1, ArrayView2};
use numpy::{Element, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PySlice;
use segdist::{Closest, Scalar, Segment};

use crate::float_mode::require_default_mode;

pub type Object<'py> = Bound<'py, PyAny>;

/// The name of a dtype, and the number of dimensions.
pub type Kind = (String, usize);

/// A scalar that NumPy and Python know.
pub trait Coordinate:
    Scalar<Float: Element + for<'py> IntoPyObject<'py>> + Element + for<'py> IntoPyObject<'py>
{
    /// The same number, if this type holds it.
    fn exactly(value: f64) -> Option<Self>;
}

macro_rules! coordinates {
    ($($type:ty),*) => {$(
        impl Coordinate for $type {
            #[inline]
            fn exactly(value: f64) -> Option<Self> {
                // 2⁶³ would come back unchanged from a cast that saturates.
                Some(value as Self).filter(|&cast| cast as f64 == value && value != i64::MAX as f64)
            }
        }
    )*};
}
coordinates!(f32, f64, i32, i64);

/// Calls a generic function for a [`Kind`].
macro_rules! for_kind {
    ($kind:expr, $function:ident $arguments:tt) => {
        match (&*$kind.0, $kind.1) {
            ("float32", 2) => $function::<f32, 2> $arguments,
            ("float32", 3) => $function::<f32, 3> $arguments,
            ("float64", 2) => $function::<f64, 2> $arguments,
            ("float64", 3) => $function::<f64, 3> $arguments,
            ("int32", 2) => $function::<i32, 2> $arguments,
            ("int32", 3) => $function::<i32, 3> $arguments,
            ("int64", 2) => $function::<i64, 2> $arguments,
            ("int64", 3) => $function::<i64, 3> $arguments,
            (dtype, dim) => Err($crate::arrays::refusal(format!(
                "dtype must be float32, float64, int32 or int64, and dim 2 or 3, not {dtype} and {dim}"
            ))),
        }
    };
}
pub(crate) use for_kind;

pub fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(segdist::internal::for_terminal(&error.to_string()))
}

/// `N` arrays of as many points each.
pub struct Borrowed<'py, T: Element, const D: usize, const N: usize>([PyReadonlyArray2<'py, T>; N]);

impl<'py, T: Scalar + Element, const D: usize, const N: usize> Borrowed<'py, T, D, N> {
    pub fn new(arrays: &[Object<'py>]) -> PyResult<Self> {
        require_default_mode()?;
        let arrays = arrays
            .iter()
            .map(|array| array.extract::<PyReadonlyArray2<T>>())
            .collect::<Result<Vec<_>, _>>()?;
        let fits =
            arrays.iter().all(|array| array.shape() == [arrays[0].shape()[0], D] && array.is_aligned());
        arrays.try_into().ok().filter(|_| fits).map(Self).ok_or_else(|| refusal("the arrays don't line up"))
    }

    /// A view that can be read without the GIL.
    pub fn rows(&self) -> Rows<'_, T, D, N> {
        let views = self.0.each_ref().map(|array| array.as_array());
        Rows { packed: views.each_ref().map(|view| view.to_slice().map(|all| all.as_chunks().0)), views }
    }
}

pub struct Rows<'a, T, const D: usize, const N: usize> {
    views: [ArrayView2<'a, T>; N],
    /// The same, where there are no gaps.
    packed: [Option<&'a [[T; D]]>; N],
}

impl<T: Scalar, const D: usize, const N: usize> Rows<'_, T, D, N> {
    pub fn len(&self) -> usize {
        self.views[0].nrows()
    }

    #[inline(always)]
    pub fn point(&self, array: usize, row: usize) -> [T; D] {
        match self.packed[array] {
            Some(points) => points[row],
            None => from_fn(|axis| self.views[array][[row, axis]]),
        }
    }

    /// Points of an array where they are, or else copied to `spare`.
    pub fn points<'a>(
        &'a self,
        array: usize,
        rows: Range<usize>,
        spare: &'a mut Vec<[T; D]>,
    ) -> &'a [[T; D]] {
        if let Some(points) = self.packed[array] {
            return &points[rows];
        }
        spare.clear();
        spare.extend(rows.map(|row| self.point(array, row)));
        spare
    }

    pub fn copy_segments(&self, array: usize, rows: Range<usize>, segments: &mut Vec<Segment<T, D>>) {
        segments.clear();
        match (self.packed[array], self.packed[array + 1]) {
            (Some(starts), Some(ends)) => {
                segments
                    .extend(starts[rows.clone()].iter().zip(&ends[rows]).map(|(&a, &b)| Segment { a, b }));
            }
            _ => segments.extend(rows.map(|row| self.segment(array, row))),
        }
    }

    /// From one array's point to the next array's.
    #[inline(always)]
    pub fn segment(&self, array: usize, row: usize) -> Segment<T, D> {
        Segment { a: self.point(array, row), b: self.point(array + 1, row) }
    }
}

/// Copies all the points of an array.
pub fn copied<T: Coordinate, const D: usize>(array: &Object) -> PyResult<Vec<[T; D]>> {
    let borrowed = Borrowed::<T, D, 1>::new(std::slice::from_ref(array))?;
    let rows = borrowed.rows();
    Ok((0..rows.len()).map(|row| rows.point(0, row)).collect())
}

/// A radius for each row. No one type holds every float and every integer.
#[derive(FromPyObject)]
pub enum Radii<'py> {
    Floats(PyReadonlyArray1<'py, f64>),
    Integers(PyReadonlyArray1<'py, i64>),
}

/// Evaluates an expression with `$view` as a view of radii of either type.
macro_rules! with_radii {
    ($radii:expr, $count:expr, $view:ident => $body:expr) => {
        match &$radii {
            $crate::arrays::Radii::Floats(array) => {
                let $view = $crate::arrays::one_each(array, $count)?;
                $body
            }
            $crate::arrays::Radii::Integers(array) => {
                let $view = $crate::arrays::one_each(array, $count)?;
                $body
            }
        }
    };
}
pub(crate) use with_radii;

pub fn one_each<'a, X: Element>(array: &'a PyReadonlyArray1<X>, count: usize) -> PyResult<ArrayView1<'a, X>> {
    let fits = array.len() == count && array.is_aligned();
    fits.then(|| array.as_array()).ok_or_else(|| refusal("the arrays don't line up"))
}

/// Results. NumPy makes the room, so that too many raise `MemoryError`.
pub struct Column<'py, X: Element>(PyReadwriteArray1<'py, X>);

impl<'py, X: Element> Column<'py, X> {
    pub fn new(py: Python<'py>, count: usize) -> PyResult<Self> {
        Ok(Self(py.import("numpy")?.call_method1("zeros", (count, X::get_dtype(py)))?.extract()?))
    }

    pub fn values(&mut self) -> &mut [X] {
        self.0.as_slice_mut().expect("a new array has no gaps")
    }

    pub fn finish(self) -> Object<'py> {
        self.0.as_any().clone()
    }
}

/// NumPy can't be interrupted, so it gets a long column in parts.
const SPELT_AT_ONCE: usize = 1 << 16;

/// Gives each distinct word a code, so that NumPy can spell out a whole column.
pub struct Words<X>(Vec<X>);

impl<X: PartialEq> Words<X> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn code(&mut self, word: X) -> u8 {
        let known = self.0.iter().position(|other| *other == word);
        known.unwrap_or_else(|| {
            self.0.push(word);
            self.0.len() - 1
        }) as u8
    }

    pub fn spell<'py>(self, codes: Column<'py, u8>, spell: impl Fn(X) -> String) -> PyResult<Object<'py>> {
        let (codes, words) = (codes.finish(), self.0.into_iter().map(spell).collect::<Vec<_>>());
        let (py, count) = (codes.py(), codes.len()?);
        let numpy = py.import("numpy")?;
        let words = numpy.call_method1("array", (words, "str"))?;
        let spelt = numpy.call_method1("empty", (count, words.getattr("dtype")?))?;
        for start in (0..count).step_by(SPELT_AT_ONCE) {
            let part = PySlice::new(py, start as isize, (start + SPELT_AT_ONCE) as isize, 1);
            spelt.set_item(&part, words.get_item(codes.get_item(&part)?)?)?;
            py.check_signals()?;
        }
        Ok(spelt)
    }
}

/// Room for the numbers, distances and closest points of some searches.
pub struct ClosestColumns<'py, F: Element, const D: usize>(Column<'py, i64>, Column<'py, F>, Column<'py, F>);

impl<'py, F: Element + Copy, const D: usize> ClosestColumns<'py, F, D> {
    pub fn new(py: Python<'py>, count: usize) -> PyResult<Self> {
        Ok(Self(Column::new(py, count)?, Column::new(py, count)?, Column::new(py, count * D)?))
    }

    /// Writes a result to a row, without the GIL.
    pub fn writer(&mut self) -> impl FnMut(usize, Closest<F, D>) + Send {
        let (numbers, distances, points) =
            (self.0.values(), self.1.values(), self.2.values().as_chunks_mut().0);
        move |row, closest| {
            numbers[row] = closest.index() as i64;
            distances[row] = closest.distance();
            points[row] = closest.point();
        }
    }

    pub fn finish(self) -> [Object<'py>; 3] {
        [self.0.finish(), self.1.finish(), self.2.finish()]
    }
}
