//! What it takes to pass: no error, and no doubt.

use alloc::string::String;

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
        /// No rule found an error, but there are [doubts](crate::level::Report::doubts).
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
