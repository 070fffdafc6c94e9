//! Level files, recognised by their content.

mod csv;
mod draft;
mod file;
mod geojson;
mod json;
mod limits;
mod obj;
mod reader;
mod tiled;
mod tmx;
mod value;
mod wkt;

pub use file::{LevelFile, Plane};
pub use reader::Reader;
