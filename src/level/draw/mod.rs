//! Pictures of levels, in SVG.

pub mod picture;
mod reach;
mod scenery;
mod view;
