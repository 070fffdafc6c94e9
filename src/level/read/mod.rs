//! Level files, recognised by their content.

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

pub(crate) use file::WithSkippedTiles;
pub use file::{LevelFile, Plane};
pub use limits::MAX_CELLS;
pub use reader::Reader;
