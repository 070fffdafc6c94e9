//! Checks of levels.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use segdist::Error;
use segdist::internal::{self, Spelling};
use segdist::level::{Checked, Checker};

use crate::arrays::refusal;
use crate::float_mode::require_default_mode;
use crate::signals::interruptibly;

#[pyclass(frozen, module = "segdist._native")]
pub struct CheckedLevel {
    name: String,
    checked: Arc<Checked>,
    /// The report, as `segdist check` writes it.
    #[pyo3(get)]
    json: String,
}

#[pymethods]
impl CheckedLevel {
    fn summary(&self) -> String {
        format!("{}: {}", internal::for_terminal(&self.name), self.checked)
    }

    fn draw(&self, py: Python) -> PyResult<String> {
        require_default_mode()?;
        let (checked, name) = (self.checked.clone(), self.name.clone());
        interruptibly(py, move || checked.draw(&name))
    }
}

/// A level's contents, its cells as positions in a list of names, or its path.
#[derive(FromPyObject)]
pub enum Source<'py> {
    Bytes(PyBackedBytes),
    Cells(Vec<String>, PyReadonlyArray2<'py, u32>),
    Path(PathBuf),
}

impl Source<'_> {
    fn name(&self) -> String {
        if let Self::Path(path) = self { path.display().to_string() } else { "level".into() }
    }

    pub fn load<X: Send + 'static>(
        self,
        py: Python,
        settings: &str,
        job: impl FnOnce(internal::Source, &Checker) -> Result<X, Error> + Send + 'static,
    ) -> PyResult<X> {
        require_default_mode()?;
        let (checker, name) = (internal::checker(settings, Spelling::Keyword).map_err(refusal)?, self.name());
        let outcome = match self {
            Self::Bytes(bytes) => interruptibly(py, move || job(internal::Source::Bytes(&bytes), &checker)),
            Self::Path(path) => interruptibly(py, move || job(internal::Source::Path(&path), &checker)),
            Self::Cells(names, cells) => {
                let columns = cells.shape()[1];
                let (cells, _) = cells.as_array().as_standard_layout().into_owned().into_raw_vec_and_offset();
                interruptibly(py, move || job(internal::Source::Cells(&names, &cells, columns), &checker))
            }
        };
        outcome?.map_err(|error| refusal(format!("{name}: {}", Spelling::Keyword.describe(&error))))
    }
}

#[pyfunction]
pub fn check(py: Python, source: Source, settings: &str) -> PyResult<CheckedLevel> {
    let name = source.name();
    source.load(py, settings, move |source, checker| {
        let checked = source.check(checker)?;
        Ok(CheckedLevel { json: checked.to_json(&name), name, checked: Arc::new(checked) })
    })
}
