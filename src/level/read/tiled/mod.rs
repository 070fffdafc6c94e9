//! Tiled maps, in pixels with y pointing down.

mod cells;
mod collision;
mod data;
mod keys;
mod linked;
mod model;
mod objects;
mod outline;
mod parse;
mod parse_tileset;
mod screen;

use std::io::Read;

use anyhow::{Context, Result, bail};
use cells::{TileLayer, TileLayers};
use keys::{CLASS_DEFAULTS, RESOLVE_CLASSES};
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
use crate::level::model::remark::{Remark, Risk};
use crate::sorting::sort_by_key;
use crate::text::excerpt;
use crate::words::listed;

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
        draft.remark(Remark::warning(doubt));
    }
    sort_by_key(&mut map.tilesets, |tileset| tileset.first_gid);
    let layers = std::mem::take(&mut map.layers);
    let mut walk = Walk {
        objects: Objects { linked, tilesets: &map.tilesets, screen },
        tiles: TileLayers::new(&map, linked),
        groups: Vec::new(),
        tile_labels: Vec::new(),
        skipped: Vec::new(),
    };
    walk.layers(layers, [0.0; 2], false, draft)?;
    walk.require_chosen_tile_layers(draft)?;
    walk.tiles.finish(draft)?;
    if linked.parser.keys.may_inherit.get() {
        draft.remark(Remark::note(CLASS_DEFAULTS).risking(Risk::Wall(RESOLVE_CLASSES)));
        draft.advice_on_keys = Some(format!("{CLASS_DEFAULTS}; {RESOLVE_CLASSES}"));
    }
    if !walk.skipped.is_empty() {
        draft.keep_with_skipped_tiles(|draft| {
            let mut tiles = TileLayers::new(&map, linked);
            walk.skipped.iter().try_for_each(|layer| tiles.add(layer, draft).map(drop))?;
            tiles.finish(draft)
        });
    }
    Ok(())
}

struct Walk<'a> {
    objects: Objects<'a>,
    tiles: TileLayers<'a>,
    /// The names of each group that the walk is in, the outermost first.
    groups: Vec<Vec<String>>,
    /// Kept only if some tile layers are chosen.
    tile_labels: Vec<Label>,
    /// The layers that have tiles without a role, if a pass could rest on them.
    skipped: Vec<TileLayer>,
}

impl Walk<'_> {
    fn layers(
        &mut self,
        layers: Vec<MapLayer>,
        offset: [f64; 2],
        is_hidden: bool,
        draft: &mut Draft,
    ) -> Result<()> {
        for mut layer in layers {
            let mut label = Label::plain(layer.name.as_deref().unwrap_or(draft.default_layer));
            let own_key = layer.keyed.iter().map(|keyed| [keyed.name.clone().into()].into());
            label.aliases = own_key.chain(self.groups.iter().rev().cloned()).collect();
            label.is_tile_layer = layer.kind == LayerKind::Tiles;
            label.has_tiles = label.is_tile_layer;
            draft.layer_key_was_found |= layer.keyed.is_some();
            layer.offset = [offset[0] + layer.offset[0], offset[1] + layer.offset[1]];
            layer.is_hidden |= is_hidden;
            self.layer(layer, &label, draft)
                .with_context(|| format!("layer {}", excerpt(label.name.as_bytes())))?;
        }
        Ok(())
    }

    fn layer(&mut self, layer: MapLayer, label: &Label, draft: &mut Draft) -> Result<()> {
        match layer.kind {
            LayerKind::Group => {
                self.groups
                    .push(layer.name.into_iter().chain(layer.keyed.map(|keyed| keyed.name.into())).collect());
                self.layers(layer.layers, layer.offset, layer.is_hidden, draft)?;
                self.groups.pop();
            }
            LayerKind::Objects => self.objects.add(layer.objects, label, layer.offset, draft)?,
            LayerKind::Tiles => self.tile_layer(layer, label, draft)?,
            LayerKind::Image => {
                draft.skip(label, "image layers", draft.if_wall(label, "draw them as objects or tiles"))
            }
            LayerKind::Unknown => {
                draft.skip(label, "layers of unknown type", Risk::Shape("save the map with Tiled"))
            }
        }
        Ok(())
    }

    fn tile_layer(&mut self, layer: MapLayer, label: &Label, draft: &mut Draft) -> Result<()> {
        let chosen = draft.tile_layers;
        let is_keyed = chosen.is_empty() || chosen.iter().any(|name| label.answers_to(name));
        self.tile_labels.extend(chosen.first().map(|_| label.clone()));
        // A layer that a setting names is wanted whole.
        if !is_keyed && !draft.rules.names_with_roles().any(|name| label.answers_to(&name.text)) {
            if draft.rules.role_of(label).is_some() {
                let name = excerpt(label.name.as_bytes());
                draft.skip(
                    label,
                    &format!("tile layers named {name}, which have a role but were not chosen"),
                    None,
                );
            }
            return Ok(());
        }
        let layer = TileLayer { layer, label: label.clone(), is_keyed };
        if self.tiles.add(&layer, draft)?.has_skipped_tiles && draft.rules.moves_agents() {
            self.skipped.push(layer);
        }
        Ok(())
    }

    fn require_chosen_tile_layers(&self, draft: &Draft) -> Result<()> {
        for name in draft.tile_layers.iter().filter(|name| !draft.rules.is_optional(name)) {
            if !self.tile_labels.iter().any(|label| label.answers_to(name)) {
                let names = listed(self.tile_labels.iter().map(|label| format!("{:?}", label.name)), 50);
                bail!("there is no tile layer named {name:?}; the tile layers are {names}");
            }
        }
        Ok(())
    }
}
