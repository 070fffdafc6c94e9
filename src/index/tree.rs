//! A static tree of bounding boxes over any items.

use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use super::bounds::Bounds;

const LEAF_SIZE: usize = 8;

/// Items are reordered so that each subtree owns a range of them.
#[derive(Clone, Debug)]
pub(crate) struct Tree<I, const D: usize> {
    items: Vec<I>,
    /// In depth-first order, so a node's first child follows it.
    nodes: Vec<Node<D>>,
    pub bounds: Bounds<D>,
}

#[derive(Clone, Debug)]
struct Node<const D: usize> {
    children: [Bounds<D>; 2],
    /// The first item of the second child.
    split: usize,
    second_child: usize,
}

/// Steers a walk of the tree.
pub(crate) trait Search<I, const D: usize> {
    /// `None` to skip a box. Otherwise, boxes with lower values are searched first.
    fn priority(&self, bounds: &Bounds<D>) -> Option<f64>;
    fn visit(&mut self, item: &I) -> ControlFlow<()>;
}

impl<I, const D: usize> Tree<I, D> {
    pub fn new(mut items: Vec<I>, bounds_of: impl Fn(&I) -> Bounds<D>) -> Self {
        let mut nodes = Vec::new();
        let bounds = build(&mut items, 0, &mut nodes, &bounds_of, true);
        nodes.shrink_to_fit();
        Self { items, nodes, bounds }
    }

    /// The items, with neighbours in space near each other.
    pub fn items(&self) -> &[I] {
        &self.items
    }

    pub fn search(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        self.descend(0, 0..self.items.len(), search)
    }

    /// Visits at least the items whose boxes meet `bounds`.
    pub fn for_each_meeting(&self, bounds: Bounds<D>, visit: impl FnMut(&I)) {
        struct Meeting<const D: usize, F>(Bounds<D>, F);
        impl<I, const D: usize, F: FnMut(&I)> Search<I, D> for Meeting<D, F> {
            fn priority(&self, bounds: &Bounds<D>) -> Option<f64> {
                self.0.meets(bounds).then_some(0.0)
            }
            fn visit(&mut self, item: &I) -> ControlFlow<()> {
                self.1(item);
                ControlFlow::Continue(())
            }
        }
        let _ = self.search(&mut Meeting(bounds, visit));
    }

    fn descend(&self, index: usize, items: Range<usize>, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        if items.len() <= LEAF_SIZE {
            return self.items[items].iter().try_for_each(|item| search.visit(item));
        }
        let Node { children, split, second_child } = &self.nodes[index];
        let enter = |search: &mut _, second: bool| match second {
            false => self.descend(index + 1, items.start..*split, search),
            true => self.descend(*second_child, *split..items.end, search),
        };
        match (search.priority(&children[0]), search.priority(&children[1])) {
            (None, None) => ControlFlow::Continue(()),
            (Some(first), Some(second)) => {
                let nearer = second < first;
                enter(search, nearer)?;
                // What the nearer child held may have ruled the other out.
                match search.priority(&children[usize::from(!nearer)]) {
                    Some(_) => enter(search, !nearer),
                    None => ControlFlow::Continue(()),
                }
            }
            (_, second) => enter(search, second.is_some()),
        }
    }
}

/// Builds the subtree for `items`, which start at `offset`, and returns its box.
fn build<I, const D: usize>(
    items: &mut [I],
    offset: usize,
    nodes: &mut Vec<Node<D>>,
    bounds_of: &impl Fn(&I) -> Bounds<D>,
    may_split_by_size: bool,
) -> Bounds<D> {
    if items.len() <= LEAF_SIZE {
        return items.iter().map(bounds_of).fold(Bounds::EMPTY, Bounds::union);
    }
    let (mut centres, mut longest) = (Bounds::EMPTY, 0.0);
    for bounds in items.iter().map(bounds_of) {
        centres = centres.union(Bounds::of_point(bounds.centre()));
        longest = bounds.extent().max(longest);
    }

    // A few long items would stretch every box above them, so they get a subtree of their own.
    // At least every other split is at the median, which keeps the depth logarithmic.
    let long = 0.5 * centres.extent();
    let mut split = 0;
    if may_split_by_size && longest > long && items.len() > 8 * LEAF_SIZE {
        for i in 0..items.len() {
            if bounds_of(&items[i]).extent() > long {
                items.swap(i, split);
                split += 1;
            }
        }
    }
    let by_size = (1..items.len()).contains(&split);
    if !by_size {
        let spread = |axis: &usize| centres.high[*axis] - centres.low[*axis];
        let axis = (0..D).max_by(|i, j| spread(i).total_cmp(&spread(j))).unwrap_or(0);
        split = items.len().div_ceil(LEAF_SIZE) / 2 * LEAF_SIZE;
        let centre = |item: &I| bounds_of(item).centre()[axis];
        items.select_nth_unstable_by(split, |x, y| centre(x).total_cmp(&centre(y)));
    }

    let index = nodes.len();
    nodes.push(Node { children: [Bounds::EMPTY; 2], split: offset + split, second_child: 0 });
    let (first, second) = items.split_at_mut(split);
    let first = build(first, offset, nodes, bounds_of, !by_size);
    nodes[index].second_child = nodes.len();
    let second = build(second, offset + split, nodes, bounds_of, !by_size);
    nodes[index].children = [first, second];
    first.union(second)
}
