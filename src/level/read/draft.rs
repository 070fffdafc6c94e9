//! A level file while it is being read.

use std::fmt::Display;
use std::num::NonZeroU32;

use anyhow::{Result, bail, ensure};

use super::file::{LevelFile, Plane};
use super::fourth_numbers::FourthNumbers;
use super::sizes::{Sizes, Thickness};
use super::wall_bits::WallBits;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::remark::{Remark, Risk};
use crate::level::model::store::Store;
use crate::level::{Level, Role, Rules};
use crate::{Error, Hint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A polyline, or a point if it has one vertex.
    Line,
    Polygon,
    /// The rings of a polygon, as closed polylines.
    Outline,
}

impl Kind {
    /// The rectangle between two opposite corners. One with no area is a line or a point.
    pub fn of_rectangle([x, y]: [f64; 2], [u, v]: [f64; 2]) -> (Self, Vec<Position>) {
        let (kind, corners): (Self, &[[f64; 2]]) = match [x == u, y == v] {
            [true, true] => (Self::Line, &[[x, y]]),
            [false, false] => (Self::Polygon, &[[x, y], [u, y], [u, v], [x, v]]),
            _ => (Self::Line, &[[x, y], [u, v]]),
        };
        (kind, corners.iter().map(|&corner| (corner, None)).collect())
    }
}

/// x, y, and z if the file gives it.
pub type Position = ([f64; 2], Option<f64>);

pub struct Draft<'a> {
    file: LevelFile,
    pub rules: &'a Rules,
    pub default_layer: &'a str,
    pub layer_keys: &'a [String],
    pub layer_key_was_found: bool,
    /// Why a layer key may be missing from the file, although its author set it.
    pub advice_on_keys: Option<String>,
    /// The only ones that keyed tiles come from, unless it is empty.
    pub tile_layers: &'a [String],
    pub wall_bits: Option<WallBits>,
    /// The member of a JSON object that is the grid.
    pub member: Option<&'a str>,
    pub fourth_numbers: FourthNumbers,
    /// How many parts of the current feature have been added, while they are being counted.
    parts: Option<u32>,
}

impl<'a> Draft<'a> {
    pub fn new(default_layer: &'a str, rules: &'a Rules) -> Self {
        let mut file = LevelFile { level: Level::new(), corners_with_z: 0, name: None };
        file.level.store.is_limited = true;
        Self {
            file,
            rules,
            default_layer,
            layer_keys: &[],
            layer_key_was_found: false,
            advice_on_keys: None,
            tile_layers: &[],
            wall_bits: None,
            member: None,
            fourth_numbers: FourthNumbers::default(),
            parts: None,
        }
    }

    /// Keeps a copy of the level beside it, to which `add` has added the tiles that were skipped.
    pub fn keep_with_skipped_tiles(&mut self, add: impl FnOnce(&mut Draft) -> Result<()>) {
        let rules = self.rules.clone().with_strict();
        let mut copy = Draft { layer_keys: self.layer_keys, ..Draft::new(self.default_layer, &rules) };
        *copy.store() = self.store().clone();
        let layers = &mut copy.store().layers;
        for layer in layers.handles() {
            if layers[layer].origin == Origin::Unread {
                layers[layer].origin = Origin::Tiles(CellShape::Area);
            }
        }
        let outcome = add(&mut copy).map_err(|error| Error::invalid(error.to_string()));
        let whole = outcome.and_then(|()| copy.file.into_plane(Plane::Xy)).map(|level| level.store);
        self.store().provenance.with_skipped_tiles = Some(Box::new(whole));
    }

    pub fn store(&mut self) -> &mut Store {
        &mut self.file.level.store
    }

    /// Refuses a level that would be too large with so many more vertices and shapes.
    pub fn require_room(&self, more: usize) -> Result<()> {
        Ok(self.file.level.store.require_room(more)?)
    }

    /// Adds a shape, less any empty holes. One with no vertices is counted as skipped.
    pub fn add(&mut self, layer: &Label, id: &dyn Display, kind: Kind, runs: &[Vec<Position>]) -> Result<()> {
        self.parts = self.parts.map(|count| count + 1);
        if runs.iter().all(Vec::is_empty) {
            self.skip(layer, "empty geometries", None);
            return Ok(());
        }
        if runs[0].is_empty() {
            bail!("the outer ring has no vertices");
        }
        if kind != Kind::Outline {
            return self.add_runs(layer, id, kind == Kind::Polygon, runs);
        }
        for ring in runs.iter().filter(|ring| !ring.is_empty()) {
            let closing = if ring.first() == ring.last() { &[] } else { &ring[..1] };
            self.add_runs(layer, id, false, &[[ring, closing].concat()])?;
        }
        Ok(())
    }

