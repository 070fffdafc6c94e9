//! The exact arrangement of a 2D level: where edges cross, what covers each face, which edges are
//! walls, the regions that they part, and the bottlenecks and barriers between them.
//!
//! 1. `outline` is the input. `sweep` cuts its edges into pieces that meet only at their ends.
//! 2. `faces` and `cover` find what lies on each side of a piece, and `walls` keeps the pieces that bound open space.
//! 3. `regions` are the parts that walls leave, and `barriers` the shortest cuts between them. Diagonal `steps` may join them.
//! 4. `bridges` are the ways from wall to wall that may be bottlenecks. They cut open space into `cells`.
//! 5. `widest_paths` floods the cells from one start, and `passages` joins them for any two points.
//! 6. `components` are the parts that an agent of one radius can't leave, and `route` finds its way between two points.

mod barriers;
mod bridges;
mod cells;
mod climb;
mod components;
mod cover;
mod dead_zone;
mod direction;
mod faces;
mod half_plane;
mod narrow;
mod outline;
mod passages;
mod position;
mod rational_point;
mod region_area;
mod regions;
mod route;
mod separation;
mod spacing;
mod status;
mod steps;
mod straight_walls;
mod sweep;
mod tile_corners;
mod vector;
mod wall_search;
mod wall_tree;
mod walls;
mod widest_paths;

pub(crate) use barriers::{Barrier, Barriers};
pub(crate) use components::{Chamber, Component, Components};
pub(crate) use cover::Cover;
pub(crate) use direction::Direction;
pub(crate) use faces::RegionId;
pub(crate) use narrow::Narrow;
pub(crate) use outline::{Edge, Fill, NodeId, Outline, OutlineId, Plan, PolygonRing};
pub(crate) use position::Position;
pub(crate) use rational_point::{Planar, RationalPoint, offset};
pub(crate) use region_area::RegionArea;
pub(crate) use regions::Regions;
pub(crate) use route::{Agent, Router};
pub(crate) use separation::{KeptSeparation, RationalSegment, Separation};
pub(crate) use spacing::lattice_spacing;
pub(crate) use straight_walls::StraightWalls;
pub(crate) use vector::Vector;
pub(crate) use walls::{SideId, WallId, Walls};
pub(crate) use widest_paths::{ChokeId, Constraint, ReachedArea, WidestPath, WidestPaths};
