//! The straight ways from wall to wall that can be a bottleneck.
//!
//! A bridge matters only if the disc that has it as a diameter meets no other point of a wall:
//! otherwise two shorter bridges, through that point, close the same loop. Such bridges never
//! cross. One between parallel walls can slide along them, so it is enough to take those that
//! start at a corner that juts into open space.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::{ControlFlow, Range};

use super::dead_zone::DeadZone;
use super::faces::RegionId;
use super::outline::NodeId;
use super::rational_point::{Planar, offset};
use super::separation::{RationalSegment, Separation};
use super::wall_tree::{WallEntry, WallTree};
use super::walls::{SideId, WallId, Walls};
use crate::Segment;
use crate::array::Mapped;
use crate::handle::{Groups, PerHandle};
use crate::index::{BoundingVolume, Bounds, LEAF_SIZE, SearchRadius};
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
    /// One of no length, between two open corners of a node.
    pub fn at_pinch([from, to]: [SideId; 2]) -> Self {
        Self { from, to: Landing::Corner(to) }
    }

    /// Its two corners, if it has no length.
    pub fn pinch(self, walls: &Walls) -> Option<[SideId; 2]> {
        let Landing::Corner(to) = self.to else { return None };
        (walls.tail(to) == walls.tail(self.from)).then_some([self.from, to])
    }

    pub fn separation(self, walls: &Walls) -> Separation<'_> {
        let from = &walls.nodes[walls.tail(self.from)];
        match self.to {
            Landing::Corner(corner) => Separation::between(from, &walls.nodes[walls.tail(corner)]),
            Landing::Side(side) => walls.segment(side.wall()).separation_to(from, None),
        }
    }

    fn has_an_empty_disc(self, walls: &Walls, near: &WallTree) -> bool {
        let is_own = |wall| Landing::Corner(self.from).touches(walls, wall) || self.to.touches(walls, wall);
        wall_in_disc(walls, near, self.separation(walls), &is_own).is_none()
    }
}

