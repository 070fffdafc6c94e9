//! The JSON form of one incorrect answer.

use crate::audit::Example;
use crate::audit::internal::{Function, Record};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::values::{family_named, load_number, store_value};
use crate::cli::audit::settings::Settings;

type Point = Vec<Box<RawValue>>;

/// It has the points and the radius that its function takes.
#[derive(Serialize, Deserialize)]
pub struct StoredExample {
    case: u64,
    pub family: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    p: Option<Point>,
    a: Option<Point>,
    b: Option<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    c: Option<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    d: Option<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    radius: Option<Box<RawValue>>,
    claimed: Box<RawValue>,
    /// None where it is the distance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    expected: Option<Box<RawValue>>,
    distance: Box<RawValue>,
    ulps: Option<String>,
    error_bound: Box<RawValue>,
    verdict: String,
    pub cause: String,
}

fn store_point(components: &[String]) -> Result<Point> {
    components.iter().map(|text| store_value(text)).collect()
}

fn store_answer(components: &[String]) -> Result<Box<RawValue>> {
    match components {
        [value] => store_value(value),
        point => Ok(to_raw_value(&store_point(point)?)?),
    }
}

impl StoredExample {
    pub fn new(example: &Example) -> Result<Self> {
        let record = example.record();
        let point = |wanted: &str| {
            let mut points = record.function.point_names().iter().zip(&record.points);
            points.find(|(name, _)| **name == wanted).map(|(_, point)| store_point(point)).transpose()
        };
        let is_distance = matches!(record.function, Function::Distance | Function::Segments);
        Ok(Self {
            case: record.case,
            family: record.family.to_string(),
            p: point("p")?,
            a: point("a")?,
            b: point("b")?,
            c: point("c")?,
            d: point("d")?,
            radius: record.radius.as_deref().map(store_value).transpose()?,
            claimed: store_answer(&record.claimed)?,
            expected: (!is_distance).then(|| store_answer(&record.expected)).transpose()?,
            distance: store_value(&record.distance)?,
            ulps: record.ulps.map(|ulps| ulps.to_string()),
            error_bound: store_value(&record.error_bound)?,
            verdict: record.verdict.to_string(),
            cause: record.cause.to_string(),
        })
    }

    pub fn load(&self, settings: &Settings) -> Result<Example> {
        self.record(settings).map(Example::from_record).with_context(|| format!("case {}", self.case))
    }

    fn record(&self, settings: &Settings) -> Result<Record> {
        let function = settings.function()?;
        let load_point = |point: &Point| -> Result<Vec<String>> {
            ensure!(point.len() == usize::from(settings.dim), "it is not {}D", settings.dim);
            point.iter().map(|x| load_number(x)).collect()
        };
        let load_answer = |answer: &RawValue| match function {
            Function::Closest => load_point(&serde_json::from_str(answer.get())?),
            Function::Within => Ok(vec![serde_json::from_str::<bool>(answer.get())?.to_string()]),
            _ => Ok(vec![load_number(answer)?]),
        };
        let points: &[&Option<Point>] = match function {
            Function::Segments => &[&self.a, &self.b, &self.c, &self.d],
            _ => &[&self.p, &self.a, &self.b],
        };
        ensure!(
            self.radius.is_some() == (function == Function::Within),
            "only `within` has a radius, always"
        );
        Ok(Record {
            case: self.case,
            family: family_named(&self.family)?,
            function,
            scalar: settings.scalar.name(),
            points: points
                .iter()
                .map(|point| load_point(point.as_ref().context("a point is missing")?))
                .collect::<Result<_>>()?,
            radius: self.radius.as_deref().map(load_number).transpose()?,
            claimed: load_answer(&self.claimed)?,
            expected: load_answer(self.expected.as_ref().unwrap_or(&self.distance))?,
            distance: load_number(&self.distance)?,
            error_bound: load_number(&self.error_bound)?,
            ulps: self.ulps.as_deref().map(str::parse).transpose()?,
            verdict: self.verdict.parse()?,
            cause: self.cause.parse()?,
        })
    }
}
