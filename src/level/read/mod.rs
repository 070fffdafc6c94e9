//! Level files, recognised by their content.

mod csv;
mod draft;
mod file;
mod format;
mod geojson;
mod grid;
mod json;
mod json_level;
mod limits;
mod node;
mod obj;
mod quoting;
mod reader;
mod source;
mod tiled;
mod wkt;
mod xml;

pub use file::{LevelFile, Plane};
pub use limits::MAX_CELLS;
pub use reader::Reader;
