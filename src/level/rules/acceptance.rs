//! Lets each finding of a baseline accept one of the level.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

use crate::level::settings::known::{KnownFinding, KnownPlace};
use crate::level::{Finding, Place};

#[derive(Default)]
pub(super) struct Acceptance {
    /// How many more each may accept, which is never 0.
    unused: BTreeMap<KnownFinding, usize>,
    pub accepted: Vec<Finding>,
}

impl Acceptance {
    pub fn of(known: &[KnownFinding]) -> Self {
        let mut acceptance = Self::default();
        known.iter().for_each(|finding| *acceptance.unused.entry(finding.clone()).or_default() += 1);
        acceptance
    }

    /// Takes the finding, if it is known. It is made only if it might be.
    pub fn accepts(&mut self, finding: impl FnOnce() -> Finding) -> bool {
        if self.unused.is_empty() {
            return false;
        }
        let finding = finding();
        let known = |place: &Place| KnownPlace::new(place.layer(), place.id(), place.part(), place.point());
        let exact = KnownFinding {
            rule: finding.rule().to_string(),
            places: finding.measurement().places().each_ref().map(known),
            goal: finding.goal().map(known),
        };
        let is_known = self.use_up(&exact) || self.use_up(&KnownFinding { goal: None, ..exact });
        self.accepted.extend(is_known.then_some(finding));
        is_known
    }

    fn use_up(&mut self, known: &KnownFinding) -> bool {
        match self.unused.get_mut(known) {
            Some(1) => _ = self.unused.remove(known),
            Some(left) => *left -= 1,
            None => return false,
        }
        true
    }
}
