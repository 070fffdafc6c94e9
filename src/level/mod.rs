//! Validates generated levels. Every decision is exact.
//!
//! Vertices are welded by exact position, and an edge counts once whatever its direction. Walls
//! are the edges of solid layers and the outline of the floor.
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

mod areas;
mod check;
#[cfg(feature = "draw")]
mod draw;
mod hits;
mod length;
mod model;
mod network;
mod piece;
#[cfg(feature = "read")]
mod read;
mod report;
mod role;
mod rule;
mod rules;
mod scene;
mod settings;
mod spot;
mod store;
mod walls;

pub use length::Length;
pub use model::{Level, Shape};
#[cfg(feature = "read")]
pub use read::{LevelFile, Plane, Reader};
pub use report::{Finding, Layer, Measurement, Place, Report};
pub use role::Role;
pub use rule::Rule;
pub use settings::{Rules, Storage};
