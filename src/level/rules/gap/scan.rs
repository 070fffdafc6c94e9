//! Finds the passages of one connected group of walls, a row of cells at a time.
//!
//! A row is all the cells of one wall. It connects only to the rows of the walls that share a node
//! with it, so the labels kept at those nodes are all that has to be remembered.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use super::minima::{Approach, Cell, Minima};
use super::passages::{Label, Passage, Passages};
use super::trail::{OwnWalls, Trail};
use crate::handle::PerHandle;
use crate::level::geometry::threshold::Limit;
use crate::level::geometry::walls_2d::Ground;
use crate::level::rules::violation::{Identity, Watch};
use crate::plane::{NodeId, WallId};

/// Takes a passage's least minimum, and the identities that the passage answers to.
pub(super) type Report<'a> = &'a mut dyn FnMut(Approach, &[Identity]);

/// A node that has rows still to come.
struct Joint {
    rows_left: usize,
    /// For each wall that the node is under the width from, the label of their cells.
    labels: Vec<(WallId, Label)>,
}

pub(super) struct Scan<'a> {
    ground: &'a Ground,
    minima: Minima<'a>,
    trail: &'a Trail,
    width: &'a Limit,
    watch: Watch<'a>,
    own_walls: OwnWalls<'a>,
    passages: Passages<'a>,
    joints: BTreeMap<NodeId, Joint>,
    /// The ranks of the group that is being scanned.
    group: Range<usize>,
    row: Vec<(Cell, Option<Label>)>,
    /// Where the row has the cell of a wall, and a cell whose other wall ends at a node. Stale
    /// entries are told from the row itself.
    cell_of_wall: PerHandle<WallId, usize>,
    cell_of_node: PerHandle<NodeId, usize>,
}

impl<'a> Scan<'a> {
    pub fn new(
        ground: &'a Ground,
        minima: Minima<'a>,
        trail: &'a Trail,
        width: &'a Limit,
        watch: Watch<'a>,
    ) -> Self {
        Self {
            ground,
            minima,
            trail,
            width,
            watch,
            own_walls: OwnWalls::new(&ground.walls, trail, width),
            passages: Passages::default(),
            joints: BTreeMap::new(),
            group: 0..0,
            row: Vec::new(),
            cell_of_wall: PerHandle::filled(ground.walls.all.len(), 0),
            cell_of_node: PerHandle::filled(ground.walls.nodes.len(), 0),
        }
    }

    /// Reports the passages within a group, and between it and the groups that come later.
    pub fn group(&mut self, ranks: Range<usize>, report: Report) {
        /// Below this many labels, retiring some isn't worth a pass.
        const FEW_LABELS: usize = 4096;
        self.group = ranks.clone();
        // A round pillar has a cell for every two of its edges, and no gap in any.
        let first_column = if self.faces_itself() { ranks.start } else { ranks.end };
        let mut retire_at = FEW_LABELS;
        for &wall in &self.trail.walls[ranks] {
            self.fill_row(wall, first_column);
            self.label_row(wall);
            self.weigh_row();
            self.keep_joints(wall);
            if self.passages.labels() > retire_at {
                self.retire(report);
                retire_at =
                    FEW_LABELS + 2 * self.joints.values().map(|joint| joint.labels.len()).sum::<usize>();
            }
        }
        self.retire(report);
    }

