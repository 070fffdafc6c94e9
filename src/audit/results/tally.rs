//! Counts the results of a campaign.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::by_distance::{ByDistance, Moved, Remedy};
use super::example::Example;
use crate::array::Mapped;
use crate::audit::function::Function;
use crate::audit::function::case::Case;
use crate::audit::inputs::family::Family;
use crate::audit::inputs::world::World;
use crate::audit::patterns::kind::Kind;
use crate::audit::patterns::lead::Lead;
use crate::audit::patterns::profile::Profile;
use crate::audit::running::campaign::Campaign;
use crate::certify::answer::{Answer, Precision};
use crate::certify::ruling::Ruling;
use crate::{Cause, Scalar, Tolerance, Verdict};

/// The contents of a [`Report`](crate::audit::Report).
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub tolerance: Tolerance,
    pub stopped: bool,
    pub outcomes: BTreeMap<(Family, Verdict, Option<Cause>), u64>,
    /// Cases and wrong cases, by the exponent of the largest coordinate.
    pub by_exponent: BTreeMap<(Family, i32), (u64, u64)>,
    /// One for each family, in their order.
    pub worst: Vec<Example>,
    /// One for each cause, in their order.
    pub counterexamples: Vec<Example>,
    /// Wrong answers that look like squares in place of distances, or the reverse.
    pub lookalikes: u64,
    pub world: Option<WorldTally>,
    /// Reports from before there were patterns have none.
    pub profile: Option<Profile>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WorldTally {
    pub tolerance: Tolerance,
    pub precision: Precision,
    pub subject: ByDistance,
    /// Reports from before it was measured have none.
    pub moved: Option<Moved>,
    /// In the order of [`Remedy`].
    pub remedies: [ByDistance; 2],
}

/// No limit of a tolerance is ever NaN.
impl Eq for Tally {}

/// Greater is worse. Among equals the earliest case wins, so that order of arrival doesn't matter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Severity {
    verdict: Verdict,
    size: u64,
    case: Reverse<u64>,
}

impl Example {
    /// In a world it is the error that counts, and among the families the ulps.
    fn severity(&self) -> Severity {
        let size = if self.family == Family::World { Some(self.error_bound.to_bits()) } else { self.ulps };
        Severity { verdict: self.verdict, size: size.unwrap_or(u64::MAX), case: Reverse(self.case) }
    }
}

impl Tally {
    pub fn new(campaign: &Campaign, function: Function, precision: Precision) -> Self {
        let world = campaign.generator.world.map(|_| WorldTally {
            tolerance: campaign.tolerance,
            precision,
            subject: ByDistance::default(),
            moved: Some(Moved::default()),
            remedies: Default::default(),
        });
        Self {
            tolerance: campaign.tolerance,
            world,
            profile: Some(Profile::new(function)),
            ..Self::default()
        }
    }

    /// Records how large an answer's error is. Cases must come in rising order.
    pub fn record_error<T: Scalar, const D: usize>(
        &mut self,
        world: Option<&World>,
        source @ (_, family): (u64, Family),
        case: &Case<T, D>,
        ruling: &Ruling,
        verdict: Verdict,
    ) {
        if let (Some(tally), Some(world)) = (&mut self.world, world) {
            let remedied = Remedy::ALL.mapped(|remedy| case.remedied(remedy, ruling.precision));
            tally.record(world.octave_of(case.largest()), ruling, verdict, remedied);
        }
        self.lookalikes += u64::from(verdict == Verdict::Wrong && case.function.is_lookalike(ruling));
        if verdict != Verdict::Correct
            && self.is_worst(family, verdict, ruling)
            && let Some(cause) = ruling.cause()
        {
            self.keep_as_worst(Example::new(source, case, ruling, cause));
        }
    }

    fn is_worst(&self, family: Family, verdict: Verdict, ruling: &Ruling) -> bool {
        self.worst.iter().find(|held| held.family == family).is_none_or(|held| {
            let held = held.severity();
            let is_larger = || match family {
                Family::World => ruling.error_above(f64::from_bits(held.size)).is_some(),
                _ => ruling.has_more_ulps_than(held.size),
            };
            verdict > held.verdict || (verdict == held.verdict && is_larger())
        })
    }

