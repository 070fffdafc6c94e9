//! A set of segments that changes, as a few static trees of halving sizes.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bounds::SearchRadius;
use super::probe::{Entry, SegmentTree};
use crate::rounded::{Candidate, NearestSoFar};
use crate::{Error, Scalar, Segment};

/// The index of an entry whose segment was removed, and that segment's slot.
const REMOVED: usize = usize::MAX;

/// So many of the nearest are found without allocating.
const FEW: usize = 32;

/// Each part has at least twice as many entries as the next.
#[derive(Clone, Debug)]
pub(super) struct Forest<T, const D: usize> {
    parts: Vec<Part<T, D>>,
    /// For each index that was ever given, where its segment is among the items of its tree.
    slots: Vec<usize>,
}

/// The segments of a run of consecutive indices.
#[derive(Clone, Debug)]
struct Part<T, const D: usize> {
    tree: SegmentTree<T, D>,
    /// The index after the run.
    end: usize,
    /// How many of the tree's entries are removed. It is at most half.
    removed: usize,
}

pub(super) fn is_present<T, const D: usize>(entry: &Entry<T, D>) -> bool {
    entry.index != REMOVED
}

impl<T: Scalar, const D: usize> Forest<T, D> {
    pub const EMPTY: Self = Self { parts: Vec::new(), slots: Vec::new() };

    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.tree.items().len() - part.removed).sum()
    }

    pub fn next_index(&self) -> usize {
        self.slots.len()
    }

    /// A segment's part, and its slot there.
    fn locate(&self, index: usize) -> Option<(usize, usize)> {
        let slot = *self.slots.get(index).filter(|&&slot| slot != REMOVED)?;
        Some((self.parts.partition_point(|part| part.end <= index), slot))
    }

    pub fn get(&self, index: usize) -> Option<Segment<T, D>> {
        self.locate(index).map(|(part, slot)| self.parts[part].tree.items()[slot].segment)
    }

    /// Adds segments, numbered on from the last, unless one isn't finite.
    pub fn add(&mut self, segments: &mut dyn Iterator<Item = Segment<T, D>>) -> Result<(), Error> {
        let entries: Vec<_> =
            (self.next_index()..).zip(segments).map(|(index, segment)| Entry { segment, index }).collect();
        for (position, entry) in entries.iter().enumerate() {
            entry.segment.require_finite().map_err(|error| error.at(format!("segment {position}")))?;
        }
        self.slots.resize(self.next_index() + entries.len(), REMOVED);
        self.push_part(entries);
        Ok(())
    }

    /// Makes a last part of some entries, and of the parts that are too small to come before it.
    ///
    /// An entry that is rebuilt lands in a tree at least half as large again, unless removals pay for
    /// it. So that happens O(log n) times, at O(log n) each.
    fn push_part(&mut self, mut entries: Vec<Entry<T, D>>) {
        if entries.is_empty() {
            return;
        }
        while let Some(small) = self.parts.pop_if(|part| part.tree.items().len() < 2 * entries.len()) {
            entries.extend(small.tree.items().iter().copied().filter(is_present));
        }
        let tree = SegmentTree::new(entries);
        for (slot, entry) in tree.items().iter().enumerate() {
            self.slots[entry.index] = slot;
        }
        self.parts.push(Part { tree, end: self.next_index(), removed: 0 });
    }

    /// Once most of a part is removed, it is rebuilt with the later ones, which together are smaller.
    pub fn remove(&mut self, index: usize) -> Option<Segment<T, D>> {
        let (number, slot) = self.locate(index)?;
        self.slots[index] = REMOVED;
        let part = &mut self.parts[number];
        let segment = part.tree.items()[slot].segment;
        part.tree.retire(slot, Entry { segment, index: REMOVED }, is_present);
        part.removed += 1;
        if 2 * part.removed > part.tree.items().len() {
            let old = self.parts.split_off(number);
            self.push_part(
                old.iter().flat_map(|part| part.tree.items()).copied().filter(is_present).collect(),
            );
        }
        Some(segment)
    }

    pub fn trees(&self) -> impl Iterator<Item = &SegmentTree<T, D>> {
        self.parts.iter().map(|part| &part.tree)
    }

    /// Visits at least every segment within `radius` of a finite query, until the visitor ends the walk.
    #[inline]
    pub fn around(
        &self,
        query: Segment<T, D>,
        radius: SearchRadius,
        mut visit: impl FnMut(&Entry<T, D>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut if_present =
            |entry: &_| if is_present(entry) { visit(entry) } else { ControlFlow::Continue(()) };
        self.trees().try_for_each(|tree| tree.around(query, radius, |entry, _| if_present(entry)))
    }

    #[inline]
    pub fn nearest(&self, query: Segment<T, D>) -> Option<Candidate<T, D>> {
        let mut so_far = NearestSoFar::default();
        for tree in self.trees() {
            let radius =
                so_far.best.map_or(SearchRadius::UNLIMITED, |best| SearchRadius::covering(best.distance));
            if let Some(candidate) = tree.nearest(query, radius, is_present) {
                so_far.offer(candidate);
            }
        }
        so_far.best
    }

    /// Visits the `count` nearest, in order.
    pub fn nearest_few(&self, query: Segment<T, D>, count: usize, visit: &mut dyn FnMut(Candidate<T, D>)) {
        let (count, blank) =
            (count.min(self.len()), Candidate { query, segment: query, index: 0, distance: 0.0 });
        // Spare room lets several candidates share the cost of a sort.
        let room: &mut [_] = match count {
            0 => return,
            1..=4 => &mut [blank; 6],
            5..=FEW => &mut [blank; FEW + FEW / 4 + 1],
            _ => &mut vec![blank; count + count / 4 + 1],
        };
        let (mut held, mut limit) = (0, SearchRadius::UNLIMITED);
        for tree in self.trees() {
            let _ = tree.around(query, limit, |entry, radius| {
                let candidate = is_present(entry).then(|| Candidate::new(query, entry.segment, entry.index));
                let Some(candidate) = candidate.filter(|candidate| candidate.distance <= limit.limit) else {
                    return ControlFlow::Continue(());
                };
                room[held] = candidate;
                held += 1;
                if held == count || held > count + count / 4 {
                    room[..held].sort_unstable_by(Candidate::rank);
                    (held, limit) = (count, SearchRadius::covering(room[count - 1].distance));
                    *radius = limit;
                }
                ControlFlow::Continue(())
            });
        }
        room[..held].sort_unstable_by(Candidate::rank);
        room[..count].iter().copied().for_each(visit);
    }
}
