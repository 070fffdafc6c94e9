//! What it takes to pass: no error, and no doubt.

use alloc::string::String;

use super::Report;
use crate::level::DoubtKind;
use crate::words::named_enum;

named_enum! {
    /// What a check concludes. It is the same in Rust, on the command line and in every binding.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum LevelVerdict {
        /// No rule found an error, and nothing is in doubt.
        Passed = "passed",
        /// A rule found an error, or there is a warning and warnings are denied.
        Failed = "failed",
        /// No rule found an error, but there are [doubts](Report::doubts).
        Undecided = "undecided",
    }
}

/// Something that was guessed or not read, and that could turn a pass into a failure.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub(crate) kind: DoubtKind,
    pub(crate) message: String,
    pub(crate) is_allowed: bool,
}

impl Doubt {
    /// Its kind.
    pub fn kind(&self) -> DoubtKind {
        self.kind
    }

    /// One sentence that names the cause, and ends in the setting that settles it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the rules [allow](crate::level::Rules::with_allowed) its kind, so that it fails nothing.
    pub fn is_allowed(&self) -> bool {
        self.is_allowed
    }
}

impl Report {
    /// Whether the level passed, failed or is undecided.
    pub fn verdict(&self) -> LevelVerdict {
        if self.is_denied || self.counts().any(|(rule, count)| count > 0 && rule.is_error()) {
            LevelVerdict::Failed
        } else if self.doubts.iter().all(Doubt::is_allowed) {
            LevelVerdict::Passed
        } else {
            LevelVerdict::Undecided
        }
    }

    /// Whether the [verdict](Self::verdict) is a pass.
    pub fn passed(&self) -> bool {
        self.verdict() == LevelVerdict::Passed
    }

    /// What a pass would rest on. They are sought only if no rule found an error.
    ///
    /// ```
    /// use segdist::level::{DoubtKind, Level, LevelVerdict, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let report = Level::from_tiles(&[b"S.~E#".map(char::from)], 1.0, &rules)?.check(&rules)?;
    /// assert_eq!((report.verdict(), report.doubts()[0].kind()), (LevelVerdict::Undecided, DoubtKind::Unnamed));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }
}
