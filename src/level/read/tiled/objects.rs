//! Objects, with what they inherit from their templates and tiles.

use std::path::Path;

use anyhow::{Context, Result};

use super::keys::best;
use super::linked::{LinkedFiles, Lookup};
use super::model::{MapObject, ObjectShape, Tileset, TilesetEntry, or_size};
use super::outline::ObjectOutline;
use super::screen::Screen;
use crate::level::Role;
use crate::level::model::label::Label;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::{Draft, Position};
use crate::level::read::sizes::Sizes;
use crate::level::shaping::capsule::Fit;

pub struct Objects<'a> {
    pub linked: &'a LinkedFiles<'a>,
    pub tilesets: &'a [TilesetEntry],
    pub screen: Screen,
}

/// An object in the coordinates of its layer.
pub struct Placed {
    /// The layer that the layer key puts it on.
    pub keyed: Option<Label>,
    pub sizes: Sizes,
    /// None if it was skipped.
    pub outline: Option<ObjectOutline>,
}

/// A solid holds its curves, and anything else lies within them.
pub fn fit_on(layer: &Label, draft: &Draft) -> Fit {
    if draft.is_wall(layer) && draft.rules.role_of(layer) != Some(Role::Floor) {
        Fit::Around
    } else {
        Fit::Within
    }
}

impl Objects<'_> {
    pub fn add(
        &self,
        objects: Vec<MapObject>,
        layer: &Label,
        offset: [f64; 2],
        draft: &mut Draft,
    ) -> Result<()> {
        let [right, down] = self.screen.unproject(offset);
        for object in objects {
            let add = |draft: &mut Draft| {
                let Placed { keyed, sizes, outline } = self.place(&object, Path::new(""), layer, draft)?;
                draft.layer_key_was_found |= keyed.is_some();
                let Some(ObjectOutline { kind, points }) = outline else { return Ok(()) };
                let points: Vec<Position> =
                    points.into_iter().map(|[x, y]| ([x + right, y + down], None)).collect();
                let layer = keyed.as_ref().unwrap_or(layer);
                draft.add_sized(sizes, layer, |draft| draft.add(layer, &object.id, kind, &[points]))
            };
            add(draft).with_context(|| format!("object {}", object.id))?;
        }
        Ok(())
    }

    /// `folder` is that of the file that the object is in.
    pub fn place(
        &self,
        object: &MapObject,
        folder: &Path,
        layer: &Label,
        draft: &mut Draft,
    ) -> Result<Placed> {
        let template = match &object.template {
            Some(source) => self.linked.template(source, folder, draft)?,
            None => None,
        };
        let nothing = MapObject::default();
        let base = template.as_ref().and_then(|template| template.object.as_ref()).unwrap_or(&nothing);
        let shape = object.shape.as_ref().or(base.shape.as_ref());
        let size = or_size(object.size, base.size);
        let tile = match &template {
            _ if object.gid.number() != 0 => {
                Some(self.linked.look_up(object.gid, self.tilesets, folder, draft)?)
            }
            Some(template) if base.gid.number() != 0 => {
                Some(self.linked.look_up(base.gid, &template.tilesets, &template.folder, draft)?)
            }
            _ => None,
        };
        let of_tile = if let Some(Lookup::Found(_, Some(tile))) = tile { tile.keyed.as_ref() } else { None };
        let keys = &self.linked.parser.keys;
        let inherited = template.as_ref().filter(|_| object.gid.number() == 0 && base.gid.number() != 0);
        let inherited = inherited.map(|template| LinkedFiles::gid_in_map(base.gid, template, self.tilesets));
        if inherited == Some(None) && keys.rank_of("gid").is_some() {
            let text = "tile objects that have no global id, since the map lacks their template's tileset";
            draft.remark(Remark::warning(text).risking(Risk::Wall("add that tileset to the map")));
        }
        let of_gid = keys.of_gid(inherited.flatten().unwrap_or(object.gid.number()));
        let keyed = best([object.keyed.as_deref(), base.keyed.as_deref(), of_tile, of_gid.as_ref()]);
        let keyed = keyed.map(|keyed| keys.label(keyed, layer));
        let sizes = object.sizes.or(base.sizes);
        let layer = keyed.as_ref().unwrap_or(layer);

        let needs_no_size = matches!(
            shape,
            Some(ObjectShape::Polygon(_) | ObjectShape::Polyline(_) | ObjectShape::Point | ObjectShape::Text)
        );
        if object.template.is_some() && template.is_none() {
            if !needs_no_size && (size.contains(&0.0) || (tile.is_none() && shape.is_none())) {
                self.linked.warn_of_missing(
                    "skipped objects that take their shape from a template",
                    layer,
                    draft,
                );
                return Ok(Placed { keyed, sizes, outline: None });
            }
            self.linked.warn_of_missing(
                "objects read without their template, which may turn them",
                layer,
                draft,
            );
        }
        let tile = tile.filter(|_| !needs_no_size);
        let mut outline = match tile {
            Some(tile) => self.tile_outline(tile, size, layer, draft),
            None => ObjectOutline::of(shape, size, fit_on(layer, draft)),
        };
        match (&outline, tile) {
            (None, Some(_)) => draft.skip(
                layer,
                "tile objects whose size is unknown",
                Risk::Shape("give them a width and height"),
            ),
            (None, None) => draft.skip(layer, "text objects", None),
            _ => {}
        }
        let turn = self.screen.turning(object.rotation.or(base.rotation).unwrap_or(0.0), tile.is_some());
        for point in outline.iter_mut().flat_map(|outline| &mut outline.points) {
            let [x, y] = turn(*point);
            *point = [x + object.position[0], y + object.position[1]];
        }
        Ok(Placed { keyed, sizes, outline })
    }

    fn tile_outline(
        &self,
        found: Lookup,
        size: [f64; 2],
        layer: &Label,
        draft: &mut Draft,
    ) -> Option<ObjectOutline> {
        let unknown = Tileset::default();
        let (tileset, tile) =
            if let Lookup::Found(tileset, tile) = found { (tileset, tile) } else { (&unknown, None) };
        let needs_natural_size = size.contains(&0.0) || tileset.keeps_aspect || tileset.offset != [0.0; 2];
        if let Some(tile) = tile.filter(|_| needs_natural_size) {
            self.linked.measure(tileset, tile, layer, draft);
        }
        let outline = ObjectOutline::of_tile(tileset, tile, size, self.screen.is_isometric)?;
        if let Lookup::Missing = found {
            let text = "tile objects assumed to have the default alignment, since their tileset is missing";
            self.linked.warn_of_missing(text, layer, draft);
        } else if tile.is_some_and(|tile| !tile.collision.is_empty()) {
            draft.remark(
                Remark::note("a tile object was read as its rectangle, not as its tile's collision shapes")
                    .on(layer),
            );
        }
        Some(outline)
    }
}
