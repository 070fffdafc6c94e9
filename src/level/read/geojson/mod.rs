//! GeoJSON, as generators write it: bare geometries among the features, unclosed rings, and all.
//!
//! Each feature is added as soon as it ends.

mod coordinates;
mod geometry;
mod path;

use anyhow::{Result, bail};
use geometry::{Contents, Feature, Geometry, Stroke, Type};
pub use path::Path;

use super::draft::Draft;
use super::node::Value;
use super::sizes::Sizes;
use crate::level::model::label::Label;

/// The properties that may name a layer, in order of preference.
const LAYER_PROPERTIES: [&str; 4] = ["layer", "role", "class", "type"];

/// Reads a document that is an array of features.
pub fn read_features(list: Value, draft: &mut Draft) -> Result<()> {
    features(list, &Path::Root, draft)
}

fn features(list: Value, path: &Path, draft: &mut Draft) -> Result<()> {
    path.each_item(list, |item, index, path| {
        let Value::Record(node) = item else {
            bail!("{path}: expected a GeoJSON object, but found {}", item.shown())
        };
        let mut object = Object::default();
        node.members(&mut |key, value| object.take(key, value, path, draft))?;
        object.add(path, index, draft)
    })
}

/// The best name so far, and its rank. The least is best.
#[derive(Default)]
struct BestName(Option<(usize, String)>);

impl BestName {
    fn offer(&mut self, rank: usize, value: &Value) {
        if self.0.as_ref().is_none_or(|(best, _)| rank <= *best)
            && let Some(name) = value.name()
        {
            self.0 = Some((rank, name));
        }
    }
}

/// A feature, a collection of them, or a bare geometry.
#[derive(Default)]
pub struct Object {
    own: Geometry,
    /// A `geometry` member, which may be null.
    geometry: Option<Result<Option<Geometry>>>,
    /// How reading a `features` member went, if that added nothing or went well.
    features: Option<Result<()>>,
    contents: Contents,
    /// Those of its properties.
    sizes: Sizes,
    layer: BestName,
    id: BestName,
}

impl Object {
    pub fn take(&mut self, key: &str, value: Value, path: &Path, draft: &mut Draft) -> Result<()> {
        let rank = draft.layer_keys.iter().position(|wanted| wanted == key && key != "type");
        if let Some(rank) = rank {
            // A property outranks a member of the same name.
            self.layer.offer(2 * rank + 1, &value);
        } else if key == "id" && draft.layer_keys.is_empty() && value.text().is_some() {
            self.layer.offer(2 * LAYER_PROPERTIES.len(), &value);
        }
        let member = Path::Member(path, key);
        match (key, value) {
            ("id", value) => self.id.offer(0, &value),
            ("name", value) => self.id.offer(3, &value),
            ("properties", Value::Record(properties)) => properties.members(&mut |key, value| {
                self.take_property(key, &value, draft.layer_keys);
                Ok(())
            })?,
            ("geometry", Value::Null) => self.geometry = Some(Ok(None)),
            ("geometry", value) => {
                self.geometry = Some(Geometry::read(value, &member, &mut self.contents).map(Some))
            }
            ("features", value) => {
                let before = draft.store().shapes.len();
                match features(value, &member, draft) {
                    Err(error) if draft.store().shapes.len() > before => return Err(error),
                    outcome => self.features = Some(outcome),
                }
            }
            (_, value) => self.own.take(key, value, path, &mut self.contents)?,
        }
        Ok(())
    }

    fn take_property(&mut self, key: &str, value: &Value, layer_keys: &[String]) {
        let rank = match layer_keys {
            [] => LAYER_PROPERTIES.iter().position(|&wanted| wanted == key),
            _ => layer_keys.iter().position(|wanted| wanted == key),
        };
        if let Some(rank) = rank {
            self.layer.offer(2 * rank, value);
        }
        self.sizes.take(key, value);
        match key {
            "id" => self.id.offer(1, value),
            "name" => self.id.offer(2, value),
            _ => {}
        }
    }

    pub fn is_geojson(&self) -> bool {
        !matches!(self.own.kind, Type::Missing | Type::Unknown(_))
            || self.features.is_some()
            || self.geometry.is_some()
            || self.own.coordinates.is_some()
    }

    /// Adds the object that is number `position` in its list or file.
    pub fn add(self, path: &Path, position: usize, draft: &mut Draft) -> Result<()> {
        let is_geometry = matches!(self.own.kind, Type::Single(_) | Type::Multi(_) | Type::Collection);
        let is_feature = self.own.kind == Type::Feature
            || (self.geometry.is_some() && !is_geometry && self.own.kind != Type::FeatureCollection);
        // Any object may have foreign members, and one may be called `features`.
        match self.features {
            Some(outcome) if !is_geometry && !is_feature => return outcome,
            None if self.own.kind == Type::FeatureCollection => {
                bail!("{}: expected an array, but there is none", Path::Member(path, "features"))
            }
            _ => {}
        }

        draft.layer_key_was_found |= self.layer.0.is_some();
        let layer = Label::plain(self.layer.0.as_ref().map_or(draft.default_layer, |(_, name)| name));
        let id = self.id.0.map_or_else(|| format!("#{position}"), |(_, name)| name);
        let member = Path::Member(path, "geometry");
        let stroke =
            Stroke { sizes: self.sizes.or(self.own.within(Stroke::default()).sizes), is_outline: false };
        // Some generators give a feature the type of its geometry.
        let (geometry, path) = match self.geometry {
            Some(geometry) if is_feature || self.own.coordinates.is_none() => (geometry?, &member),
            _ => ((!is_feature).then_some(self.own), path),
        };
        let Some(geometry) = geometry else {
            draft.skip(
                &layer,
                "features without geometry",
                draft.if_wall(&layer, "give them one or remove them"),
            );
            return Ok(());
        };
        let contents = &self.contents;
        let add = |draft: &mut Draft| {
            geometry.add(path, stroke, &mut Feature { draft, layer: &layer, id: &id, contents })
        };
        draft.add_parts(add)?;
        draft.fourth_numbers.add(contents.coordinates.fourth_numbers);
        Ok(())
    }
}
