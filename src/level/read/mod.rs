//! Level files, recognised by their content.
//!
//! 1. The `reader` has the settings. By those, `reading` decodes a file into a `source`, whose start tells its `format`.
//! 2. That format's module parses it. `json` and `xml` both give `node`s, so one parser serves Tiled's two forms.
//! 3. Shapes and remarks gather in a `draft`, within `limits`, and that becomes the level's `file`.
//! 4. A file of several levels is kept as a `collection` instead, and each level gets a draft in its turn.

mod collection;
mod csv;
mod draft;
mod file;
mod format;
mod fourth_numbers;
mod geojson;
mod grid;
mod json;
mod json_level;
mod ldtk;
mod limits;
mod node;
mod obj;
mod quoting;
mod reader;
mod reading;
mod sizes;
mod source;
mod tiled;
mod wall_bits;
mod wkt;
mod xml;

pub use file::{LevelFile, Plane};
pub use limits::MAX_CELLS;
pub use reader::Reader;
pub(crate) use reading::Levels;
pub(crate) use wall_bits::WallBits;
