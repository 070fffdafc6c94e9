//! Level files, recognised by their content.

pub mod csv;
pub mod geojson;
pub mod json;
pub mod obj;
mod sketch;
pub mod tiled;
pub mod tmx;
pub mod wkt;

use std::io::Read;

use anyhow::{Context, Result, bail};
pub use sketch::{Kind, Sketch};

use super::text::whole_text;

pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The limit on nested arrays, objects, groups and collections. It is serde_json's own.
const MAX_NESTING: usize = 128;

/// Reads a level. Shapes that name no layer go on `default_layer`. With a `layer_key`, that
/// property or column names the layers.
pub fn read(source: impl Read, default_layer: &str, layer_key: Option<&str>) -> Result<Sketch> {
    let text = whole_text(source, MAX_FILE_BYTES)?;
    let start = text.trim_start();
    let mut sketch = Sketch::new(default_layer, layer_key);
    if start.is_empty() {
        bail!("the file is empty, so there is no geometry");
    } else if start.trim_start_matches('[').trim_start().starts_with(['{', ']']) {
        json::read(&text, &mut sketch)?;
    } else if start.starts_with('<') {
        tmx::read(start, &mut sketch)?;
    } else if wkt::recognise(start) {
        wkt::read(&text, &mut sketch)?;
    } else if obj::recognise(start) {
        obj::read(&text, &mut sketch)?;
    } else {
        csv::read(&text, &mut sketch).context("read as CSV")?;
    }
    sketch.finish()
}
