//! Walks a tree of segments around a query, skipping only what is provably too far.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::bounds::{Bounds, SearchRadius};
use super::tree::{BoundingVolume, Item, Search, Tree};
use crate::predicate::triage;
use crate::rounded::{Candidate, NearestSoFar};
use crate::{Scalar, Segment};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T, const D: usize> {
    pub segment: Segment<T, D>,
    pub index: usize,
}

impl<T: Scalar, const D: usize> Item<D> for Entry<T, D> {
    #[inline]
    fn ends(&self) -> [Bounds<D>; 2] {
        [Bounds::of_point(self.segment.a), Bounds::of_point(self.segment.b)]
    }
}

pub(crate) type SegmentTree<T, const D: usize> = Tree<Entry<T, D>, D>;

struct Probe<const D: usize, S, F> {
    ends: [Bounds<D>; 2],
    bounds: Bounds<D>,
    /// The query, if it has length and `f64` holds it.
    line: Option<Segment<f64, D>>,
    radius: SearchRadius,
    skip: S,
    visit: F,
}

impl<const D: usize, S, F> Probe<D, S, F> {
    /// A slanted query's box is mostly empty, so small boxes inside it get a sharper test.
    #[inline]
    fn passes_by(&self, line: Segment<f64, D>, bounds: &Bounds<D>) -> bool {
        if bounds.extent() + self.radius.limit > 0.25 * self.bounds.extent() {
            return false;
        }
        // All of the box is within the sum of its half-sides of the centre. Each step rounds up.
        let centre = bounds.centre();
        let half_side = |i: usize| (bounds.high[i] - centre[i]).max(centre[i] - bounds.low[i]).next_up();
        let thickness = (0..D).fold(self.radius.limit, |sum, i| (sum + half_side(i)).next_up());
        triage(centre, line, thickness) == Some(Ordering::Greater)
    }
}

impl<I: Item<D>, const D: usize, S, F> Search<I, D> for Probe<D, S, F>
where
    S: Fn(&BoundingVolume<D>) -> bool,
    F: FnMut(&I, &mut SearchRadius) -> ControlFlow<()>,
{
    #[inline]
    fn priority(&self, volume: &BoundingVolume<D>) -> Option<f64> {
        let gaps = self.bounds.gaps(&volume.bounds);
        let skipped = self.radius.excludes(gaps)
            || self.line.is_some_and(|line| self.passes_by(line, &volume.bounds))
            || volume.fence.as_ref().is_some_and(|fence| fence.keeps_away(&self.ends, self.radius.limit))
            || (self.skip)(volume);
        (!skipped).then(|| {
            let to_box: f64 = gaps.iter().sum();
            // Among long slanted segments, the query is inside every box.
            volume.fence.as_ref().map_or(to_box, |fence| to_box.max(fence.rough_gap(self.ends[0].low)))
        })
    }

    #[inline]
    fn visit(&mut self, item: &I) -> ControlFlow<()> {
        let bounds = item.bounds();
        if self.radius.excludes(self.bounds.gaps(&bounds))
            || self.line.is_some_and(|line| self.passes_by(line, &bounds))
        {
            return ControlFlow::Continue(());
        }
        (self.visit)(item, &mut self.radius)
    }
}

impl<I: Item<D>, const D: usize> Tree<I, D> {
    /// Visits at least every item within `radius` of a query with an end in each box, but for the
    /// subtrees that `skip` names. The visitor may shorten the radius, or end the walk.
    #[inline]
    pub fn probe(
        &self,
        ends @ [a, b]: [Bounds<D>; 2],
        radius: SearchRadius,
        skip: impl Fn(&BoundingVolume<D>) -> bool,
        visit: impl FnMut(&I, &mut SearchRadius) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_line = a.low == a.high && b.low == b.high && a.low != b.low;
        let line = is_line.then_some(Segment { a: a.low, b: b.low });
        self.search(&mut Probe { ends, bounds: a.union(b), line, radius, skip, visit })
    }
}

impl<T: Scalar, const D: usize> SegmentTree<T, D> {
    /// Indexes finite segments by their position in the sequence.
    pub fn of_segments(segments: impl IntoIterator<Item = Segment<T, D>>) -> Self {
        let entries = segments.into_iter().enumerate().map(|(index, segment)| Entry { segment, index });
        Self::new(entries.collect())
    }

    /// Visits at least every segment within `radius` of a finite query. The visitor may shorten
    /// the radius, or end the walk.
    #[inline]
    pub fn around(
        &self,
        query: Segment<T, D>,
        radius: SearchRadius,
        visit: impl FnMut(&Entry<T, D>, &mut SearchRadius) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.probe([query.a, query.b].map(Bounds::of_point), radius, |_| false, visit)
    }

    /// [`around`](Self::around), for a visitor that sees everything.
    #[inline]
    pub fn for_each_around(
        &self,
        query: Segment<T, D>,
        radius: SearchRadius,
        mut visit: impl FnMut(&Entry<T, D>),
    ) {
        let _ = self.around(query, radius, |entry, _| {
            visit(entry);
            ControlFlow::Continue(())
        });
    }

    /// The nearest segment that `admit` accepts. It may miss those beyond `radius`.
    #[inline]
    pub fn nearest(
        &self,
        query: Segment<T, D>,
        radius: SearchRadius,
        mut admit: impl FnMut(&Entry<T, D>) -> bool,
    ) -> Option<Candidate<T, D>> {
        let mut so_far = NearestSoFar::default();
        let _ = self.around(query, radius, |entry, radius| {
            if admit(entry) {
                let candidate = Candidate::new(query, entry.segment, entry.index);
                if candidate.distance <= radius.limit {
                    so_far.offer(candidate);
                    *radius =
                        SearchRadius::covering(so_far.best.map_or(candidate.distance, |best| best.distance));
                }
            }
            ControlFlow::Continue(())
        });
        so_far.best
    }
}
