//! Every correctly rounded measurement.
//!
//! Each one estimates its answer in floats, with a bound on the error. If the whole interval rounds to one
//! float, that is the answer. Otherwise a slower stage takes over, and the last is exact.
//!
//! Each folder builds on those before it:
//!
//! 1. `arithmetic` has the double-double steps, their error terms and the rounding test.
//! 2. `stages` finds the distance from one point to one segment. Start there.
//! 3. `point` is the public face of that, with the projection and batches.
//! 4. `pair` measures between two segments, mostly by their ends.
//! 5. `nearest` finds the nearest of many segments, as in a polyline or polygon.
//!
//! `docs/error-bounds.md` derives every bound.

mod arithmetic;
mod nearest;
mod pair;
mod point;
mod stages;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use arithmetic::narrow::narrow;
pub use nearest::polygon::signed_distance;
pub use nearest::polyline::{closest_on_polyline, closest_on_segments, nearest_segment, polyline_distance};
#[cfg(feature = "index")]
pub(crate) use nearest::{Candidate, NearestSoFar};
pub use nearest::{Closest, Nearest};
pub(crate) use pair::closest::locate_finite;
pub use pair::closest::{ClosestPair, closest_pair};
pub(crate) use pair::pair_distance_f64;
pub use pair::segment_distance;
pub(crate) use point::Foot;
pub use point::batch::{distances, distances_from_point, distances_to_segment};
pub(crate) use point::offset::offset_of;
pub(crate) use point::square::rounded_square;
pub use point::{distance, project};
pub(crate) use stages::midpoint::compare_near;
pub(crate) use stages::{distance_f64, distance_on_grid, rounding_side};
