//! Tiled maps, in pixels with y pointing down.

mod cells;
mod collision;
mod data;
mod linked;
mod model;
mod objects;
mod outline;
mod parse;
mod parse_tileset;
mod screen;

use std::io::Read;

use anyhow::{Context, Result};
use cells::TileLayers;
pub use linked::{LinkOpener, LinkedFiles};
pub use model::Map;
use model::{LayerKind, MapLayer};
use objects::Objects;
use screen::Screen;

use super::draft::Draft;
use super::format::unknown_format;
use super::node::Value;
use super::xml;
use crate::level::model::label::Label;
use crate::text::excerpt;

pub fn read_tmx(text: impl Read, linked: &LinkedFiles, draft: &mut Draft) -> Result<()> {
    let mut map = Map::default();
    xml::document(text, &mut |name, root| match root {
        Value::Record(node) if name == "map" => {
            node.members(&mut |key, value| linked.parser.map_member(&mut map, key, value))
        }
        _ => Err(unknown_format(Some(&format!(
            "the XML's root is {}, but a Tiled map's is \"map\"",
            excerpt(name.as_bytes())
        )))),
    })?;
    add_map(map, linked, draft)
}

pub fn add_map(mut map: Map, linked: &LinkedFiles, draft: &mut Draft) -> Result<()> {
    draft.store().y_points_down = true;
    let screen = Screen::of(&map);
    if let Some(doubt) = screen.doubt() {
        draft.warn_of_file(doubt);
    }
    map.tilesets.sort_by_key(|tileset| tileset.first_gid);
    let layers = std::mem::take(&mut map.layers);
    let mut walk = Walk {
        objects: Objects { linked, tilesets: &map.tilesets, screen },
        tiles: TileLayers::new(&map, linked),
        groups: Vec::new(),
    };
    walk.layers(layers, [0.0; 2], draft)?;
    walk.tiles.finish(draft)
}

struct Walk<'a> {
    objects: Objects<'a>,
    tiles: TileLayers<'a>,
    /// The names of each group that the walk is in, the outermost first.
    groups: Vec<Vec<String>>,
}

impl Walk<'_> {
    fn layers(&mut self, layers: Vec<MapLayer>, offset: [f64; 2], draft: &mut Draft) -> Result<()> {
        for layer in layers {
            let mut label = Label::plain(layer.name.as_deref().unwrap_or(draft.default_layer));
            let own_key = layer.keyed.iter().map(|name| [name.clone().into()].into());
            label.aliases = own_key.chain(self.groups.iter().rev().cloned()).collect();
            draft.layer_key_was_found |= layer.keyed.is_some();
            self.layer(layer, &label, offset, draft)
                .with_context(|| format!("layer {}", excerpt(label.name.as_bytes())))?;
        }
        Ok(())
    }

    fn layer(&mut self, layer: MapLayer, label: &Label, outer: [f64; 2], draft: &mut Draft) -> Result<()> {
        let offset = [outer[0] + layer.offset[0], outer[1] + layer.offset[1]];
        match layer.kind {
            LayerKind::Group => {
                self.groups.push(layer.name.into_iter().chain(layer.keyed.map(String::from)).collect());
                self.layers(layer.layers, offset, draft)?;
                self.groups.pop();
            }
            LayerKind::Objects => self.objects.add(layer.objects, label, offset, draft)?,
            LayerKind::Tiles => self.tiles.add(&layer, label, offset, draft)?,
            LayerKind::Image => draft.skip(label, "image layers"),
            LayerKind::Unknown => draft.skip(label, "layers of unknown type"),
        }
        Ok(())
    }
}
