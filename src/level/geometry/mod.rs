//! What the rules measure: shared vertices, distinct edges, and walls.
//!
//! 1. A `scene` gives each distinct position one vertex, after any `weld`. Its `points` keep their own type.
//! 2. The `edge_graph` has each `piece` between two vertices once.
//! 3. `walls_2d` or `walls_3d` finds what bounds open space.

pub mod area;
pub mod edge_graph;
pub mod marker;
pub mod piece;
pub mod points;
pub mod rim;
pub mod routing;
pub mod scene;
pub mod site;
pub mod stand_in;
pub mod threshold;
pub mod walls_2d;
pub mod walls_3d;
pub mod weld;
