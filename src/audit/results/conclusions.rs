//! What follows from the counts. The report's words, fields and picture all take it from here.

use super::by_distance::Remedy;
use super::tally::{Tally, WorldTally};
use crate::Verdict;
use crate::audit::patterns::kind::{Kind, Outcome};
use crate::audit::patterns::pattern::Pattern;
use crate::audit::patterns::profile::Profile;
use crate::certify::answer::Precision;

impl WorldTally {
    /// Whether the function got all its wrong cases right once A was subtracted.
    pub fn is_mended_by_moving(&self) -> bool {
        self.moved.is_some_and(|moved| moved.cases() > 0 && moved.wrong() == 0)
    }
}

impl Profile {
    /// For cases that weren't asked again at the origin. Among extreme inputs a few errors defy the diagnosis, so
    /// those that do must have a pattern or be most of them.
    pub fn formula_at_fault(&self) -> bool {
        let is_far = || self.pattern().is_some_and(|pattern| pattern.beyond().is_some());
        let are_most = 2 * self.total(Kind::is_of_formula) > self.total(Kind::is_wrong);
        (are_most && !is_far()) || !self.without_fresh_cases().formula_patterns().is_empty()
    }

    pub fn without_fresh_cases(&self) -> Self {
        Self { leads: Vec::new(), ..self.clone() }
    }
}

impl Tally {
    /// Its profile, if anything may be concluded from that.
    pub fn evidence(&self) -> Option<&Profile> {
        self.profile.as_ref().filter(|_| !self.stopped)
    }

    pub fn formula_at_fault(&self) -> bool {
        self.evidence().is_some_and(|profile| match &self.world {
            Some(world) => !world.is_mended_by_moving() && profile.seen().any(Kind::is_of_formula),
            None => profile.formula_at_fault(),
        })
    }

    pub fn pattern(&self) -> Option<Pattern> {
        match self.evidence()? {
            profile if self.world.is_some() && self.formula_at_fault() => {
                profile.pattern_of(&Kind::is_of_formula)
            }
            profile => profile.pattern(),
        }
    }

    pub fn advice(&self) -> Vec<Remedy> {
        let Some((world, profile)) = self.world.as_ref().zip(self.evidence()) else {
            return Vec::new();
        };
        let in_f64 = &world.remedies[Remedy::Double as usize];
        let works = |remedy: &Remedy| match remedy {
            Remedy::Relative => {
                world.is_mended_by_moving()
                    && world.moved.is_some_and(|moved| world.subject.is_within_limit(moved.worst_error()))
            }
            Remedy::Double => {
                // Far out, an error that no hazard explains may be one of the formula that A hides.
                let is_explained = self.total(|_, verdict, cause| {
                    verdict == Verdict::Wrong
                        && Outcome::of_cause(cause, Outcome::Numeric) == Outcome::Formula
                }) == 0;
                world.precision == Precision::Single
                    && world.subject.wrong() > 0
                    && is_explained
                    && !profile.fresh().any(Kind::is_of_formula)
                    && in_f64.octaves().all(|octave| in_f64.is_met(&octave))
            }
        };
        Remedy::ALL.into_iter().filter(works).collect()
    }

    /// Gives the errors by distance what they need to say how far out the function is safe.
    pub fn settle_safe_range(&mut self) {
        let Some(world) = &mut self.world else { return };
        let is_mended = world.is_mended_by_moving();
        let stays = |profile: &Profile| !is_mended && profile.counts.keys().any(Kind::stays);
        world.subject.ceiling = match &self.profile {
            _ if self.stopped => Some(0.0),
            Some(profile) if stays(profile) => Some(0.0),
            Some(profile) => profile.fresh().map(Kind::right_up_to).reduce(f64::min),
            None => None,
        };
        for errors in world.remedies.iter_mut().chain([&mut world.subject]) {
            errors.limit = world.tolerance.only_absolute();
        }
    }
}
