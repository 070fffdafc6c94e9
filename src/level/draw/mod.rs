//! Pictures of levels, in SVG.

mod picture;
mod reach;
mod scenery;
mod view;
