//! Exact results, as rationals, for the full range of every scalar.
//!
//! A finite float is an integer times a power of two, so mapping a query to integers loses
//! nothing. The distance itself is usually irrational; its square is not.

pub(crate) mod formula;
mod pair;
mod point;

#[cfg(feature = "index")]
pub(crate) use pair::ExactPair;
pub use pair::segment_distance_squared;
pub(crate) use pair::{closest_pair, pair_distance_squared};
pub use point::{Projection, project};
pub(crate) use point::{distance_squared, region};