    /// Records what a case is like and why it is incorrect, if it is. `shown` is the case, or the same at the origin.
    /// Wrong cases must come in rising order.
    pub fn record_kind<T: Scalar, const D: usize>(
        &mut self,
        source: (u64, Family),
        exponent: i32,
        (kind, verdict, cause): (Kind, Verdict, Option<Cause>),
        shown: &Case<T, D>,
        ruling: &Ruling,
    ) {
        self.count(source, exponent, (kind, verdict, cause));
        if let Some(cause) = cause.filter(|_| verdict == Verdict::Wrong)
            && self.counterexamples.iter().all(|held| held.cause != cause)
        {
            self.keep_if_first(Example::new(source, shown, ruling, cause));
        }
    }

    fn count(
        &mut self,
        (number, family): (u64, Family),
        exponent: i32,
        (kind, verdict, cause): (Kind, Verdict, Option<Cause>),
    ) {
        *self.outcomes.entry((family, verdict, cause)).or_default() += 1;
        let counts = self.by_exponent.entry((family, exponent)).or_default();
        *counts = (counts.0 + 1, counts.1 + u64::from(verdict == Verdict::Wrong));
        let Some(profile) = &mut self.profile else { return };
        profile.count(kind);
        // A replay speaks only of its rows.
        if kind.is_wrong() && family != Family::Replay {
            Lead::new(number, kind).offer_to(&mut profile.leads);
        }
    }

    /// Records the answer to a wrong case once A was subtracted, and says whether it is still wrong.
    pub fn record_moved(&mut self, ruling: &Ruling, answer: Answer) -> bool {
        let moved = self.world.as_mut().and_then(|world| world.moved.as_mut());
        moved.is_some_and(|moved| moved.record(&mut ruling.clone(), answer))
    }

    pub fn keep_as_worst(&mut self, example: Example) {
        match self.worst.binary_search_by_key(&example.family, |held| held.family) {
            Ok(at) => self.worst[at] = example,
            Err(at) => self.worst.insert(at, example),
        }
    }

    /// Keeps a counterexample, unless an earlier case has its cause.
    pub fn keep_if_first(&mut self, example: Example) {
        match self.counterexamples.binary_search_by_key(&example.cause, |held| held.cause) {
            Ok(at) if example.case < self.counterexamples[at].case => self.counterexamples[at] = example,
            Ok(_) => {}
            Err(at) => self.counterexamples.insert(at, example),
        }
    }

    /// Adds the results of other cases. The order of merging doesn't matter.
    pub fn merge(&mut self, other: Self) {
        self.stopped |= other.stopped;
        self.lookalikes += other.lookalikes;
        for (key, count) in other.outcomes {
            *self.outcomes.entry(key).or_default() += count;
        }
        for (key, (cases, wrong)) in other.by_exponent {
            let counts = self.by_exponent.entry(key).or_default();
            *counts = (counts.0 + cases, counts.1 + wrong);
        }
        for example in other.worst {
            if self
                .worst
                .iter()
                .all(|held| held.family != example.family || example.severity() > held.severity())
            {
                self.keep_as_worst(example);
            }
        }
        other.counterexamples.into_iter().for_each(|example| self.keep_if_first(example));
        // Counts of only some cases would mislead.
        self.profile = self.profile.take().zip(other.profile).map(|(mut ours, theirs)| {
            ours.merge(theirs);
            ours
        });
        match (&mut self.world, other.world) {
            (Some(ours), Some(theirs)) => ours.merge(&theirs),
            (None, theirs) => self.world = theirs,
            (Some(_), None) => {}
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
        Family::VARIANTS.into_iter().filter(|&wanted| self.total(|family, _, _| family == wanted) > 0)
    }
}

impl WorldTally {
    fn record(&mut self, up_to: f64, ruling: &Ruling, verdict: Verdict, remedied: [Answer; 2]) {
        self.subject.record(up_to, |worst| (verdict == Verdict::Wrong, ruling.error_above(worst)));
        let mut ruling = ruling.clone();
        for (errors, answer) in self.remedies.iter_mut().zip(remedied) {
            errors.record(up_to, |worst| ruling.try_claim(answer, worst));
        }
    }

    fn merge(&mut self, other: &Self) {
        self.moved = self.moved.zip(other.moved).map(|(ours, theirs)| ours.plus(theirs));
        other.subject.octaves().for_each(|octave| self.subject.add(octave));
        for (ours, theirs) in self.remedies.iter_mut().zip(&other.remedies) {
            theirs.octaves().for_each(|octave| ours.add(octave));
        }
    }
}
