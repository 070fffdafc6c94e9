//! Walks a tree of segments around a query, skipping only what is provably out of reach.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::bounds::{Bounds, Reach};
use super::tree::{Search, Tree};
use crate::predicate::triage;
use crate::rounded::{Contender, Race};
use crate::{Scalar, Segment};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T, const D: usize> {
    pub segment: Segment<T, D>,
    pub index: usize,
}

pub(crate) type SegmentTree<T, const D: usize> = Tree<Entry<T, D>, D>;

struct Probe<const D: usize, F> {
    bounds: Bounds<D>,
    /// The query, if it has length and `f64` holds it.
    line: Option<Segment<f64, D>>,
    reach: Reach,
    visit: F,
}

impl<const D: usize, F> Probe<D, F> {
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

impl<T: Scalar, const D: usize, F> Search<Entry<T, D>, D> for Probe<D, F>
where
    F: FnMut(&Entry<T, D>, &mut Reach) -> ControlFlow<()>,
{
    #[inline]
    fn priority(&self, bounds: &Bounds<D>) -> Option<f64> {
        let gaps = self.bounds.gaps(bounds);
        let skipped = self.reach.excludes(gaps) || self.line.is_some_and(|line| self.passes_by(line, bounds));
        (!skipped).then(|| gaps.iter().sum())
    }

    #[inline]
    fn visit(&mut self, entry: &Entry<T, D>) -> ControlFlow<()> {
        if self.reach.excludes(self.bounds.gaps(&Bounds::of(entry.segment))) {
            return ControlFlow::Continue(());
        }
        (self.visit)(entry, &mut self.reach)
    }
}

impl<T: Scalar, const D: usize> SegmentTree<T, D> {
    /// Indexes finite segments by their position in the sequence.
    pub fn of_segments(segments: impl IntoIterator<Item = Segment<T, D>>) -> Self {
        let entries = segments.into_iter().enumerate().map(|(index, segment)| Entry { segment, index });
        Self::new(entries.collect(), |entry| Bounds::of(entry.segment))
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
        let is_line = query.a != query.b && query.a.iter().chain(&query.b).all(|x| x.fits_f64());
        let line = is_line.then(|| Segment { a: query.a.map(T::as_f64), b: query.b.map(T::as_f64) });
        self.search(&mut Probe { bounds: Bounds::of(query), line, reach, visit })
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
