//! The reference: exact arithmetic on unreduced fractions, sharing no code with the library.

#![allow(dead_code, unused_imports, reason = "tests, benchmarks and fuzz targets each use a part")]

pub mod corpus;
mod floats;
mod fraction;
pub mod gaps;
mod geometry;
pub mod moves;
pub mod plain;
pub mod plane;
pub mod regions;
pub mod shortest;

pub use floats::{Binary, Exact, compare_root, power_of_two, round, round_root, snap, walk};
pub use fraction::Q;
pub use geometry::{
    Truth, along, apart_squared, closest_pair, dot, pair_squared, point, project, sub, truth,
};
