//! Audits of a Python function.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use segdist::audit::{Campaign, Example, Family, Generator, Pattern, Remedy, Report, Subject, World};
use segdist::internal::fallible_radius_test;
use segdist::{Error, Segment, Verdict};

use crate::arrays::{Coordinate, Kind, for_kind, refusal};
use crate::certify::{Limits, tolerance};

/// The keyword arguments of `segdist.audit`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    computes: String,
    cases: u64,
    seed: u64,
    families: Option<Vec<String>>,
    exponents: Option<(i32, i32)>,
    /// The contents of a query file.
    replay: Option<Vec<u8>>,
    world: Option<f64>,
    length: Option<(f64, f64)>,
    near: Option<f64>,
    limits: Limits,
}

impl Settings {
    fn generator(&self) -> Result<Generator, Error> {
        if let Some(size) = self.world {
            let mut world = World::new(size)?;
            if let Some((shortest, longest)) = self.length {
                world = world.with_length(shortest..=longest)?;
            }
            return Ok(self.near.map_or(Ok(world), |near| world.with_near(near))?.into());
        }
        let generator = Generator::default();
        let generator = self
            .exponents
            .map_or(Ok(generator.clone()), |(low, high)| generator.with_exponents(low..=high))?;
        let Some(names) = &self.families else { return Ok(generator) };
        generator.with_families(&names.iter().map(|name| name.parse()).collect::<Result<Vec<Family>, _>>()?)
    }
}

#[pyclass(frozen, module = "segdist._native")]
pub struct Audited {
    report: Report,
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

/// `ask` gets a list of points and a radius or `None`, and gives a number, a point or a pair of them.
#[pyfunction]
pub fn audit(py: Python, kind: Kind, ask: Py<PyAny>, settings: Settings) -> PyResult<Audited> {
    for_kind!(kind, run(py, &ask, &settings))
}

fn run<T: Coordinate, const D: usize>(py: Python, ask: &Py<PyAny>, settings: &Settings) -> PyResult<Audited> {
    let tolerance = tolerance(settings.limits)?;
    // Only this thread calls the function, so it needn't be thread-safe.
    let campaign = Campaign::new(settings.cases)
        .with_generator(settings.generator().map_err(refusal)?)
        .with_seed(settings.seed)
        .with_tolerance(tolerance)
        .with_threads(1);
    let subject = subject::<T, D>(&settings.computes, ask)?;
    let judge = || match &settings.replay {
        Some(queries) => subject.replay(&queries[..], tolerance).map_err(|error| format!("replay: {error}")),
        None => subject.audit(&campaign).map_err(|error| error.to_string()),
    };
    let report = match catch_unwind(AssertUnwindSafe(judge)) {
        Ok(report) => report.map_err(refusal)?,
        Err(payload) => return Err(*payload.downcast().unwrap_or_else(|other| resume_unwind(other))),
    };
    let described = |example: &Example| {
        let query = example.query::<T, D>().map(|query| vec![query.p, query.segment.a, query.segment.b]);
        let pair =
            example.segments::<T, D>().map(|[first, second]| vec![first.a, first.b, second.a, second.b]);
        (example.cause().to_string(), example.to_string(), query.or(pair), example.radius::<T>())
    };
    let counterexamples = report.counterexamples().map(described).collect::<Vec<_>>().into_py_any(py)?;
    Ok(Audited { report, counterexamples })
}

fn subject<'a, T: Coordinate, const D: usize>(
    computes: &str,
    ask: &'a Py<PyAny>,
) -> PyResult<Subject<'a, T, D>> {
    let number = move |p, Segment { a, b }| answer::<T, D, T::Float>(ask, vec![p, a, b], None);
    Ok(match computes {
        "distance" => Subject::distance(number),
        "squared" => Subject::squared(number),
        "closest" => Subject::closest(move |p, Segment { a, b }| {
            answer::<T, D, [T::Float; D]>(ask, vec![p, a, b], None)
        }),
        "within" => fallible_radius_test(move |p, Segment { a, b }, radius| {
            let flag: f64 = answer::<T, D, T::Float>(ask, vec![p, a, b], Some(radius)).into();
            (!flag.is_nan()).then_some(flag != 0.0)
        }),
        "segments" => Subject::segments(move |first: Segment<T, D>, second: Segment<T, D>| {
            answer::<T, D, T::Float>(ask, vec![first.a, first.b, second.a, second.b], None)
        }),
        "closest-pair" => Subject::closest_pair(move |first: Segment<T, D>, second: Segment<T, D>| {
            answer::<T, D, [[T::Float; D]; 2]>(ask, vec![first.a, first.b, second.a, second.b], None)
        }),
        other => {
            return Err(refusal(format!(
                "computes must be distance, squared, closest, within, segments or closest-pair, not {other:?}"
            )));
        }
    })
}

/// An exception leaves the campaign by unwinding, which prints nothing.
fn answer<T: Coordinate, const D: usize, X: for<'py> FromPyObjectOwned<'py>>(
    ask: &Py<PyAny>,
    points: Vec<[T; D]>,
    radius: Option<T>,
) -> X {
    Python::attach(|py| ask.call1(py, (points, radius))?.extract::<X>(py).map_err(Into::into))
        .unwrap_or_else(|error: PyErr| resume_unwind(Box::new(error)))
}
