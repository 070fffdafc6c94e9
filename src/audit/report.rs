//! What a campaign found.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::ops::RangeInclusive;

use super::{Family, Query};
use crate::{Cause, Certificate, Float, Scalar, Verdict};

/// One incorrect answer. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example(pub(super) Record);

/// The contents of an [`Example`], for the `segdist` binary to store. Not a stable interface.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub case: u64,
    pub family: Family,
    /// P, A and B. Numbers are kept in shortest round-trip form, whatever their type.
    pub coordinates: Vec<String>,
    pub claimed: String,
    pub distance: String,
    pub error_bound: String,
    pub ulps: Option<u64>,
    pub verdict: Verdict,
    pub cause: Cause,
}

impl Example {
    pub(super) fn new<T: Scalar, F: Float, const D: usize>(
        (case, family): (u64, Family),
        query: &Query<T, D>,
        certificate: &Certificate<F>,
        cause: Cause,
    ) -> Self {
        Self(Record {
            case,
            family,
            coordinates: query.points().as_flattened().iter().map(|x| format!("{x:?}")).collect(),
            claimed: format!("{:?}", certificate.claim()),
            distance: format!("{:?}", certificate.distance()),
            error_bound: format!("{:?}", certificate.error_bound()),
            ulps: certificate.ulps(),
            verdict: certificate.verdict(),
            cause,
        })
    }

    /// The case that it came from, for [`Generator::query`](super::Generator::query).
    pub fn case(&self) -> u64 {
        self.0.case
    }

    /// The family of that case.
    pub fn family(&self) -> Family {
        self.0.family
    }

    /// The likely cause of the error.
    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// A row for a query file: the coordinates of P, A and B, then the claim.
    pub fn csv_row(&self) -> String {
        format!("{},{}", self.0.coordinates.join(","), self.0.claimed)
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { coordinates, claimed, distance, .. } = &self.0;
        for (name, point) in ["p", "a", "b"].iter().zip(coordinates.chunks((coordinates.len() / 3).max(1))) {
            write!(f, "{name} = ({}) ", point.join(", "))?;
        }
        write!(f, "gave {claimed}, but the distance is {distance}")
    }
}

/// For the `segdist` binary, which stores reports. Not a stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
impl Example {
    pub fn from_record(record: Record) -> Self {
        Self(record)
    }

    pub fn record(&self) -> &Record {
        &self.0
    }
}

/// Greater is worse. Among equals the earliest case wins, so that order of arrival doesn't matter.
pub(super) fn severity(verdict: Verdict, ulps: Option<u64>, case: u64) -> impl Ord {
    (verdict, ulps.unwrap_or(u64::MAX), Reverse(case))
}

/// The results of a campaign. It prints as tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report(pub(super) Tally);

/// The contents of a [`Report`], for the `segdist` binary to store. Not a stable interface.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub stopped: bool,
    pub outcomes: BTreeMap<(Family, Verdict, Option<Cause>), u64>,
    /// Cases and wrong cases, by the exponent of the largest coordinate.
    pub by_exponent: BTreeMap<(Family, i32), (u64, u64)>,
    pub worst: BTreeMap<Family, Example>,
    pub counterexamples: BTreeMap<Cause, Example>,
}

impl Tally {
    /// Adds the results of other cases. The order of merging doesn't matter.
    pub(super) fn merge(&mut self, other: Self) {
        self.stopped |= other.stopped;
        for (key, count) in other.outcomes {
            *self.outcomes.entry(key).or_default() += count;
        }
        for (key, (cases, wrong)) in other.by_exponent {
            let counts = self.by_exponent.entry(key).or_default();
            *counts = (counts.0 + cases, counts.1 + wrong);
        }
        let rank = |Example(record): &Example| severity(record.verdict, record.ulps, record.case);
        for (family, example) in other.worst {
            if self.worst.get(&family).is_none_or(|held| rank(&example) > rank(held)) {
                self.worst.insert(family, example);
            }
        }
        for (cause, example) in other.counterexamples {
            if self.counterexamples.get(&cause).is_none_or(|held| example.case() < held.case()) {
                self.counterexamples.insert(cause, example);
            }
        }
    }

    /// The cases that a test accepts.
    pub fn total(&self, test: impl Fn(Family, Verdict, Option<Cause>) -> bool) -> u64 {
        self.outcomes
            .iter()
            .filter(|&(&(family, verdict, cause), _)| test(family, verdict, cause))
            .map(|(_, n)| n)
            .sum()
    }

    /// The families that have cases.
    pub fn families(&self) -> impl Iterator<Item = Family> {
        Family::ALL.iter().copied().filter(|&wanted| self.total(|family, _, _| family == wanted) > 0)
    }
}

