//! A level file while it is being read.

use std::fmt::Display;
use std::num::NonZeroU32;

use anyhow::{Result, bail};

use super::file::{LevelFile, Remarks};
use crate::handle::Handle;
use crate::level::model::label::{Label, Origin};
use crate::level::model::store::{ShapeId, Store};
use crate::level::{Level, Rules};
use crate::{Error, Hint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A polyline, or a point if it has one vertex.
    Line,
    Polygon,
    /// The rings of a polygon, as closed polylines.
    Outline,
}

/// x, y, and z if the file gives it.
pub type Position = ([f64; 2], Option<f64>);

pub struct Draft<'a> {
    file: LevelFile,
    pub rules: &'a Rules,
    pub default_layer: &'a str,
    pub layer_key: Option<&'a str>,
    pub layer_key_was_found: bool,
    /// How many parts of the current feature have been added, while they are being counted.
    parts: Option<u32>,
}

impl<'a> Draft<'a> {
    pub fn new(default_layer: &'a str, layer_key: Option<&'a str>, rules: &'a Rules) -> Self {
        let mut level = Level::new();
        level.store.is_limited = true;
        let file =
            LevelFile { level, corners_with_z: 0, warnings: Remarks::default(), notes: Remarks::default() };
        Self { file, rules, default_layer, layer_key, layer_key_was_found: false, parts: None }
    }

    pub fn store(&mut self) -> &mut Store {
        &mut self.file.level.store
    }

    /// Refuses a level that would be too large with so many more vertices and shapes.
    pub fn require_room(&self, more: usize) -> Result<()> {
        Ok(self.file.level.store.require_room(more)?)
    }

    /// Adds a shape, less any empty holes. One with no vertices is counted as skipped.
    pub fn add(
        &mut self,
        layer: &Label,
        id: impl Display,
        kind: Kind,
        runs: &[impl AsRef<[Position]>],
    ) -> Result<()> {
        self.parts = self.parts.map(|count| count + 1);
        let filled = runs.iter().map(AsRef::as_ref).filter(|run| !run.is_empty());
        if filled.clone().next().is_none() {
            self.skip(layer, "empty geometries");
            return Ok(());
        }
        if runs[0].as_ref().is_empty() {
            bail!("the outer ring has no vertices");
        }
        if kind != Kind::Outline {
            return self.add_runs(layer, &id, kind == Kind::Polygon, filled);
        }
        for ring in filled {
            let closing = if ring.first() == ring.last() { &[] } else { &ring[..1] };
            self.add_runs(layer, &id, false, [&[ring, closing].concat()[..]].into_iter())?;
        }
        Ok(())
    }

    fn add_runs<'r>(
        &mut self,
        layer: &Label,
        id: &dyn Display,
        is_polygon: bool,
        runs: impl Iterator<Item = &'r [Position]> + Clone,
    ) -> Result<()> {
        let in_space = |&([x, y], z): &Position| [x, y, z.unwrap_or(0.0)];
        let positions = runs.clone().flatten();
        if !positions.clone().flat_map(in_space).all(f64::is_finite) {
            bail!("a vertex overflows f64");
        }
        self.require_room(positions.clone().count() + 1)?;
        self.file.corners_with_z += positions.filter(|(_, z)| z.is_some()).count();
        let part = self.parts.and_then(NonZeroU32::new);
        let store = self.store();
        store.add(layer, id, is_polygon, &mut |take| {
            for run in runs.clone() {
                run.iter().for_each(|position| take(Some(&in_space(position))));
                take(None);
            }
        })?;
        let added = ShapeId::new(store.shapes.len() - 1);
        store.shapes[added].part = part;
        Ok(())
    }

    /// Adds the shapes of one feature, and numbers them if there are several.
    pub fn add_parts(&mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let first = self.store().shapes.len();
        self.parts = Some(0);
        let outcome = add(self);
        if self.parts.take() == Some(1) {
            let shapes = &mut self.store().shapes;
            (first..shapes.len()).for_each(|shape| shapes[ShapeId::new(shape)].part = None);
        }
        outcome
    }

    pub fn skip(&mut self, layer: &Label, what: &str) {
        self.warn(layer, format!("skipped {what}"));
    }

    /// Counts one case of something that was dropped, or may have been misread.
    pub fn warn(&mut self, layer: &Label, text: impl Into<String>) {
        self.file.warnings.count(Some(layer), text.into());
    }

    pub fn warn_of_file(&mut self, text: impl Into<String>) {
        self.file.warnings.count(None, text.into());
    }

    /// Counts one case of something that was read as documented, but may come as a surprise.
    pub fn note(&mut self, layer: Option<&Label>, text: impl Into<String>) {
        self.file.notes.count(layer, text.into());
    }

    pub fn finish(mut self) -> Result<LevelFile, Error> {
        let store = &self.file.level.store;
        if !store.shapes.handles().any(|shape| store.label(shape).is_given()) {
            let mut reasons = self.file.warnings(&Rules::default());
            reasons.insert(0, "there is no geometry".into());
            let skipped_tiles = store.layers.values().iter().any(|label| label.origin == Origin::Unread);
            return Err(Error::Empty {
                reason: reasons.join("; "),
                hint: skipped_tiles.then_some(Hint::NameTileLayer),
            });
        }
        for label in store.layers.values().iter().filter(|label| label.has_undecoded_bytes()) {
            let text = "layers whose names have bytes that don't decode, so the encoding may be another";
            if label.name != self.default_layer {
                self.file.warnings.count(Some(label), text.into());
            }
        }
        match &self.layer_key {
            Some(key) if !self.layer_key_was_found => Err(Error::invalid(format!(
                "the layer key is {key:?}, but no shape has such a property or column"
            ))),
            _ => Ok(self.file),
        }
    }
}
