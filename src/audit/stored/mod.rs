//! The JSON form of an audit report. Users keep these, so every later release must read them.

mod example;
pub mod merge;
mod patterns;
mod settings;
mod values;
mod world;

use anyhow::{Context, Result, bail, ensure};
use example::StoredExample;
#[cfg(feature = "cli")]
pub use patterns::pattern_json;
use patterns::{StoredKind, StoredLead};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use settings::{AuditSettings, ScalarType, Shard};
use values::family_named;
use world::{Remedies, StoredMoved, StoredOctave};

use super::{Campaign, Family, Remedy, Report};
use crate::audit::patterns::profile::Profile;
use crate::audit::results::tally::Tally;
use crate::{Cause, Verdict};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Document {
    version: u32,
    cases: u64,
    correct: u64,
    close: u64,
    wrong: u64,
    complete: bool,
    /// This and the next two follow from `profile`. Earlier reports have none of them, nor `moved` or `advice`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pattern: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    by_trait: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    formula_at_fault: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<StoredMoved>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    advice: Option<Vec<&'static str>>,
    /// With a world these three are all there, and this one may be null.
    #[serde(skip_serializing_if = "Option::is_none")]
    safe_up_to: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_distance: Option<Vec<StoredOctave>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedies: Option<Remedies>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lookalikes: Option<u64>,
    pub settings: AuditSettings,
    pub shard: Shard,
    counts: Vec<Count>,
    no_failure_seen: Vec<CleanRange>,
    worst: Vec<StoredExample>,
    counterexamples: Vec<StoredExample>,
    by_exponent: Vec<ExponentCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Vec<StoredKind>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    leads: Vec<StoredLead>,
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

impl Document {
    pub fn new(settings: AuditSettings, shard: Shard, report: &Report) -> Result<Self> {
        let [correct, close, wrong] = Verdict::VARIANTS.map(|verdict| report.count(verdict));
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
        let by_exponent = report.0.by_exponent.iter().map(|(&(family, exponent), &(cases, wrong))| {
            Ok(ExponentCount { family: family.to_string(), exponent: exponent.try_into()?, cases, wrong })
        });
        let world = report.0.world.as_ref();
        let profile = report.0.profile.as_ref();
        let name = |remedy: Remedy| if remedy == Remedy::Relative { "relative" } else { "f64" };
        Ok(Self {
            pattern: profile.map(|_| patterns::pattern_json(report.pattern())),
            formula_at_fault: profile.map(|_| report.formula_at_fault()),
            leads: profile.map(Profile::store_leads).unwrap_or_default(),
            by_trait: profile.map(Profile::by_trait_json),
            moved: report.moved().map(StoredMoved::new),
            advice: profile.map(|_| report.advice().into_iter().map(name).collect()),
            profile: profile.map(Profile::store),
            version: VERSION,
            cases: report.cases(),
            correct,
            close,
            wrong,
            complete: report.is_complete(),
            safe_up_to: world.map(|world| world.subject.safe_up_to().into()),
            by_distance: world.map(|world| world::store(&world.subject)),
            remedies: world.map(Remedies::new),
            lookalikes: Some(report.0.lookalikes).filter(|&count| count > 0),
            settings,
            shard,
            counts: report.counts().map(count).collect(),
            no_failure_seen: [None].into_iter().chain(report.0.families().map(Some)).map(clean).collect(),
            worst: report.worst().map(StoredExample::new).collect::<Result<_>>()?,
            counterexamples: report.counterexamples().map(StoredExample::new).collect::<Result<_>>()?,
            by_exponent: by_exponent.collect::<Result<_>>()?,
        })
    }

    pub fn parse(text: &str) -> Result<Self> {
        const NOT_A_REPORT: &str = "this is not a report from `segdist audit --format json`";
        let untyped: Value = serde_json::from_str(text).context(NOT_A_REPORT)?;
        let version = untyped["version"].as_u64().context(NOT_A_REPORT)?;
        ensure!(
            version == u64::from(VERSION),
            "the report has format version {version}, but this release reads {VERSION}"
        );
        serde_json::from_str(text).context(NOT_A_REPORT)
    }

    /// The results of a whole shard, once they are seen to add up.
    pub fn report(&self) -> Result<Report> {
        ensure!(self.complete, "its campaign stopped early; run that shard again");
        let share =
            Campaign::new(self.settings.cases).with_shard(self.shard.index, self.shard.count)?.case_range();
        let expected = share.end - share.start;
        ensure!(self.cases == expected, "it has {} cases, but its shard has {expected}", self.cases);
        let mut tally = Tally {
            tolerance: self.settings.tolerance()?,
            lookalikes: self.lookalikes.unwrap_or(0),
            ..Tally::default()
        };
        match (&self.settings.world, &self.by_distance, &self.remedies) {
            (Some(_), Some(octaves), Some(remedies)) => {
                tally.world =
                    Some(world::load(octaves, remedies, self.moved.as_ref(), &self.settings, self.cases)?)
            }
            (None, None, None) => {}
            _ => bail!("a report has `by_distance` and `remedies` just if it has a world"),
        }
        let load = |rows: &Vec<StoredKind>| {
            Profile::load(rows, &self.leads, self.settings.function, [self.cases, self.wrong])
        };
        let profile = self.profile.as_ref().map(load);
        for Count { family, verdict, cause, cases } in &self.counts {
            let cause = cause.as_deref().map(str::parse).transpose()?;
            tally.outcomes.insert((family_named(family)?, verdict.parse()?, cause), *cases);
        }
        for ExponentCount { family, exponent, cases, wrong } in &self.by_exponent {
            tally.by_exponent.insert((family_named(family)?, (*exponent).into()), (*cases, *wrong));
        }
        for example in &self.worst {
            tally.keep_as_worst(example.load(&self.settings)?);
        }
        for example in &self.counterexamples {
            tally.keep_if_first(example.load(&self.settings)?);
        }
        let adds_up = |counts: &mut dyn Iterator<Item = u64>, total: u64| {
            counts.map(u128::from).sum::<u128>() == total.into()
        };
        let consistent = adds_up(&mut tally.outcomes.values().copied(), self.cases)
            && adds_up(&mut tally.by_exponent.values().map(|counts| counts.0), self.cases)
            && adds_up(&mut tally.by_exponent.values().map(|counts| counts.1), self.wrong)
            && Verdict::VARIANTS.map(|verdict| tally.total(|_, found, _| found == verdict))
                == [self.correct, self.close, self.wrong]
            && tally.world.as_ref().is_none_or(|world| world.subject.wrong() == self.wrong)
            && tally.lookalikes <= self.wrong;
        ensure!(consistent, "its counts don't add up");
        Ok(Report::of(Tally { profile: profile.transpose()?, ..tally }))
    }
}
