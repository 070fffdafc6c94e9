//! Every correctly rounded measurement: of points, pairs of segments and polylines.

mod batch;
mod cross;
mod filter;
mod foot;
mod nearest;
mod pair;
mod point;
mod polyline;
mod products;
mod refine;
mod square;
mod stages;
#[cfg(test)]
mod tests;
mod trace;

pub use batch::{distances, distances_to_segment};
pub use nearest::Nearest;
#[cfg(feature = "index")]
pub(crate) use nearest::{Contender, Race};
pub use pair::{ClosestPair, closest_pair, segment_distance};
pub use point::{distance, project};
pub use polyline::polyline_distance;
pub(crate) use stages::{compare_near, distance_f64, distance_on_grid, narrow, rounding_side};
pub(crate) use {pair::pair_distance_f64, point::Foot, square::rounded_square};
