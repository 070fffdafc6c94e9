//! Pictures of levels, in SVG.

mod canvas;
mod paths;
pub mod picture;
mod raster;
mod reach;
mod scenery;
mod view;
