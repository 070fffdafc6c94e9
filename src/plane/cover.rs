//! What covers each face of an arrangement.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::outline::{Fill, NodeId, Outline, OutlineId, PolygonRing};
use super::sweep::{Arrangement, SubedgeId};
use crate::handle::{Lists, PerHandle};
use crate::sorting::sorted_set;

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
    /// Open faces that another fill rule could close, each with the outer ring of such a polygon. Sorted.
    ambiguous: Vec<(SubedgeId, OutlineId)>,
}

impl Covers {
    /// Each subedge hangs from the one below it. A walk of that forest steps from face to face, and
    /// each step enters or leaves exactly the rings that the subedge is part of.
    pub fn of(arrangement: &Arrangement, outlines: &PerHandle<OutlineId, Outline>) -> Self {
        let subedges = &arrangement.subedges;
        let mut walker = FaceWalker::new(outlines);
        let above = PerHandle::filled(subedges.len(), Cover::Open);
        let mut covers = Self { above, outside: walker.cover(), ambiguous: Vec::new() };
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
            let is_up = matches!(step, Step::Up(_));
            for edge in arrangement.edges_of(subedge) {
                walker.step_over(edge.outline, if is_up == edge.is_reversed { -1 } else { 1 });
            }
            if is_up {
                covers.above[subedge] = walker.cover();
                let ambiguous = walker.ambiguous.first().filter(|_| walker.cover() == Cover::Open);
                covers.ambiguous.extend(ambiguous.map(|&outer| (subedge, outer)));
                steps.push(Step::Down(subedge));
                steps.extend(children[subedge].iter().copied().map(Step::Up));
            }
        }
        Self { ambiguous: sorted_set(covers.ambiguous), ..covers }
    }

    /// The cover above a subedge, or below them all.
    pub fn above(&self, subedge: Option<SubedgeId>) -> Cover {
        subedge.map_or(self.outside, |subedge| self.above[subedge])
    }

    /// The outer ring of the polygon of each face that is ambiguous.
    pub fn ambiguous_rings(&self) -> impl Iterator<Item = OutlineId> {
        self.ambiguous.iter().map(|&(_, outer)| outer)
    }

    pub fn ambiguous_above(&self, subedge: SubedgeId) -> Option<OutlineId> {
        self.ambiguous
            .binary_search_by_key(&subedge, |entry| entry.0)
            .ok()
            .map(|found| self.ambiguous[found].1)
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

/// Where a walker is, as a ring sees it. The counts are kept at the outer ring of each polygon.
#[derive(Clone, Copy, Default)]
struct RingState {
    winding: i32,
    /// The holes that the walker is in.
    holes: u32,
    /// The rings that wind round the walker an even number of times, but not never.
    doubled: u32,
}

impl RingState {
    fn is_inside(self) -> bool {
        self.winding % 2 != 0
    }

    fn is_doubled(self) -> bool {
        self.winding != 0 && !self.is_inside()
    }

    fn is_in_polygon(self, fill: Fill) -> bool {
        if fill == Fill::NonZero { self.winding != 0 } else { self.is_inside() && self.holes == 0 }
    }

    fn is_ambiguous(self) -> bool {
        self.doubled > 0 || self.holes > u32::from(self.is_inside())
    }
}

/// Knows which rings and polygons it is inside.
struct FaceWalker<'a> {
    outlines: &'a PerHandle<OutlineId, Outline>,
    rings: PerHandle<OutlineId, RingState>,
    /// None if there is no floor at all.
    floors: Option<usize>,
    solids: BTreeSet<OutlineId>,
    ambiguous: BTreeSet<OutlineId>,
}

impl<'a> FaceWalker<'a> {
    fn new(outlines: &'a PerHandle<OutlineId, Outline>) -> Self {
        Self {
            outlines,
            rings: PerHandle::filled(outlines.len(), RingState::default()),
            floors: outlines.values().iter().any(|outline| matches!(outline, Outline::Floor(_))).then_some(0),
            solids: BTreeSet::new(),
            ambiguous: BTreeSet::new(),
        }
    }

    fn step_over(&mut self, ring: OutlineId, turn: i32) {
        let (Outline::Floor(PolygonRing { outer, fill }) | Outline::Solid(PolygonRing { outer, fill })) =
            self.outlines[ring]
        else {
            return;
        };
        let (was_in, before) = (self.rings[outer].is_in_polygon(fill), self.rings[ring]);
        self.rings[ring].winding += turn;
        let after = self.rings[ring];
        let polygon = &mut self.rings[outer];
        polygon.doubled = polygon.doubled + u32::from(after.is_doubled()) - u32::from(before.is_doubled());
        if ring != outer {
            polygon.holes = if after.is_inside() { polygon.holes + 1 } else { polygon.holes - 1 };
        }
        let is_in = polygon.is_in_polygon(fill);
        set_member(&mut self.ambiguous, outer, fill == Fill::OuterLessHoles && polygon.is_ambiguous());
        match self.outlines[ring] {
            Outline::Floor(_) => {
                self.floors = self.floors.map(|count| count + usize::from(is_in) - usize::from(was_in))
            }
            _ => set_member(&mut self.solids, outer, is_in),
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

fn set_member(set: &mut BTreeSet<OutlineId>, outer: OutlineId, is_member: bool) {
    if is_member {
        set.insert(outer);
    } else {
        set.remove(&outer);
    }
}
