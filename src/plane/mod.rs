//! The exact arrangement of a 2D level: where edges cross, what covers each face, which edges are
//! walls, and the bottlenecks between them.

mod bridges;
mod cells;
mod cover;
mod direction;
mod half_plane;
mod outline;
mod rational_point;
mod separation;
mod status;
mod straight_walls;
mod sweep;
mod walls;
mod widest_paths;

pub(crate) use cover::Cover;
pub(crate) use direction::Direction;
pub(crate) use outline::{Edge, NodeId, Outline, OutlineId, Plan, PolygonRing};
pub(crate) use rational_point::{Planar, RationalPoint, offset};
pub(crate) use separation::{RationalSegment, Separation};
pub(crate) use straight_walls::StraightWalls;
pub(crate) use walls::{SideId, WallId, Walls};
pub(crate) use widest_paths::{Constraint, ReachedArea, WidestPath, WidestPaths};
