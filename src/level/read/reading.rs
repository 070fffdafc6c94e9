//! Chooses the reader for a file's format, and gives its levels.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use super::collection::{Collection, too_many};
use super::draft::Draft;
use super::file::LevelFile;
use super::format::{Syntax, binary_format, foreign_format, is_surely_shapes, not_read, unknown_format};
use super::grid::PNG_SIGNATURE;
use super::limits::MAX_FILE_BYTES;
use super::reader::Reader;
use super::source::Source;
use super::tiled::{self, LinkedFiles};
use super::{csv, grid, json_level, ldtk, obj, wkt};
use crate::level::model::remark::Remark;
use crate::level::tiles::Symbols;
use crate::text::Decoder;
use crate::{Error, Hint};

/// The levels of a file that are wanted.
pub(crate) enum Levels {
    One(Box<LevelFile>),
    /// With the position and name of each.
    Named(Box<Reader>, Collection, Vec<(usize, String)>),
}

impl Levels {
    #[cfg(feature = "cli")]
    pub fn count(&self) -> usize {
        if let Self::Named(.., wanted) = self { wanted.len() } else { 1 }
    }

    /// Reads each in turn.
    pub fn into_files(self) -> Box<dyn Iterator<Item = Result<LevelFile, (String, Error)>>> {
        match self {
            Self::One(file) => Box::new([Ok(*file)].into_iter()),
            Self::Named(reader, collection, wanted) => {
                Box::new(wanted.into_iter().map(move |(position, name)| {
                    match reader.read_among(&collection, position) {
                        Ok(file) => Ok(LevelFile { name: Some(name), ..file }),
                        Err(error) => Err((name, error)),
                    }
                }))
            }
        }
    }

    pub fn into_only(self) -> Result<LevelFile, Error> {
        match &self {
            Self::Named(.., wanted) if wanted.len() != 1 => Err(too_many(wanted)),
            _ => self.into_files().next().expect("there is one level").map_err(|(_, error)| error),
        }
    }
}

