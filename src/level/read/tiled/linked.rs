//! The tilesets and templates that a map names. Each is read once, when it is first needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::model::{Gid, Template, Tile, Tileset, TilesetEntry};
use super::parse::TiledParser;
use crate::level::model::label::Label;
use crate::level::model::limits::LAYER_SIZE;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::Draft;
use crate::level::read::format::Syntax;
use crate::level::read::grid::png_size;
use crate::level::read::node::{Value, Visit};
use crate::level::read::quoting::redacted;
use crate::level::read::source::Source;
use crate::level::read::{json, xml};
use crate::sorting::sort_by_key;
use crate::text::{Decoder, excerpt};

type Open = dyn Fn(&Path) -> io::Result<Box<dyn Read>> + Send + Sync + RefUnwindSafe;

/// The caller's way to open a file that a map names.
#[derive(Clone)]
pub struct LinkOpener(pub Arc<Open>);

impl fmt::Debug for LinkOpener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Links")
    }
}

/// None for a file that couldn't be opened.
type Cache<T> = RefCell<HashMap<PathBuf, Option<Rc<T>>>>;

pub struct LinkedFiles<'a> {
    pub parser: TiledParser<'a>,
    links: Option<&'a LinkOpener>,
    decoder: Rc<Decoder>,
    tilesets: Cache<Tileset>,
    templates: Cache<Template>,
}

/// What a tile's number leads to.
#[derive(Clone, Copy)]
pub enum Lookup<'a> {
    /// A tileset lists only the tiles that it has something to say about.
    Found(&'a Tileset, Option<&'a Tile>),
    /// Its tileset couldn't be opened.
    Missing,
    /// No tileset covers it.
    Unlisted,
}

impl<'a> LinkedFiles<'a> {
    pub fn new(links: Option<&'a LinkOpener>, decoder: Rc<Decoder>, layer_keys: &'a [String]) -> Self {
        Self {
            parser: TiledParser::new(layer_keys),
            links,
            decoder,
            tilesets: Cache::default(),
            templates: Cache::default(),
        }
    }

