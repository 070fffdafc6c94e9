//! `gap`: two walls that face each other across narrow open space.
//!
//! Think of two points, each on a wall. A pair of walls is a cell of their positions, and distance
//! is convex in a cell, so the part of it that is under the width is connected. Two cells connect
//! where a node that they share is under the width from their other wall. Each connected group of
//! cells is one passage, and is reported at its least local minimum that is in the open.

mod minima;
mod passages;
mod scan;
mod trail;

use minima::{Approach, Minima};
use scan::Scan;
use trail::Trail;

use super::violation::{Emit, Hit, Watch};
use crate::Scalar;
use crate::handle::Handle;
use crate::level::geometry::piece::VertexId;
use crate::level::geometry::scene::{Scene, planar};
use crate::level::geometry::threshold::Limit;
use crate::level::geometry::walls_2d::Ground;
use crate::level::report::finding::Reason;

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    ground: &Ground,
    width: &Limit,
    watch: Watch,
    emit: Emit,
) {
    let minima = Minima {
        walls: &ground.walls,
        originals: &|vertex| planar(scene.original(VertexId::new(vertex))),
        scale: scene.grid.map_or(1.0, |grid| grid.scale() as f64),
        last_obstacle: None.into(),
    };
    let trail = Trail::of(&ground.walls);
    let mut scan = Scan::new(ground, minima, &trail, width, watch);
    for group in &trail.groups {
        scan.group(group.clone(), &mut |Approach { node, wall, gauge, .. }, identities| {
            let sites = [ground.node_site(node), ground.wall_site(wall)];
            emit(Hit::between(Reason::NarrowWay, gauge.rounded() / width.rounded, sites), identities);
        });
    }
}
