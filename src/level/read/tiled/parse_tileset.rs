//! Reads tilesets and templates.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::keys::{Keyed, best};
use super::model::{LayerKind, Template, Tile, Tileset, TilesetEntry};
use super::parse::{TiledParser, set, whole};
use crate::level::model::limits::{LAYER_SIZE, NAME_BYTES};
use crate::level::read::node::{Node, Value};

impl TiledParser<'_> {
    pub fn tileset_entries(&self, value: Value, entries: &mut Vec<TilesetEntry>) -> Result<()> {
        value.each_record(|node| {
            self.spend(LAYER_SIZE)?;
            let mut entry = TilesetEntry::default();
            let mut tileset = Tileset::default();
            let outcome = node.members(&mut |key, value| {
                match key {
                    "firstgid" => entry.first_gid = whole(key, &value)?,
                    "source" => entry.source = value.name(),
                    _ => self.tileset_member(&mut tileset, key, value)?,
                }
                Ok(())
            });
            outcome.with_context(|| format!("tileset {}", entries.len()))?;
            if entry.source.is_none() {
                entry.tileset = Some(Rc::new(tileset)).into();
            }
            entries.push(entry);
            Ok(())
        })
    }

    pub fn tileset_member(&self, tileset: &mut Tileset, key: &str, value: Value) -> Result<()> {
        match (key, value) {
            ("tilewidth", value) => set(&mut tileset.tile_size, 0, key, &value)?,
            ("tileheight", value) => set(&mut tileset.tile_size, 1, key, &value)?,
            ("objectalignment", value) => {
                tileset.alignment = value.name().filter(|word| word != "unspecified")
            }
            ("tilerendersize", value) => tileset.is_drawn_at_grid_size = value.text() == Some("grid"),
            ("fillmode", value) => tileset.keeps_aspect = value.text() == Some("preserve-aspect-fit"),
            ("tileoffset", Value::Record(node)) => {
                read_pair(node, ["x", "y"], &mut tileset.offset).context("tileoffset")?
            }
            ("grid", Value::Record(node)) => node.members(&mut |key, value| {
                tileset.is_isometric |= key == "orientation" && value.text() == Some("isometric");
                Ok(())
            })?,
            // Before Tiled 1.2, JSON had two objects whose keys were the tiles' ids.
            ("tiles" | "tileproperties", Value::Record(by_id)) => by_id.members(&mut |id, value| {
                let id = whole("a tile's id", &Value::Text(id))?;
                match key {
                    "tiles" => value.each_record(|node| self.tile(node, id, tileset)),
                    _ => self.old_tile_properties(value, id, tileset),
                }
            })?,
            ("tile" | "tiles", value) => value.each_record(|node| self.tile(node, 0, tileset))?,
            _ => {}
        }
        Ok(())
    }

    fn tile(&self, node: &mut dyn Node, mut id: u32, tileset: &mut Tileset) -> Result<()> {
        self.spend(LAYER_SIZE)?;
        let mut tile = Tile::default();
        let mut of_group = None;
        let mut keyed = Keyed::default();
        let outcome = node.members(&mut |key, value| {
            match (key, value) {
                ("id", value) => id = whole(key, &value)?,
                ("type" | "class", value) => self.keys.field(&mut keyed, key, &value),
                ("properties", value) => self.keys.properties(&mut keyed, value)?,
                ("width", value) => set(&mut tile.size, 0, key, &value)?,
                ("height", value) => set(&mut tile.size, 1, key, &value)?,
                ("imagewidth", value) => set(&mut tile.image_size, 0, key, &value)?,
                ("imageheight", value) => set(&mut tile.image_size, 1, key, &value)?,
                ("image", Value::Record(node)) => node.members(&mut |key, value| {
                    match key {
                        "source" => tile.image = value.name(),
                        "width" => set(&mut tile.image_size, 0, key, &value)?,
                        "height" => set(&mut tile.image_size, 1, key, &value)?,
                        _ => {}
                    }
                    Ok(())
                })?,
                ("image", value) => tile.image = value.name(),
                ("objectgroup", Value::Record(node)) => {
                    let group = self.layer(node, LayerKind::Objects)?;
                    (tile.collision, of_group) = (group.objects, group.keyed);
                }
                _ => {}
            }
            Ok(())
        });
        outcome.with_context(|| format!("tile {id}"))?;
        let from_old_properties = tileset.tiles.remove(&id).and_then(|earlier| earlier.keyed);
        // Tiled gives a tile the properties of its group of collision shapes.
        let values = [from_old_properties, self.keys.value(keyed, true), of_group];
        tile.keyed = best(values.iter().map(Option::as_ref)).cloned();
        self.spend(tile.image.as_ref().map_or(0, |source| source.len() / NAME_BYTES))?;
        tileset.tiles.insert(id, tile);
        Ok(())
    }

    fn old_tile_properties(&self, properties: Value, id: u32, tileset: &mut Tileset) -> Result<()> {
        let mut keyed = Keyed::default();
        self.keys.properties(&mut keyed, properties)?;
        if let Some(value) = self.keys.value(keyed, true) {
            self.spend(LAYER_SIZE)?;
            tileset.tiles.entry(id).or_default().keyed = Some(value);
        }
        Ok(())
    }

    pub fn template_member(&self, template: &mut Template, key: &str, value: Value) -> Result<()> {
        match (key, value) {
            ("tileset", value) => self.tileset_entries(value, &mut template.tilesets)?,
            ("object", Value::Record(node)) => template.object = Some(self.object(node, 0)?),
            _ => {}
        }
        Ok(())
    }
}

fn read_pair(node: &mut dyn Node, keys: [&str; 2], pair: &mut [f64; 2]) -> Result<()> {
    node.members(&mut |key, value| match keys.iter().position(|&wanted| wanted == key) {
        Some(axis) => set(pair, axis, key, &value),
        None => Ok(()),
    })
}
