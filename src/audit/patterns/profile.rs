//! Counts cases by what they are like and how they came out. Patterns are found from these counts alone, so
//! shards merge exactly.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::kind::Kind;
use super::lead::Lead;
use crate::audit::function::Function;

/// Every case is looked up, and the standard hash would take a tenth of an audit's time.
#[derive(Default)]
pub(crate) struct KindHasher(u64);

impl Hasher for KindHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) function: Function,
    pub(crate) counts: HashMap<Kind, u64, BuildHasherDefault<KindHasher>>,
    pub(crate) leads: Vec<Lead>,
}

impl Profile {
    pub fn new(function: Function) -> Self {
        Self { function, ..Self::default() }
    }

    pub fn count(&mut self, kind: Kind) {
        *self.counts.entry(kind).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(kind, count)| *self.counts.entry(kind).or_default() += count);
        other.leads.into_iter().for_each(|lead| lead.offer_to(&mut self.leads));
    }

    /// The kinds of the fresh cases that were wrong. No count includes them.
    pub(crate) fn fresh(&self) -> impl Iterator<Item = &Kind> {
        self.leads.iter().flat_map(|lead| &lead.found)
    }

    /// The kinds of the campaign's cases and of those.
    pub(crate) fn seen(&self) -> impl Iterator<Item = &Kind> {
        self.counts.keys().chain(self.fresh())
    }

    pub(crate) fn total(&self, test: impl Fn(&Kind) -> bool) -> u64 {
        self.counts.iter().filter(|(kind, _)| test(kind)).map(|(_, count)| count).sum()
    }
}
