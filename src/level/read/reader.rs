//! Recognises a level file's format, and hands it to the reader for that.

use alloc::format;
use alloc::string::String;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;

use super::draft::Draft;
use super::file::LevelFile;
use super::limits::MAX_FILE_BYTES;
use super::{csv, json, obj, tmx, wkt};
use crate::Error;
use crate::text::{require_size, whole_text};

/// Reads GeoJSON, WKT, CSV, Tiled and OBJ files, and tells them apart by their content.
///
/// ```
/// use segdist::level::{Plane, Reader, Rules};
///
/// let file = Reader::new().read("layer,x,y\nwall,0,0\nspawn,3,4\n".as_bytes())?;
/// let report = file.into_plane(Plane::Xy)?.check(&Rules::default())?;
/// assert_eq!(report.minimum_clearance().map(|least| least.distance()), Some(5.0));
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    default_layer: Option<String>,
    layer_key: Option<String>,
}

impl Reader {
    /// A reader that takes layers from each format's usual place.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the layer for shapes that name none. Otherwise it is named after the file, or is
    /// `level` if there is no file name.
    #[must_use]
    pub fn with_default_layer(self, name: &str) -> Self {
        Self { default_layer: Some(name.into()), ..self }
    }

    /// Takes each shape's layer from this property or column.
    #[must_use]
    pub fn with_layer_key(self, key: &str) -> Self {
        Self { layer_key: Some(key.into()), ..self }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read). The message doesn't repeat the path.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<LevelFile, Error> {
        self.open_path(path.as_ref())
    }

    /// Reads a level from any source of bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] if the source fails, is over 512 MiB or isn't a sound level,
    /// [`Error::Empty`] if it has no geometry, and [`Error::InvalidSetting`] if no shape has the
    /// layer key.
    pub fn read(&self, mut source: impl Read) -> Result<LevelFile, Error> {
        self.read_named(&mut source, "level")
    }

    fn open_path(&self, path: &Path) -> Result<LevelFile, Error> {
        let mut file = File::open(path).map_err(|error| unreadable(error.into()))?;
        require_size(file.metadata().map_or(0, |metadata| metadata.len()), MAX_FILE_BYTES)
            .map_err(unreadable)?;
        self.read_named(&mut file, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn read_named(&self, source: &mut dyn Read, name: &str) -> Result<LevelFile, Error> {
        let mut draft = Draft::new(self.default_layer.as_deref().unwrap_or(name), self.layer_key.as_deref());
        let text = whole_text(source, MAX_FILE_BYTES).map_err(unreadable)?;
        if text.trim_start().is_empty() {
            return Err(Error::empty("the file is empty, so there is no geometry"));
        }
        parse(&text, &mut draft).map_err(unreadable)?;
        draft.finish()
    }
}

fn unreadable(error: anyhow::Error) -> Error {
    Error::Unreadable { reason: format!("{error:#}") }
}

fn parse(text: &str, draft: &mut Draft) -> anyhow::Result<()> {
    let start = text.trim_start();
    if start.trim_start_matches('[').trim_start().starts_with(['{', ']']) {
        json::read(text, draft)
    } else if start.starts_with('<') {
        tmx::read(start, draft)
    } else if wkt::recognise(start) {
        wkt::read(text, draft)
    } else if obj::recognise(start) {
        obj::read(text, draft)
    } else {
        csv::read(text, draft).context("read as CSV")
    }
}
