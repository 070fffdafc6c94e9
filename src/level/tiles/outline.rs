//! Joins runs of cells into polygons.
//!
//! A walker keeps the cells on one hand: up the left side of each run, and down the right. On the
//! line between two rows, the sides that arrive and those that leave pair up from left to right.

use alloc::vec::Vec;
use core::ops::Range;

use crate::handle::{Groups, Handle, PerHandle, handles};
use crate::interrupt::checkpoint;
use crate::level::model::lattice::{Cell, Run};
use crate::sorting::sort_by_key;

handles! {
    RunId,
    /// The left side of a run, and after it the right.
    SideId,
}

impl SideId {
    fn run(self) -> RunId {
        RunId::new(self.index() / 2)
    }

    fn is_left(self) -> bool {
        self.index().is_multiple_of(2)
    }

    /// The corner where a walk along it ends.
    fn arrival(self, runs: &[Run]) -> Cell {
        let Run { row, start, end } = runs[self.run().index()];
        if self.is_left() { Cell { row, column: start } } else { Cell { row: row + 1, column: end } }
    }
}

pub(super) struct Outlines {
    /// Each is the first corner of its cell.
    pub corners: Vec<Cell>,
    /// Those of one polygon are together, with its outer ring first.
    pub rings: Vec<Ring>,
}

pub(super) struct Ring {
    /// The first run of its polygon.
    pub polygon: RunId,
    pub corners: Range<usize>,
}

impl Outlines {
    /// The runs must be sorted and apart. Cells that share only a corner aren't joined.
    pub fn of(runs: &[Run]) -> Self {
        let next = successors(runs);
        let mut polygons = Groups::apart(runs.len());
        next.handles().for_each(|side| polygons.join(side.run(), next[side].run()));

        let mut outlines = Self { corners: Vec::new(), rings: Vec::new() };
        let mut is_walked = PerHandle::filled(next.len(), false);
        for first in next.handles() {
            checkpoint();
            let start = outlines.corners.len();
            let mut side = first;
            while !core::mem::replace(&mut is_walked[side], true) {
                let corner = side.arrival(runs);
                side = next[side];
                let column = side.arrival(runs).column;
                if column != corner.column {
                    outlines.corners.extend([corner, Cell { column, ..corner }]);
                }
            }
            if outlines.corners.len() > start {
                outlines.rings.push(Ring {
                    polygon: polygons.root(first.run()),
                    corners: start..outlines.corners.len(),
                });
            }
        }
        // A polygon's first side is on its outer ring, so that was walked before its holes.
        sort_by_key(&mut outlines.rings, |ring| ring.polygon);
        outlines
    }
}

/// The side that a walker takes after each side.
fn successors(runs: &[Run]) -> PerHandle<SideId, SideId> {
    let mut next = PerHandle::filled(2 * runs.len(), SideId::new(0));
    let mut above = 0..0;
    for row in runs.chunk_by(|x, y| x.row == y.row) {
        checkpoint();
        let below = above.end..above.end + row.len();
        if runs[above.clone()].first().is_some_and(|run| run.row + 1 < row[0].row) {
            pair_up(runs, above, 0..0, &mut next);
            above = 0..0;
        }
        pair_up(runs, above, below.clone(), &mut next);
        above = below;
    }
    pair_up(runs, above, 0..0, &mut next);
    next
}

/// Links the sides that meet the line between two rows of runs.
fn pair_up(runs: &[Run], above: Range<usize>, below: Range<usize>, next: &mut PerHandle<SideId, SideId>) {
    let sides = |row: &Range<usize>| (2 * row.start..2 * row.end).map(SideId::new);
    // A right side comes before a left one, which keeps apart cells that only share a corner.
    let keyed = |side: SideId| (2 * i64::from(side.arrival(runs).column) + i64::from(side.is_left()), side);
    let mut meeting: Vec<(i64, SideId)> = sides(&above).chain(sides(&below)).map(keyed).collect();
    meeting.sort_by_key(|&(key, _)| key);
    for &[(_, first), (_, second)] in meeting.as_chunks().0 {
        let arrives = first.is_left() == below.contains(&first.run().index());
        if arrives { next[first] = second } else { next[second] = first }
    }
}
