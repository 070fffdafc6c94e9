//! Certifies the legs of a route.

use core::ops::ControlFlow;

use crate::index::SearchRadius;
use crate::plane::narrow::Fits;
use crate::plane::outline::NodeId;
use crate::plane::rational_point::RationalPoint;
use crate::plane::separation::RationalSegment;
use crate::plane::vector::Vector;
use crate::plane::walls::Walls;
use crate::predicate::{Radius, compare_pair_radius};

/// The disc that a route is for.
pub(crate) struct Agent<'a> {
    /// Its radius, rounded.
    pub radius: f64,
    pub fits: Fits<'a>,
    /// The exact point that a finite point of a route will stand for, once it is reported.
    pub meaning: &'a dyn Fn([f64; 2]) -> RationalPoint,
}

pub(super) struct Clearance<'a> {
    pub walls: &'a Walls,
    pub agent: &'a Agent<'a>,
}

impl Clearance<'_> {
    /// Whether a leg touches no wall, and is at least the radius from all. The answer is exact.
    pub fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.is_clear_but_for(from, to, None)
    }

    /// The same, leaving aside the walls that end at a node.
    pub fn is_clear_but_for(&self, from: Vector, to: Vector, node: Option<NodeId>) -> bool {
        if !(from.is_finite() && to.is_finite()) {
            return false;
        }
        let [from, to] = [from, to].map(|end| (self.agent.meaning)(end.array()));
        let leg = RationalSegment::new(&from, &to);
        let plain_leg = leg.plain();
        let around = SearchRadius::covering(self.agent.radius);
        let beyond_radius = Radius::of(around.limit.min(f64::MAX));
        let search = self.walls.tree.probe(leg.boxes(), around, None, &mut |entry, _| {
            let plain = plain_leg.zip(entry.plain());
            let is_exactly_clear = || {
                let room = leg.apart_from(self.walls.segment(entry.wall));
                !room.is_zero() && (self.agent.fits)(room)
            };
            if plain.is_some_and(|(leg, wall)| compare_pair_radius(leg, wall, beyond_radius).is_gt())
                || node.is_some_and(|node| self.walls.all[entry.wall].ends.contains(&node))
                || is_exactly_clear()
            {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        search.is_continue()
    }
}
