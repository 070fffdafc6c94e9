//! A set of segments that grows, as a few static trees of halving sizes.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::bounds::SearchRadius;
use super::probe::{Entry, SegmentTree};
use crate::rounded::{Candidate, NearestSoFar};
use crate::{Scalar, Segment};

/// Each tree holds a run of consecutive indices, and at least twice as many as the next.
#[derive(Clone, Debug)]
pub(super) struct Forest<T, const D: usize> {
    trees: Vec<SegmentTree<T, D>>,
    /// Where each segment is among the items of its tree.
    slots: Vec<usize>,
}

impl<T: Scalar, const D: usize> Forest<T, D> {
    pub const EMPTY: Self = Self { trees: Vec::new(), slots: Vec::new() };

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, index: usize) -> Option<Segment<T, D>> {
        let mut end = 0;
        let tree = self.trees.iter().find(|tree| {
            end += tree.items().len();
            index < end
        })?;
        Some(tree.items()[self.slots[index]].segment)
    }

    /// Adds finite segments, numbered on from the last, and rebuilds the trees that are now too small.
    ///
    /// A segment that is rebuilt lands in a tree at least half as large again, so that happens
    /// O(log n) times, at O(log n) each.
    pub fn add(&mut self, segments: impl Iterator<Item = Segment<T, D>>) {
        let mut entries: Vec<_> =
            (self.len()..).zip(segments).map(|(index, segment)| Entry { segment, index }).collect();
        if entries.is_empty() {
            return;
        }
        self.slots.resize(self.len() + entries.len(), 0);
        while let Some(small) = self.trees.pop_if(|tree| tree.items().len() < 2 * entries.len()) {
            entries.extend_from_slice(small.items());
        }
        let tree = SegmentTree::new(entries);
        for (slot, entry) in tree.items().iter().enumerate() {
            self.slots[entry.index] = slot;
        }
        self.trees.push(tree);
    }

    /// Visits at least every segment within `radius` of a finite query, until the visitor ends the walk.
    #[inline]
    pub fn around(
        &self,
        query: Segment<T, D>,
        radius: SearchRadius,
        mut visit: impl FnMut(&Entry<T, D>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.trees.iter().try_for_each(|tree| tree.around(query, radius, |entry, _| visit(entry)))
    }

    #[inline]
    pub fn nearest(&self, query: Segment<T, D>) -> Option<Candidate<T, D>> {
        let mut so_far = NearestSoFar::default();
        for tree in &self.trees {
            let radius =
                so_far.best.map_or(SearchRadius::UNLIMITED, |best| SearchRadius::covering(best.distance));
            if let Some(candidate) = tree.nearest(query, radius, |_| true) {
                so_far.offer(candidate);
            }
        }
        so_far.best
    }

    /// The `count` nearest, in order.
    pub fn nearest_few(&self, query: Segment<T, D>, count: usize) -> impl Iterator<Item = Candidate<T, D>> {
        let mut best = BinaryHeap::new();
        let mut limit = SearchRadius::UNLIMITED;
        for tree in self.trees.iter().filter(|_| count > 0) {
            let _ = tree.around(query, limit, |entry, radius| {
                best.push(Ranked(Candidate::new(query, entry.segment, entry.index)));
                if best.len() > count {
                    best.pop();
                }
                if let Some(Ranked(last)) = best.peek().filter(|_| best.len() == count) {
                    limit = SearchRadius::covering(last.distance);
                    *radius = limit;
                }
                ControlFlow::Continue(())
            });
        }
        best.into_sorted_vec().into_iter().map(|Ranked(candidate)| candidate)
    }
}

struct Ranked<T, const D: usize>(Candidate<T, D>);

impl<T: Scalar, const D: usize> Ord for Ranked<T, D> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.rank(&other.0)
    }
}

impl<T: Scalar, const D: usize> PartialOrd for Ranked<T, D> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Scalar, const D: usize> PartialEq for Ranked<T, D> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T: Scalar, const D: usize> Eq for Ranked<T, D> {}
