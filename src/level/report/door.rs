//! Which doors opened, and why the others didn't.

use alloc::string::String;

use crate::level::{Finding, Rule};
use crate::words::listed;

const DOORS_NAMED: usize = 3;

/// What became of a door that the [rules](crate::level::Rules::with_door) name.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub(crate) door: String,
    pub(crate) key: String,
    pub(crate) opened_by: Option<String>,
    /// Present if the level has the door, and it stays shut.
    pub(crate) hindrance: Option<Hindrance>,
}

/// What keeps the agent from a key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hindrance {
    NoKey,
    BehindItsOwn,
    /// The name of another door, whose opening would be enough.
    Behind(String),
    OutOfReach,
}

impl Door {
    /// The door's layer, as the rules name it.
    pub fn door(&self) -> &str {
        &self.door
    }

    /// The key's layer, as the rules name it.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Whether the agent can get to a key that opens it.
    pub fn is_opened(&self) -> bool {
        self.opened_by.is_some()
    }

    /// The layer of the key that opened it. That is another than its [own](Self::key) if the agent got to that one first.
    pub fn opened_by(&self) -> Option<&str> {
        self.opened_by.as_deref()
    }

    /// Why it stays shut, as reports store that.
    pub(crate) fn cause(&self) -> Option<&'static str> {
        Some(match self.hindrance.as_ref()? {
            Hindrance::NoKey => "no-key",
            Hindrance::BehindItsOwn => "key-behind-own-door",
            Hindrance::Behind(_) => "key-behind-other-door",
            Hindrance::OutOfReach => "key-out-of-reach",
        })
    }

    fn why_shut(&self) -> Option<String> {
        let Self { door, key, .. } = self;
        let cause = match self.hindrance.as_ref()? {
            Hindrance::NoKey => format!("there is no key {key}"),
            Hindrance::BehindItsOwn => format!("key {key} is behind its own door"),
            Hindrance::Behind(other) => format!("key {key} is behind door {other}"),
            Hindrance::OutOfReach => format!("key {key} can't be reached"),
        };
        Some(format!("door {door} stays shut because {cause}"))
    }
}

impl Finding {
    /// Whether it is about something that is cut off, and not by a crack.
    pub(crate) fn may_be_due_to_doors(&self) -> bool {
        matches!(self.reason.rule(), Rule::Unreachable | Rule::Pocket)
            && self.obstruction.iter().all(|cut| cut.repair.is_none())
    }

    /// Names the doors that stay shut, if they may be its cause.
    pub(crate) fn mention(&mut self, doors: &[Door]) {
        let shut = listed(doors.iter().filter_map(Door::why_shut), DOORS_NAMED);
        if self.may_be_due_to_doors() && !shut.is_empty() {
            self.message = format!("{}; {shut}", self.message);
        }
    }
}
