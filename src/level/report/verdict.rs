//! What it takes to pass: the one policy behind `Report::passed`, `Checked::passed` and the exit code.

use super::Report;
use crate::level::Rule;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Clean,
    /// The only findings are warnings.
    Warned,
    /// No rule found an error, but some needed a plane and didn't run.
    Incomplete,
    Failed,
    /// So little ran that a pass would say nothing of what was asked.
    Unchecked(&'static str),
}

impl Report {
    /// Whether every rule that was switched on ran, and none found an error.
    ///
    /// That is stricter than `segdist check` and `Checked::passed`, for which a rule that needs a plane
    /// is only a warning on a 3D level, provided that it isn't reach or pockets and that another rule ran.
    pub fn passed(&self) -> bool {
        self.standing() <= Standing::Warned
    }

    pub(crate) fn standing(&self) -> Standing {
        let mut broken = self.counts().filter(|&(_, count)| count > 0).map(|(rule, _)| rule).peekable();
        let has_findings = broken.peek().is_some();
        if self.not_run.contains(&Rule::Unreachable) {
            Standing::Unchecked("reach was not checked, because the level is 3D")
        } else if self.not_run.contains(&Rule::Pocket) {
            Standing::Unchecked("pockets were not sought, because the level is 3D")
        } else if !self.not_run.is_empty() && self.counts().next().is_none() {
            Standing::Unchecked("no rule was run, because the level is 3D")
        } else if broken.any(Rule::is_error) {
            Standing::Failed
        } else if !self.not_run.is_empty() {
            Standing::Incomplete
        } else if has_findings {
            Standing::Warned
        } else {
            Standing::Clean
        }
    }

    /// Whether it passes as a file with these warnings does.
    #[cfg(feature = "read")]
    pub(crate) fn passes_with(&self, warnings: &[String], deny_warnings: bool) -> bool {
        if deny_warnings {
            self.standing() == Standing::Clean && warnings.is_empty()
        } else {
            self.standing() <= Standing::Incomplete
        }
    }
}
