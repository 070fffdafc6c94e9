//! Certificates.

use segdist::{Float, Segment, Tolerance};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{in_dimensions, points};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    max_ulps: Option<u64>,
    max_rel: Option<f64>,
    max_abs: Option<f64>,
}

pub fn tolerance(limits: JsValue) -> Result<Tolerance, JsError> {
    let Limits { max_ulps, max_rel, max_abs } = serde_wasm_bindgen::from_value(limits)?;
    Ok(segdist::internal::tolerance((max_ulps, max_rel, max_abs), ["maxRel", "maxAbs"])?)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Certificate {
    passed: bool,
    verdict: String,
    cause: Option<String>,
    distance: f64,
    enclosure: [f64; 2],
    error_bound: f64,
    ulps: f64,
    message: String,
}

/// A claim that `is_single` must be an `f32`.
#[wasm_bindgen]
pub fn certify(numbers: &[f64], claim: f64, is_single: bool, limits: JsValue) -> Result<JsValue, JsError> {
    let tolerance = tolerance(limits)?;
    if is_single { judge(numbers, claim as f32, tolerance) } else { judge(numbers, claim, tolerance) }
}

fn judge<F: Float>(numbers: &[f64], claim: F, tolerance: Tolerance) -> Result<JsValue, JsError> {
    let found = in_dimensions!(numbers.len() / 3 => {
        let [p, a, b] = points::<D, 3>(numbers);
        segdist::certify(p, Segment { a, b }, claim)?.with_tolerance(tolerance)
    });
    Ok(serde_wasm_bindgen::to_value(&Certificate {
        passed: found.verdict() != segdist::Verdict::Wrong,
        verdict: found.verdict().to_string(),
        cause: found.cause().map(|cause| cause.to_string()),
        distance: found.distance().into(),
        enclosure: <[F; 2]>::from(found.enclosure()).map(Into::into),
        error_bound: found.error_bound(),
        ulps: found.ulps().map_or(f64::INFINITY, |ulps| ulps as f64),
        message: found.to_string(),
    })?)
}
