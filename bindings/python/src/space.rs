//! Questions about a level's open space.

use numpy::{Element, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use segdist::internal::measurements_json;
use segdist::{Error, level};

use crate::arrays::{Borrowed, Column, Object, one_each};
use crate::float_mode::require_default_mode;
use crate::level::Source;
use crate::plain;
use crate::signals::{SLOW_ROWS, for_each_row};

type Xy = (f64, f64);
/// A wall's ends, layer and id.
type Wall = (Xy, Xy, String, String);

#[pyclass(frozen, module = "segdist._native")]
pub struct Space(level::Space);

#[pymethods]
impl Space {
    #[new]
    fn new(py: Python, source: Source, settings: &str) -> PyResult<Self> {
        source.load(py, settings, |source, checker| source.space(checker)).map(Self)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    fn walls(&self, py: Python) -> PyResult<Vec<Wall>> {
        require_default_mode()?;
        let end = |place: &level::Place| (place.point()[0], place.point()[1]);
        Ok(py.detach(|| {
            self.0.walls().map(|[a, b]| (end(&a), end(&b), a.layer().into(), a.id().into())).collect()
        }))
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
    fn region<'py>(
        &self,
        py: Python<'py>,
        points: Vec<Object<'py>>,
        radii: PyReadonlyArray1<f64>,
    ) -> PyResult<Object<'py>> {
        let radii = one_each(&radii, Borrowed::<f64, 2, 1>::new(&points)?.rows().len())?;
        answers(py, &points, |[p], row| self.region_of(p, radii[row]))
    }

    /// Its points and its length.
    fn route(&self, py: Python, a: [f64; 2], b: [f64; 2], radius: f64) -> PyResult<Option<(Vec<Xy>, f64)>> {
        require_default_mode()?;
        let route = py.detach(|| self.0.route(a, b, radius)).map_err(refusal)?;
        Ok(route.map(|route| (route.points().iter().map(|&[x, y]| (x, y)).collect(), route.length())))
    }

    /// As JSON.
    fn chokepoints(&self, py: Python, a: [f64; 2], b: [f64; 2], radius: f64) -> PyResult<Option<String>> {
        require_default_mode()?;
        Ok(py.detach(|| self.0.chokepoints(a, b, radius)).map_err(refusal)?.as_deref().map(measurements_json))
    }

    fn widest_radius<'py>(&self, py: Python<'py>, points: Vec<Object<'py>>) -> PyResult<Object<'py>> {
        answers(py, &points, |[a, b], _| self.0.widest_radius(a, b))
    }

    fn plain_clearance(&self, p: &Object) -> Option<f64> {
        self.0.clearance(plain::point::<f64, 2>(p)?).ok()
    }

    fn plain_fits(&self, p: &Object, radius: &Object) -> Option<bool> {
        self.0.fits(plain::point::<f64, 2>(p)?, plain::number(radius)?).ok()
    }

    fn plain_region(&self, p: &Object, radius: &Object) -> Option<i64> {
        self.region_of(plain::point(p)?, plain::number(radius)?).ok()
    }

    fn plain_widest_radius(&self, a: &Object, b: &Object) -> Option<f64> {
        let [a, b] = plain::points::<2, 2>([a, b])?;
        self.0.widest_radius(a, b).ok()
    }
}

impl Space {
    fn region_of(&self, p: [f64; 2], radius: f64) -> Result<i64, Error> {
        Ok(self.0.region_for(p, radius)?.map_or(-1, |region| region as i64))
    }
}

fn refusal(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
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
    for_each_row(py, rows.len(), SLOW_ROWS, |row| {
        answer(std::array::from_fn(|array| rows.point(array, row)), row).map(|answer| out[row] = answer)
    })?;
    Ok(column.finish())
}
