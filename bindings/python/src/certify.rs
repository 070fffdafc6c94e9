//! Certificates.

use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use segdist::{Cause, Float, Tolerance};

use crate::arrays::{Borrowed, Column, Coordinate, Kind, Object, Words, for_kind, one_each, refusal};
use crate::plain::{in_either_dimension, number};
use crate::plain_measure::query;
use crate::signals::{QUICK_ROWS, for_each_row};

/// The limits in ulps, relative and absolute.
pub type Limits = (Option<u64>, Option<f64>, Option<f64>);

pub fn tolerance(limits: Limits) -> PyResult<Tolerance> {
    segdist::internal::tolerance(limits, ["max_rel", "max_abs"]).map_err(refusal)
}

#[derive(FromPyObject)]
pub enum Claims<'py> {
    Singles(PyReadonlyArray1<'py, f32>),
    Doubles(PyReadonlyArray1<'py, f64>),
}

/// The verdicts, causes, distances, enclosures in a row, error bounds and ulps. Then the sentence of
/// the first claim with the worst verdict.
type Judged<'py> = ([Object<'py>; 6], String);

#[pyfunction]
pub fn certify<'py>(
    kind: Kind,
    points: Vec<Object<'py>>,
    claims: Claims<'py>,
    limits: Limits,
) -> PyResult<Judged<'py>> {
    fn run<'py, T: Coordinate, const D: usize>(
        points: &[Object<'py>],
        claims: Claims<'py>,
        tolerance: Tolerance,
    ) -> PyResult<Judged<'py>> {
        let borrowed = Borrowed::<T, D, 3>::new(points)?;
        match claims {
            Claims::Singles(claims) => judge(&borrowed, &claims, tolerance),
            Claims::Doubles(claims) => judge(&borrowed, &claims, tolerance),
        }
    }
    for_kind!(kind, run(&points, claims, tolerance(limits)?))
}

fn judge<'py, T: Coordinate, F: Float + Element, const D: usize>(
    borrowed: &Borrowed<T, D, 3>,
    claims: &PyReadonlyArray1<'py, F>,
    tolerance: Tolerance,
) -> PyResult<Judged<'py>> {
    let (py, rows) = (claims.py(), borrowed.rows());
    let claims = one_each(claims, rows.len())?;
    let (mut verdict_words, mut cause_words) = (Words::new(), Words::new());
    let mut verdicts = Column::new(py, rows.len())?;
    let mut causes = Column::new(py, rows.len())?;
    let mut distances = Column::new(py, rows.len())?;
    let mut enclosures = Column::new(py, 2 * rows.len())?;
    let mut bounds = Column::new(py, rows.len())?;
    let mut ulps = Column::new(py, rows.len())?;
    let mut out = (
        verdicts.values(),
        causes.values(),
        distances.values(),
        enclosures.values(),
        bounds.values(),
        ulps.values(),
    );
    let (mut worst, mut sentence) = (None, String::new());
    for_each_row(py, rows.len(), QUICK_ROWS, |row| {
        let (verdicts, causes, distances, enclosures, bounds, ulps) = &mut out;
        let found = segdist::certify(rows.point(0, row), rows.segment(1, row), claims[row])?
            .with_tolerance(tolerance);
        verdicts[row] = verdict_words.code(found.verdict());
        causes[row] = cause_words.code(found.cause());
        distances[row] = found.distance();
        (enclosures[2 * row], enclosures[2 * row + 1]) = found.enclosure();
        bounds[row] = found.error_bound();
        ulps[row] = found.ulps().unwrap_or(u64::MAX);
        if worst < Some(found.verdict()) {
            (worst, sentence) = (Some(found.verdict()), found.to_string());
        }
        Ok(())
    })?;
    let verdicts = verdict_words.spell(verdicts, |verdict| verdict.to_string())?;
    let causes = cause_words.spell(causes, name_of)?;
    Ok((
        [verdicts, causes, distances.finish(), enclosures.finish(), bounds.finish(), ulps.finish()],
        sentence,
    ))
}

fn name_of(cause: Option<Cause>) -> String {
    cause.map(|cause| cause.to_string()).unwrap_or_default()
}

/// The fields of a `Certificate`.
#[derive(IntoPyObject)]
pub struct Fields {
    verdict: String,
    cause: String,
    distance: f64,
    enclosure: (f64, f64),
    error_bound: f64,
    ulps: u64,
    message: String,
}

#[pyfunction]
pub fn plain_certify(p: &Object, a: &Object, b: &Object, claim: &Object, limits: Limits) -> Option<Fields> {
    let claim = number(claim)?;
    let found = in_either_dimension!(
        query::<D>([p, a, b]).and_then(|(p, segment)| segdist::certify(p, segment, claim).ok())
    )?;
    let found = found.with_tolerance(tolerance(limits).ok()?);
    Some(Fields {
        verdict: found.verdict().to_string(),
        cause: name_of(found.cause()),
        distance: found.distance(),
        enclosure: found.enclosure(),
        error_bound: found.error_bound(),
        ulps: found.ulps().unwrap_or(u64::MAX),
        message: found.to_string(),
    })
}
