//! The exact arrangement of a 2D level: where edges cross, what covers each face, which edges are
//! walls, and the bottlenecks between them.

mod bridges;
mod cells;
mod cover;
mod gauge;
mod heading;
mod outline;
mod shade;
mod spot;
mod status;
mod sweep;
mod walls;
mod ways;

pub(crate) use cover::Cover;
pub(crate) use gauge::{Gauge, Span};
pub(crate) use heading::Heading;
pub(crate) use outline::{Edge, NodeId, Outline, OutlineId, Plan, Ring};
pub(crate) use spot::{Planar, Spot, offset};
pub(crate) use walls::{SideId, WallId, Walls};
pub(crate) use ways::{Limiter, Territory, Way, Ways};
