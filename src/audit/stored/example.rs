//! The JSON form of one incorrect answer.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::settings::AuditSettings;
use super::values::{family_named, load_number, store_value};
use crate::audit::Example;
use crate::audit::function::Returns;
use crate::certify::answer::NO_HIT;

type StoredPoint = Vec<Box<RawValue>>;

/// It has the points and the radius that its function takes.
#[derive(Serialize, Deserialize)]
pub struct StoredExample {
    case: u64,
    family: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    p: Option<StoredPoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    q: Option<StoredPoint>,
    a: Option<StoredPoint>,
    b: Option<StoredPoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    c: Option<StoredPoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    d: Option<StoredPoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<Box<RawValue>>,
    claimed: Box<RawValue>,
    /// None where it is the distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Box<RawValue>>,
    distance: Box<RawValue>,
    ulps: Option<String>,
    error_bound: Box<RawValue>,
    verdict: String,
    cause: String,
}

fn store_point(components: &[String]) -> Result<StoredPoint> {
    components.iter().map(|text| store_value(text)).collect()
}

fn store_answer(components: &[String], returns: Returns) -> Result<Box<RawValue>> {
    match returns {
        Returns::Point => Ok(to_raw_value(&store_point(components)?)?),
        Returns::Pair => {
            let (first, second) = components.split_at(components.len() / 2);
            Ok(to_raw_value(&[store_point(first)?, store_point(second)?])?)
        }
        Returns::Time if components[0] == NO_HIT => Ok(to_raw_value(NO_HIT)?),
        _ => store_value(&components[0]),
    }
}

impl StoredExample {
    pub fn new(example: &Example) -> Result<Self> {
        let point = |wanted: &str| {
            let mut points = example.function.point_names().iter().zip(&example.points);
            points.find(|(name, _)| **name == wanted).map(|(_, point)| store_point(point)).transpose()
        };
        let returns = example.function.returns();
        Ok(Self {
            case: example.case,
            family: example.family.to_string(),
            p: point("p")?,
            q: point("q")?,
            a: point("a")?,
            b: point("b")?,
            c: point("c")?,
            d: point("d")?,
            radius: example.radius.as_deref().map(store_value).transpose()?,
            claimed: store_answer(&example.claimed, returns)?,
            expected: (returns != Returns::Distance)
                .then(|| store_answer(&example.expected, returns))
                .transpose()?,
            distance: store_value(&example.distance)?,
            ulps: example.ulps.map(|ulps| ulps.to_string()),
            error_bound: store_value(&format!("{:?}", example.error_bound))?,
            verdict: example.verdict.to_string(),
            cause: example.cause.to_string(),
        })
    }

    pub fn load(&self, settings: &AuditSettings) -> Result<Example> {
        self.example(settings).with_context(|| format!("case {}", self.case))
    }

    fn example(&self, settings: &AuditSettings) -> Result<Example> {
        let function = settings.function;
        let load_point = |point: &StoredPoint| -> Result<Vec<String>> {
            ensure!(point.len() == usize::from(settings.dim), "it is not {}D", settings.dim);
            point.iter().map(|x| load_number(x)).collect()
        };
        let load_answer = |answer: &RawValue| match function.returns() {
            Returns::Point => load_point(&serde_json::from_str(answer.get())?),
            Returns::Pair => {
                let [first, second] = &serde_json::from_str::<[StoredPoint; 2]>(answer.get())?;
                Ok([load_point(first)?, load_point(second)?].concat())
            }
            Returns::Time if answer.get().trim_matches('"') == NO_HIT => Ok(vec![NO_HIT.into()]),
            // A Python function that raised gave NaN.
            Returns::Flag if answer.get() != "\"NaN\"" => {
                Ok(vec![serde_json::from_str::<bool>(answer.get())?.to_string()])
            }
            _ => Ok(vec![load_number(answer)?]),
        };
        let point = |name: &&str| match *name {
            "p" => &self.p,
            "q" => &self.q,
            "a" => &self.a,
            "b" => &self.b,
            "c" => &self.c,
            _ => &self.d,
        };
        ensure!(
            self.radius.is_some() == function.has_radius(),
            "its radius doesn't fit the function {function}"
        );
        Ok(Example {
            case: self.case,
            family: family_named(&self.family)?,
            function,
            scalar: settings.scalar.name(),
            points: (function.point_names().iter())
                .map(|name| load_point(point(name).as_ref().context("a point is missing")?))
                .collect::<Result<_>>()?,
            radius: self.radius.as_deref().map(load_number).transpose()?,
            claimed: load_answer(&self.claimed)?,
            expected: load_answer(self.expected.as_ref().unwrap_or(&self.distance))?,
            distance: load_number(&self.distance)?,
            error_bound: Some(load_number(&self.error_bound)?.parse()?)
                .filter(|&bound| bound >= 0.0)
                .context("its error bound is no length")?,
            ulps: self.ulps.as_deref().map(str::parse).transpose()?,
            verdict: self.verdict.parse()?,
            cause: self.cause.parse()?,
        })
    }
}
