//! `gap`: two walls that face each other across narrow open space.
//!
//! Think of two points, each on a wall. Over a pair of walls their distance is convex,
//! so the positions at which it is under the width are connected. Two pairs connect
//! where a node that they share is under the width from their other wall. Each connected group of
//! pairs is one passage, and is reported at its least local minimum that is in the open.

mod minima;
mod passages;
mod scan;
mod wall_order;

use minima::{Approach, Minima};
use scan::Scan;
use wall_order::WallOrder;

use super::violation::{Emit, KeyFilter, Violation};
use crate::Scalar;
use crate::handle::Handle;
use crate::level::geometry::piece::VertexId;
use crate::level::geometry::scene::{Scene, planar};
use crate::level::geometry::threshold::Threshold;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::report::finding::Reason;

pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls_2d: &Walls2d,
    width: &Threshold,
    watch: KeyFilter,
    emit: Emit,
) {
    let minima = Minima {
        walls: &walls_2d.walls,
        originals: &|vertex| planar(scene.original(VertexId::new(vertex))),
        scale: scene.grid.map_or(1.0, |grid| grid.scale() as f64),
        last_obstacle: None.into(),
    };
    let wall_order = WallOrder::of(&walls_2d.walls);
    let mut scan = Scan::new(walls_2d, minima, &wall_order, width, watch);
    for group in &wall_order.groups {
        scan.group(group.clone(), &mut |Approach { node, wall, separation, .. }, keys| {
            let sites = [walls_2d.node_site(node), walls_2d.wall_site(wall)];
            emit(Violation::between(Reason::NarrowWay, separation.rounded() / width.rounded, sites), keys);
        });
    }
}
