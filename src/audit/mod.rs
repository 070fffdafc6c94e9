//! Finds where a distance function breaks, how badly, and on which smallest input.
//!
//! A [`Generator`] makes queries from input [`Family`]s, or the scenes of a [`World`]. [`audit`] runs a
//! [`Campaign`] of them against a closure, so it fits in a `#[test]`. A [`Subject`] does the same for
//! squared distances, closest points, radius tests and pairs of segments, and in a fuzz target.

mod adapters;
mod advice;
mod arguments;
mod by_distance;
mod campaign;
pub(crate) mod case;
mod example;
mod family;
#[cfg(feature = "read")]
pub(crate) mod foreign;
pub(crate) mod function;
#[cfg(feature = "arbitrary")]
mod fuzz;
#[cfg(feature = "arbitrary")]
mod fuzzed;
mod generator;
mod opening;
mod pattern;
#[cfg(feature = "draw")]
mod picture;
pub(crate) mod profile;
#[cfg(feature = "read")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "a fuzz target reads only the rows"))]
pub(crate) mod query_file;
mod random;
#[cfg(feature = "read")]
pub(crate) mod replay;
mod report;
mod run;
mod scene;
mod shapes;
mod shrink;
mod special;
#[cfg(feature = "cli")]
pub(crate) mod stored;
mod subject;
mod symptom;
mod tables;
mod tally;
pub(crate) mod textbook;
mod traits;
mod words;
mod world;

pub use by_distance::{ByDistance, Moved, Octave, Remedy};
pub use campaign::Campaign;
pub use case::Query;
pub use example::Example;
pub use family::Family;
pub use generator::Generator;
pub use pattern::Pattern;
pub use report::Report;
pub use subject::{Subject, audit, audit_batches};
pub use traits::Trait;
pub use world::World;