    fn add_runs(
        &mut self,
        layer: &Label,
        id: &dyn Display,
        is_polygon: bool,
        runs: &[Vec<Position>],
    ) -> Result<()> {
        let in_space = |&([x, y], z): &Position| [x, y, z.unwrap_or(0.0)];
        for position in runs.iter().flatten() {
            ensure!(in_space(position).iter().all(|x| x.is_finite()), "a vertex overflows f64");
            self.file.corners_with_z += usize::from(position.1.is_some());
        }
        self.require_room(runs.iter().map(Vec::len).sum::<usize>() + 1)?;

        let part = self.parts.and_then(NonZeroU32::new);
        let store = self.store();
        let added = store.next_shape();
        store.add(layer, id, is_polygon, &mut |take| {
            for run in runs.iter().filter(|run| !run.is_empty()) {
                run.iter().for_each(|position| take(Some(&in_space(position))));
                take(None);
            }
        })?;
        store.shapes[added].part = part;
        Ok(())
    }

    /// Adds the shapes of one feature, and numbers them if there are several.
    pub fn add_parts(&mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let first = self.store().next_shape();
        self.parts = Some(0);
        let outcome = add(self);
        if self.parts.take() == Some(1) {
            let store = self.store();
            store.shapes_from(first).for_each(|shape| store.shapes[shape].part = None);
        }
        outcome
    }

    /// Adds the shapes of something whose properties may give it a size.
    pub fn add_sized(
        &mut self,
        sizes: Sizes,
        layer: &Label,
        add: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let first = self.store().next_shape();
        add(self)?;
        let mut ignored = None;
        for shape in self.store().shapes_from(first) {
            let store = self.store();
            let thickness = (!store.shapes[shape].is_polygon)
                .then(|| sizes.thickness(store.runs(shape).all(|run| run.len() == 1)));
            match thickness.flatten() {
                Some(Thickness::Read(_, radius)) if self.may_be_thick(layer) => {
                    self.store().set_radius(shape, radius)
                }
                Some(Thickness::Read(name, _) | Thickness::Unclear(name)) => ignored = Some(name),
                None => {}
            }
        }
        if let Some(name) = ignored {
            let text =
                format!("points or lines whose {name} was ignored, although it may be part of the shape");
            self.remark(
                Remark { is_warning: self.is_wall(layer), ..Remark::note(text) }
                    .on(layer)
                    .risking(Risk::Size),
            );
        }
        Ok(())
    }

    /// Whether the size of a point or line counts on a layer.
    pub fn may_be_thick(&self, layer: &Label) -> bool {
        matches!(self.rules.role_of(layer), None | Some(Role::Solid | Role::Floor))
    }

    pub fn skip(&mut self, layer: &Label, what: &str, risk: impl Into<Option<Risk>>) {
        self.remark(Remark::warning(format!("skipped {what}")).on(layer).risking(risk));
    }

    /// Counts one case of something that was dropped or guessed, or that may come as a surprise.
    pub fn remark(&mut self, remark: Remark) {
        self.store().provenance.remarks.count(remark);
    }

    /// The risk of leaving something out, if walls will come from its layer.
    pub fn if_wall(&self, layer: &Label, remedy: &'static str) -> Option<Risk> {
        self.is_wall(layer).then_some(Risk::Shape(remedy))
    }

    /// Whether walls will come from a layer.
    pub fn is_wall(&self, layer: &Label) -> bool {
        self.rules
            .role_of(layer)
            .map_or(self.rules.is_strict, |role| matches!(role, Role::Solid | Role::Floor))
    }

    pub fn finish(mut self) -> Result<LevelFile, Error> {
        self.fourth_numbers.doubt().into_iter().for_each(|doubt| self.remark(doubt));
        let store = &self.file.level.store;
        if !store.shapes.handles().any(|shape| store.label(shape).is_given()) {
            let mut reasons = self.file.warnings(&Rules::default());
            reasons.insert(0, "there is no geometry".into());
            let skipped_tiles = store.layers.values().iter().any(|label| label.origin == Origin::Unread);
            let hint = skipped_tiles.then_some(Hint::NameTileLayer);
            return Err(store.provenance.explain(Error::Empty { reason: reasons.join("; "), hint }));
        }
        let Store { layers, provenance, .. } = &mut self.file.level.store;
        for label in layers.values().iter().filter(|label| label.has_undecoded_bytes()) {
            let text = "layers whose names have bytes that don't decode, so the encoding may be another";
            if label.name != self.default_layer {
                provenance.remarks.count(Remark::warning(text).on(label));
            }
        }
        if self.layer_keys.is_empty() || self.layer_key_was_found {
            return Ok(self.file);
        }
        let keys: Vec<String> = self.layer_keys.iter().map(|key| format!("{key:?}")).collect();
        let advice = self.advice_on_keys.map_or(String::new(), |advice| format!("; {advice}"));
        Err(provenance.explain(Error::invalid(format!(
            "the layer key is {}, but no shape has such a property or column{advice}",
            keys.join(" or ")
        ))))
    }
}
