//! The nodes of a tree, and how items are split among them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::bounds::Bounds;
use super::fence::Fence;
use crate::array::{Mapped, from_fn};
use crate::float::dot;
use crate::interrupt::checkpoint;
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

#[derive(Clone, Debug)]
pub(super) struct Branch<const D: usize> {
    pub children: [BoundingVolume<D>; 2],
    /// The first item of the second child.
    pub split: usize,
    pub second_child: usize,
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

/// Builds the subtree for `items`, which start at `offset`.
pub(super) fn build<I: Item<D>, const D: usize>(
    items: &mut [I],
    offset: usize,
    nodes: &mut Vec<Branch<D>>,
    may_split_by_size: bool,
) -> BoundingVolume<D> {
    if items.len() <= LEAF_SIZE {
        return items.iter().map(I::bounds).fold(Bounds::EMPTY, Bounds::union).into();
    }
    checkpoint();
    let spread = Spread::of(items);
    let across = spread.split_across(items);
    // A few long items would stretch every box above them, so they get a subtree of their own.
    // At least every other split is at the median, which keeps the depth logarithmic.
    let by_size = if may_split_by_size && across.is_none() { spread.split_by_size(items) } else { None };
    let split = across.or(by_size).unwrap_or_else(|| spread.split_at_median(items));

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
        |end: Bounds<D>| axes.mapped(|axis| (end.low[axis] - bounds.centre()[axis]) / bounds.side(axis));
    let ends = || items.iter().flat_map(Item::ends).map(shares);
    ends().all(|[x, y]| (x - y).abs() <= 0.25) || ends().all(|[x, y]| (x + y).abs() <= 0.25)
}

/// How some items lie. This only shapes the tree, so rounding does no harm.
struct Spread<const D: usize> {
    centres: Bounds<D>,
    /// The greatest size along each axis of any slanted item. The others fill their boxes.
    sizes: [f64; D],
    longest: f64,
    total_length: f64,
}

impl<const D: usize> Spread<D> {
    fn of(items: &[impl Item<D>]) -> Self {
        let (mut centres, mut sizes) = (Bounds::EMPTY, [0.0; D]);
        let (mut longest, mut total_length) = (0.0, 0.0);
        for item in items {
            let bounds = item.bounds();
            centres = centres.union(Bounds::of_point(bounds.centre()));
            if (0..D).filter(|&i| bounds.side(i) > 0.0).count() > 1 {
                sizes = from_fn(|i| greater(bounds.side(i), sizes[i]));
            }
            longest = greater(bounds.extent(), longest);
            total_length += bounds.extent();
        }
        Self { centres, sizes, longest, total_length }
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
        let across = Across::of(items, self.longest);
        split_by(items, |item| across.position(item.bounds().centre()))
    }

    /// Splits items that are long on average and lie side by side, as spikes do. Their lengths may be mixed.
    fn split_across<I: Item<D>>(&self, items: &mut [I]) -> Option<usize> {
        let overlap_along = self.total_length / self.centres.extent();
        if items.len() <= 8 * LEAF_SIZE || 8.0 * overlap_along < items.len() as f64 {
            return None;
        }
        let across = Across::of(items, self.longest);
        let width = |[a, b]: [Bounds<D>; 2]| (across.position(a.low) - across.position(b.low)).abs();
        let overlap_across = items.iter().map(I::ends).map(width).sum::<f64>() / across.spread;
        (4.0 * overlap_across < overlap_along)
            .then(|| split_by(items, |item| across.position(item.bounds().centre())))
    }
}

/// Positions across the longest of some items.
struct Across<const D: usize> {
    direction: [f64; D],
    axis: usize,
    /// Of the items' centres.
    spread: f64,
}

impl<const D: usize> Across<D> {
    fn of(items: &[impl Item<D>], longest: f64) -> Self {
        let [a, b] = items.iter().find(|item| item.bounds().extent() == longest).unwrap_or(&items[0]).ends();
        let direction = from_fn(|i| (b.low[i] - a.low[i]) / longest);
        let centres = items.iter().map(|item| Bounds::of_point(flattened(item.bounds().centre(), direction)));
        let centres = centres.fold(Bounds::EMPTY, Bounds::union);
        let [axis, _] = centres.widest_axes();
        Self { direction, axis, spread: centres.side(axis) }
    }

    fn position(&self, p: [f64; D]) -> f64 {
        flattened(p, self.direction)[self.axis]
    }
}

/// A point without its part along a direction.
fn flattened<const D: usize>(p: [f64; D], direction: [f64; D]) -> [f64; D] {
    let along = dot(p, direction) / dot(direction, direction);
    from_fn(|i| p[i] - along * direction[i])
}

fn split_by<I>(items: &mut [I], position: impl Fn(&I) -> f64) -> usize {
    let split = items.len().div_ceil(LEAF_SIZE) / 2 * LEAF_SIZE;
    items.select_nth_unstable_by(split, |x, y| position(x).total_cmp(&position(y)));
    split
}
