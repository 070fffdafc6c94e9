//! The settings for reading, and the choice of a reader for each format.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::draft::Draft;
use super::file::LevelFile;
use super::format::{Syntax, binary_format, foreign_format, is_surely_shapes, not_read, unknown_format};
use super::grid::PNG_SIGNATURE;
use super::limits::MAX_FILE_BYTES;
use super::source::Source;
use super::tiled::{self, LinkOpener, LinkedFiles};
use super::{csv, grid, json_level, obj, wkt};
use crate::level::Rules;
use crate::level::model::remark::Remark;
use crate::level::tiles::Symbols;
use crate::text::{Decoder, Encoding};
use crate::{Error, Hint};

/// Reads GeoJSON, WKT, CSV, Tiled, OBJ and Moving AI files, and tells them apart by their content.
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
    pub(crate) default_layer: Option<String>,
    pub(crate) layer_keys: Vec<String>,
    pub(crate) tile_layers: Vec<String>,
    pub(crate) encoding: Encoding,
    pub(crate) rules: Rules,
    pub(crate) is_grid: bool,
    pub(crate) tile_size: Option<f64>,
    pub(crate) links: Option<LinkOpener>,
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

    /// Takes each shape's layer from this property or column. In a Tiled map, `gid` is a tile's
    /// global id.
    #[must_use]
    pub fn with_layer_key(self, key: &str) -> Self {
        self.with_layer_keys(&[key])
    }

    /// The same, with the first of these keys that a shape has.
    #[must_use]
    pub fn with_layer_keys(self, keys: &[&str]) -> Self {
        Self { layer_keys: keys.iter().map(|&key| key.into()).collect(), ..self }
    }

    /// With a layer key, takes tiles only from this tile layer and any others named in the same way.
    ///
    /// ```
    /// use segdist::level::Reader;
    ///
    /// let reader = Reader::new().with_layer_keys(&["collides", "name"]).with_tile_layer("World");
    /// ```
    #[must_use]
    pub fn with_tile_layer(mut self, name: &str) -> Self {
        self.tile_layers.push(name.into());
        self
    }

    /// Decodes files that have no byte-order mark with this encoding, in place of UTF-8.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless the label is one of the WHATWG Encoding Standard's, such as
    /// `windows-1252` or `shift_jis`.
    pub fn with_encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self { encoding: label.parse()?, ..self })
    }

    /// Gives the rules that the level will be checked with. Their roles decide which tile layers
    /// are read, and which cells are points. Without them, only the usual names give roles.
    #[must_use]
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// Reads a grid, as [`Level::from_tiles`](crate::level::Level::from_tiles) takes one: characters,
    /// numbers, rows as programs print them, or a PNG.
    ///
    /// ```
    /// use segdist::level::{Plane, Reader, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let file = Reader::new().with_tiles().with_rules(&rules).read("S#E\n.#.\n".as_bytes())?;
    /// assert!(!file.into_plane(Plane::Xy)?.check(&rules)?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[must_use]
    pub fn with_tiles(self) -> Self {
        Self { is_grid: true, ..self }
    }

    /// Sets the side of a cell in grids and Moving AI maps. Otherwise it is 1.
    #[must_use]
    pub fn with_tile_size(self, size: f64) -> Self {
        Self { tile_size: Some(size), ..self }
    }

    /// Supplies the tilesets and templates that a Tiled map names. The reader itself opens none.
    ///
    /// `open` gets a path relative to the map's folder. The map chooses it, so it may be absolute
    /// or lead anywhere. An error from `open` becomes a [warning](LevelFile::warnings).
    ///
    /// ```
    /// use std::{fs::File, path::Path};
    ///
    /// let reader = segdist::level::Reader::new()
    ///     .with_linked_files(|name| File::open(Path::new("maps").join(name)));
    /// ```
    #[must_use]
    pub fn with_linked_files<R: Read + 'static>(
        self,
        open: impl Fn(&Path) -> io::Result<R> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { links: Some(LinkOpener(Arc::new(move |path| Ok(Box::new(open(path)?))))), ..self }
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
    /// [`Error::Unreadable`] if the source fails, is past a limit or isn't a sound level, with a
    /// [kind](crate::ReadFailure) that says which. [`Error::Empty`] if it has no geometry, and
    /// [`Error::InvalidSetting`] if no shape has the layer key or the tile size isn't positive and finite.
    pub fn read(&self, mut source: impl Read) -> Result<LevelFile, Error> {
        self.read_named(&mut source, "level")
    }

    /// Reads a grid that is in cells already: rows of `columns` positions in `names`.
    pub(crate) fn read_cells(
        &self,
        names: &[String],
        cells: &[u32],
        columns: usize,
    ) -> Result<LevelFile, Error> {
        let mut draft = self.draft("level")?;
        let outcome = grid::read_cells(names, cells, columns, self.symbols()?, &mut draft);
        outcome.map_err(|error| self.decoder().explain(error))?;
        draft.finish()
    }

    fn draft<'a>(&'a self, name: &'a str) -> Result<Draft<'a>, Error> {
        if self.layer_keys.is_empty() && !self.tile_layers.is_empty() {
            return Err(Error::invalid("choosing a tile layer needs a layer key, which sorts its tiles"));
        }
        let mut draft = Draft::new(self.default_layer.as_deref().unwrap_or(name), &self.rules);
        draft.layer_keys = &self.layer_keys;
        draft.tile_layers = &self.tile_layers;
        Ok(draft)
    }

    fn symbols(&self) -> Result<Symbols<'_>, Error> {
        Symbols::new(self.tile_size.unwrap_or(1.0), &self.rules)
    }

    fn decoder(&self) -> Rc<Decoder> {
        Decoder::new(self.encoding, MAX_FILE_BYTES as u64)
    }

    fn open_path(&self, path: &Path) -> Result<LevelFile, Error> {
        let decoder = self.decoder();
        let mut file = decoder.noted(File::open(path)).map_err(|error| decoder.explain(error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        decoder.require_size(size).map_err(|error| decoder.explain(error))?;
        self.read_named(&mut file, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn read_named(&self, bytes: &mut dyn Read, name: &str) -> Result<LevelFile, Error> {
        let symbols = self.symbols()?;
        let mut draft = self.draft(name)?;
        let decoder = self.decoder();
        let mut start = Vec::new();
        let signature = bytes.take(PNG_SIGNATURE.len() as u64).read_to_end(&mut start);
        decoder.noted(signature).map_err(|error| decoder.explain(error))?;
        let is_picture = start == PNG_SIGNATURE;
        binary_format(&start).map_or(Ok(()), |format| Err(not_read(format)))?;
        let bytes = Cursor::new(start).chain(bytes);
        let outcome = if is_picture {
            self.parse_picture(bytes, &decoder, symbols, &mut draft)
        } else {
            let source = Source::open(bytes, &decoder).map_err(|error| decoder.explain(error))?;
            if source.start().is_empty() {
                return Err(Error::empty("the file is empty, so there is no geometry"));
            }
            self.parse(source, symbols, &mut draft)
        };
        match outcome.map_err(|error| decoder.explain(error)) {
            Err(Error::Unreadable { reason, kind, hint: Some(Hint::ReadTiles) }) if self.is_grid => {
                Err(Error::Unreadable { reason, kind, hint: None })
            }
            outcome => outcome.and_then(|()| draft.finish()),
        }
    }

    fn parse_picture(
        &self,
        bytes: impl Read,
        decoder: &Decoder,
        symbols: Symbols,
        draft: &mut Draft,
    ) -> anyhow::Result<()> {
        if !self.is_grid {
            return Err(unknown_format(Some("it is a PNG")));
        }
        let mut whole = Vec::new();
        let size = decoder.noted(bytes.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut whole))?;
        decoder.require_size(size as u64)?;
        grid::read_png(&whole, symbols, draft)
    }

    fn parse(&self, source: Source, symbols: Symbols, draft: &mut Draft) -> anyhow::Result<()> {
        let syntax = Syntax::of(&source);
        if let Some(format) = foreign_format(source.start()) {
            anyhow::bail!(not_read(format));
        } else if syntax == Syntax::MovingAi {
            return grid::read_moving_ai(&source.into_text()?, symbols, draft);
        } else if self.is_grid && !is_surely_shapes(&source) {
            return grid::read(&source.into_text()?, symbols, draft);
        }
        let linked = LinkedFiles::new(self.links.as_ref(), self.decoder(), &self.layer_keys);
        match syntax {
            Syntax::Json => {
                json_level::read(source.into_stream(), &linked, self.is_grid.then_some(symbols), draft)
            }
            Syntax::Xml => tiled::read_tmx(source.into_stream(), &linked, draft),
            Syntax::Obj => obj::read(source.into_stream(), draft),
            _ if wkt::recognise(source.past_comments()) => wkt::read(&source.into_text()?, draft),
            _ => {
                let fence = "it is inside a Markdown fence, where only tables and grids are read";
                let sign = source.start().starts_with("```").then_some(fence);
                csv::read(source.into_stream(), sign, draft)
            }
        }?;
        if self.tile_size.is_some() && !draft.has_symbols() {
            draft.remark(Remark::note("the tile size wasn't used, since the file is no grid"));
        }
        Ok(())
    }
}