impl Report {
    /// Adds the results of other cases, such as another shard's. The order doesn't matter, and
    /// every shard of a campaign merges into exactly the unsharded report.
    ///
    /// A report doesn't hold its settings, so it is for you to merge each shard once.
    ///
    /// ```
    /// use segdist::audit::{Campaign, audit};
    ///
    /// let run = |campaign: Campaign| audit::<f32, f32, 2>(&campaign, segdist::float::distance);
    /// let mut report = run(Campaign::new(100).with_shard(1, 2)?)?;
    /// report.merge(run(Campaign::new(100).with_shard(2, 2)?)?);
    /// assert_eq!(report, run(Campaign::new(100))?);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }

    /// Records that the campaign didn't end well, as when its subject crashed after answering.
    pub fn mark_incomplete(&mut self) {
        self.0.stopped = true;
    }

    /// False if the campaign was stopped before its end.
    pub fn is_complete(&self) -> bool {
        !self.0.stopped
    }

    /// The number of cases that were judged.
    pub fn cases(&self) -> u64 {
        self.0.outcomes.values().sum()
    }

    /// The number of cases with a verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.0.total(|_, found, _| found == verdict)
    }

    /// The number of cases for each family, verdict and cause that occurred.
    pub fn counts(&self) -> impl Iterator<Item = (Family, Verdict, Option<Cause>, u64)> {
        self.0.outcomes.iter().map(|(&(family, verdict, cause), &count)| (family, verdict, cause, count))
    }

    /// For each family with an incorrect answer, the one that is the most ulps off.
    pub fn worst(&self) -> impl Iterator<Item = &Example> {
        self.0.worst.values()
    }

    /// For each cause of a wrong answer, the first such case, shrunk to few digits.
    pub fn counterexamples(&self) -> impl Iterator<Item = &Example> {
        self.0.counterexamples.values()
    }

    /// The widest range of exponents in which no wrong answer was seen, in one family or in all.
    /// A case's exponent is that of its largest coordinate. This is an observation, not a proof.
    pub fn clean_exponents(&self, family: Option<Family>) -> Option<RangeInclusive<i32>> {
        let mut failed = BTreeMap::new();
        for (&(found, exponent), &(_, wrong)) in &self.0.by_exponent {
            if family.is_none_or(|wanted| wanted == found) {
                *failed.entry(exponent).or_insert(false) |= wrong > 0;
            }
        }
        let sampled: Vec<(i32, bool)> = failed.into_iter().collect();
        let runs =
            sampled.split(|&(_, failed)| failed).filter_map(|run| Some(run.first()?.0..=run.last()?.0));
        runs.max_by_key(|run| run.end() - run.start())
    }
}

/// For the `segdist` binary, which stores reports. Not a stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
impl Report {
    pub fn from_tally(tally: Tally) -> Self {
        Self(tally)
    }

    pub fn tally(&self) -> &Tally {
        &self.0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const VERDICTS: [Verdict; 3] = [Verdict::Correct, Verdict::Close, Verdict::Wrong];
        let [correct, close, wrong] = VERDICTS.map(|verdict| self.count(verdict));
        let stopped = if self.is_complete() { "" } else { " (stopped early)" };
        writeln!(f, "{} cases{stopped}: {correct} correct, {close} close, {wrong} wrong", self.cases())?;

        writeln!(f, "\n{:<17}{:>11}{:>11}{:>11}  no failure seen at", "family", "correct", "close", "wrong")?;
        for family in self.0.families().map(Some).chain([None]) {
            let name = family.map_or("all".into(), |family| format!("{family}"));
            let [correct, close, wrong] = VERDICTS.map(|verdict| {
                self.0.total(|f, v, _| v == verdict && family.is_none_or(|wanted| wanted == f))
            });
            let clean = self
                .clean_exponents(family)
                .map_or("-".into(), |run| format!("2^{} to 2^{}", run.start(), run.end()));
            writeln!(f, "{name:<17}{correct:>11}{close:>11}{wrong:>11}  {clean}")?;
        }
        writeln!(
            f,
            "The last column sizes a case by its largest coordinate. It is an observation, not a proof."
        )?;

        let causes: alloc::collections::BTreeSet<Cause> =
            self.counts().filter_map(|(_, _, cause, _)| cause).collect();
        if !causes.is_empty() {
            writeln!(f, "\n{:<28}{:>11}{:>11}", "likely cause", "close", "wrong")?;
        }
        for cause in causes {
            let [_, close, wrong] =
                VERDICTS.map(|verdict| self.0.total(|_, v, c| (v, c) == (verdict, Some(cause))));
            writeln!(f, "{cause:<28}{close:>11}{wrong:>11}")?;
        }

        if self.worst().next().is_some() {
            writeln!(
                f,
                "\n{:<17}{:>11}{:>25}{:>25}{:>25}",
                "worst of", "case", "claimed", "distance", "absolute error"
            )?;
        }
        for Example(Record { family, case, claimed, distance, error_bound, .. }) in self.worst() {
            writeln!(f, "{family:<17}{case:>11}{claimed:>25}{distance:>25}{error_bound:>25}")?;
        }

        if wrong > 0 {
            writeln!(f, "\ncounterexamples")?;
        }
        self.counterexamples().try_for_each(|example| writeln!(f, "{}: {example}", example.cause()))
    }
}
