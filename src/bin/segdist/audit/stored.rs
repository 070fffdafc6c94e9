//! The JSON form of an audit report. Users keep these, so every later release must read them.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use segdist::audit::{Example, Family, Record, Report, Tally};
use segdist::{Cause, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::args::ScalarType;

pub const VERSION: u32 = 1;

const VERDICTS: [Verdict; 3] = [Verdict::Correct, Verdict::Close, Verdict::Wrong];
const CAUSES: [Cause; 7] = [
    Cause::Overflow,
    Cause::Underflow,
    Cause::Cancellation,
    Cause::Cast,
    Cause::Snapping,
    Cause::Rounding,
    Cause::Unexplained,
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard.ok_or("expected I/N, such as 1/4")
    }
}

/// Everything that shards must have in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The release that made the cases, since seeded streams may change.
    pub segdist: String,
    #[serde(rename = "type")]
    pub scalar: ScalarType,
    pub dim: u8,
    pub seed: u64,
    pub cases: u64,
    pub families: Vec<String>,
    pub exponents: Option<(i32, i32)>,
    pub max_ulps: Option<String>,
    pub max_rel: Option<f64>,
    pub max_abs: Option<f64>,
    pub command: Vec<String>,
}

impl Settings {
    pub fn title(&self, shard: Shard) -> String {
        let subject =
            if self.command.is_empty() { "the textbook algorithm".into() } else { self.command.join(" ") };
        let shard = if shard == Shard::WHOLE {
            String::new()
        } else {
            format!(", shard {}/{}", shard.index, shard.count)
        };
        format!(
            "Audit of {subject}: {}, {}D, seed {}{shard}",
            format!("{:?}", self.scalar).to_lowercase(),
            self.dim,
            self.seed
        )
    }
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    version: u32,
    pub cases: u64,
    correct: u64,
    close: u64,
    wrong: u64,
    pub complete: bool,
    pub settings: Settings,
    pub shard: Shard,
    counts: Vec<Count>,
    no_failure_seen: Vec<CleanRange>,
    worst: Vec<StoredExample>,
    counterexamples: Vec<StoredExample>,
    by_exponent: Vec<ExponentCount>,
}

#[derive(Serialize, Deserialize)]
struct Count {
    family: String,
    verdict: String,
    cause: Option<String>,
    cases: u64,
}

#[derive(Serialize, Deserialize)]
struct ExponentCount {
    family: String,
    exponent: i16,
    cases: u64,
    wrong: u64,
}

#[derive(Serialize, Deserialize)]
struct CleanRange {
    /// Null for all families together.
    family: Option<String>,
    exponents: Option<(i32, i32)>,
}

/// Numbers keep their text, so that `f32` and `i64` values pass through unchanged.
#[derive(Serialize, Deserialize)]
struct StoredExample {
    case: u64,
    family: String,
    p: Vec<Box<RawValue>>,
    a: Vec<Box<RawValue>>,
    b: Vec<Box<RawValue>>,
    claimed: Box<RawValue>,
    distance: Box<RawValue>,
    ulps: Option<String>,
    error_bound: Box<RawValue>,
    verdict: String,
    cause: String,
}

fn store_number(text: &String) -> Result<Box<RawValue>> {
    Ok(RawValue::from_string(if text.parse::<f64>()?.is_finite() {
        text.clone()
    } else {
        format!("\"{text}\"")
    })?)
}

fn load_number(value: &RawValue) -> Result<String> {
    let text = value.get().trim_matches('"');
    text.parse::<f64>()
        .map(|_| text.into())
        .map_err(|_| anyhow!("{} is not a number", segdist::text::excerpt(text.as_bytes())))
}

fn named<T: Display + Copy>(choices: &[T], name: &str) -> Result<T> {
    choices
        .iter()
        .copied()
        .find(|choice| choice.to_string() == name)
        .ok_or_else(|| anyhow!("{name:?} is not a known verdict or cause"))
}

