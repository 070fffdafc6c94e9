//! Finds where a distance function breaks, how badly, and on which smallest input.
//!
//! A [`Generator`] makes queries from input [`Family`]s. [`audit`] runs a [`Campaign`] of them
//! against a closure, so it fits in a `#[test]`.

mod adapters;
mod campaign;
mod family;
mod generator;
mod random;
mod report;
mod shapes;
mod shrink;

pub use campaign::{Campaign, audit, audit_batches};
pub use family::Family;
pub use generator::{Generator, Query};
pub use report::{Example, Report};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use report::{Record, Tally};
