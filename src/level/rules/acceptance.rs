//! Lets each finding of a baseline accept one of the level.

use alloc::string::ToString;
use alloc::vec::Vec;

use crate::level::settings::known::{Condition, Identity, Known, KnownBarrier, KnownDoor, KnownPlace};
use crate::level::{Door, Finding, Place};
use crate::sorting::sort_by;

/// The known findings that have one identity.
struct Expected {
    identity: Identity,
    /// Those that have accepted nothing yet.
    unused: Vec<Condition>,
    has_refused: bool,
}

#[derive(Default)]
pub(super) struct Acceptance {
    /// In the order of their identities.
    expected: Vec<Expected>,
    unused: usize,
    doors: Vec<KnownDoor>,
    /// Whether a door is shut that was open, or is shut for another reason.
    has_door_changed: bool,
    pub accepted: Vec<Finding>,
}

impl Acceptance {
    pub fn of(known: &Known) -> Self {
        let mut findings: Vec<_> = known.findings.iter().collect();
        sort_by(&mut findings, |x, y| x.0.cmp(&y.0));
        let expected = findings.chunk_by(|x, y| x.0 == y.0).map(|same| Expected {
            identity: same[0].0.clone(),
            unused: same.iter().map(|(_, condition)| condition.clone()).collect(),
            has_refused: false,
        });
        Self {
            expected: expected.collect(),
            unused: findings.len(),
            doors: known.doors.clone(),
            ..Self::default()
        }
    }

    /// Must come before the findings that a shut door may explain.
    pub fn compare_doors(&mut self, doors: &[Door]) {
        self.has_door_changed = doors.iter().any(|door| {
            let known = self.doors.iter().find(|known| known.door == door.door() && known.key == door.key());
            known.zip(door.cause()).is_some_and(|(known, cause)| {
                known.is_opened || known.cause.as_ref().is_some_and(|old| old != cause)
            })
        });
    }

    /// Takes the finding, if it is known. It is made only if it might be.
    pub fn accepts(&mut self, finding: impl FnOnce() -> Finding) -> bool {
        if self.unused == 0 {
            return false;
        }
        let finding = finding();
        let identity = identity_of(&finding);
        let is_known =
            self.use_up(&identity, &finding) || self.use_up(&Identity { goal: None, ..identity }, &finding);
        self.accepted.extend(is_known.then_some(finding));
        is_known
    }

    fn use_up(&mut self, identity: &Identity, finding: &Finding) -> bool {
        let Ok(found) = self.expected.binary_search_by(|expected| expected.identity.cmp(identity)) else {
            return false;
        };
        let Expected { unused, has_refused, .. } = &mut self.expected[found];
        let new = condition_of(finding);
        let has_other_cause = self.has_door_changed && finding.may_be_due_to_doors();
        let position = unused.iter().rposition(|old| old.covers(&new)).filter(|_| !has_other_cause);
        *has_refused |= position.is_none();
        self.unused -= usize::from(position.is_some());
        position.map(|position| unused.swap_remove(position)).is_some()
    }

    /// How many known findings are still in their places, but are worse or have another cause.
    pub fn changed(&self) -> usize {
        self.expected
            .iter()
            .filter(|expected| expected.has_refused)
            .map(|expected| expected.unused.len())
            .sum()
    }
}

fn identity_of(finding: &Finding) -> Identity {
    let known = |place: &Place| KnownPlace::new(place.layer(), place.id(), place.part(), place.point());
    Identity {
        rule: finding.rule().to_string(),
        places: finding.measurement().places().each_ref().map(known),
        goal: finding.goal().map(known),
    }
}

fn condition_of(finding: &Finding) -> Condition {
    Condition {
        cause: Some(finding.reason.cause().into()),
        distance: finding.measurement().distance(),
        threshold: finding.threshold().unwrap_or(0.0),
        area: finding.area().unwrap_or(0.0),
        barrier: finding.barrier().map(|barrier| KnownBarrier {
            thickness: barrier.distance(),
            layers: barrier.places().each_ref().map(|place| place.layer().into()),
            is_crack: finding.is_within_rounding(),
        }),
    }
}
