//! Routes with diagonal steps. Each step goes from the centre of one tile, through the corner, to the centre of the other.

use alloc::vec::Vec;

use super::clearance::{Agent, Clearance};
use super::mesh::GateKind;
use super::{Router, search};
use crate::plane::position::Position;
use crate::plane::vector::Vector;
use crate::plane::walls::{Step, Walls};

impl Router {
    /// The agent must have no radius.
    pub(super) fn route_with_steps(
        &self,
        walls: &Walls,
        agent: &Agent,
        ends: [[f64; 2]; 2],
    ) -> Option<Vec<[f64; 2]>> {
        let points = ends.map(agent.meaning);
        let cells =
            self.passages.cells_at(walls, points.each_ref().map(|point| Position::of(walls, point)))?;
        let crossings = search::crossings(&self.mesh, ends.map(Vector::of), cells, 0.0, usize::MAX)?;

        let (clearance, first_step) = (Clearance { walls, agent }, self.passages.first_step(walls));
        let (mut route, mut here) = (Vec::new(), ends[0]);
        for crossing in crossings {
            let GateKind::Bridge(rank) = crossing.kind else { continue };
            let Some(number) = (rank as usize).checked_sub(first_step) else { continue };
            let step = &walls.steps[number];
            let corner = Vector::of(walls.nodes[step.node].rounded());
            let [mut from, mut to] = centres(walls, step, corner);
            if self.passages.cells_beside(rank as usize)[0] == crossing.cell_beyond {
                (from, to) = (to, from);
            }
            if ![from, to]
                .into_iter()
                .all(|centre| clearance.is_clear_but_for(centre, corner, Some(step.node)))
            {
                return None;
            }
            route.extend(self.route_without_steps(walls, agent, [here, from.array()])?);
            route.push(corner.array());
            here = to.array();
        }
        route.extend(self.route_without_steps(walls, agent, [here, ends[1]])?);
        route.dedup();
        route.resize(route.len().max(2), ends[1]);
        Some(route)
    }
}

/// Those of the tiles in a step's two corners.
fn centres(walls: &Walls, step: &Step, corner: Vector) -> [Vector; 2] {
    let [first, second] = walls.corner_sides(step.corners[0]).map(|side| {
        let Vector { x, y } = (Vector::of(walls.nodes[walls.head(side)].rounded()) - corner).unit();
        Vector { x: 0.5 * x * step.tile_size[0], y: 0.5 * y * step.tile_size[1] }
    });
    [corner + (first + second), corner - (first + second)]
}
