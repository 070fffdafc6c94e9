//! Half-planes that a search needn't enter.

use core::cmp::Ordering;

use super::gauge::Gauge;
use super::heading::Heading;
use super::spot::Spot;
use crate::index::Enclosure;

/// The points that lie ahead of a spot, along a heading.
#[derive(Clone, Copy)]
pub(super) struct Shade<'a> {
    anchor: &'a Spot,
    heading: Heading<'a>,
    signs: [Ordering; 2],
    /// The least sign of a point's lead that counts: `Equal` takes in the edge of the half-plane.
    least: Ordering,
}

impl<'a> Shade<'a> {
    pub fn strictly_ahead_of(anchor: &'a Spot, heading: Heading<'a>) -> Self {
        Self { anchor, heading, signs: heading.signs(), least: Ordering::Greater }
    }

    /// What is at least as far along a gauge as its foot.
    pub fn past(gauge: Gauge<'a>) -> Self {
        Self { least: Ordering::Equal, ..Self::strictly_ahead_of(gauge.level_with_foot(), gauge.heading()) }
    }

    pub fn octant(&self) -> usize {
        self.heading.octant()
    }

    pub fn holds(&self, spot: &Spot) -> bool {
        Heading::new(self.anchor, spot).dot(self.heading) >= self.least
    }

    /// True only if it holds everything in the enclosure.
    pub fn hides(&self, Enclosure { bounds, fence }: &Enclosure<2>) -> bool {
        let hindmost = [0, 1].map(|i| if self.signs[i].is_gt() { bounds.low[i] } else { bounds.high[i] });
        self.holds(&Spot::at(hindmost))
            || fence.as_ref().is_some_and(|fence| fence.cover().iter().all(|&p| self.holds(&Spot::at(p))))
    }
}
