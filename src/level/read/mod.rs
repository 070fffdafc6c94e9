//! Level files, recognised by their content.
//!
//! 1. The `reader` decodes a file into a `source`, whose start tells its `format`.
//! 2. That format's module parses it. `json` and `xml` both give `node`s, so one parser serves Tiled's two forms.
//! 3. Shapes and remarks gather in a `draft`, within `limits`, and that becomes the level's `file`.

mod csv;
mod draft;
mod file;
mod format;
mod fourth_numbers;
mod geojson;
mod grid;
mod json;
mod json_level;
mod limits;
mod node;
mod obj;
mod quoting;
mod reader;
mod size_property;
mod source;
mod tiled;
mod wkt;
mod xml;

pub use file::{LevelFile, Plane};
pub use limits::MAX_CELLS;
pub use reader::Reader;
