//! Validates generated levels. Every decision is exact, except that [`Rule::Gap`] allows for
//! rounding when it asks whether two edges are parallel.
//!
//! Vertices at the same position are one, and an edge counts once whatever its direction. Open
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

#[cfg(feature = "read")]
pub(crate) mod checker;
mod doubts;
#[cfg(feature = "draw")]
pub(crate) mod draw;
mod geometry;
mod model;
#[cfg(feature = "read")]
pub(crate) mod read;
mod report;
mod rules;
mod settings;
mod shaping;
mod space;
mod tiles;

#[cfg(feature = "read")]
pub use checker::{Checker, checked::Checked};
pub use model::level::{Level, Shape};
pub use model::role::Role;
#[cfg(feature = "read")]
pub use read::{LevelFile, Plane, Reader};
pub use report::door::Door;
pub use report::finding::Finding;
pub use report::place::{Measurement, Place};
pub use report::reach::{Goal, Reach};
pub use report::route::Route;
pub use report::verdict::{Doubt, LevelVerdict};
pub use report::{Layer, Report};
pub use settings::doubt_kind::DoubtKind;
pub use settings::length::Length;
#[cfg(feature = "cli")]
pub(crate) use settings::procedure::{Detail, Procedure};
pub use settings::rule::Rule;
pub use settings::rules::{Rules, Storage};
pub use space::Space;