    /// `entries` must be in rising order, and come from a file in `folder`.
    pub fn look_up<'t>(
        &self,
        gid: Gid,
        entries: &'t [TilesetEntry],
        folder: &Path,
        draft: &mut Draft,
    ) -> Result<Lookup<'t>> {
        let earlier = entries.partition_point(|entry| entry.first_gid <= gid.number());
        let Some(entry) = entries[..earlier].last() else { return Ok(Lookup::Unlisted) };
        Ok(match self.tileset(entry, folder, draft)? {
            Some(tileset) => Lookup::Found(tileset, tileset.tiles.get(&(gid.number() - entry.first_gid))),
            None => Lookup::Missing,
        })
    }

    pub fn tileset<'t>(
        &self,
        entry: &'t TilesetEntry,
        folder: &Path,
        draft: &mut Draft,
    ) -> Result<Option<&'t Tileset>> {
        if let (None, Some(source)) = (entry.tileset.get(), &entry.source) {
            let tileset = self.fetch(&self.tilesets, "tileset", folder, source, draft, |file, folder| {
                let mut tileset = Tileset { folder, ..Tileset::default() };
                let mut is_tileset = false;
                read_root(file, "tileset", &mut |key, value| {
                    is_tileset |= ["tilewidth", "tiles", "tile", "name", "objectalignment"].contains(&key)
                        || value.text() == Some("tileset");
                    self.parser.tileset_member(&mut tileset, key, value)
                })?;
                if is_tileset { Ok(tileset) } else { bail!("it is not a Tiled tileset") }
            })?;
            let _ = entry.tileset.set(tileset);
        }
        Ok(entry.tileset.get().and_then(Option::as_deref))
    }

    pub fn template(&self, source: &str, folder: &Path, draft: &mut Draft) -> Result<Option<Rc<Template>>> {
        self.fetch(&self.templates, "template", folder, source, draft, |file, folder| {
            let mut template = Template { folder, ..Template::default() };
            read_root(file, "template", &mut |key, value| {
                self.parser.template_member(&mut template, key, value)
            })?;
            sort_by_key(&mut template.tilesets, |entry| entry.first_gid);
            if template.object.is_some() { Ok(template) } else { bail!("it is not a Tiled template") }
        })
    }

    /// Tiled takes a tile's size from its own image, if the tileset leaves it out.
    pub fn measure(&self, tileset: &Tileset, tile: &Tile, layer: &Label, draft: &mut Draft) {
        let Some(source) = tile.image.as_ref().filter(|_| tile.own_size().contains(&0.0)) else { return };
        let size = || png_size(self.open(&linked_path(&tileset.folder, source)).ok()?);
        if tile.measured_size.get_or_init(|| size().unwrap_or_default()).contains(&0.0) {
            let text = "tiles taken to be as large as the largest, since their image's size is neither given nor found";
            let is_warning = draft.rules.role_of(layer).is_some() || draft.is_wall(layer);
            let risk = Risk::Wall("supply the image");
            draft.remark(Remark { is_warning, ..Remark::note(text) }.on(layer).risking(risk));
        }
    }

    /// Warns of something that a missing file would have told. That may include the layer that it belongs on.
    pub fn warn_of_missing(&self, text: &str, layer: &Label, draft: &mut Draft) {
        let remark = Remark::warning(text).risking(Risk::Shape("supply {missing}"));
        let may_hold_key =
            draft.layer_keys.iter().any(|key| !["gid", "id"].contains(&&**key)) && draft.rules.checks(layer);
        draft.remark(if may_hold_key { remark } else { remark.on(layer) });
    }

    /// The id that a map has for a tile of a template, which numbers its tiles in its own way.
    pub fn gid_in_map(gid: Gid, template: &Template, map: &[TilesetEntry]) -> Option<u32> {
        let own = template.tilesets.iter().rfind(|entry| entry.first_gid <= gid.number())?;
        let path = resolved(&linked_path(&template.folder, own.source.as_ref()?));
        let is_same = |entry: &&TilesetEntry| {
            entry.source.iter().any(|source| resolved(&linked_path(Path::new(""), source)) == path)
        };
        map.iter().find(is_same)?.first_gid.checked_add(gid.number() - own.first_gid)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.links.map_or_else(|| Err(io::Error::other("no files were supplied")), |links| links.0(path))
    }

    fn fetch<T>(
        &self,
        cache: &Cache<T>,
        kind: &str,
        folder: &Path,
        source: &str,
        draft: &mut Draft,
        read: impl FnOnce(Source, PathBuf) -> Result<T>,
    ) -> Result<Option<Rc<T>>> {
        let path = linked_path(folder, source);
        if let Some(known) = cache.borrow().get(&path) {
            return Ok(known.clone());
        }
        self.parser.spend(LAYER_SIZE + path.as_os_str().len() / 16)?;
        let name = excerpt(source.as_bytes());
        let found = match self.open(&path) {
            Ok(bytes) => {
                let file = Source::open(bytes, &self.decoder).map_err(anyhow::Error::from);
                let content = file.and_then(|file| read(file, path.parent().unwrap_or(folder).into()));
                let explain =
                    |error| self.decoder.explain_as(format!("{kind} {name}: {}", redacted(&error)), &error);
                Some(Rc::new(content.map_err(explain)?))
            }
            Err(error) => {
                draft.remark(Remark::note(format!("the {kind} {name} couldn't be opened ({error})")));
                draft.store().provenance.missing_files.push(format!("the {kind} {name}"));
                None
            }
        };
        cache.borrow_mut().insert(path, found.clone());
        Ok(found)
    }
}

fn linked_path(folder: &Path, source: &str) -> PathBuf {
    folder.join(source.replace('\\', "/"))
}

/// Without any `.`, and with each `..` cancelled against the folder before it.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => _ = resolved.pop(),
            part => resolved.push(part),
        }
    }
    resolved
}

/// Visits the members of the one element or object that a file holds.
fn read_root(file: Source, kind: &str, visit: Visit) -> Result<()> {
    let syntax = Syntax::of(&file);
    let mut root = |name: &str, value: Value| match value {
        Value::Record(node) if name == kind || syntax == Syntax::Json => node.members(visit),
        _ => bail!("it is not a Tiled {kind}"),
    };
    match syntax {
        Syntax::Json => json::documents(file.into_stream(), &mut root),
        Syntax::Xml => xml::document(file.into_stream(), &mut root),
        _ => bail!("it is not a Tiled {kind}"),
    }
}
