//! What a campaign found.

use std::ops::RangeInclusive;

use super::by_distance::{ByDistance, Moved, Remedy};
use super::example::Example;
use super::tally::Tally;
use crate::audit::inputs::family::Family;
use crate::audit::patterns::pattern::Pattern;
use crate::audit::patterns::profile::Profile;
use crate::sorting::sort_by_key;
use crate::{Cause, Verdict};

/// The results of a campaign. It prints as tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report(pub(crate) Tally);

impl Report {
    pub(crate) fn of(tally: Tally) -> Self {
        let mut report = Self(tally);
        report.0.settle_safe_range();
        report
    }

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
        self.0.settle_safe_range();
    }

    /// Records that the campaign didn't end well, as when its subject crashed after answering.
    pub fn mark_incomplete(&mut self) {
        self.0.stopped = true;
        self.0.settle_safe_range();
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
        self.0.worst.iter()
    }

    /// For each cause of a wrong answer, the first such case, shrunk to few digits. In a world, it is moved to
    /// the origin if it stays wrong there.
    pub fn counterexamples(&self) -> impl Iterator<Item = &Example> {
        self.0.counterexamples.iter()
    }

    /// The wrong answers that look like squares in place of distances, or the reverse.
    #[cfg(feature = "cli")]
    pub(crate) fn lookalikes(&self) -> u64 {
        self.0.lookalikes
    }

    /// Whether it prints with a conclusion as its first line.
    #[cfg(feature = "cli")]
    pub(crate) fn has_opening(&self) -> bool {
        !self.0.opening().text.is_empty()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn blames_only_the_formula(&self) -> bool {
        self.0.opening().blames_nothing_else
    }

    /// Whether the report says to suspect the formula: no float hazard explains some of the wrong answers. In a
    /// world that is judged at the origin, where rounding can't hide a fault.
    pub fn formula_at_fault(&self) -> bool {
        self.0.formula_at_fault()
    }

    /// In a [`World`](crate::audit::World), the subject's errors by distance from the origin.
    pub fn by_distance(&self) -> Option<&ByDistance> {
        self.0.world.as_ref().map(|world| &world.subject)
    }

    /// In a world, the errors of the textbook algorithm so changed, on the same cases.
    pub fn remedy(&self, remedy: Remedy) -> Option<&ByDistance> {
        self.0.world.as_ref().map(|world| &world.remedies[remedy as usize])
    }

    /// In a world, what the function gave for its wrong cases with A subtracted from every point.
    pub fn moved(&self) -> Option<Moved> {
        self.0.world.as_ref()?.moved
    }

    /// The remedies that the report recommends, in a world. [`Remedy::Relative`] was [measured](Self::moved) on
    /// the function. [`Remedy::Double`] is an estimate, from the textbook algorithm.
    pub fn advice(&self) -> Vec<Remedy> {
        self.0.advice()
    }

    /// The counts for each trait that the function's cases can have. Short is below 1, and far is beyond 1,024.
    pub fn by_trait(&self) -> Vec<Pattern> {
        self.0.profile.as_ref().map(Profile::by_trait).unwrap_or_default()
    }

    /// The one or two traits that hold of every wrong answer and of the fewest cases, unless none narrows
    /// them much. Where unlike faults mix, the printed report has a pattern for each.
    ///
    /// In a world, if the [formula is at fault](Self::formula_at_fault), it is the pattern of that fault. Answers
    /// that only rounding made wrong are then left aside. A campaign that broke off has none.
    ///
    /// ```
    /// use segdist::audit::{Campaign, Trait, World, audit};
    /// use segdist::Segment;
    ///
    /// let unguarded = |p: [f64; 2], s: Segment<f64, 2>| if s.a == s.b { f64::NAN } else { segdist::distance(p, s) };
    /// let report = audit(&Campaign::new(2_000).with_generator(World::new(1e3)?.into()), unguarded)?;
    /// assert!(report.pattern().unwrap().traits().eq([Trait::ZeroLength]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn pattern(&self) -> Option<Pattern> {
        self.0.pattern()
    }

    /// The counterexamples as a query file, with their claims and causes. Its first line is a comment
    /// that records the type, function and tolerance. It is empty if there are none.
    #[cfg(feature = "read")]
    pub fn to_query_file(&self) -> String {
        let Some(first) = self.counterexamples().next() else { return String::new() };
        let settings = crate::audit::query_file::saved::QuerySettings {
            scalar: Some(first.scalar),
            function: Some(first.function),
            tolerance: self.0.tolerance,
        };
        let mut text = settings.comment() + &first.function.saved_header(first.points[0].len());
        text.extend(
            self.counterexamples().map(|example| format!("{},{}\n", example.csv_row(), example.cause())),
        );
        text
    }

    /// The widest range of exponents in which no wrong answer was seen, in one family or in all.
    /// A case's exponent is that of its largest coordinate. This is an observation, not a proof.
    ///
    /// For all, each family that fails anywhere must have been seen to pass there, but for the two that are
    /// defined by their size.
    pub fn clean_exponents(&self, family: Option<Family>) -> Option<RangeInclusive<i32>> {
        let must_pass = |&own: &Family| {
            family.is_none()
                && !matches!(own, Family::Huge | Family::Tiny)
                && self.0.total(|found, verdict, _| found == own && verdict == Verdict::Wrong) > 0
        };
        let mut runs = self.clean_runs(family);
        for others in self.0.families().filter(must_pass).map(|own| self.clean_runs(Some(own))) {
            let shared = runs
                .iter()
                .flat_map(|x| others.iter().map(move |y| *x.start().max(y.start())..=*x.end().min(y.end())));
            runs = shared.filter(|run| !run.is_empty()).collect();
        }
        runs.into_iter().max_by_key(|run| run.end() - run.start())
    }

    fn clean_runs(&self, family: Option<Family>) -> Vec<RangeInclusive<i32>> {
        let mut sampled: Vec<(i32, bool)> = Vec::new();
        for (&(found, exponent), &(_, wrong)) in &self.0.by_exponent {
            sampled.extend(family.is_none_or(|wanted| wanted == found).then_some((exponent, wrong > 0)));
        }
        // Of those at one exponent, a failure comes first and stays.
        sort_by_key(&mut sampled, |&(exponent, failed)| (exponent, !failed));
        sampled.dedup_by_key(|&mut (exponent, _)| exponent);
        sampled.split(|&(_, failed)| failed).filter_map(|run| Some(run.first()?.0..=run.last()?.0)).collect()
    }
}
