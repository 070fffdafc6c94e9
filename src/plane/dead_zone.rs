//! The half-planes in which no bridge from one corner can end.

use alloc::vec::Vec;

use super::half_plane::HalfPlane;
use super::separation::{RationalSegment, Separation};
use super::walls::{SideId, Walls};
use crate::Segment;
use crate::index::BoundingVolume;

pub(super) struct DeadZone<'a> {
    /// Where the corner's own walls lead, and then past each of `nearest`.
    half_planes: Vec<HalfPlane<'a>>,
    /// The nearest wall point that was seen in each octant, and the place of its half-plane.
    nearest: [Option<(Separation<'a>, usize)>; 8],
}

impl<'a> DeadZone<'a> {
    pub fn of(walls: &'a Walls, corner: SideId) -> Self {
        let here = &walls.nodes[walls.tail(corner)];
        let own_sides =
            walls.corner_sides(corner).into_iter().filter(|side| !walls.all[side.wall()].is_post());
        let mut half_planes = Vec::with_capacity(10);
        half_planes.extend(own_sides.map(|side| HalfPlane::strictly_ahead_of(here, walls.direction(side))));
        Self { half_planes, nearest: [None; 8] }
    }

    /// Takes in what lies past a wall point that the corner has seen.
    pub fn add(&mut self, separation: Separation<'a>) {
        let half_plane = HalfPlane::past(separation);
        match &mut self.nearest[half_plane.octant()] {
            Some((nearest, place)) if separation.compare(*nearest).is_lt() => {
                *nearest = separation;
                self.half_planes[*place] = half_plane;
            }
            Some(_) => {}
            vacant => {
                *vacant = Some((separation, self.half_planes.len()));
                self.half_planes.push(half_plane);
            }
        }
    }

    /// The same, even if a nearer point was seen in that octant.
    pub fn keep(&mut self, separation: Separation<'a>) {
        self.half_planes.push(HalfPlane::past(separation));
    }

    /// Whether one half-plane holds all of a wall.
    pub fn holds(&self, wall: RationalSegment) -> bool {
        self.any(|half_plane| wall.ends.iter().all(|end| half_plane.holds(end)))
    }

    pub fn holds_plain(&self, Segment { a, b }: Segment<f64, 2>) -> bool {
        self.any(|half_plane| half_plane.holds_plain(a) && half_plane.holds_plain(b))
    }

    /// True only if one half-plane holds everything in the volume.
    pub fn hides(&self, volume: &BoundingVolume<2>) -> bool {
        self.any(|half_plane| half_plane.hides(volume))
    }

    #[inline]
    fn any(&self, test: impl Fn(&HalfPlane) -> bool) -> bool {
        // The latest hide the most.
        self.half_planes.iter().rev().any(test)
    }
}
