//! What the rules measure: shared vertices, distinct edges, and walls.

pub mod area;
pub mod network;
pub mod piece;
pub mod scene;
pub mod site;
pub mod threshold;
pub mod walls_2d;
pub mod walls_3d;