/// A wall that meets the closed disc which has the separation as a diameter, and isn't one of its own.
fn wall_in_disc(
    walls: &Walls,
    near: &WallTree,
    separation: Separation,
    is_own: &dyn Fn(WallId) -> bool,
) -> Option<WallId> {
    let centre = separation.from.bounds().halfway_to(Bounds::rounding_to(separation.rounded_foot()));
    let radius = SearchRadius::covering(0.5 * separation.rounded().next_up());
    let mut found = None;
    let _ = near.probe([centre; 2], radius, None, &mut |&WallEntry { wall, .. }, _| {
        if !is_own(wall) && decide!(N up to Ratio => meets_disc::<N>(separation, walls.segment(wall))) {
            found = Some(wall);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    found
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

/// Covers the diameter of any disc whose radius rounds to this.
pub(super) fn diameter_of(radius: f64) -> SearchRadius {
    SearchRadius::covering(2.0 * radius.next_up())
}

/// Every bridge that is no longer than `longest`, in the order of their nodes. There are also enough
/// longer ones to join all the walls of each region, so that no cell has a hole.
pub(super) fn bridges(walls: &Walls, longest: SearchRadius) -> Vec<Bridge> {
    bridges_in(walls, longest, &PerHandle::filled(walls.region_count, true))
}

/// The same, in the regions that are marked.
pub(super) fn bridges_in(
    walls: &Walls,
    longest: SearchRadius,
    is_sought: &PerHandle<RegionId, bool>,
) -> Vec<Bridge> {
    let faces_one = |side: SideId| walls.region(side).is_some_and(|region| is_sought[region]);
    let mut bridges = Vec::new();
    let mut scratch = WallTree::new(Vec::new());
    for (first, leaf) in (0..).step_by(LEAF_SIZE).zip(walls.tree.items().chunks(LEAF_SIZE)) {
        if !leaf.iter().flat_map(|entry| entry.wall.sides()).any(faces_one) {
            continue;
        }
        // A bridge's disc is no farther from its corner than its other end is.
        let near = walls.tree.near(leaf, longest, &mut scratch);
        let corners =
            (first..).zip(leaf).flat_map(|(place, entry)| entry.wall.sides().mapped(|side| (place, side)));
        for (place, from) in corners.filter(|&(_, corner)| faces_one(corner) && juts(walls, corner)) {
            let is_wanted = |bridge: &Bridge| {
                // Between two jutting corners, the first one keeps the bridge.
                let is_ours =
                    !matches!(bridge.to, Landing::Corner(other) if other < from && juts(walls, other));
                is_ours
                    && (longest.limit.is_infinite()
                        || bridge.separation(walls).compare_with(longest.limit).is_le())
            };
            let candidates = look_out(walls, near, from, Some(place), longest).filter(is_wanted);
            bridges.extend(candidates.filter(|bridge| bridge.has_an_empty_disc(walls, near)));
        }
    }
    join_islands(walls, is_sought, &mut bridges);
    bridges.sort_unstable_by_key(|bridge| (walls.tail(bridge.from), bridge.to));
    bridges
}

/// Adds bridges of any length until each region's walls hang together.
fn join_islands(walls: &Walls, is_sought: &PerHandle<RegionId, bool>, bridges: &mut Vec<Bridge>) {
    let mut islands = Groups::<NodeId>::apart(walls.nodes.len());
    walls.all.values().iter().for_each(|wall| islands.join(wall.ends[0], wall.ends[1]));
    let ends = |bridge: &Bridge| [bridge.from, bridge.to.side()].mapped(|side| walls.tail(side));
    bridges.iter().map(ends).for_each(|[from, to]| islands.join(from, to));

    let mut mainland = PerHandle::filled(walls.region_count, None);
    let mut has_looked = PerHandle::filled(walls.nodes.len(), false);
    // From left to right, so that what an island sees to its left is mainland already.
    for side in walls.all.handles().flat_map(WallId::sides) {
        let Some(region) = walls.region(side).filter(|&region| is_sought[region]) else { continue };
        let node = walls.tail(side);
        let mainland = *mainland[region].get_or_insert(node);
        let mut try_corners = |wall: WallId| {
            for corner in wall.sides() {
                if !islands.are_joined(node, mainland)
                    && walls.region(corner) == Some(region)
                    && juts(walls, corner)
                    && !core::mem::replace(&mut has_looked[walls.tail(corner)], true)
                {
                    for bridge in look_out(walls, &walls.tree, corner, None, SearchRadius::UNLIMITED) {
                        let [from, to] = ends(&bridge);
                        if !islands.are_joined(from, to) && bridge.has_an_empty_disc(walls, &walls.tree) {
                            islands.join(from, to);
                            bridges.push(bridge);
                        }
                    }
                }
            }
            if islands.are_joined(node, mainland) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        if try_corners(side.wall()).is_continue() {
            let _ = walls.tree.outwards(walls.nodes[node].bounds(), |entry| try_corners(entry.wall));
        }
    }
}

/// Whether a corner is open, and wider than a straight angle.
pub(super) fn juts(walls: &Walls, corner: SideId) -> bool {
    let [first, second] = walls.corner_sides(corner);
    walls.is_open(corner)
        && (first == second || walls.direction(first).cross(walls.direction(second)).is_lt())
}

/// Whether a wall is shorter than the way to it, so that one half-plane is likely to hold it.
fn is_far_off(wall: RationalSegment, separation: Separation) -> bool {
    wall.ends[0].bounds().union(wall.ends[1].bounds()).extent() < separation.rounded()
}

/// So many walls are seen from a corner before it pays to search for what hides them.
const PATIENCE: u32 = 12;

/// Finds at least the bridges from a jutting corner that are no longer than `longest`. If its wall's
/// `place` in the tree is known, the subtrees that hold it are spared a test: none can be hidden.
fn look_out(
    walls: &Walls,
    near: &WallTree,
    corner: SideId,
    place: Option<usize>,
    longest: SearchRadius,
) -> impl Iterator<Item = Bridge> + use<> {
    let node = walls.tail(corner);
    let here = &walls.nodes[node];
    let dead_zone = RefCell::new(DeadZone::of(walls, corner));
    let mut landings = Vec::new();
    let is_own = |wall: WallId| walls.all[wall].ends.contains(&node);
    let mut examine = |wall: WallId| {
        let segment = walls.segment(wall);
        if is_own(wall) || dead_zone.borrow().holds(segment) {
            return None;
        }
        let end = segment.nearest_end(here);
        let separation = segment.separation_to(here, end);
        dead_zone.borrow_mut().add(separation);
        if walls.falls_back_from(corner, separation.direction()) {
            let landing = Landing::of(walls, wall, end, separation);
            let is_kept = match landing {
                Landing::Side(side) => walls.is_open(side),
                Landing::Corner(other) => walls.falls_back_from(other, separation.direction().reversed()),
            };
            landings.extend(is_kept.then_some(landing));
        }
        Some(separation)
    };
    let mut seen: u32 = 0;
    let mut look_at = |wall: WallId| {
        let Some(separation) = examine(wall) else { return };
        seen += 1;
        // A wall where no bridge can end may still hide others. Across a lake, those beside the corner hide the far shore.
        if seen >= PATIENCE && !near.is_one_leaf() && is_far_off(walls.segment(wall), separation) {
            let touches = |other: WallId| {
                is_own(other) || walls.all[other].ends.iter().any(|end| walls.all[wall].ends.contains(end))
            };
            if let Some(blocker) = wall_in_disc(walls, near, separation, &touches) {
                examine(blocker);
                let segment = walls.segment(blocker);
                dead_zone.borrow_mut().keep(segment.separation_to(here, segment.nearest_end(here)));
            }
        }
    };
    if !near.is_one_leaf() {
        // Between the teeth of a saw, the next walls along hide all the rest.
        look_at(walls.after(corner).wall());
        look_at(walls.before(walls.before(corner)).wall());
    }
    let is_hidden = |subtree: &BoundingVolume<2>, places: Range<usize>| {
        place.is_none_or(|own| !places.contains(&own)) && dead_zone.borrow().hides(subtree)
    };
    let _ = near.probe([here.bounds(); 2], longest, Some(&is_hidden), &mut |entry, _| {
        let is_out_of_sight = |wall: Segment<f64, 2>| {
            here.plain().is_some_and(|here| wall.a == here || wall.b == here)
                || dead_zone.borrow().holds_plain(wall)
        };
        if !entry.plain().is_some_and(is_out_of_sight) {
            look_at(entry.wall);
        }
        ControlFlow::Continue(())
    });
    landings.sort_unstable();
    landings.dedup();
    landings.into_iter().map(move |to| Bridge { from: corner, to })
}
