//! A check's result in a few lines, and the phrases that the command line's table shares.

use std::fmt;

use super::checked::Checked;
use crate::level::{Doubt, Finding, Place};
use crate::text::{Spelling, for_terminal};
use crate::words::{listed, number};

const FINDINGS_SHOWN: usize = 20;

/// A place's layer and id, and its part if it has one.
pub(crate) fn shape(place: &Place) -> String {
    let part = place.part().map_or(String::new(), |part| format!(", part {part}"));
    format!("[{}, {}{part}]", place.layer(), place.id())
}

impl Finding {
    /// Its message, with its distance and threshold as `spell` writes them.
    pub(crate) fn measured(&self, spelling: Spelling, spell: impl Fn(f64) -> String) -> String {
        // Next to a barrier, a crack or a setting that mends it, the widest radius would only confuse.
        if self.barrier().is_some() || self.repair().is_some() || self.advice.is_some() {
            return self.describe(spelling);
        }
        let threshold =
            self.threshold().map_or(String::new(), |limit| format!(", threshold {}", spell(limit)));
        format!("{}: distance {}{threshold}", self.describe(spelling), spell(self.measurement().distance()))
    }
}

impl Checked {
    /// The verdict, in capitals unless it is a pass.
    pub(crate) fn headline(&self) -> String {
        let verdict = self.verdict().to_string();
        if self.passed() { verdict } else { verdict.to_uppercase() }
    }
}

impl Doubt {
    pub(crate) fn line(&self) -> String {
        format!("{} {}: {}", if self.is_allowed() { "allowed" } else { "doubt" }, self.kind(), self.message())
    }
}

/// The verdict and counts, and then a line for each doubt, warning, note and one of the worst 20 findings.
/// Control characters in names are spelt out.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = listed(self.report.counts().map(|(rule, count)| format!("{count} {rule}")), usize::MAX);
        let counts = if counts.is_empty() { "no rule was run" } else { &counts };
        write!(f, "{} ({counts})", self.headline())?;

        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let findings = self.report.findings().iter().take(FINDINGS_SHOWN).map(|finding| {
            let [place, _] = finding.measurement().places();
            let point = listed(place.point().iter().copied().map(number), usize::MAX);
            let (severity, rule, measured) =
                (finding.severity(), finding.rule(), finding.measured(self.spelling, number));
            format!("{severity} {rule} at ({point}) {}: {measured}", shape(place))
        });
        let mut lines = self.doubts().iter().map(Doubt::line).chain(warnings).chain(notes).chain(findings);
        lines.try_for_each(|line| write!(f, "\n  {}", for_terminal(&line)))
    }
}
