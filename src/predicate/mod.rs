//! Exact decisions. They always agree with each other.

mod compare;
mod planar;
mod radius;
mod segments;
mod triage;

pub use compare::{cmp_distance, cmp_distances};
pub(crate) use compare::{compare_radius, compare_two};
pub use planar::{Intersection, Location, Orientation, intersection, orientation, point_in_polygon};
pub(crate) use radius::Radius;
pub use segments::cmp_segment_distance;
pub(crate) use segments::{Contact, compare_pair_radius, contact};
#[cfg(feature = "index")]
pub(crate) use {
    planar::{RayCast, intersect, turn},
    triage::triage,
};
