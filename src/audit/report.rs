//! What a campaign found.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::by_distance::{ByDistance, Remedy};
use super::example::Example;
use super::family::Family;
use super::tally::Tally;
use crate::{Cause, Verdict};

/// The results of a campaign. It prints as tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report(pub(super) Tally);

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

    /// For each family with an incorrect answer, the one that is the most ulps off. In a world, the one with the
    /// greatest error.
    pub fn worst(&self) -> impl Iterator<Item = &Example> {
        self.0.worst.values()
    }

    /// For each cause of a wrong answer, the first such case, shrunk to few digits.
    pub fn counterexamples(&self) -> impl Iterator<Item = &Example> {
        self.0.counterexamples.values()
    }

    /// The wrong answers that look like squares in place of distances, or the reverse.
    #[cfg(feature = "cli")]
    pub(crate) fn lookalikes(&self) -> u64 {
        self.0.lookalikes
    }

    /// In a [`World`](super::World), the subject's errors by distance from the origin.
    pub fn by_distance(&self) -> Option<&ByDistance> {
        self.0.world.as_ref().map(|world| &world.subject)
    }

    /// In a world, the errors of the textbook algorithm so changed, on the same cases.
    pub fn remedy(&self, remedy: Remedy) -> Option<&ByDistance> {
        self.0.world.as_ref().map(|world| &world.remedies[remedy as usize])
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
