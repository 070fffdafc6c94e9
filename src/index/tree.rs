//! A static tree of bounding boxes over segments.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::array::from_fn;
use core::cmp::Reverse;
use core::ops::{ControlFlow, Range};

use super::bounds::Bounds;
use super::fence::Fence;
use crate::float::dot;
use crate::scalar::greater;

pub(crate) const LEAF_SIZE: usize = 8;

/// A segment, as far as the tree needs to know it.
pub(crate) trait Item<const D: usize> {
    /// A box around each end.
    fn ends(&self) -> [Bounds<D>; 2];

    #[inline]
    fn bounds(&self) -> Bounds<D> {
        let [a, b] = self.ends();
        a.union(b)
    }

    /// Roughly where its middle is along an axis.
    #[inline]
    fn middle(&self, axis: usize) -> f64 {
        self.bounds().centre()[axis]
    }
}

/// Items are reordered so that each subtree owns a range of them.
#[derive(Clone, Debug)]
pub(crate) struct Tree<I, const D: usize> {
    items: Vec<I>,
    /// In depth-first order, so a node's first child follows it.
    nodes: Vec<Branch<D>>,
}

#[derive(Clone, Debug)]
struct Branch<const D: usize> {
    children: [BoundingVolume<D>; 2],
    /// The first item of the second child.
    split: usize,
    second_child: usize,
}

/// What holds all of a subtree's items.
#[derive(Clone, Debug)]
pub(crate) struct BoundingVolume<const D: usize> {
    pub bounds: Bounds<D>,
    pub fence: Option<Box<Fence>>,
}

impl<const D: usize> From<Bounds<D>> for BoundingVolume<D> {
    #[inline]
    fn from(bounds: Bounds<D>) -> Self {
        Self { bounds, fence: None }
    }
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

    pub(super) fn search(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        self.descend(0, 0..self.items.len(), search)
    }

    /// [`search`](Self::search), but always in the subtree of lowest priority, which mustn't be negative.
    pub(super) fn search_in_order(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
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

/// Builds the subtree for `items`, which start at `offset`.
fn build<I: Item<D>, const D: usize>(
    items: &mut [I],
    offset: usize,
    nodes: &mut Vec<Branch<D>>,
    may_split_by_size: bool,
) -> BoundingVolume<D> {
    if items.len() <= LEAF_SIZE {
        return items.iter().map(I::bounds).fold(Bounds::EMPTY, Bounds::union).into();
    }
    let spread = Spread::of(items);
    // A few long items would stretch every box above them, so they get a subtree of their own.
    // At least every other split is at the median, which keeps the depth logarithmic.
    let by_size = if may_split_by_size { spread.split_by_size(items) } else { None };
    let split = by_size.unwrap_or_else(|| spread.split_at_median(items));

    let index = nodes.len();
    nodes.push(Branch {
        children: [Bounds::EMPTY; 2].map(BoundingVolume::from),
        split: offset + split,
        second_child: 0,
    });
    let first = build(&mut items[..split], offset, nodes, by_size.is_none());
    nodes[index].second_child = nodes.len();
    let second = build(&mut items[split..], offset + split, nodes, by_size.is_none());

    let bounds = first.bounds.union(second.bounds);
    let [widest, next] = bounds.widest_axes();
    let axes = [widest.min(next), widest.max(next)];
    let has_long_items = axes.iter().all(|&axis| spread.sizes[axis] >= 0.5 * bounds.side(axis));
    let is_worth_a_fence = items.len() > 2 * LEAF_SIZE
        && bounds.side(next) > 0.0
        && (has_long_items
            || (first.fence.is_some() && second.fence.is_some())
            || follow_a_diagonal(items, &bounds, axes));
    let fence = is_worth_a_fence.then(|| {
        let mut points = Vec::new();
        for (child, items) in [(&first, &items[..split]), (&second, &items[split..])] {
            match child.fence.as_ref().filter(|fence| fence.axes == axes) {
                Some(fence) => points.extend(fence.cover()),
                None => points.extend(items.iter().flat_map(I::ends).flat_map(|end| end.corners(axes))),
            }
        }
        Box::new(Fence::around(points, axes, has_long_items))
    });
    nodes[index].children = [first, second];
    BoundingVolume { bounds, fence }
}

/// Whether items keep within a quarter of their box from one of its diagonals.
fn follow_a_diagonal<const D: usize>(items: &[impl Item<D>], bounds: &Bounds<D>, axes: [usize; 2]) -> bool {
    let shares =
        |end: Bounds<D>| axes.map(|axis| (end.low[axis] - bounds.centre()[axis]) / bounds.side(axis));
    let ends = || items.iter().flat_map(Item::ends).map(shares);
    ends().all(|[x, y]| (x - y).abs() <= 0.25) || ends().all(|[x, y]| (x + y).abs() <= 0.25)
}

/// How some items lie. This only shapes the tree, so rounding does no harm.
struct Spread<const D: usize> {
    centres: Bounds<D>,
    /// The greatest size of any item along each axis.
    sizes: [f64; D],
    longest: f64,
}

impl<const D: usize> Spread<D> {
    fn of(items: &[impl Item<D>]) -> Self {
        let (mut centres, mut sizes) = (Bounds::EMPTY, [0.0; D]);
        for item in items {
            let bounds = item.bounds();
            centres = centres.union(Bounds::of_point(bounds.centre()));
            sizes = from_fn(|i| greater(bounds.side(i), sizes[i]));
        }
        Self { centres, sizes, longest: sizes.into_iter().fold(0.0, greater) }
    }

    /// Moves the long items to the front, and counts them if that leaves some on each side.
    fn split_by_size(&self, items: &mut [impl Item<D>]) -> Option<usize> {
        let long = 0.5 * self.centres.extent();
        if self.longest <= long || items.len() <= 8 * LEAF_SIZE {
            return None;
        }
        let mut split = 0;
        for i in 0..items.len() {
            if items[i].bounds().extent() > long {
                items.swap(i, split);
                split += 1;
            }
        }
        (1..items.len()).contains(&split).then_some(split)
    }

    fn split_at_median<I: Item<D>>(&self, items: &mut [I]) -> usize {
        if self.longest <= self.centres.extent() {
            let [axis, _] = self.centres.widest_axes();
            return split_by(items, |item| item.middle(axis));
        }
        // These items overlap along their length, so only their order across it can part them.
        let longest = items.iter().find(|item| item.bounds().extent() == self.longest);
        let [a, b] = longest.unwrap_or(&items[0]).ends();
        let direction: [f64; D] = from_fn(|i| (b.low[i] - a.low[i]) / self.longest);
        let across = |item: &I| -> [f64; D] {
            let centre = item.bounds().centre();
            let along = dot(centre, direction) / dot(direction, direction);
            from_fn(|i| centre[i] - along * direction[i])
        };
        let spread =
            items.iter().map(|item| Bounds::of_point(across(item))).fold(Bounds::EMPTY, Bounds::union);
        let [axis, _] = spread.widest_axes();
        split_by(items, |item| across(item)[axis])
    }
}

fn split_by<I>(items: &mut [I], position: impl Fn(&I) -> f64) -> usize {
    let split = items.len().div_ceil(LEAF_SIZE) / 2 * LEAF_SIZE;
    items.select_nth_unstable_by(split, |x, y| position(x).total_cmp(&position(y)));
    split
}
