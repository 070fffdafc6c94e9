//! Questions about a level's open space.

use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use segdist::{Error, level};

use crate::arrays::{Borrowed, Column, Object, one_each, refusal};
use crate::level::Source;

/// A wall's ends, layer and id.
type Wall = ((f64, f64), (f64, f64), String, String);

#[pyclass(frozen, module = "segdist._native")]
pub struct Space(level::Space);

#[pymethods]
impl Space {
    #[new]
    fn new(py: Python, source: Source, settings: &str) -> PyResult<Self> {
        source.space(py, settings).map(Self)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    fn walls(&self, py: Python) -> Vec<Wall> {
        let end = |place: &level::Place| (place.point()[0], place.point()[1]);
        py.detach(|| {
            self.0.walls().map(|[a, b]| (end(&a), end(&b), a.layer().into(), a.id().into())).collect()
        })
    }

    fn clearance<'py>(&self, py: Python<'py>, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        answers(py, &points, |[p], _| self.0.clearance(p))
    }

    fn fits<'py>(
        &self,
        py: Python<'py>,
        points: Vec<Object<'py>>,
        radii: PyReadonlyArray1<f64>,
    ) -> PyResult<Object<'py>> {
        let radii = one_each(&radii, Borrowed::<f64, 2, 1>::new(&points)?.rows().len())?;
        answers(py, &points, |[p], row| self.0.fits(p, radii[row]))
    }

    /// It gives −1 for none.
    fn region<'py>(&self, py: Python<'py>, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        answers(py, &points, |[p], _| Ok(self.0.region(p)?.map_or(-1, |region| region as i64)))
    }

    fn widest_radius<'py>(&self, py: Python<'py>, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        answers(py, &points, |[a, b], _| self.0.widest_radius(a, b))
    }
}

fn answers<'py, X: Element, const N: usize>(
    py: Python<'py>,
    points: &[Object<'py>],
    answer: impl Fn([[f64; 2]; N], usize) -> Result<X, Error> + Sync,
) -> PyResult<Object<'py>> {
    let borrowed = Borrowed::<f64, 2, N>::new(points)?;
    let rows = borrowed.rows();
    let mut column = Column::new(py, rows.len())?;
    let out = column.values();
    py.detach(|| {
        for (row, out) in out.iter_mut().enumerate() {
            *out = answer(std::array::from_fn(|array| rows.point(array, row)), row)?;
        }
        Ok::<(), Error>(())
    })
    .map_err(refusal)?;
    Ok(column.finish())
}
