//! Short routes for a disc of any radius. Floats propose them, and exact comparisons certify every leg.
//!
//! 1. `mesh` cuts the cells into convex pieces, with the help of `convex`. That is done once, for all radii.
//! 2. `search` finds which gates between pieces the shortest way goes through.
//! 3. `threading` finds some route through those gates, whose legs `clearance` has all certified.
//! 4. `tightening` pulls it taut, and keeps each change only if that is certified too.
//!
//! Where tiles can be stepped between, `stepping` first parts the way at its diagonal steps.

mod clearance;
mod convex;
mod funnel;
mod mesh;
mod search;
mod stepping;
mod threading;
mod tightening;

use alloc::vec::Vec;

pub(crate) use clearance::Agent;
use clearance::Clearance;
use mesh::Mesh;
use threading::Threading;

use super::passages::Passages;
use super::position::Position;
use super::vector::Vector;
use super::walls::Walls;
use crate::scalar::pow2;

/// A way that is wider than the agent by this factor, a little under a thousandth, leaves room for rounding.
const ROOM_TO_SPARE: f64 = 1.0 + pow2(-10);
/// So does one whose radius is this share of the largest coordinate of the ends.
const NO_CRACK: f64 = pow2(-24);

pub(crate) struct Router {
    pub passages: Passages,
    mesh: Mesh,
}

impl Router {
    /// There must be a wall.
    pub fn of(walls: &Walls) -> Self {
        let (passages, mesh) = Passages::of(walls, Mesh::of);
        Self { passages, mesh }
    }

    /// The points of a certified route, from one end to the other.
    pub fn route(&self, walls: &Walls, agent: &Agent, ends: [[f64; 2]; 2]) -> Option<Vec<[f64; 2]>> {
        match walls.steps.is_empty() || agent.radius > 0.0 {
            true => self.route_without_steps(walls, agent, ends),
            false => self.route_with_steps(walls, agent, ends),
        }
    }

    fn route_without_steps(
        &self,
        walls: &Walls,
        agent: &Agent,
        ends: [[f64; 2]; 2],
    ) -> Option<Vec<[f64; 2]>> {
        let points = ends.map(agent.meaning);
        let positions = points.each_ref().map(|point| Position::of(walls, point));
        self.passages
            .widest_radius(walls, positions)
            .filter(|&widest| !widest.is_zero() && (agent.fits)(widest))?;
        let (clearance, stops) = (Clearance { walls, agent }, ends.map(Vector::of));
        if clearance.is_clear(stops[0], stops[1]) {
            return Some(ends.into());
        }

        // Floats may not get through a gap that only just fits, so a wider way is tried next, and then the widest.
        let cells = self.passages.cells_at(walls, positions)?;
        let needed = self.passages.bottleneck(cells).map_or(0, |rank| rank + 1);
        let roomy = (ROOM_TO_SPARE * agent.radius).max(NO_CRACK * stops[0].largest().max(stops[1].largest()));
        let bridge_counts = [
            self.passages.passable(walls, agent.fits).min(self.passages.first_step(walls)),
            self.passages.passable(walls, &|room| room.rounded() >= roomy).max(needed),
            needed,
        ];
        let route = bridge_counts.into_iter().enumerate().find_map(|(attempt, passable)| {
            let crossings = search::crossings(&self.mesh, stops, cells, agent.radius, passable)?;
            let threading =
                Threading { clearance: &clearance, passages: &self.passages, trusts_mesh: attempt == 0 };
            threading.route(stops, cells, &crossings)
        })?;
        Some(tightening::tightened(&clearance, route).into_iter().map(Vector::array).collect())
    }
}
