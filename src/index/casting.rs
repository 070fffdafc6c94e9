//! Walks the trees along a moving disc, the nearer boxes first.

use core::ops::{ControlFlow, Range};

use super::bounds::Bounds;
use super::forest::{Forest, is_present};
use super::nodes::BoundingVolume;
use super::probe::Entry;
use super::segment_index::SegmentIndex;
use super::tree::Search;
use crate::array::{Mapped, from_fn};
use crate::cast::{Impact, Sweep, impact_on};
use crate::compiled::compiled;
use crate::scalar::{U, greater, lesser, pow2};
use crate::{Error, Float, Hit, Segment};

/// A time is within 4u: 1 each for the gap, the speed, its reciprocal and their product. Two are compared, and this
/// factor is rounded in too. Underflow takes less than the least normal.
const SURELY_LATER: f64 = 1.0 + 16.0 * U;
/// Within this factor of 1, a speed has a normal reciprocal, and a gap that overflows is never crossed.
const SPEED_RANGE: f64 = pow2(500);

impl<F: Float, const D: usize> SegmentIndex<F, D> {
    /// Moves a disc from `p` to `q` as [`cast`](crate::cast()) does, and finds the segment that it hits first.
    ///
    /// That is decided exactly, and of segments that are hit at the same time it is the one with the lowest index. The
    /// [stop](Hit::stop) is clear of every segment.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if the radius is, or is
    /// negative.
    ///
    /// ```
    /// let walls = segdist::SegmentIndex::from_slice(&[([9.0, 0.0], [9.0, 9.0]), ([5.0, 0.0], [5.0, 9.0])])?;
    /// let hit = walls.cast([0.0, 2.0], [20.0, 2.0], 1.0)?.unwrap();
    /// assert_eq!((hit.index(), hit.stop()), (1, [4.0, 2.0]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn cast(
        &self,
        p: impl Into<[F; D]>,
        q: impl Into<[F; D]>,
        radius: F,
    ) -> Result<Option<Hit<F, D>>, Error> {
        let sweep = Sweep::of(Segment::new(p, q), radius);
        sweep.require_valid()?;
        let entry = compiled!([F: Float, D] Forest::cast, fn(&Forest<F, D>, &Sweep<D>) -> Option<Hit<F, D>>);
        Ok(entry(&self.forest, &sweep))
    }
}

/// An impact, and the wall that it is on.
#[derive(Clone, Copy)]
pub(super) struct Collision<const D: usize> {
    pub impact: Impact<D>,
    pub wall: Segment<f64, D>,
    index: usize,
}

impl<F: Float, const D: usize> Forest<F, D> {
    fn cast(&self, sweep: &Sweep<D>) -> Option<Hit<F, D>> {
        let first = self.first_collision(sweep)?;
        Some(first.impact.hit(sweep, &first.wall, first.index, self.stop(sweep, &first)))
    }

    pub(super) fn first_collision(&self, sweep: &Sweep<D>) -> Option<Collision<D>> {
        let mut first: Option<Collision<D>> = None;
        self.along(sweep, &mut |wall, index, until| {
            let Some(impact) = impact_on::<F, D>(sweep, &wall) else { return ControlFlow::Continue(()) };
            let is_sooner = |held: &Collision<D>| {
                Impact::compare(sweep, [(&impact, &wall), (&held.impact, &held.wall)])
                    .then(index.cmp(&held.index))
                    .is_lt()
            };
            if first.as_ref().is_none_or(is_sooner) {
                *until = impact.time.ends()[1].next_up();
                first = Some(Collision { impact, wall, index });
            }
            ControlFlow::Continue(())
        });
        first
    }

    /// Rounding moves a stop off the path, where other walls may be in its way.
    pub(super) fn stop(
        &self,
        sweep: &Sweep<D>,
        Collision { impact, wall, index }: &Collision<D>,
    ) -> [f64; D] {
        let is_clear = |&stop: &[f64; D]| {
            stop == sweep.path.a || self.obstacle(&sweep.ending_at(stop), *index).is_none()
        };
        impact.stop.filter(is_clear).unwrap_or_else(|| {
            // A wall that barred one stop is likely to bar the next.
            let mut last = None;
            impact.search_stop::<F>(sweep, wall, &mut |stop| {
                let shorter = sweep.ending_at(stop);
                if shorter.hits(wall) || last.is_some_and(|last| shorter.hits(&last)) {
                    return false;
                }
                last = self.obstacle(&shorter, *index);
                last.is_none()
            })
        })
    }

