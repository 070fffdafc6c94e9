//! A check's result in a few lines, and the phrases that the command line's table shares.

use std::fmt;

use super::checked::Checked;
use crate::level::{Finding, Place};
use crate::text::{Spelling, for_terminal};
use crate::words::{listed, number};

pub(crate) const LAYERS_SHOWN: usize = 30;
const FINDINGS_SHOWN: usize = 20;

/// A place's layer and id, and its part if it has one.
pub(crate) fn shape(place: &Place) -> String {
    let part = place.part().map_or(String::new(), |part| format!(", part {part}"));
    format!("[{}, {}{part}]", place.layer(), place.id())
}

impl Finding {
    /// Its message, with its distance and threshold as `spell` writes them.
    pub(crate) fn measured(&self, spelling: Spelling, spell: impl Fn(f64) -> String) -> String {
        // Next to a barrier or a crack, the widest radius would only confuse.
        if self.barrier().is_some() || self.repair().is_some() {
            return self.describe(spelling);
        }
        let threshold =
            self.threshold().map_or(String::new(), |limit| format!(", threshold {}", spell(limit)));
        format!("{}: distance {}{threshold}", self.describe(spelling), spell(self.measurement().distance()))
    }
}

impl Checked {
    /// What the pass rests on, if anything.
    pub(crate) fn assumption(&self) -> Option<String> {
        let names = listed(self.assumed_open.iter().map(|name| format!("{name:?}")), LAYERS_SHOWN);
        let [solid, open] = ["solid", "open"].map(|setting| self.spelling.name(setting));
        (!names.is_empty()).then(|| {
            format!(
                "the pass rests on layers that have no role and were assumed open: {names}; \
                 say which they are with {solid} or {open}, or pass {}",
                self.spelling.switched_on("strict")
            )
        })
    }
}

/// The verdict and counts, and then a line for each warning, note and one of the worst 20 findings.
/// Control characters in names are spelt out.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = listed(self.report.counts().map(|(rule, count)| format!("{count} {rule}")), usize::MAX);
        let counts = if counts.is_empty() { "no rule was run" } else { &counts };
        write!(f, "{} ({counts})", if self.passed() { "passed" } else { "FAILED" })?;

        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let findings = self.report.findings().iter().take(FINDINGS_SHOWN).map(|finding| {
            let [place, _] = finding.measurement().places();
            let point = listed(place.point().iter().copied().map(number), usize::MAX);
            let (severity, rule, measured) =
                (finding.severity(), finding.rule(), finding.measured(self.spelling, number));
            format!("{severity} {rule} at ({point}) {}: {measured}", shape(place))
        });
        let mut lines = self.assumption().into_iter().chain(warnings).chain(notes).chain(findings);
        lines.try_for_each(|line| write!(f, "\n  {}", for_terminal(&line)))
    }
}
