//! Validates generated levels. Every decision is exact, except that [`Rule::Gap`] allows for
//! rounding when it asks whether two edges are parallel.
//!
//! Vertices are welded by exact position, and an edge counts once whatever its direction. Open
//! space is the floors less the solids. Walls are its boundary, and the lines and points of solid
//! layers.
//!
//! ```
//! use segdist::level::{Length, Level, Rule, Rules};
//!
//! let mut level = Level::new();
//! level.add_polygon("floor", "hall", &[[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]])?;
//! level.add_point("spawn", "player", [0.25, 4.0])?;
//!
//! let report = level.check(&Rules::default().with_radius(Length::new(0.5)?))?;
//! assert!(!report.passed());
//! assert_eq!(report.findings()[0].rule(), Rule::Clearance);
//! assert_eq!(report.findings()[0].measurement().distance(), 0.25);
//! # Ok::<(), segdist::Error>(())
//! ```

mod area;
mod check;
#[cfg(feature = "draw")]
mod draw;
mod frame;
mod ground;
mod hits;
#[cfg(feature = "read")]
#[doc(hidden)]
pub mod job;
mod label;
mod length;
mod limits;
mod model;
mod network;
mod piece;
mod place;
mod reach;
#[cfg(feature = "read")]
mod read;
mod report;
mod role;
mod rule;
mod rules;
mod scene;
mod settings;
mod store;
mod tiles;
mod treatment;
mod unreached;
mod widest;

pub use length::Length;
pub use model::{Level, Shape};
pub use place::{Measurement, Place};
pub use reach::{Goal, Reach};
#[cfg(feature = "read")]
pub use read::{LevelFile, Plane, Reader};
pub use report::{Finding, Layer, Report};
pub use role::Role;
pub use rule::Rule;
pub use settings::{Rules, Storage};
