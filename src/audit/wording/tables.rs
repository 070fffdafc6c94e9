//! Prints a report.

use std::fmt::{self, Formatter};

use super::words::{grouped, trait_label, two_digits};
use crate::audit::function::Returns;
use crate::audit::results::by_distance::Remedy;
use crate::audit::results::example::Example;
use crate::audit::results::report::Report;
use crate::audit::results::tally::WorldTally;
use crate::certify::answer::Precision;
use crate::{Cause, Verdict};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let opening = self.0.opening();
        if !opening.text.is_empty() {
            writeln!(f, "{}", opening.text)?;
        }
        let [correct, close, wrong] = Verdict::VARIANTS.map(|verdict| self.count(verdict));
        let stopped = if self.is_complete() { "" } else { " (stopped early)" };
        writeln!(f, "{} cases{stopped}: {correct} correct, {close} close, {wrong} wrong", self.cases())?;
        if opening.blames_the_formula {
            self.trait_table(f)?;
        }
        match &self.0.world {
            Some(world) if self.cases() > 0 && !opening.blames_nothing_else => {
                by_distance(f, world)?;
                if self.is_complete() && !opening.blames_the_formula {
                    remedies(f, world)?;
                }
            }
            Some(_) => {}
            None => self.by_family(f)?,
        }
        let lacks_zero = self.0.world.is_some()
            && self.is_complete()
            && self.by_trait().first().is_some_and(|zero| zero.cases() == 0);
        let mut advice = self.0.advice_in_words(opening.blames_the_formula);
        advice.extend(lacks_zero.then(|| "No segment of zero length was tried.".into()));
        if !advice.is_empty() && self.cases() > 0 {
            writeln!(f, "\n{}", advice.join("\n"))?;
        }
        self.by_cause(f)?;
        self.worst_cases(f)?;
        if wrong > 0 {
            writeln!(f, "\ncounterexamples")?;
        }
        self.counterexamples().try_for_each(|example| writeln!(f, "{}: {example}", example.cause()))
    }
}

fn by_distance(f: &mut Formatter<'_>, world: &WorldTally) -> fmt::Result {
    writeln!(f, "\n{:>17}{:>11}{:>11}{:>14}", "up to", "cases", "wrong", "worst error")?;
    for octave in world.subject.octaves() {
        let [up_to, error] = [grouped(octave.up_to()), two_digits(octave.worst_error())];
        writeln!(f, "{up_to:>17}{:>11}{:>11}{error:>14}", octave.cases(), octave.wrong())?;
    }
    writeln!(f, "A case's distance is its largest coordinate. This is an observation, not a proof.")
}

fn remedies(f: &mut Formatter<'_>, world: &WorldTally) -> fmt::Result {
    let Some(moved) = world.moved.filter(|moved| moved.cases() > 0) else { return Ok(()) };
    writeln!(f, "\n{:<34}{:>11}{:>11}{:>14}", "with a remedy", "cases", "wrong", "worst error")?;
    let mut row = |name: &str, cases: u64, wrong: u64, error: f64| {
        writeln!(f, "{name:<34}{cases:>11}{wrong:>11}{:>14}", two_digits(error))
    };
    row("the function, with A subtracted", moved.cases(), moved.wrong(), moved.worst_error())?;
    if world.precision == Precision::Single {
        let errors = &world.remedies[Remedy::Double as usize];
        row(
            "the textbook, in f64",
            errors.octaves().map(|octave| octave.cases()).sum(),
            errors.wrong(),
            errors.worst_error(),
        )?;
    }
    Ok(())
}

impl Report {
    fn trait_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:<28}{:>11}{:>11}", "trait", "cases", "wrong")?;
        let mut patterns = self.by_trait().into_iter().filter(|pattern| pattern.cases() > 0);
        patterns.try_for_each(|pattern| {
            writeln!(f, "{:<28}{:>11}{:>11}", trait_label(&pattern), pattern.cases(), pattern.wrong())
        })
    }

    fn by_family(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:<17}{:>11}{:>11}{:>11}  no failure seen at", "family", "correct", "close", "wrong")?;
        for family in self.0.families().map(Some).chain([None]) {
            let name = family.map_or("all".into(), |family| format!("{family}"));
            let [correct, close, wrong] = Verdict::VARIANTS.map(|verdict| {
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
        )
    }

    fn by_cause(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut causes = Cause::VARIANTS.to_vec();
        causes.retain(|&cause| self.counts().any(|(_, _, found, _)| found == Some(cause)));
        if !causes.is_empty() {
            writeln!(f, "\n{:<28}{:>11}{:>11}", "likely cause", "close", "wrong")?;
        }
        for cause in causes {
            let [_, close, wrong] =
                Verdict::VARIANTS.map(|verdict| self.0.total(|_, v, c| (v, c) == (verdict, Some(cause))));
            writeln!(f, "{cause:<28}{close:>11}{wrong:>11}")?;
        }
        Ok(())
    }

    fn worst_cases(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.worst().next() else { return Ok(()) };
        if self.0.world.is_some() {
            return writeln!(f, "\nworst case\n{first}");
        }
        let truth = if first.function.returns() == Returns::Distance { "distance" } else { "expected" };
        let shown =
            |example: &Example| [&example.claimed, &example.expected].map(|answer| example.shown(answer));
        let width = self.worst().flat_map(shown).map(|text: String| text.len() + 1).fold(25, usize::max);
        writeln!(
            f,
            "\n{:<17}{:>11}{:>width$}{truth:>width$}{:>25}",
            "worst of", "case", "claimed", "absolute error"
        )?;
        for example @ Example { family, case, error_bound, .. } in self.worst() {
            let [claimed, expected] = shown(example);
            writeln!(f, "{family:<17}{case:>11}{claimed:>width$}{expected:>width$}{error_bound:>25?}")?;
        }
        Ok(())
    }
}
