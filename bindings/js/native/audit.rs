//! Audits of a JavaScript function.

use segdist::audit::{Example, Pattern, Remedy, Report};
use segdist::internal::{self, audit_foreign, for_terminal};
use segdist::{Float, Scalar, Verdict};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::certify::tolerance;
use crate::in_dimensions;

#[wasm_bindgen]
extern "C" {
    pub type Subject;

    /// Takes the coordinates and any radius. It never throws, and gives nothing to stop the audit.
    #[wasm_bindgen(method)]
    fn answer(this: &Subject, coordinates: Vec<f64>, radius: Option<f64>) -> Option<Vec<f64>>;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Subject) -> String;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Audited {
    counts: Counts,
    counterexamples: Vec<Counterexample>,
    safe_up_to: Option<f64>,
    formula_at_fault: bool,
    pattern: Option<PatternFields>,
    by_trait: Vec<PatternFields>,
    moved: Option<Moved>,
    advice: Vec<&'static str>,
    query_file: String,
    tables: String,
    svg: String,
}

#[derive(Serialize)]
struct Counts {
    correct: u64,
    close: u64,
    wrong: u64,
}

#[derive(Serialize)]
struct Counterexample {
    coordinates: Vec<f64>,
    radius: Option<f64>,
    cause: String,
    message: String,
}

#[derive(Serialize)]
struct PatternFields {
    traits: Vec<String>,
    cases: u64,
    wrong: u64,
    below: Option<f64>,
    beyond: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moved {
    cases: u64,
    wrong: u64,
    worst_error: f64,
}

#[wasm_bindgen]
pub fn audit(
    subject: &Subject,
    dimensions: usize,
    is_single: bool,
    settings: &str,
    limits: JsValue,
    replay: Option<Vec<u8>>,
) -> Result<JsValue, JsError> {
    let run = in_dimensions!(dimensions => if is_single { run::<f32, D> } else { run::<f64, D> });
    Ok(serde_wasm_bindgen::to_value(&run(subject, settings, limits, replay.as_deref())?)?)
}

/// The type, function and dimensions for the rows of a query file, and any reason to doubt a pass.
#[wasm_bindgen]
pub fn plan_replay(
    queries: &[u8],
    scalar: Option<String>,
    computes: Option<String>,
    limits: JsValue,
) -> Result<JsValue, JsError> {
    let given = [scalar.as_deref(), computes.as_deref()];
    Ok(serde_wasm_bindgen::to_value(&internal::plan_replay(
        queries,
        given,
        tolerance(limits)?,
        "the option type",
    )?)?)
}

/// Spells out control characters.
#[wasm_bindgen]
pub fn printable(text: &str) -> String {
    for_terminal(text)
}

fn widened<F: Float, const D: usize>(points: &[[F; D]]) -> Vec<f64> {
    points.as_flattened().iter().map(|&x| x.into()).collect()
}

fn run<F: Float + Scalar, const D: usize>(
    subject: &Subject,
    settings: &str,
    limits: JsValue,
    replay: Option<&[u8]>,
) -> Result<Audited, JsError> {
    let ask = |points: &[[F; D]], radius: Option<F>| subject.answer(widened(points), radius.map(Into::into));
    let report = audit_foreign(settings, tolerance(limits)?, replay, &ask)?.report;
    let counterexample = |example: &Example| {
        let query =
            example.query::<F, D>().map(|query| widened(&[query.p, query.segment.a, query.segment.b]));
        let pair = example
            .segments::<F, D>()
            .map(|[first, second]| widened(&[first.a, first.b, second.a, second.b]));
        Counterexample {
            coordinates: query.or(pair).unwrap_or_default(),
            radius: example.radius::<F>().map(Into::into),
            cause: example.cause().to_string(),
            message: example.to_string(),
        }
    };
    Ok(summary(&report, report.counterexamples().map(counterexample).collect(), &subject.name()))
}

fn summary(report: &Report, counterexamples: Vec<Counterexample>, name: &str) -> Audited {
    let [correct, close, wrong] =
        [Verdict::Correct, Verdict::Close, Verdict::Wrong].map(|verdict| report.count(verdict));
    let fields = |pattern: Pattern| PatternFields {
        traits: pattern.traits().map(|own| own.to_string()).collect(),
        cases: pattern.cases(),
        wrong: pattern.wrong(),
        below: pattern.below(),
        beyond: pattern.beyond(),
    };
    let remedy_name = |remedy| if remedy == Remedy::Relative { "relative" } else { "f64" };
    Audited {
        counts: Counts { correct, close, wrong },
        counterexamples,
        safe_up_to: report.by_distance().and_then(|errors| errors.safe_up_to()),
        formula_at_fault: report.formula_at_fault(),
        pattern: report.pattern().map(fields),
        by_trait: report.by_trait().into_iter().map(fields).collect(),
        moved: report.moved().map(|moved| Moved {
            cases: moved.cases(),
            wrong: moved.wrong(),
            worst_error: moved.worst_error(),
        }),
        advice: report.advice().into_iter().map(remedy_name).collect(),
        query_file: report.to_query_file(),
        tables: report.to_string(),
        svg: report.draw(name),
    }
}
