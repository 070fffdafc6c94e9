//! The passages that are being followed, each with the least minimum that it has shown so far.

use alloc::vec::Vec;

use super::minima::Approach;
use crate::handle::{Groups, PerHandle, handles};
use crate::level::rules::violation::ViolationKey;

handles! {
    /// Marks pairs as part of a passage. Labels that turn out to share one are joined.
    PassageId,
}

#[derive(Default)]
pub(super) struct Passage<'a> {
    pub least: Option<Approach<'a>>,
    /// Those of its pairs that are watched for.
    pub watched: Vec<ViolationKey>,
}

#[derive(Default)]
pub(super) struct Passages<'a> {
    groups: Groups<PassageId>,
    /// Empty, except at the root of a group.
    passages: PerHandle<PassageId, Passage<'a>>,
}

impl<'a> Passages<'a> {
    pub fn labels(&self) -> usize {
        self.groups.len()
    }

    pub fn start(&mut self) -> PassageId {
        self.passages.push(Passage::default());
        self.groups.add()
    }

    pub fn get(&mut self, label: PassageId) -> &mut Passage<'a> {
        &mut self.passages[self.groups.root(label)]
    }

    pub fn join(&mut self, first: PassageId, second: PassageId) {
        if self.groups.root(first) == self.groups.root(second) {
            return;
        }
        let [mut kept, other] = [first, second].map(|label| core::mem::take(self.get(label)));
        kept.least = kept.least.into_iter().chain(other.least).min_by(Approach::order);
        kept.watched.extend(other.watched);
        self.groups.join(first, second);
        *self.get(first) = kept;
    }

    /// Renumbers the labels that are still in use, and gives the other passages, which are whole.
    pub fn retire<'b>(&mut self, in_use: impl Iterator<Item = &'b mut PassageId>) -> Vec<Passage<'a>> {
        let mut old = core::mem::take(self);
        let mut renumbered = PerHandle::filled(old.labels(), None);
        for label in in_use {
            let root = old.groups.root(*label);
            *label = *renumbered[root].get_or_insert_with(|| {
                let new = self.start();
                *self.get(new) = core::mem::take(old.get(root));
                new
            });
        }
        old.passages.into_values()
    }
}
