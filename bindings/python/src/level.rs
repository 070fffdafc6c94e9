//! Checks of levels.

use std::path::PathBuf;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use segdist::Error;
use segdist::level::LevelFile;
use segdist::level::job::{AnyLevel, Checked, Job};

use crate::arrays::refusal;

#[pyclass(frozen, module = "segdist._native")]
pub struct CheckedLevel {
    name: String,
    level: AnyLevel,
    checked: Checked,
    /// The report, as `segdist check` writes it.
    #[pyo3(get)]
    json: String,
}

#[pymethods]
impl CheckedLevel {
    fn draw(&self, py: Python) -> String {
        py.detach(|| self.level.draw(&self.checked.report, &self.name))
    }
}

fn check(
    py: Python,
    name: String,
    settings: &str,
    read: impl FnOnce(&Job) -> Result<LevelFile, Error> + Send,
) -> PyResult<CheckedLevel> {
    let job = Job::from_json(settings).map_err(refusal)?;
    py.detach(|| {
        let (level, checked) = job.check_file(read(&job)?)?;
        let json = checked.to_document(&name)?.to_string();
        Ok(CheckedLevel { name: name.clone(), level, checked, json })
    })
    .map_err(|error: Error| refusal(format!("{name}: {error}")))
}

#[pyfunction]
pub fn check_path(py: Python, path: PathBuf, settings: &str) -> PyResult<CheckedLevel> {
    check(py, path.display().to_string(), settings, |job| job.open(&path, |_| {}))
}

#[pyfunction]
pub fn check_bytes(py: Python, contents: &[u8], settings: &str) -> PyResult<CheckedLevel> {
    check(py, "level".into(), settings, |job| job.reader.read(contents))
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
    check(py, "level".into(), settings, |job| job.reader.read_cells(&names, cells, columns))
}
