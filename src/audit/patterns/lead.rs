//! The wrong cases from which fresh ones are drawn, to test what a report would say.
//!
//! Which cases are leads doesn't depend on the order in which they come, and what a lead finds depends on it
//! alone. So shards still merge exactly.

use super::kind::{Kind, LENGTH_LIMITS, Outcome};
use super::traits::Trait;

/// Cases that differ only in these traits share a lead, so that there are few.
const MINOR_TRAITS: [Trait; 3] = [Trait::Vertical, Trait::Horizontal, Trait::OutOfPlane];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lead {
    /// The number of its case.
    pub case: u64,
    pub kind: Kind,
    /// How many fresh cases were drawn from it.
    pub tried: u64,
    /// Those that were wrong. Each has the greatest length and the least size of any like it.
    pub found: Vec<Kind>,
}

impl Lead {
    pub fn new(case: u64, kind: Kind) -> Self {
        Self { case, kind, tried: 0, found: Vec::new() }
    }

    /// There is one lead for each of these.
    fn sort(&self) -> (Outcome, u32, bool) {
        let traits = MINOR_TRAITS.iter().fold(self.kind.traits, |traits, minor| traits & !minor.bit());
        (self.kind.outcome, traits, usize::from(self.kind.length) < LENGTH_LIMITS.len())
    }

    /// The least is nearest to the edge of a claim: nearest to the origin if distance matters, or else longest.
    fn rank(&self) -> (i16, u64) {
        let Kind { outcome, size, length, .. } = self.kind;
        (if outcome == Outcome::Numeric { size } else { -i16::from(length) }, self.case)
    }

    pub fn note_wrong(&mut self, kind: Kind) {
        let is_alike = |held: &&mut Kind| Kind { length: kind.length, size: kind.size, ..**held } == kind;
        match self.found.iter_mut().find(is_alike) {
            Some(held) => {
                *held = Kind { length: held.length.max(kind.length), size: held.size.min(kind.size), ..kind }
            }
            None => self.found.push(kind),
        }
    }

    /// Keeps it, unless a better one of its sort is there.
    pub fn offer_to(self, leads: &mut Vec<Self>) {
        match leads.binary_search_by_key(&self.sort(), Self::sort) {
            Ok(at) if self.rank() < leads[at].rank() => leads[at] = self,
            Ok(_) => {}
            Err(at) => leads.insert(at, self),
        }
    }
}
