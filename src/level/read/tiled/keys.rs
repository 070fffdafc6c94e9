//! The values that objects, tiles and layers have for the layer keys.

use std::cell::Cell;

use anyhow::Result;

use crate::level::model::label::Label;
use crate::level::read::node::{Node, TEXT, Value};
use crate::level::read::sizes::Sizes;

/// The keys that Tiled's own fields answer to. Any other is a custom property.
const FIELDS: [&str; 5] = ["class", "type", "name", "id", "gid"];

pub const CLASS_DEFAULTS: &str = "some objects or tiles have a class but not the layer key, and a class's default \
    properties live in Tiled's project file, which isn't read";
pub const RESOLVE_CLASSES: &str =
    "export the map and its tilesets with the option \"Resolve object types and properties\"";

/// A value for one of the keys. The earliest key has the least rank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeyValue {
    pub rank: usize,
    pub name: Box<str>,
}

/// The value for the earliest key, and among those the first.
pub fn best<'a>(values: impl IntoIterator<Item = Option<&'a KeyValue>>) -> Option<&'a KeyValue> {
    values.into_iter().flatten().min_by_key(|value| value.rank)
}

/// What something's members have said so far.
#[derive(Default)]
pub struct Keyed {
    property: Option<KeyValue>,
    field: Option<KeyValue>,
    has_class: bool,
    pub sizes: Sizes,
}

pub struct LayerKeys<'a> {
    keys: &'a [String],
    /// Whether something has a class, from which it may take a key that it lacks.
    pub may_inherit: Cell<bool>,
}

impl<'a> LayerKeys<'a> {
    pub fn new(keys: &'a [String]) -> Self {
        Self { keys, may_inherit: Cell::new(false) }
    }

    /// A tile's global id, if that is a key.
    pub fn of_gid(&self, number: u32) -> Option<KeyValue> {
        let rank = self.rank_of("gid").filter(|_| number != 0)?;
        Some(KeyValue { rank, name: number.to_string().into() })
    }

    pub fn is_gid(&self, value: &KeyValue) -> bool {
        self.keys[value.rank] == "gid"
    }

    /// The layer that a value names. Every tile has an id, so one whose id has no role keeps that of
    /// the layer that it is `within`.
    pub fn label(&self, value: &KeyValue, within: &Label) -> Label {
        let mut label = Label { has_tiles: within.has_tiles, ..Label::plain(&value.name) };
        if self.is_gid(value) {
            let words = |names: &[String]| {
                names.iter().filter(|name| name.parse::<f64>().is_err()).cloned().collect()
            };
            label.aliases = within.tiers().map(words).collect();
            label.is_tile_layer = within.is_tile_layer;
        }
        label
    }

    pub fn rank_of(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|wanted| wanted == key)
    }

    /// Takes a built-in field. Tiled has called the same one both `type` and `class`.
    pub fn field(&self, keyed: &mut Keyed, key: &str, value: &Value) {
        let is_class = |key: &str| key == "type" || key == "class";
        keyed.has_class |= is_class(key) && value.name().is_some();
        let rank = self.keys.iter().position(|wanted| wanted == key || (is_class(wanted) && is_class(key)));
        let Some((rank, name)) = rank.and_then(|rank| Some((rank, value.name()?))) else { return };
        let is_asked_for = self.keys[rank] == key;
        if keyed.field.as_ref().is_none_or(|held| rank < held.rank || (rank == held.rank && is_asked_for)) {
            keyed.field = Some(KeyValue { rank, name: name.into() });
        }
    }

    /// Takes custom properties: a list of names and values, or in old JSON a plain object.
    pub fn properties(&self, keyed: &mut Keyed, value: Value) -> Result<()> {
        let (Value::Record(node) | Value::List(node)) = value else { return Ok(()) };
        node.members(&mut |key, value| {
            let (name, text) = match value {
                Value::Record(property) => name_and_value(property)?,
                value => (key.into(), value.name().unwrap_or_default()),
            };
            keyed.sizes.take(&name, &Value::Text(&text));
            let is_better = |&rank: &usize| keyed.property.as_ref().is_none_or(|held| rank < held.rank);
            if let Some(rank) = self.rank_of(&name).filter(is_better).filter(|_| !text.is_empty()) {
                keyed.property = Some(KeyValue { rank, name: text.into() });
            }
            Ok(())
        })
    }

    /// A custom property outranks a field of the same name. `may_block` is false for a mere marker.
    pub fn value(&self, keyed: Keyed, may_block: bool) -> Option<KeyValue> {
        let found = keyed.property.into_iter().chain(keyed.field).min_by_key(|value| value.rank);
        let lacking = &self.keys[..found.as_ref().map_or(self.keys.len(), |value| value.rank)];
        if may_block && keyed.has_class && lacking.iter().any(|key| !FIELDS.contains(&&**key)) {
            self.may_inherit.set(true);
        }
        found
    }
}

/// XML may give the value as text.
fn name_and_value(property: &mut dyn Node) -> Result<(String, String)> {
    let (mut name, mut found) = (String::new(), String::new());
    property.members(&mut |key, value| {
        match key {
            "name" => name = value.name().unwrap_or_default(),
            "value" => found = value.name().unwrap_or_default(),
            TEXT => found.extend(value.text().filter(|text| !text.trim().is_empty())),
            _ => {}
        }
        Ok(())
    })?;
    Ok((name, found))
}
