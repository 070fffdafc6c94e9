//! Exact comparisons and the queries built on them. They always agree with each other.

mod compare;
mod planar;
mod polyline;
mod segments;
mod triage;

pub use compare::{cmp_distance, cmp_distances};
pub use planar::{Intersection, Location, Orientation, intersection, orientation, point_in_polygon};
pub use polyline::{Nearest, polyline_distance};
pub use segments::{ClosestPair, closest_pair, cmp_segment_distance, segment_distance};

#[cfg(feature = "index")]
pub(crate) use {
    compare::compare_radius,
    planar::{RayCast, intersect, turn},
    polyline::{Contender, Race},
    segments::{compare_pair_radius, pair_distance_f64},
    triage::triage,
};
