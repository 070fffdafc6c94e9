//! Checks of levels.

use std::path::PathBuf;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use segdist::Error;
use segdist::internal::{self, Spelling};
use segdist::level::{Checked, Checker};

use crate::arrays::refusal;

#[pyclass(frozen, module = "segdist._native")]
pub struct CheckedLevel {
    name: String,
    checked: Checked,
    /// The report, as `segdist check` writes it.
    #[pyo3(get)]
    json: String,
}

#[pymethods]
impl CheckedLevel {
    fn draw(&self, py: Python) -> String {
        py.detach(|| self.checked.draw(&self.name))
    }
}

fn check(
    py: Python,
    name: String,
    settings: &str,
    run: impl FnOnce(&Checker) -> Result<Checked, Error> + Send,
) -> PyResult<CheckedLevel> {
    let checker = internal::checker(settings, Spelling::Keyword).map_err(refusal)?;
    match py.detach(|| run(&checker)) {
        Ok(checked) => Ok(CheckedLevel { json: checked.to_json(&name), name, checked }),
        Err(error) => Err(refusal(format!("{name}: {}", Spelling::Keyword.describe(&error)))),
    }
}

#[pyfunction]
pub fn check_path(py: Python, path: PathBuf, settings: &str) -> PyResult<CheckedLevel> {
    check(py, path.display().to_string(), settings, |checker| checker.open(&path))
}

#[pyfunction]
pub fn check_bytes(py: Python, contents: &[u8], settings: &str) -> PyResult<CheckedLevel> {
    check(py, "level".into(), settings, |checker| checker.read(contents))
}

/// Each cell is a position in `names`.
#[pyfunction]
pub fn check_cells(
    py: Python,
    names: Vec<String>,
    cells: PyReadonlyArray2<u32>,
    settings: &str,
) -> PyResult<CheckedLevel> {
    let columns = cells.shape()[1];
    let cells = cells.as_array().to_slice().ok_or_else(|| refusal("the cells must be row by row"))?;
    check(py, "level".into(), settings, |checker| internal::check_cells(checker, &names, cells, columns))
}
