//! What covers each face of an arrangement.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::outline::{NodeId, Outline, OutlineId, PolygonRing};
use super::sweep::{Arrangement, SubedgeId};
use crate::handle::{Lists, PerHandle};

/// Where several faces meet, the least counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cover {
    Open,
    /// With the outer ring of the first such polygon.
    Solid(OutlineId),
    OffFloor,
}

pub(super) struct Covers {
    above: PerHandle<SubedgeId, Cover>,
    outside: Cover,
}

impl Covers {
    /// Each subedge hangs from the one below it. A walk of that forest steps from face to face, and
    /// each step enters or leaves exactly the rings that the subedge is part of.
    pub fn of(arrangement: &Arrangement, outlines: &PerHandle<OutlineId, Outline>) -> Self {
        let subedges = &arrangement.subedges;
        let mut walker = FaceWalker::new(outlines);
        let mut covers =
            Self { above: PerHandle::filled(subedges.len(), Cover::Open), outside: walker.cover() };
        let hanging = subedges.handles().filter_map(|subedge| Some((subedges[subedge].below?, subedge)));
        let children = Lists::new(subedges.len(), hanging);

        enum Step {
            Up(SubedgeId),
            Down(SubedgeId),
        }
        let mut steps: Vec<Step> =
            subedges.handles().filter(|&subedge| subedges[subedge].below.is_none()).map(Step::Up).collect();
        while let Some(step) = steps.pop() {
            let (Step::Up(subedge) | Step::Down(subedge)) = step;
            for edge in arrangement.edges_of(subedge) {
                walker.step_over(edge.outline);
            }
            if let Step::Up(_) = step {
                covers.above[subedge] = walker.cover();
                steps.push(Step::Down(subedge));
                steps.extend(children[subedge].iter().copied().map(Step::Up));
            }
        }
        covers
    }

    /// The cover above a subedge, or below them all.
    pub fn above(&self, subedge: Option<SubedgeId>) -> Cover {
        subedge.map_or(self.outside, |subedge| self.above[subedge])
    }

    /// The least cover of the faces around each node that was swept.
    pub fn at_nodes(&self, arrangement: &Arrangement) -> PerHandle<NodeId, Cover> {
        let mut least: PerHandle<NodeId, Cover> =
            arrangement.under_node.values().iter().map(|&subedge| self.above(subedge)).collect();
        for subedge in arrangement.subedges.handles() {
            for end in arrangement.subedges[subedge].ends {
                least[end] = least[end].min(self.above[subedge]);
            }
        }
        least
    }
}

/// Knows which rings and polygons it is inside.
struct FaceWalker<'a> {
    outlines: &'a PerHandle<OutlineId, Outline>,
    is_inside: PerHandle<OutlineId, bool>,
    /// For each outer ring, how many of its holes the walker is in.
    holes: PerHandle<OutlineId, u32>,
    /// None if there is no floor at all.
    floors: Option<usize>,
    solids: BTreeSet<OutlineId>,
}

impl<'a> FaceWalker<'a> {
    fn new(outlines: &'a PerHandle<OutlineId, Outline>) -> Self {
        Self {
            outlines,
            is_inside: PerHandle::filled(outlines.len(), false),
            holes: PerHandle::filled(outlines.len(), 0),
            floors: outlines.values().iter().any(|outline| matches!(outline, Outline::Floor(_))).then_some(0),
            solids: BTreeSet::new(),
        }
    }

    fn is_in_polygon(&self, outer: OutlineId) -> bool {
        self.is_inside[outer] && self.holes[outer] == 0
    }

    fn step_over(&mut self, ring: OutlineId) {
        let (Outline::Floor(PolygonRing { outer }) | Outline::Solid(PolygonRing { outer })) =
            self.outlines[ring]
        else {
            return;
        };
        let was_in = self.is_in_polygon(outer);
        self.is_inside[ring] ^= true;
        if ring != outer {
            self.holes[outer] =
                if self.is_inside[ring] { self.holes[outer] + 1 } else { self.holes[outer] - 1 };
        }
        let is_in = self.is_in_polygon(outer);
        match self.outlines[ring] {
            Outline::Floor(_) => {
                self.floors = self.floors.map(|count| count + usize::from(is_in) - usize::from(was_in))
            }
            _ if is_in => _ = self.solids.insert(outer),
            _ => _ = self.solids.remove(&outer),
        }
    }

    fn cover(&self) -> Cover {
        match self.solids.first() {
            Some(&outer) => Cover::Solid(outer),
            None if self.floors == Some(0) => Cover::OffFloor,
            None => Cover::Open,
        }
    }
}