    fn faces_itself(&self) -> bool {
        let walls = &self.ground.walls;
        let has_minimum = |row: WallId, column: WallId| {
            self.group.contains(&self.trail.rank[column])
                && Cell::of(walls, [row, column], self.width)
                    .is_some_and(|cell| self.minima.least(cell, None).is_some())
        };
        self.group.len() > 2
            && self.trail.walls[self.group.clone()].iter().any(|&row| {
                let stop_at_one = |column| {
                    if has_minimum(row, column) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                walls.in_front_of(row, self.width.reach(), stop_at_one).is_break()
            })
    }

    fn fill_row(&mut self, wall: WallId, first_column: usize) {
        let walls = &self.ground.walls;
        self.row.clear();
        let _ = walls.around(walls.span(wall), self.width.reach(), |column| {
            if self.trail.rank[column] >= first_column
                && let Some(cell) = Cell::of(walls, [wall, column], self.width)
            {
                self.cell_of_wall[column] = self.row.len();
                self.row.push((cell, None));
            }
            ControlFlow::Continue(())
        });
    }

    fn cell_with(&self, column: WallId) -> Option<usize> {
        let index = self.cell_of_wall[column];
        self.row.get(index).is_some_and(|(cell, _)| cell.walls[1] == column).then_some(index)
    }

    /// Whether the cells of a cell's wall slide into those of the walls that share an end with it.
    fn connects_at(&mut self, cell: Cell, own: usize, end: usize) -> bool {
        let node = self.ground.walls.all[cell.walls[own]].ends[end];
        let is_one_group = self.group.contains(&self.trail.rank[cell.walls[1]]);
        cell.is_near[own][end] && !(is_one_group && self.own_walls.leads_away(node, cell.walls[1 - own]))
    }

    fn attach(&mut self, index: usize, label: Label) {
        let own = *self.row[index].1.get_or_insert(label);
        self.passages.join(own, label);
    }

    fn label_row(&mut self, wall: WallId) {
        let walls = &self.ground.walls;
        for node in walls.all[wall].ends {
            let Some(joint) = self.joints.remove(&node) else { continue };
            for &(column, label) in &joint.labels {
                if let Some(index) = self.cell_with(column) {
                    self.attach(index, label);
                }
            }
            self.joints.insert(node, joint);
        }
        for index in 0..self.row.len() {
            let (cell, _) = self.row[index];
            for (end, node) in walls.all[cell.walls[1]].ends.into_iter().enumerate() {
                if !self.connects_at(cell, 1, end) {
                    continue;
                }
                let earlier = self.row[..index].get(self.cell_of_node[node]);
                match earlier.filter(|(other, _)| walls.all[other.walls[1]].ends.contains(&node)) {
                    Some(&(_, Some(label))) => self.attach(index, label),
                    _ => self.cell_of_node[node] = index,
                }
            }
            self.row[index].1.get_or_insert_with(|| self.passages.start());
        }
    }

    /// Gives each passage of the row the least minimum and the watched cells that the row adds.
    fn weigh_row(&mut self) {
        for &(cell, label) in &self.row {
            let Some(label) = label else { continue };
            let passage = self.passages.get(label);
            passage.least = self.minima.least(cell, passage.least).or(passage.least);
            if let Some(is_watched) = self.watch {
                passage
                    .watched
                    .extend(Some(identity(self.ground, cell)).filter(|&identity| is_watched(identity)));
            }
        }
    }

    fn keep_joints(&mut self, wall: WallId) {
        let walls = &self.ground.walls;
        for (end, node) in walls.all[wall].ends.into_iter().enumerate() {
            let new = || Joint { rows_left: walls.leaving(node).len(), labels: Vec::new() };
            let mut joint = self.joints.remove(&node).unwrap_or_else(new);
            joint.rows_left -= 1;
            if joint.rows_left == 0 {
                continue;
            }
            joint.labels.retain(|&(column, _)| self.cell_with(column).is_none());
            for index in 0..self.row.len() {
                if let (cell, Some(label)) = self.row[index]
                    && self.connects_at(cell, 0, end)
                {
                    joint.labels.push((cell.walls[1], label));
                }
            }
            self.joints.insert(node, joint);
        }
    }

    fn retire(&mut self, report: Report) {
        let in_use = self.joints.values_mut().flat_map(|joint| &mut joint.labels).map(|(_, label)| label);
        for Passage { least, mut watched } in self.passages.retire(in_use) {
            let Some(least) = least else { continue };
            // Within a group, a passage is found a second time with its walls exchanged.
            let [row, column] = least.cell.walls;
            if row < column || !self.group.contains(&self.trail.rank[column]) {
                watched.push(identity(self.ground, least.cell));
                report(least, &watched);
            }
        }
    }
}

fn identity(ground: &Ground, cell: Cell) -> Identity {
    let [first, second] = cell.walls.map(|wall| ground.edge(wall).ends);
    Identity::between(first, second)
}
