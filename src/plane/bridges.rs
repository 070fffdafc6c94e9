//! The straight ways from wall to wall that can be a bottleneck.
//!
//! A bridge matters only if the disc that has it as a diameter meets no other point of a wall:
//! otherwise two shorter bridges, through that point, close the same loop. Such bridges never
//! cross. One between parallel walls can slide along them, so it is enough to take those that
//! start at a corner that juts into open space.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::ControlFlow;

use super::half_plane::HalfPlane;
use super::outline::NodeId;
use super::rational_point::{Planar, offset};
use super::separation::{RationalSegment, Separation};
use super::walls::{SideId, WallId, Walls};
use crate::index::{BoundingVolume, Bounds, SearchRadius};
use crate::number::{decide, dot, minor};

/// Where a way meets a wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landing {
    Corner(SideId),
    /// Strictly between its ends.
    Side(SideId),
}

impl Landing {
    pub fn side(self) -> SideId {
        let (Self::Corner(side) | Self::Side(side)) = self;
        side
    }

    /// Where a separation to a wall lands, given the wall's nearest end.
    pub(super) fn of(walls: &Walls, wall: WallId, end: Option<usize>, separation: Separation) -> Self {
        match end {
            Some(end) => {
                Self::Corner(walls.sector(walls.all[wall].ends[end], separation.direction().reversed()).left)
            }
            None => Self::Side(walls.side_facing(wall, separation.from)),
        }
    }

    fn touches(self, walls: &Walls, wall: WallId) -> bool {
        match self {
            Self::Corner(corner) => walls.all[wall].ends.contains(&walls.tail(corner)),
            Self::Side(side) => side.wall() == wall,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bridge {
    pub from: SideId,
    pub to: Landing,
}

impl Bridge {
    pub fn separation(self, walls: &Walls) -> Separation<'_> {
        let from = &walls.nodes[walls.tail(self.from)];
        match self.to {
            Landing::Corner(corner) => Separation::between(from, &walls.nodes[walls.tail(corner)]),
            Landing::Side(side) => walls.segment(side.wall()).separation_to(from, None),
        }
    }

    fn has_an_empty_disc(self, walls: &Walls) -> bool {
        let separation = self.separation(walls);
        let centre = separation.from.bounds().halfway_to(Bounds::rounding_to(separation.rounded_foot()));
        let radius = SearchRadius::covering(0.5 * separation.rounded().next_up());
        let search = walls.probe([centre; 2], radius, &|_| false, &mut |wall, _| {
            let is_own = Landing::Corner(self.from).touches(walls, wall) || self.to.touches(walls, wall);
            if !is_own && decide!(N up to Ratio => meets_disc::<N>(separation, walls.segment(wall))) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        search.is_continue()
    }
}

/// Whether a segment has a point in the closed disc that has the separation as a diameter.
fn meets_disc<N: Planar>(separation: Separation, segment: RationalSegment) -> Option<bool> {
    // Seen from the separation's start, the centre is at diameter / (2 · scale).
    let (diameter, scale) = separation.scaled_vector::<N>();
    let ends = segment.ends.map(|end| offset::<N>(separation.from, end));
    for end in &ends {
        if scale.times(&dot(end, end)).compare(&dot(end, &diameter))?.is_le() {
            return Some(true);
        }
    }
    let twice_scale = scale.plus(&scale);
    let [first, second] = ends.map(|end| [0, 1].map(|i| diameter[i].minus(&twice_scale.times(&end[i]))));
    let along = segment.direction().vector::<N>();
    if dot(&first, &along).sign()?.is_le() || dot(&second, &along).sign()?.is_ge() {
        return Some(false);
    }
    let area = minor(&along, &first, 0, 1);
    Some(area.squared().compare(&dot(&diameter, &diameter).times(&dot(&along, &along)))?.is_le())
}

pub(super) fn bridges(walls: &Walls) -> Vec<Bridge> {
    let mut bridges = Vec::new();
    let mut landings = Vec::new();
    for from in walls.nodes.handles().filter_map(|node| jutting_corner(walls, node)) {
        look_out(walls, from, &mut landings);
        landings.sort_unstable();
        landings.dedup();
        let candidates = landings.drain(..).map(|to| Bridge { from, to });
        bridges.extend(candidates.filter(|bridge| bridge.has_an_empty_disc(walls)));
    }
    bridges
}

fn jutting_corner(walls: &Walls, node: NodeId) -> Option<SideId> {
    walls.leaving(node).iter().copied().find(|&corner| juts(walls, corner))
}

/// Whether a corner is open, and wider than a straight angle.
fn juts(walls: &Walls, corner: SideId) -> bool {
    let [first, second] = walls.corner_sides(corner);
    walls.is_open(corner)
        && (first == second || walls.direction(first).cross(walls.direction(second)).is_lt())
}

/// The half-planes in which no bridge from one corner can end.
struct DeadZone<'a> {
    /// Where the corner's own walls lead.
    own: Vec<HalfPlane<'a>>,
    /// Past the nearest wall point that was seen in each octant.
    nearest: [Option<(Separation<'a>, HalfPlane<'a>)>; 8],
}

impl<'a> DeadZone<'a> {
    fn iter(&self) -> impl Iterator<Item = &HalfPlane<'a>> {
        self.own.iter().chain(self.nearest.iter().flatten().map(|(_, half_plane)| half_plane))
    }

    fn add(&mut self, separation: Separation<'a>) {
        let half_plane = HalfPlane::past(separation);
        let held = &mut self.nearest[half_plane.octant()];
        if held.is_none_or(|(nearest, _)| separation.compare(nearest).is_lt()) {
            *held = Some((separation, half_plane));
        }
    }
}

/// Finds at least the landings of the bridges from a jutting corner.
fn look_out(walls: &Walls, corner: SideId, landings: &mut Vec<Landing>) {
    let node = walls.tail(corner);
    let here = &walls.nodes[node];
    let own_sides = walls.corner_sides(corner).into_iter().filter(|side| !walls.all[side.wall()].is_post());
    let own = own_sides.map(|side| HalfPlane::strictly_ahead_of(here, walls.direction(side))).collect();
    let dead_zone = RefCell::new(DeadZone { own, nearest: [None; 8] });

    let is_hidden =
        |subtree: &BoundingVolume<2>| dead_zone.borrow().iter().any(|half_plane| half_plane.hides(subtree));
    let _ = walls.probe([here.bounds(); 2], SearchRadius::UNLIMITED, &is_hidden, &mut |wall, _| {
        let segment = walls.segment(wall);
        let is_dead = |half_plane: &HalfPlane| segment.ends.iter().all(|end| half_plane.holds(end));
        if walls.all[wall].ends.contains(&node) || dead_zone.borrow().iter().any(is_dead) {
            return ControlFlow::Continue(());
        }
        let end = segment.nearest_end(here);
        let separation = segment.separation_to(here, end);
        dead_zone.borrow_mut().add(separation);
        if walls.falls_back_from(corner, separation.direction()) {
            let landing = Landing::of(walls, wall, end, separation);
            let is_kept = match landing {
                Landing::Side(side) => walls.is_open(side),
                // Between two jutting corners, the first one keeps the bridge.
                Landing::Corner(other) => {
                    walls.falls_back_from(other, separation.direction().reversed())
                        && (corner < other || !juts(walls, other))
                }
            };
            landings.extend(is_kept.then_some(landing));
        }
        ControlFlow::Continue(())
    });
}
