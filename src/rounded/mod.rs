//! Every correctly rounded measurement: of points, pairs of segments and polylines.

mod any_pair;
mod axis;
mod batch;
mod closest;
mod cross;
mod divisor;
mod enclosure;
mod ends;
mod filter;
mod foot;
mod frame;
mod leading_bits;
mod midpoint;
mod mixed;
mod narrow;
mod nearest;
mod pair;
mod perpendicular;
mod point;
mod polygon;
mod polyline;
mod products;
mod refine;
mod rejects;
mod scaling;
mod scan;
mod sharp;
mod single;
mod square;
mod stages;
#[cfg(test)]
mod tests;
mod trace;

pub use batch::{distances, distances_from_point, distances_to_segment};
pub(crate) use closest::locate_finite;
pub use closest::{ClosestPair, closest_pair};
pub(crate) use midpoint::compare_near;
pub(crate) use narrow::narrow;
#[cfg(feature = "index")]
pub(crate) use nearest::{Candidate, NearestSoFar};
pub use nearest::{Closest, Nearest};
pub(crate) use pair::pair_distance_f64;
pub use pair::segment_distance;
pub(crate) use point::Foot;
pub use point::{distance, project};
pub use polygon::signed_distance;
pub use polyline::{closest_on_polyline, closest_on_segments, nearest_segment, polyline_distance};
pub(crate) use square::rounded_square;
pub(crate) use stages::{distance_f64, distance_on_grid, rounding_side};
