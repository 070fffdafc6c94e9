//! The edges that the sweep line crosses, from the bottom up.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// A block that grows past this is cut up, which bounds the cost of an insertion.
const MAX_BLOCK: usize = 256;

/// An ordered list that is searched by position and not by key.
pub(super) struct Status<T> {
    /// Only between `take` and `put` can one be empty.
    blocks: Vec<Vec<T>>,
}

/// The place that `take` opened.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    block: usize,
    offset: usize,
}

impl<T: Copy> Status<T> {
    pub fn new() -> Self {
        Self { blocks: Vec::new() }
    }

    /// Moves the items that are `Equal` to `taken`. Those that are `Less` come before them.
    pub fn take(&mut self, order: impl Fn(&T) -> Ordering, taken: &mut Vec<T>) -> Opening {
        if self.blocks.is_empty() {
            self.blocks.push(Vec::new());
        }
        let is_before = |item: &T| order(item).is_lt();
        let block =
            self.blocks[..self.blocks.len() - 1].partition_point(|items| items.last().is_some_and(is_before));
        let offset = self.blocks[block].partition_point(is_before);
        // Says whether it reached the end of the block.
        let mut drain = |items: &mut Vec<T>, from: usize| {
            let count = items[from..].iter().take_while(|item| order(item).is_eq()).count();
            taken.extend(items.drain(from..from + count));
            items.len() == from
        };
        if drain(&mut self.blocks[block], offset) {
            while self.blocks.get_mut(block + 1).is_some_and(|next| drain(next, 0)) {
                self.blocks.remove(block + 1);
            }
        }
        Opening { block, offset }
    }

    pub fn below(&self, Opening { block, offset }: Opening) -> Option<T> {
        self.blocks[block][..offset].last().or_else(|| self.blocks[..block].last()?.last()).copied()
    }

    pub fn above(&self, Opening { block, offset }: Opening) -> Option<T> {
        self.blocks[block].get(offset).or_else(|| self.blocks.get(block + 1)?.first()).copied()
    }

    /// Closes the opening with these items.
    pub fn put(&mut self, Opening { block, offset }: Opening, items: &[T]) {
        self.blocks[block].splice(offset..offset, items.iter().copied());
        if !(1..=MAX_BLOCK).contains(&self.blocks[block].len()) {
            let parts: Vec<Vec<T>> = self.blocks[block].chunks(MAX_BLOCK / 2).map(<[T]>::to_vec).collect();
            self.blocks.splice(block..=block, parts);
        }
    }
}
