//! Checks of levels.

use std::path::{Path, PathBuf};

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use segdist::Error;
use segdist::internal::{self, Spelling};
use segdist::level::{Checked, Checker, Space};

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

/// A level's contents, its cells as positions in a list of names, or its path.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Bytes(Bound<'py, PyBytes>),
    Cells(Vec<String>, PyReadonlyArray2<'py, u32>),
    Path(PathBuf),
}

impl Source<'_> {
    fn name(&self) -> String {
        if let Self::Path(path) = self { path.display().to_string() } else { "level".into() }
    }

    pub fn space(&self, py: Python, settings: &str) -> PyResult<Space> {
        self.load(
            py,
            settings,
            |by, bytes| by.read_space(bytes),
            internal::space_of_cells,
            |by, path| by.open_space(path),
        )
    }

    fn load<X: Send>(
        &self,
        py: Python,
        settings: &str,
        of_bytes: fn(&Checker, &[u8]) -> Result<X, Error>,
        of_cells: OfCells<X>,
        of_path: fn(&Checker, &Path) -> Result<X, Error>,
    ) -> PyResult<X> {
        let checker = &internal::checker(settings, Spelling::Keyword).map_err(refusal)?;
        let outcome = match self {
            Self::Bytes(contents) => {
                let contents = contents.as_bytes();
                py.detach(|| of_bytes(checker, contents))
            }
            Self::Cells(names, cells) => {
                let columns = cells.shape()[1];
                let cells =
                    cells.as_array().to_slice().ok_or_else(|| refusal("the cells must be row by row"))?;
                py.detach(|| of_cells(checker, names, cells, columns))
            }
            Self::Path(path) => py.detach(|| of_path(checker, path)),
        };
        outcome.map_err(|error| refusal(format!("{}: {}", self.name(), Spelling::Keyword.describe(&error))))
    }
}

type OfCells<X> = fn(&Checker, &[String], &[u32], usize) -> Result<X, Error>;

#[pyfunction]
pub fn check(py: Python, source: Source, settings: &str) -> PyResult<CheckedLevel> {
    let checked = source.load(
        py,
        settings,
        |by, bytes| by.read(bytes),
        internal::check_cells,
        |by, path| by.open(path),
    )?;
    let name = source.name();
    Ok(CheckedLevel { json: checked.to_json(&name), name, checked })
}
