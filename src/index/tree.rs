//! A static tree of bounding boxes over segments.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::{ControlFlow, Range};

use super::bounds::Bounds;
use super::fence::{Fence, Hull};
use crate::float::dot;

const LEAF_SIZE: usize = 8;

/// A segment, as far as the tree needs to know it.
pub(crate) trait Item<const D: usize> {
    /// A box around each end.
    fn ends(&self) -> [Bounds<D>; 2];

    #[inline]
    fn bounds(&self) -> Bounds<D> {
        let [a, b] = self.ends();
        a.union(b)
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
    fn priority(&self, volume: &BoundingVolume<D>) -> Option<f64>;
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

    pub(super) fn search(&self, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        self.descend(0, 0..self.items.len(), search)
    }

    /// Visits the items whose boxes meet `bounds`, until the visitor ends the walk.
    pub fn meeting(&self, bounds: Bounds<D>, visit: impl FnMut(&I) -> ControlFlow<()>) -> ControlFlow<()> {
        struct Meeting<const D: usize, F>(Bounds<D>, F);
        impl<I: Item<D>, const D: usize, F: FnMut(&I) -> ControlFlow<()>> Search<I, D> for Meeting<D, F> {
            fn priority(&self, volume: &BoundingVolume<D>) -> Option<f64> {
                self.0.meets(&volume.bounds).then_some(0.0)
            }
            fn visit(&mut self, item: &I) -> ControlFlow<()> {
                if self.0.meets(&item.bounds()) { self.1(item) } else { ControlFlow::Continue(()) }
            }
        }
        self.search(&mut Meeting(bounds, visit))
    }

    fn descend(&self, index: usize, items: Range<usize>, search: &mut impl Search<I, D>) -> ControlFlow<()> {
        if items.len() <= LEAF_SIZE {
            return self.items[items].iter().try_for_each(|item| search.visit(item));
        }
        let Branch { children, split, second_child } = &self.nodes[index];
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

struct Subtree<const D: usize> {
    bounds: Bounds<D>,
    /// Present if the subtree is worth a fence.
    hull: Option<Hull>,
}

/// Builds the subtree for `items`, which start at `offset`.
fn build<I: Item<D>, const D: usize>(
    items: &mut [I],
    offset: usize,
    nodes: &mut Vec<Branch<D>>,
    may_split_by_size: bool,
) -> Subtree<D> {
    if items.len() <= LEAF_SIZE {
        return Subtree {
            bounds: items.iter().map(I::bounds).fold(Bounds::EMPTY, Bounds::union),
            hull: None,
        };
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
    nodes[index].children = [&first, &second].map(|child| BoundingVolume {
        bounds: child.bounds,
        fence: child.hull.as_ref().map(|hull| Box::new(Fence::of(hull))),
    });

    let bounds = first.bounds.union(second.bounds);
    let hull = spread.slanted_axes(&bounds).filter(|_| items.len() > 2 * LEAF_SIZE).map(|axes| {
        let mut points = Vec::new();
        for (child, items) in [(first, &items[..split]), (second, &items[split..])] {
            match child.hull.filter(|hull| hull.axes == axes) {
                Some(hull) => points.extend(hull.corners),
                None => points.extend(items.iter().flat_map(I::ends).flat_map(|end| end.corners(axes))),
            }
        }
        Hull::of(axes, points)
    });
    Subtree { bounds, hull }
}

/// How some items lie. This only shapes the tree, so rounding does no harm.
struct Spread<const D: usize> {
    centres: Bounds<D>,
    /// The greatest size of any item along each axis.
    sizes: [f64; D],
    longest: f64,
    /// That of the longest item.
    direction: [f64; D],
}

impl<const D: usize> Spread<D> {
    fn of(items: &[impl Item<D>]) -> Self {
        let mut spread = Self { centres: Bounds::EMPTY, sizes: [0.0; D], longest: 0.0, direction: [0.0; D] };
        for item in items {
            let bounds = item.bounds();
            spread.centres = spread.centres.union(Bounds::of_point(bounds.centre()));
            spread.sizes = from_fn(|i| bounds.side(i).max(spread.sizes[i]));
            if bounds.extent() > spread.longest {
                let [a, b] = item.ends();
                spread.longest = bounds.extent();
                spread.direction = from_fn(|i| (b.low[i] - a.low[i]) / spread.longest);
            }
        }
        spread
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
        let centre = |item: &I| item.bounds().centre();
        if self.longest <= self.centres.extent() {
            return split_along(items, self.centres.widest_axes()[0], centre);
        }
        // These items overlap along their length, so only their order across it can part them.
        let across = |item: &I| -> [f64; D] {
            let centre = centre(item);
            let along = dot(centre, self.direction) / dot(self.direction, self.direction);
            from_fn(|i| centre[i] - along * self.direction[i])
        };
        let spread =
            items.iter().map(|item| Bounds::of_point(across(item))).fold(Bounds::EMPTY, Bounds::union);
        split_along(items, spread.widest_axes()[0], across)
    }

    /// The two widest axes of the items' box, if single items reach halfway across both.
    fn slanted_axes(&self, bounds: &Bounds<D>) -> Option<[usize; 2]> {
        let [first, second] = bounds.widest_axes();
        let is_spanned = |axis: usize| bounds.side(axis) > 0.0 && self.sizes[axis] >= 0.5 * bounds.side(axis);
        (is_spanned(first) && is_spanned(second)).then_some([first.min(second), first.max(second)])
    }
}

fn split_along<I, const D: usize>(items: &mut [I], axis: usize, position: impl Fn(&I) -> [f64; D]) -> usize {
    let split = items.len().div_ceil(LEAF_SIZE) / 2 * LEAF_SIZE;
    items.select_nth_unstable_by(split, |x, y| position(x)[axis].total_cmp(&position(y)[axis]));
    split
}