    /// Any wall that is hit, but for one that is known not to be.
    fn obstacle(&self, sweep: &Sweep<D>, known: usize) -> Option<Segment<f64, D>> {
        let mut found = None;
        self.along(sweep, &mut |wall, index, _| {
            found = Some(wall).filter(|wall| known != index && sweep.hits(wall));
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Visits at least every wall that is hit. The visitor may name a time after which none matters, or end the walk.
    fn along(&self, sweep: &Sweep<D>, visit: Visit<D>) {
        let mut walk = Walk::new(sweep, visit);
        let _ = self.trees().try_for_each(|tree| tree.search(&mut walk));
    }
}

type Visit<'a, const D: usize> = &'a mut dyn FnMut(Segment<f64, D>, usize, &mut f64) -> ControlFlow<()>;

struct Walk<'a, const D: usize> {
    sweep: &'a Sweep<D>,
    /// Strictly holds the disc at the start. Along an axis with an extreme speed, it holds the whole move and stays put.
    start: Bounds<D>,
    /// The reciprocal of the speed along each axis, which is +∞ if the box stays put.
    slowness: [f64; D],
    until: f64,
    visit: Visit<'a, D>,
}

impl<'a, const D: usize> Walk<'a, D> {
    fn new(sweep: &'a Sweep<D>, visit: Visit<'a, D>) -> Self {
        let Segment { a: p, b: q } = sweep.path;
        let moves = |i: usize| (1.0 / SPEED_RANGE..=SPEED_RANGE).contains(&(q[i] - p[i]).abs());
        let covered = Segment { a: p, b: from_fn(|i| if moves(i) { p[i] } else { q[i] }) };
        let slowness = from_fn(|i| if moves(i) { 1.0 / (q[i] - p[i]) } else { f64::INFINITY });
        Self { sweep, start: Bounds::of(covered).grown(sweep.radius), slowness, until: 1.0, visit }
    }

    /// About when the disc's box first meets another. None only if it surely doesn't in time.
    #[inline(always)]
    fn arrival(&self, bounds: &Bounds<D>) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0, self.until);
        for i in 0..D {
            let gaps = [bounds.low[i] - self.start.high[i], bounds.high[i] - self.start.low[i]];
            let [near, far] = if self.slowness[i] > 0.0 { gaps } else { [gaps[1], gaps[0]] };
            // Each of these ignores the NaN of a box that stays put and touches.
            enters = greater(near * self.slowness[i], enters);
            leaves = lesser(far * self.slowness[i], leaves);
        }
        (enters <= leaves * SURELY_LATER + f64::MIN_POSITIVE).then_some(enters)
    }
}

impl<F: Float, const D: usize> Search<Entry<F, D>, D> for Walk<'_, D> {
    #[inline(always)]
    fn priority(&self, volume: &BoundingVolume<D>, _: Range<usize>) -> Option<f64> {
        let arrival = self.arrival(&volume.bounds)?;
        let Some(fence) = volume.fence.as_ref().filter(|fence| fence.has_long_items) else {
            return Some(arrival);
        };
        // Among long slanted segments, the disc is inside every box.
        let Sweep { path: Segment { a: p, b: q }, radius } = *self.sweep;
        let is_out = fence.keeps_away(&[p, q].mapped(Bounds::of_point), radius);
        (!is_out).then(|| arrival.max(fence.rough_gap(p)))
    }

    #[inline(always)]
    fn visit(&mut self, entry: &Entry<F, D>) -> ControlFlow<()> {
        let wall = entry.segment.in_doubles();
        if self.arrival(&Bounds::of(wall)).is_none() || !is_present(entry) || self.sweep.surely_misses(&wall)
        {
            return ControlFlow::Continue(());
        }
        (self.visit)(wall, entry.index, &mut self.until)
    }
}
