//! Finds where a distance function breaks, how badly, and on which smallest input.
//!
//! A [`Generator`] makes queries from input [`Family`]s, or the scenes of a [`World`]. [`audit`] runs a
//! [`Campaign`] of them against a closure, so it fits in a `#[test]`. A [`Subject`] does the same for
//! squared distances, closest points, radius tests and pairs of segments, and in a fuzz target.

mod adapters;
mod by_distance;
mod campaign;
mod case;
mod example;
mod extras;
mod family;
mod function;
#[cfg(feature = "arbitrary")]
mod fuzz;
#[cfg(feature = "arbitrary")]
mod fuzzed;
mod generator;
mod judgement;
#[cfg(feature = "draw")]
mod picture;
mod random;
mod report;
mod run;
mod scene;
mod shapes;
mod shrink;
mod subject;
mod tables;
mod tally;
mod textbook;
mod words;
mod world;

pub use by_distance::{ByDistance, Octave, Remedy};
pub use campaign::Campaign;
pub use case::Query;
pub use example::Example;
pub use family::Family;
pub use generator::Generator;
pub use report::Report;
pub use subject::{Subject, audit, audit_batches};
pub use world::World;

/// For the `segdist` binary. Not a stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal {
    pub use super::case::Case;
    pub use super::example::Record;
    pub use super::function::Function;
    pub use super::judgement::Judgement;
    pub use super::tally::{Tally, WorldTally};
    pub use super::textbook::textbook_segment_distance;
    pub use super::words::{grouped, headline};
    pub use crate::certify::answer::Answer;
}
