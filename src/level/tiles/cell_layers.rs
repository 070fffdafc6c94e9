//! Gathers the cells of one lattice by layer, and adds them to a level.

use alloc::vec::Vec;

use super::outline::{Outlines, Ring};
use crate::Error;
use crate::handle::{Handle, PerHandle, handles};
use crate::interrupt::checkpoint;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::lattice::{Cell, JoinedCells, Lattice, Run};
use crate::level::model::limits::LAYER_SIZE;
use crate::level::model::store::Store;
use crate::sorting::sort_by;

handles! {
    CellLayerId,
}

pub(crate) struct CellLayers {
    pub lattice: Lattice,
    pub labels: PerHandle<CellLayerId, Label>,
    pub runs: PerHandle<CellLayerId, Vec<Run>>,
    /// What it holds so far, as limits count it.
    pub size: usize,
    /// The layers on which cells that adjoin are one marker, as the pixels of a patch are.
    pub patches: Vec<CellLayerId>,
}

impl CellLayers {
    pub fn new(lattice: Lattice) -> Self {
        Self {
            lattice,
            labels: PerHandle::default(),
            runs: PerHandle::default(),
            size: 0,
            patches: Vec::new(),
        }
    }

    pub fn add_layer(&mut self, label: Label) -> CellLayerId {
        self.size += LAYER_SIZE;
        self.runs.push(Vec::new());
        self.labels.push(label)
    }

    /// Runs may come in any order, and overlap.
    pub fn fill(&mut self, layer: CellLayerId, run: Run) {
        checkpoint();
        let runs = &mut self.runs[layer];
        if !runs.last_mut().is_some_and(|last| absorb(last, run)) {
            runs.push(run);
            self.size += 1;
        }
    }

    pub fn add_to(self, store: &mut Store) -> Result<(), Error> {
        store.y_points_down = true;
        // Each is a run of points, or the first cell and the rings of a patch.
        let mut markers: Vec<(Run, CellLayerId, Vec<Vec<Cell>>)> = Vec::new();
        for (layer, mut runs) in self.labels.handles().zip(self.runs.into_values()) {
            let label = &self.labels[layer];
            store.declare(label);
            runs.sort_unstable();
            runs.dedup_by(|next, last| absorb(last, *next));
            if self.patches.contains(&layer) {
                markers.extend(patches(&runs).into_iter().map(|(first, rings)| (first, layer, rings)));
            } else if label.form() == Some(CellShape::Centre) {
                markers.extend(runs.into_iter().map(|run| (run, layer, Vec::new())));
            } else {
                add_areas(store, label, self.lattice, runs)?;
            }
        }
        // In the order of the file, since the first start is the one that counts.
        sort_by(&mut markers, Ord::cmp);
        for (run, layer, rings) in markers {
            let corners = || rings.iter().map(|ring| ring.iter().map(|&cell| self.lattice.corner(cell)));
            for cell in run.cells() {
                match rings.is_empty() {
                    true => {
                        store.add_planar(&self.labels[layer], &cell, false, [[self.lattice.centre(cell)]])?
                    }
                    false => store.add_planar(&self.labels[layer], &cell, true, corners())?,
                }
            }
        }
        Ok(())
    }
}

/// Extends a run by one that starts within it or at its end.
fn absorb(run: &mut Run, next: Run) -> bool {
    let adjoins = run.row == next.row && (run.start..=run.end).contains(&next.start);
    if adjoins {
        run.end = run.end.max(next.end);
    }
    adjoins
}

/// The first cell of each patch, and its rings unless that is its only cell.
fn patches(runs: &[Run]) -> Vec<(Run, Vec<Vec<Cell>>)> {
    let outlines = Outlines::of(runs);
    let patch = |polygon: &[Ring]| {
        let Run { row, start, .. } = runs[polygon[0].polygon.index()];
        let rings: Vec<Vec<Cell>> =
            polygon.iter().map(|ring| outlines.corners[ring.corners.clone()].into()).collect();
        let is_one_cell = rings[0].iter().all(|corner| corner.row <= row + 1 && corner.column <= start + 1);
        (Run { row, start, end: start + 1 }, if is_one_cell { Vec::new() } else { rings })
    };
    outlines.rings.chunk_by(|x, y| x.polygon == y.polygon).map(patch).collect()
}

fn add_areas(store: &mut Store, label: &Label, lattice: Lattice, mut runs: Vec<Run>) -> Result<(), Error> {
    let outlines = Outlines::of(&runs);
    store.require_room(outlines.corners.len())?;
    let first = store.next_shape();
    for polygon in outlines.rings.chunk_by(|x, y| x.polygon == y.polygon) {
        checkpoint();
        let rings = polygon
            .iter()
            .map(|ring| outlines.corners[ring.corners.clone()].iter().map(|&cell| lattice.corner(cell)));
        store.add_planar(label, &outlines.corners[polygon[0].corners.start], true, rings)?;
    }
    runs.shrink_to_fit();
    store.add_joined_cells(first, JoinedCells { lattice, runs });
    Ok(())
}

/// Adds the rectangle from the origin to a corner, to be the floor if nothing else is.
pub(crate) fn add_bounds(store: &mut Store, [x, y]: [f64; 2], origin: Origin) -> Result<(), Error> {
    let corners = [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]];
    let shape = store.next_shape();
    store.add_planar(&Label::new("bounds", origin), &"edge of the map", true, [corners])?;
    if origin == Origin::BoundsForReach {
        store.bounds_for_reach = Some(shape);
    }
    Ok(())
}
