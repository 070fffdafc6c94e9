//! What covers each face of an arrangement.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::outline::{NodeId, Outline, OutlineId, Ring};
use super::sweep::{Arrangement, PieceId};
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
    above: PerHandle<PieceId, Cover>,
    outside: Cover,
}

impl Covers {
    /// Each piece hangs from the one below it. A walk of that forest steps from face to face, and
    /// each step enters or leaves exactly the rings that the piece is part of.
    pub fn of(arrangement: &Arrangement, outlines: &PerHandle<OutlineId, Outline>) -> Self {
        let pieces = &arrangement.pieces;
        let mut walker = Walker::new(outlines);
        let mut covers =
            Self { above: PerHandle::filled(pieces.len(), Cover::Open), outside: walker.cover() };
        let hanging = pieces.handles().filter_map(|piece| Some((pieces[piece].below?, piece)));
        let children = Lists::new(pieces.len(), hanging);

        enum Step {
            Up(PieceId),
            Down(PieceId),
        }
        let mut steps: Vec<Step> =
            pieces.handles().filter(|&piece| pieces[piece].below.is_none()).map(Step::Up).collect();
        while let Some(step) = steps.pop() {
            let (Step::Up(piece) | Step::Down(piece)) = step;
            for edge in arrangement.edges_of(piece) {
                walker.step_over(edge.outline);
            }
            if let Step::Up(_) = step {
                covers.above[piece] = walker.cover();
                steps.push(Step::Down(piece));
                steps.extend(children[piece].iter().copied().map(Step::Up));
            }
        }
        covers
    }

    /// The cover above a piece, or below them all.
    pub fn above(&self, piece: Option<PieceId>) -> Cover {
        piece.map_or(self.outside, |piece| self.above[piece])
    }

    /// The least cover of the faces around each node that was swept.
    pub fn at_nodes(&self, arrangement: &Arrangement) -> PerHandle<NodeId, Cover> {
        let mut least: PerHandle<NodeId, Cover> =
            arrangement.under_node.values().iter().map(|&piece| self.above(piece)).collect();
        for piece in arrangement.pieces.handles() {
            for end in arrangement.pieces[piece].ends {
                least[end] = least[end].min(self.above[piece]);
            }
        }
        least
    }
}

/// Knows which rings and polygons it is inside.
struct Walker<'a> {
    outlines: &'a PerHandle<OutlineId, Outline>,
    is_inside: PerHandle<OutlineId, bool>,
    /// For each outer ring, how many of its holes the walker is in.
    holes: PerHandle<OutlineId, u32>,
    /// None if there is no floor at all.
    floors: Option<usize>,
    solids: BTreeSet<OutlineId>,
}

impl<'a> Walker<'a> {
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
        let (Outline::Floor(Ring { outer }) | Outline::Solid(Ring { outer })) = self.outlines[ring] else {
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
