//! What to change, as far as that was measured.

use super::words::counted;
use crate::audit::function::Function;
use crate::audit::patterns::kind::{Kind, Outcome};
use crate::audit::results::by_distance::Remedy;
use crate::audit::results::tally::{Tally, WorldTally};

const PLAIN_FUNCTIONS: &str = "For short functions to paste, which are within 0.001 up to 1,000,000 in f32, see \
                               docs/plain-functions.md in segdist's manual.";

impl Tally {
    /// One sentence a line.
    pub fn advice_in_words(&self, formula_at_fault: bool) -> Vec<String> {
        let Some(profile) = self.evidence() else { return Vec::new() };
        let mut lines = Vec::new();
        if formula_at_fault {
            let answers = match profile.total(Kind::is_of_formula) {
                0 => "the wrong answers to some fresh cases".into(),
                1 => "one wrong answer".into(),
                count => format!("{} wrong answers", counted(count)),
            };
            let place = if self.world.is_some() { " at the origin" } else { "" };
            lines.push(format!(
                "No float hazard of the textbook steps explains {answers}{place}, so suspect the formula."
            ));
        }
        if let Some(world) = &self.world {
            if !formula_at_fault {
                lines.extend(self.remedies_in_words(world));
            }
            if profile.total(|kind| kind.outcome == Outcome::Coarse) > 0 {
                lines.push(
                    "The answer's type is too coarse: even correctly rounded answers, which never count as wrong, miss \
                     the tolerance. Return an offset from A, or a wider type."
                        .into(),
                );
            } else if world.subject.wrong() == 0 {
                lines.push("No remedy is needed.".into());
            }
        }
        let fails_in_a_world = self.world.as_ref().is_some_and(|world| world.subject.wrong() > 0);
        if (formula_at_fault || fails_in_a_world)
            && !matches!(profile.function, Function::Intersects | Function::Cast)
        {
            lines.push(PLAIN_FUNCTIONS.into());
        }
        let tried: u64 = profile.leads.iter().map(|lead| lead.tried).sum();
        if tried > 0 && (self.world.is_some() || formula_at_fault || self.pattern().is_some()) {
            lines.push(format!(
                "The conclusions were also tried on {} fresh cases, made from wrong ones.",
                counted(tried)
            ));
        }
        lines
    }

    fn remedies_in_words(&self, world: &WorldTally) -> Vec<String> {
        let Some(moved) = world.moved.filter(|moved| moved.cases() > 0) else { return Vec::new() };
        let advice = self.advice();
        let [cases, mended] = [moved.cases(), moved.cases() - moved.wrong()].map(counted);
        let mut lines = vec![match advice.contains(&Remedy::Relative) {
            true => format!(
                "Subtract A from every point first. The function then got all {cases} of its wrong cases right."
            ),
            false => format!(
                "With A subtracted from every point, the function got {mended} of its {cases} wrong cases right."
            ),
        }];
        if advice.contains(&Remedy::Double) {
            lines.push("Computing in f64 should meet the tolerance. That is an estimate, from the textbook algorithm.".into());
        }
        lines
    }
}