impl StoredExample {
    fn new(example: &Example) -> Result<Self> {
        let record = example.record();
        let dimensions = record.coordinates.len() / 3;
        let point = |index: usize| {
            record.coordinates[index * dimensions..][..dimensions]
                .iter()
                .map(store_number)
                .collect::<Result<_>>()
        };
        Ok(Self {
            case: record.case,
            family: record.family.to_string(),
            p: point(0)?,
            a: point(1)?,
            b: point(2)?,
            claimed: store_number(&record.claimed)?,
            distance: store_number(&record.distance)?,
            ulps: record.ulps.map(|ulps| ulps.to_string()),
            error_bound: store_number(&record.error_bound)?,
            verdict: record.verdict.to_string(),
            cause: record.cause.to_string(),
        })
    }

    fn load(&self, dimensions: u8) -> Result<Example> {
        let points = [&self.p, &self.a, &self.b];
        ensure!(
            points.iter().all(|point| point.len() == usize::from(dimensions)),
            "case {} is not {dimensions}D",
            self.case
        );
        Ok(Example::from_record(Record {
            case: self.case,
            family: self.family.parse()?,
            coordinates: points.into_iter().flatten().map(|x| load_number(x)).collect::<Result<_>>()?,
            claimed: load_number(&self.claimed)?,
            distance: load_number(&self.distance)?,
            error_bound: load_number(&self.error_bound)?,
            ulps: self.ulps.as_deref().map(str::parse).transpose()?,
            verdict: named(&VERDICTS, &self.verdict)?,
            cause: named(&CAUSES, &self.cause)?,
        }))
    }
}

impl Document {
    pub fn new(settings: Settings, shard: Shard, report: &Report) -> Result<Self> {
        let [correct, close, wrong] = VERDICTS.map(|verdict| report.count(verdict));
        let count = |(family, verdict, cause, cases): (Family, Verdict, Option<Cause>, u64)| Count {
            family: family.to_string(),
            verdict: verdict.to_string(),
            cause: cause.map(|cause| cause.to_string()),
            cases,
        };
        let clean = |family: Option<Family>| CleanRange {
            family: family.map(|family| family.to_string()),
            exponents: report.clean_exponents(family).map(|range| range.into_inner()),
        };
        let by_exponent = report.tally().by_exponent.iter().map(|(&(family, exponent), &(cases, wrong))| {
            Ok(ExponentCount { family: family.to_string(), exponent: exponent.try_into()?, cases, wrong })
        });
        Ok(Self {
            version: VERSION,
            cases: report.cases(),
            correct,
            close,
            wrong,
            complete: report.is_complete(),
            settings,
            shard,
            counts: report.counts().map(count).collect(),
            no_failure_seen: [None]
                .into_iter()
                .chain(report.tally().families().map(Some))
                .map(clean)
                .collect(),
            worst: report.worst().map(StoredExample::new).collect::<Result<_>>()?,
            counterexamples: report.counterexamples().map(StoredExample::new).collect::<Result<_>>()?,
            by_exponent: by_exponent.collect::<Result<_>>()?,
        })
    }

    /// The stored results, once they are seen to add up.
    pub fn report(&self) -> Result<Report> {
        let mut tally = Tally::default();
        for Count { family, verdict, cause, cases } in &self.counts {
            let cause = cause.as_deref().map(|cause| named(&CAUSES, cause)).transpose()?;
            tally.outcomes.insert((family.parse()?, named(&VERDICTS, verdict)?, cause), *cases);
        }
        for ExponentCount { family, exponent, cases, wrong } in &self.by_exponent {
            tally.by_exponent.insert((family.parse()?, (*exponent).into()), (*cases, *wrong));
        }
        for example in &self.worst {
            tally.worst.insert(example.family.parse()?, example.load(self.settings.dim)?);
        }
        for example in &self.counterexamples {
            tally.counterexamples.insert(named(&CAUSES, &example.cause)?, example.load(self.settings.dim)?);
        }
        let adds_up = |counts: &mut dyn Iterator<Item = u64>, total: u64| {
            counts.map(u128::from).sum::<u128>() == total.into()
        };
        let consistent = adds_up(&mut tally.outcomes.values().copied(), self.cases)
            && adds_up(&mut tally.by_exponent.values().map(|counts| counts.0), self.cases)
            && adds_up(&mut tally.by_exponent.values().map(|counts| counts.1), self.wrong)
            && VERDICTS.map(|verdict| tally.total(|_, found, _| found == verdict))
                == [self.correct, self.close, self.wrong];
        ensure!(consistent, "its counts don't add up");
        Ok(Report::from_tally(tally))
    }
}
