//! Walks a tree of segments around a query, skipping only what is provably out of reach.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::bounds::{Bounds, Reach};
use super::tree::{Enclosure, Item, Search, Tree};
use crate::predicate::triage;
use crate::rounded::{Contender, Race};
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
    reach: Reach,
    skip: S,
    visit: F,
}

impl<const D: usize, S, F> Probe<D, S, F> {
    /// A slanted query's box is mostly empty, so small boxes inside it get a sharper test.
    #[inline]
    fn passes_by(&self, line: Segment<f64, D>, bounds: &Bounds<D>) -> bool {
        if bounds.extent() + self.reach.limit > 0.25 * self.bounds.extent() {
            return false;
        }
        // All of the box is within the sum of its half-sides of the centre. Each step rounds up.
        let centre = bounds.centre();
        let half_side = |i: usize| (bounds.high[i] - centre[i]).max(centre[i] - bounds.low[i]).next_up();
        let radius = (0..D).fold(self.reach.limit, |radius, i| (radius + half_side(i)).next_up());
        triage(centre, line, radius) == Some(Ordering::Greater)
    }
}

impl<I: Item<D>, const D: usize, S, F> Search<I, D> for Probe<D, S, F>
where
    S: Fn(&Enclosure<D>) -> bool,
    F: FnMut(&I, &mut Reach) -> ControlFlow<()>,
{
    #[inline]
    fn priority(&self, enclosure: &Enclosure<D>) -> Option<f64> {
        let gaps = self.bounds.gaps(&enclosure.bounds);
        let skipped = self.reach.excludes(gaps)
            || self.line.is_some_and(|line| self.passes_by(line, &enclosure.bounds))
            || enclosure.fence.as_ref().is_some_and(|fence| fence.keeps_away(&self.ends, self.reach.limit))
            || (self.skip)(enclosure);
        (!skipped).then(|| {
            let to_box: f64 = gaps.iter().sum();
            // Among long slanted segments, the query is inside every box.
            enclosure.fence.as_ref().map_or(to_box, |fence| to_box.max(fence.rough_gap(self.ends[0].low)))
        })
    }

    #[inline]
    fn visit(&mut self, item: &I) -> ControlFlow<()> {
        let bounds = item.bounds();
        if self.reach.excludes(self.bounds.gaps(&bounds))
            || self.line.is_some_and(|line| self.passes_by(line, &bounds))
        {
            return ControlFlow::Continue(());
        }
        (self.visit)(item, &mut self.reach)
    }
}

impl<I: Item<D>, const D: usize> Tree<I, D> {
    /// Visits at least every item within `reach` of a query with an end in each box, but for the
    /// subtrees that `skip` names. The visitor may shorten the reach, or end the walk.
    #[inline]
    pub fn probe(
        &self,
        ends @ [a, b]: [Bounds<D>; 2],
        reach: Reach,
        skip: impl Fn(&Enclosure<D>) -> bool,
        visit: impl FnMut(&I, &mut Reach) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_line = a.low == a.high && b.low == b.high && a.low != b.low;
        let line = is_line.then_some(Segment { a: a.low, b: b.low });
        self.search(&mut Probe { ends, bounds: a.union(b), line, reach, skip, visit })
    }
}

impl<T: Scalar, const D: usize> SegmentTree<T, D> {
    /// Indexes finite segments by their position in the sequence.
    pub fn of_segments(segments: impl IntoIterator<Item = Segment<T, D>>) -> Self {
        let entries = segments.into_iter().enumerate().map(|(index, segment)| Entry { segment, index });
        Self::new(entries.collect())
    }

    /// Visits at least every segment within `reach` of a finite query. The visitor may shorten
    /// the reach, or end the walk.
    #[inline]
    pub fn around(
        &self,
        query: Segment<T, D>,
        reach: Reach,
        visit: impl FnMut(&Entry<T, D>, &mut Reach) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.probe([query.a, query.b].map(Bounds::of_point), reach, |_| false, visit)
    }

    /// [`around`](Self::around), for a visitor that sees everything.
    #[inline]
    pub fn for_each_around(&self, query: Segment<T, D>, reach: Reach, mut visit: impl FnMut(&Entry<T, D>)) {
        let _ = self.around(query, reach, |entry, _| {
            visit(entry);
            ControlFlow::Continue(())
        });
    }

    /// The nearest segment that `admit` accepts. It may miss those beyond `reach`.
    #[inline]
    pub fn nearest(
        &self,
        query: Segment<T, D>,
        reach: Reach,
        mut admit: impl FnMut(&Entry<T, D>) -> bool,
    ) -> Option<Contender<T, D>> {
        let mut race = Race::default();
        let _ = self.around(query, reach, |entry, reach| {
            if admit(entry) {
                let contender = Contender::new(query, entry.segment, entry.index);
                if contender.distance <= reach.limit {
                    race.enter(contender);
                    *reach =
                        Reach::covering(race.leader.map_or(contender.distance, |leader| leader.distance));
                }
            }
            ControlFlow::Continue(())
        });
        race.leader
    }
}
