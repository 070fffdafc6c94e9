//! A static tree of bounding boxes over segments.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{ControlFlow, Range};

use super::bounds::Bounds;
use super::nodes::{BoundingVolume, Branch, Item, LEAF_SIZE, build};
use crate::interrupt::checkpoint;

/// Items are reordered so that each subtree owns a range of them.
#[derive(Clone, Debug)]
pub(crate) struct Tree<I, const D: usize> {
    items: Vec<I>,
    /// In depth-first order, so a node's first child follows it.
    nodes: Vec<Branch<D>>,
}

/// Steers a walk of the tree.
pub(super) trait Search<I, const D: usize> {
    /// `None` to skip a subtree. Otherwise, those with lower values are searched first.
    fn priority(&self, volume: &BoundingVolume<D>, items: Range<usize>) -> Option<f64>;
    fn visit(&mut self, item: &I) -> ControlFlow<()>;
}

impl<I: Item<D>, const D: usize> Tree<I, D> {
    pub fn new(mut items: Vec<I>) -> Self {
        let mut nodes = Vec::new();
        build(&mut items, 0, &mut nodes, true);
        nodes.shrink_to_fit();
        Self { items, nodes }
    }

    /// The items, with neighbours in space near each other.
    pub fn items(&self) -> &[I] {
        &self.items
    }

    pub fn is_one_leaf(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Empties it, and gives the items of a tree that is one leaf, however many they become.
    pub(super) fn as_one_leaf(&mut self) -> &mut Vec<I> {
        self.nodes.clear();
        self.items.clear();
        &mut self.items
    }

    /// Replaces an item with one that no longer counts, and shrinks the boxes above it to those that
    /// do. A search then skips a subtree that was emptied, and needn't step over its items.
    pub(super) fn retire(&mut self, position: usize, tombstone: I, counts: fn(&I) -> bool) {
        self.items[position] = tombstone;
        self.refit(0, 0..self.items.len(), position, counts);
    }

    /// Gives the new box of a subtree in which one item has changed.
    fn refit(
        &mut self,
        index: usize,
        items: Range<usize>,
        position: usize,
        counts: fn(&I) -> bool,
    ) -> Bounds<D> {
        let Some(&Branch { split, second_child, .. }) = self.branch(index, items.len()) else {
            let left = self.items[items].iter().filter(|item| counts(item));
            return left.map(I::bounds).fold(Bounds::EMPTY, Bounds::union);
        };
        let (side, child, items) = match position < split {
            true => (0, index + 1, items.start..split),
            false => (1, second_child, split..items.end),
        };
        let bounds = self.refit(child, items, position, counts);
        let children = &mut self.nodes[index].children;
        // A fence still holds the items that are left. An empty box is infinitely far from every query.
        let fence = children[side].fence.take().filter(|_| !bounds.is_empty());
        children[side] = BoundingVolume { bounds, fence };
        children[0].bounds.union(children[1].bounds)
    }

    pub(super) fn search(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        checkpoint();
        self.descend(0, 0..self.items.len(), search)
    }

    /// [`search`](Self::search), but always in the subtree of lowest priority, which mustn't be negative.
    pub(super) fn search_in_order(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        checkpoint();
        let mut pending = BinaryHeap::from([Reverse((0, 0, 0, self.items.len()))]);
        while let Some(Reverse((_, index, start, end))) = pending.pop() {
            let Some(Branch { children, split, second_child }) = self.branch(index, end - start) else {
                self.items[start..end].iter().try_for_each(|item| search.visit(item))?;
                continue;
            };
            for (volume, (index, items)) in
                children.iter().zip([(index + 1, start..*split), (*second_child, *split..end)])
            {
                let priority = search.priority(volume, items.clone());
                pending.extend(
                    priority.map(|priority| Reverse((priority.to_bits(), index, items.start, items.end))),
                );
            }
        }
        ControlFlow::Continue(())
    }

    /// None for a leaf.
    #[inline]
    fn branch(&self, index: usize, items: usize) -> Option<&Branch<D>> {
        self.nodes.get(index).filter(|_| items > LEAF_SIZE)
    }

    /// Visits the items whose boxes meet `bounds`, until the visitor ends the walk.
    pub fn meeting(&self, bounds: Bounds<D>, visit: impl FnMut(&I) -> ControlFlow<()>) -> ControlFlow<()> {
        struct Meeting<const D: usize, F>(Bounds<D>, F);
        impl<I: Item<D>, const D: usize, F: FnMut(&I) -> ControlFlow<()>> Search<I, D> for Meeting<D, F> {
            fn priority(&self, volume: &BoundingVolume<D>, _: Range<usize>) -> Option<f64> {
                self.0.meets(&volume.bounds).then_some(0.0)
            }
            fn visit(&mut self, item: &I) -> ControlFlow<()> {
                if self.0.meets(&item.bounds()) { self.1(item) } else { ControlFlow::Continue(()) }
            }
        }
        self.search(&mut Meeting(bounds, visit))
    }

    fn descend(&self, index: usize, items: Range<usize>, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        let Some(Branch { children, split, second_child }) = self.branch(index, items.len()) else {
            return self.items[items].iter().try_for_each(|item| search.visit(item));
        };
        let part = |second: bool| if second { *split..items.end } else { items.start..*split };
        let enter = |search: &mut _, second: bool| {
            self.descend(if second { *second_child } else { index + 1 }, part(second), search)
        };
        match (search.priority(&children[0], part(false)), search.priority(&children[1], part(true))) {
            (None, None) => ControlFlow::Continue(()),
            (Some(first), Some(second)) => {
                let nearer = second < first;
                enter(search, nearer)?;
                // What the nearer child held may have ruled the other out.
                match search.priority(&children[usize::from(!nearer)], part(!nearer)) {
                    Some(_) => enter(search, !nearer),
                    None => ControlFlow::Continue(()),
                }
            }
            (_, second) => enter(search, second.is_some()),
        }
    }
}