impl Reader {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read). The message doesn't repeat the path.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<LevelFile, Error> {
        self.open_path(path.as_ref())?.into_only()
    }

    /// Reads a level from any source of bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] if the source fails, is past a limit or isn't a sound level, with a
    /// [kind](crate::ReadFailure) that says which. [`Error::Empty`] if it has no geometry, and
    /// [`Error::InvalidSetting`] if no shape has the layer key, the tile size isn't positive and finite, or there are
    /// several levels and none was [chosen](Self::with_level).
    pub fn read(&self, mut source: impl Read) -> Result<LevelFile, Error> {
        self.read_named(&mut source, "level")?.into_only()
    }

    /// Reads every level of a source, one at a time. Each is an error, or a file that knows its [name](LevelFile::name).
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), for what is wrong with the source as a whole. An error in one of several levels is an
    /// [`Error::At`] that names it.
    ///
    /// ```
    /// use segdist::level::{Plane, Reader, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let mut verdicts = Vec::new();
    /// for file in Reader::new().with_tiles().with_rules(&rules).read_all("S.E\n\nS#E\n".as_bytes())? {
    ///     verdicts.push(file?.into_plane(Plane::Xy)?.check(&rules)?.passed());
    /// }
    /// assert_eq!(verdicts, [true, false]);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn read_all<R: Read>(
        &self,
        mut source: R,
    ) -> Result<impl Iterator<Item = Result<LevelFile, Error>> + use<R>, Error> {
        let files = self.read_named(&mut source, "level")?.into_files();
        Ok(files.map(|file| file.map_err(|(name, error)| error.at(format!("level {name}")))))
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
        (draft.wall_bits, draft.member) = (self.wall_bits, self.member.as_deref());
        Ok(draft)
    }

    fn symbols(&self) -> Result<Symbols<'_>, Error> {
        Symbols::new(self.tile_size.unwrap_or(1.0), &self.rules)
    }

    fn decoder(&self) -> Rc<Decoder> {
        Decoder::new(self.encoding, MAX_FILE_BYTES as u64)
    }

    fn read_among(&self, collection: &Collection, position: usize) -> Result<LevelFile, Error> {
        let (mut draft, decoder) = (self.draft("level")?, self.decoder());
        let outcome = match collection {
            Collection::Text(blocks) => blocks[position].read(self.symbols()?, &mut draft),
            Collection::Ldtk(project) => {
                ldtk::read_level(project, position, self.links.as_ref(), &decoder, &mut draft)
            }
        };
        outcome.map_err(|error| decoder.explain(error))?;
        self.finish(draft)
    }

    fn finish(&self, mut draft: Draft) -> Result<LevelFile, Error> {
        let settings = [
            ("the tile size wasn't", self.tile_size.is_some()),
            ("the wall bits weren't", self.wall_bits.is_some()),
        ];
        for (setting, is_given) in settings {
            if is_given && draft.store().board.is_none() {
                draft.remark(Remark::note(format!("{setting} used, since the file is no grid")));
            }
        }
        draft.finish()
    }

    pub(crate) fn open_path(&self, path: &Path) -> Result<Levels, Error> {
        let decoder = self.decoder();
        let mut file = decoder.noted(File::open(path)).map_err(|error| decoder.explain(error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        decoder.require_size(size).map_err(|error| decoder.explain(error))?;
        self.read_named(&mut file, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn read_named(&self, bytes: &mut dyn Read, name: &str) -> Result<Levels, Error> {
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
            self.parse_picture(bytes, &decoder, symbols, &mut draft).map(|()| None)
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
            Err(error) => Err(error),
            Ok(Some(collection)) => {
                let wanted = collection.levels(self.level.as_deref())?;
                Ok(Levels::Named(Box::new(self.clone()), collection, wanted))
            }
            Ok(None) => match self.level.as_deref() {
                None | Some("1") => Ok(Levels::One(Box::new(self.finish(draft)?))),
                Some(name) => Err(Error::invalid(format!(
                    "there is no level {name:?}, since the file was read as one level"
                ))),
            },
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

    /// A collection adds nothing to the draft.
    fn parse(
        &self,
        source: Source,
        symbols: Symbols,
        draft: &mut Draft,
    ) -> anyhow::Result<Option<Collection>> {
        let syntax = Syntax::of(&source);
        if let Some(format) = foreign_format(source.start()) {
            anyhow::bail!(not_read(format));
        } else if let Some(name) = self.member.as_ref().filter(|_| !source.start().starts_with('{')) {
            anyhow::bail!("the file is no JSON object, so it has no member {name:?}");
        } else if syntax == Syntax::MovingAi {
            return grid::read_moving_ai(&source.into_text()?, symbols, draft).map(|()| None);
        } else if self.is_grid && !is_surely_shapes(&source) {
            return Ok(grid::read(&source.into_text()?, symbols, draft)?.map(Collection::Text));
        }
        let linked = LinkedFiles::new(self.links.as_ref(), self.decoder(), &self.layer_keys);
        match syntax {
            Syntax::Json => {
                let project =
                    json_level::read(source.into_stream(), &linked, self.is_grid.then_some(symbols), draft)?;
                return Ok(project.map(|project| Collection::Ldtk(Box::new(project))));
            }
            Syntax::Xml => tiled::read_tmx(source.into_stream(), &linked, draft),
            Syntax::Obj => obj::read(source.into_stream(), draft),
            _ if wkt::recognise(source.past_comments()) => wkt::read(&source.into_text()?, draft),
            _ => {
                let fence = "it is inside a Markdown fence, where only tables and grids are read";
                let sign = source.start().starts_with("```").then_some(fence);
                csv::read(source.into_stream(), sign, draft)
            }
        }
        .map(|()| None)
    }
}
