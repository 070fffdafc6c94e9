//! Pictures of levels, in SVG.

mod picture;
mod view;
