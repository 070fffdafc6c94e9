//! Audits of a Python function.

use std::sync::OnceLock;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use segdist::Verdict;
use segdist::audit::{Example, Pattern, Remedy, Report};
use segdist::internal::{self, Audit, Replay, audit_foreign, merge_foreign};

use crate::arrays::{Coordinate, Kind, for_kind, refusal};
use crate::certify::{Limits, tolerance};
use crate::float_mode::require_default_mode;

#[pyclass(frozen, module = "segdist._native")]
pub struct Audited {
    report: Report,
    /// What `merge_audits` takes.
    #[pyo3(get)]
    json: String,
    /// For each cause: its name, the sentence, the points and the radius.
    #[pyo3(get)]
    counterexamples: Py<PyAny>,
}

#[pymethods]
impl Audited {
    /// How many answers were correct, close and wrong.
    fn counts(&self) -> [u64; 3] {
        [Verdict::Correct, Verdict::Close, Verdict::Wrong].map(|verdict| self.report.count(verdict))
    }

    fn safe_up_to(&self) -> Option<f64> {
        self.report.by_distance()?.safe_up_to()
    }

    fn formula_at_fault(&self) -> bool {
        self.report.formula_at_fault()
    }

    fn pattern(&self) -> Option<PatternFields> {
        self.report.pattern().map(fields)
    }

    fn by_trait(&self) -> Vec<PatternFields> {
        self.report.by_trait().into_iter().map(fields).collect()
    }

    fn moved(&self) -> Option<(u64, u64, f64)> {
        self.report.moved().map(|moved| (moved.cases(), moved.wrong(), moved.worst_error()))
    }

    fn advice(&self) -> Vec<&'static str> {
        let name = |remedy| if remedy == Remedy::Relative { "relative" } else { "f64" };
        self.report.advice().into_iter().map(name).collect()
    }

    fn query_file(&self) -> String {
        self.report.to_query_file()
    }

    fn tables(&self) -> String {
        self.report.to_string()
    }

    fn draw(&self, title: &str) -> String {
        self.report.draw(title)
    }
}

/// The traits, cases, wrong ones, and the limits of short and far.
type PatternFields = (Vec<String>, u64, u64, Option<f64>, Option<f64>);

fn fields(pattern: Pattern) -> PatternFields {
    let traits = pattern.traits().map(|own| own.to_string()).collect();
    (traits, pattern.cases(), pattern.wrong(), pattern.below(), pattern.beyond())
}

/// The type, function and dimensions for the rows of a query file, and any reason to doubt a pass.
#[pyfunction]
pub fn plan_replay(
    queries: &[u8],
    scalar: Option<&str>,
    computes: Option<&str>,
    limits: Limits,
) -> PyResult<(&'static str, String, usize, Option<String>)> {
    let Replay { scalar, computes, dimensions, doubt } =
        internal::plan_replay(queries, [scalar, computes], tolerance(limits)?, "dtype=").map_err(refusal)?;
    Ok((scalar, computes, dimensions, doubt))
}

/// `ask` gets a list of points and a radius or `None`, and gives the numbers of the answer.
#[pyfunction]
pub fn audit(
    py: Python,
    kind: Kind,
    ask: Py<PyAny>,
    settings: &str,
    limits: Limits,
    replay: Option<&[u8]>,
) -> PyResult<Audited> {
    require_default_mode()?;
    for_kind!(kind, run(py, &ask, settings, limits, replay))
}

fn run<T: Coordinate, const D: usize>(
    py: Python,
    ask: &Py<PyAny>,
    settings: &str,
    limits: Limits,
    replay: Option<&[u8]>,
) -> PyResult<Audited> {
    let exception = OnceLock::new();
    let answer = |points: &[[T; D]], radius: Option<T>| {
        let numbers = Python::attach(|py| ask.call1(py, (points.to_vec(), radius))?.extract(py));
        // The function may have changed the mode, as by importing a library.
        require_default_mode().and(numbers).map_err(|error: PyErr| exception.set(error)).ok()
    };
    let audit = audit_foreign(settings, tolerance(limits)?, replay, &answer).map_err(refusal)?;
    if let Some(exception) = exception.into_inner() {
        return Err(exception);
    }
    described::<T, D>(py, audit)
}

/// Joins the JSON of every shard of a campaign, which was of this kind.
#[pyfunction]
pub fn merge_audits(py: Python, kind: Kind, reports: Vec<String>) -> PyResult<Audited> {
    let audit = merge_foreign(&reports).map_err(refusal)?;
    for_kind!(kind, described(py, audit))
}

fn described<T: Coordinate, const D: usize>(py: Python, audit: Audit) -> PyResult<Audited> {
    let (json, report) = (audit.to_json().map_err(refusal)?, audit.report);
    let described = |example: &Example| {
        let query = example.query::<T, D>().map(|query| vec![query.p, query.segment.a, query.segment.b]);
        let pair =
            example.segments::<T, D>().map(|[first, second]| vec![first.a, first.b, second.a, second.b]);
        (example.cause().to_string(), example.to_string(), query.or(pair), example.radius::<T>())
    };
    let counterexamples = report.counterexamples().map(described).collect::<Vec<_>>().into_py_any(py)?;
    Ok(Audited { report, json, counterexamples })
}
