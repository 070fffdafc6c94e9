//! Tile layers. One is read only if its cells have a role, or it is asked for by name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::collision::TileCollision;
use super::data::decode;
use super::keys::{KeyValue, best};
use super::linked::{LinkedFiles, Lookup};
use super::model::{Chunk, Gid, Map, MapLayer};
use super::objects::fit_on;
use crate::level::Role;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::lattice::{Lattice, Run};
use crate::level::model::remark::Remark;
use crate::level::read::draft::{Draft, Position};
use crate::level::read::limits::require_cells;
use crate::level::shaping::capsule::Fit;
use crate::level::tiles::{CellLayerId, CellLayers, add_bounds};
use crate::text::excerpt;

pub struct TileLayers<'a> {
    map: &'a Map,
    linked: &'a LinkedFiles<'a>,
    /// The cells that the layers so far have declared.
    cells: u64,
    /// The size of the first layer from which cells were read.
    size_read: Option<[Option<i32>; 2]>,
    collisions: HashMap<(Gid, Fit), TileCollision>,
    /// Whether the layer key can move tiles to other layers, once that is known.
    has_keyed_tiles: Option<bool>,
}

/// A tile layer in its place: its offset and whether it is hidden include those of its groups.
pub struct TileLayer {
    pub layer: MapLayer,
    pub label: Label,
    /// Whether the layer key sorts its tiles.
    pub is_keyed: bool,
}

/// One tile layer while it is read.
struct LayerReading<'a> {
    source: &'a TileLayer,
    label: &'a Label,
    cell_layers: CellLayers,
    /// Where each tile goes, by its number.
    targets: HashMap<u32, Option<CellLayerId>>,
    /// The same by its value for the layer key, or none.
    keyed_targets: HashMap<Option<KeyValue>, Option<CellLayerId>>,
    seen: Seen,
}

/// What the cells of a layer showed.
#[derive(Default)]
pub struct Seen {
    pub has_skipped_tiles: bool,
    has_cells: bool,
    lacks_tileset: bool,
    has_keyed_solids: bool,
    has_overhanging_walls: bool,
}

/// The label for cells, which says whether and how they are read.
fn label_for_cells(label: &Label, draft: &Draft) -> Label {
    let rules = draft.rules;
    let form = match rules.role_of(label) {
        None => (rules.is_strict || rules.selects(label)).then_some(CellShape::Area),
        Some(Role::Open) => rules.selects(label).then_some(CellShape::Area),
        Some(_) => rules.form_of(label),
    };
    let origin = form.filter(|_| rules.checks(label)).map_or(Origin::Unread, Origin::Tiles);
    Label { origin, ..label.clone() }
}

impl Seen {
    /// Most tile ids are scenery, so they get no warning each.
    fn skip(&mut self, label: &Label, is_tile_id: bool, draft: &mut Draft) {
        draft.store().declare(label);
        if draft.rules.role_of(label) == Some(Role::Open) {
            return;
        }
        self.has_skipped_tiles |= draft.rules.checks(label) && !draft.rules.may_be_scenery(label);
        if !is_tile_id {
            let name = excerpt(label.name.as_bytes());
            draft.skip(label, &format!("tile layers named {name}, which have no role"), None);
        }
    }

    fn remark(
        &self,
        TileLayer { layer, .. }: &TileLayer,
        label: &Label,
        linked: &LinkedFiles,
        draft: &mut Draft,
    ) {
        let name = excerpt(label.name.as_bytes());
        if self.lacks_tileset {
            let text = "tile layers read as whole cells with no properties, since their tileset is missing";
            linked.warn_of_missing(text, label, draft);
        }
        if label.origin != Origin::Unread && !self.has_cells {
            draft.remark(Remark::note(format!("the tile layer {name} is empty")).on(label));
        }
        if layer.is_hidden && self.has_keyed_solids && draft.tile_layers.is_empty() {
            let text =
                format!("the hidden tile layer {name} gave solids; choose tile layers to leave it out");
            draft.remark(Remark::note(text));
        }
        if self.has_overhanging_walls {
            draft.remark(Remark::note(format!(
                "tiles of the layer {name} are drawn beyond their cells, but without collision shapes each is only its cell"
            )));
        }
    }
}

impl<'a> TileLayers<'a> {
    pub fn new(map: &'a Map, linked: &'a LinkedFiles<'a>) -> Self {
        Self { map, linked, cells: 0, size_read: None, collisions: HashMap::new(), has_keyed_tiles: None }
    }

    pub fn add(&mut self, source: &TileLayer, draft: &mut Draft) -> Result<Seen> {
        let layer = &source.layer;
        let label = label_for_cells(&source.label, draft);
        let mut seen = Seen::default();
        if label.origin != Origin::Unread {
            self.require_square_grid()?;
            draft.store().declare(&label);
        } else if !(source.is_keyed && self.has_keyed_tiles(draft)?) {
            seen.skip(&label, false, draft);
            return draft.require_room(0).map(|()| seen);
        }

        let mut pass = LayerReading {
            source,
            label: &label,
            cell_layers: CellLayers::new(Lattice { origin: layer.offset, cell_size: self.map.tile_size }),
            targets: HashMap::new(),
            keyed_targets: HashMap::new(),
            seen,
        };
        let size = [0, 1].map(|axis| layer.whole.size[axis].or(self.map.size[axis]));
        let has_whole = !layer.whole.data.trim().is_empty();
        if has_whole || (layer.chunks.is_empty() && !self.map.is_infinite && label.origin != Origin::Unread) {
            self.read_chunk(&layer.whole, size, &mut pass, draft)?;
        }
        for chunk in &layer.chunks {
            let [x, y] = chunk.position;
            self.read_chunk(chunk, chunk.size, &mut pass, draft)
                .with_context(|| format!("chunk at ({x}, {y})"))?;
        }

        pass.seen.remark(source, &label, self.linked, draft);
        if label.origin != Origin::Unread || pass.cell_layers.labels.len() > 0 {
            self.size_read.get_or_insert(size);
        }
        pass.cell_layers.add_to(draft.store())?;
        Ok(pass.seen)
    }

    /// Adds the rectangle of a finite map.
    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        let size = [0, 1].map(|axis| self.map.size[axis].or(self.size_read.and_then(|size| size[axis])));
        let is_sound = |corner: &[f64; 2]| corner.iter().all(|&side| side > 0.0 && side.is_finite());
        match self.map.extent(size) {
            Some(corner) if self.size_read.is_some() => add_bounds(draft.store(), corner, Origin::Bounds)?,
            Some(corner) if is_sound(&corner) => add_bounds(draft.store(), corner, Origin::BoundsForReach)?,
            _ => {}
        }
        Ok(())
    }

    fn require_square_grid(&self) -> Result<()> {
        if let Some(other) = self.map.orientation.as_deref().filter(|&name| name != "orthogonal") {
            bail!("tiles are read only from orthogonal maps, and this one is {}", excerpt(other.as_bytes()));
        }
        if !self.map.tile_size.iter().all(|&side| side > 0.0) {
            bail!("the map needs a positive tilewidth and tileheight");
        }
        Ok(())
    }

    fn has_keyed_tiles(&mut self, draft: &mut Draft) -> Result<bool> {
        if self.has_keyed_tiles.is_none() && !draft.layer_keys.is_empty() {
            let mut found = self.linked.parser.keys.rank_of("gid").is_some();
            for entry in &self.map.tilesets {
                let tileset = self.linked.tileset(entry, Path::new(""), draft)?;
                // One that is missing may have them.
                found |=
                    tileset.is_none_or(|tileset| tileset.tiles.values().any(|tile| tile.keyed.is_some()));
            }
            self.has_keyed_tiles = Some(found);
        }
        Ok(self.has_keyed_tiles == Some(true))
    }

    fn read_chunk(
        &mut self,
        chunk: &Chunk,
        size: [Option<i32>; 2],
        pass: &mut LayerReading,
        draft: &mut Draft,
    ) -> Result<()> {
        if let Some(fault) = &chunk.fault {
            bail!("{fault}");
        }
        let [Some(width @ 0..), Some(height @ 0..)] = size else {
            bail!("a width and height in cells are needed")
        };
        let count = width as u64 * height as u64;
        self.cells += count;
        require_cells(self.cells, || format!("with these {width} × {height}, the tile layers have"))?;
        let [left, top] = chunk.position;
        let (Some(right), Some(_)) = (left.checked_add(width), top.checked_add(height)) else {
            bail!("the cells lie beyond column or row 2³¹");
        };

        let mut current = Gid(0);
        let mut run = Run { row: top, start: left, end: left };
        decode(&pass.source.layer, chunk, count, |gid| {
            if gid != current || run.end == right {
                self.add_run(current, run, pass, draft)?;
                run = if run.end == right {
                    Run { row: run.row + 1, start: left, end: left }
                } else {
                    Run { start: run.end, ..run }
                };
                current = gid;
            }
            run.end += 1;
            Ok(())
        })?;
        self.add_run(current, run, pass, draft)
    }

    /// Adds cells that have one tile.
    fn add_run(&mut self, gid: Gid, run: Run, pass: &mut LayerReading, draft: &mut Draft) -> Result<()> {
        if gid.number() == 0 {
            return Ok(());
        }
        pass.seen.has_cells = true;
        let found = self.linked.look_up(gid, &self.map.tilesets, Path::new(""), draft)?;
        let tile = if let Lookup::Found(tileset, Some(tile)) = found { Some((tileset, tile)) } else { None };
        let Some(target) = self.target(gid, found, pass, draft)? else { return Ok(()) };

        let label = &pass.cell_layers.labels[target];
        let collision = match tile
            .filter(|(_, tile)| !tile.collision.is_empty() && label.form() == Some(CellShape::Area))
        {
            Some(tile) => match self.collisions.entry((gid, fit_on(label, draft))) {
                Entry::Occupied(known) => &*known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(TileCollision::of(gid, tile, self.map.tile_size, self.linked, label, draft)?)
                }
            },
            None => &TileCollision::WHOLE,
        };
        for cell in run.cells().take_while(|_| !collision.shapes.is_empty()) {
            draft.add_parts(|draft| {
                collision.shapes.iter().try_for_each(|shape| {
                    let points: Vec<Position> = shape
                        .points
                        .iter()
                        .map(|&point| (pass.cell_layers.lattice.point(cell, point), None))
                        .collect();
                    draft.add(label, &cell, shape.kind, &[points])
                })
            })?;
        }
        if collision.fills_cell {
            pass.cell_layers.fill(target, run);
        }
        draft.require_room(pass.cell_layers.size)
    }

    /// The layer that a tile goes on, if it is read.
    fn target(
        &self,
        gid: Gid,
        found: Lookup,
        pass: &mut LayerReading,
        draft: &mut Draft,
    ) -> Result<Option<CellLayerId>> {
        if let Some(&known) = pass.targets.get(&gid.number()) {
            return Ok(known);
        }
        // Each kind of tile is kept, so it counts.
        pass.cell_layers.size += 1;
        draft.require_room(pass.cell_layers.size)?;
        let keys = &self.linked.parser.keys;
        let own = if let Lookup::Found(_, Some(tile)) = found { tile.keyed.as_ref() } else { None };
        let keyed = best([own, keys.of_gid(gid.number()).as_ref()]).filter(|_| pass.source.is_keyed).cloned();
        let target = match pass.keyed_targets.get(&keyed) {
            Some(&known) => known,
            None => self.new_target(keyed.as_ref(), pass, draft)?,
        };
        let label = target.map(|target| &pass.cell_layers.labels[target]);
        let is_solid = label.is_some_and(|label| draft.rules.role_of(label) == Some(Role::Solid));
        pass.seen.has_keyed_solids |= is_solid && keyed.is_some();
        pass.seen.has_overhanging_walls |=
            label.is_some_and(|label| draft.is_wall(label)) && self.overhangs(found);
        // An id needs no tileset, but the collision shapes of a tile that is read do.
        let has_other_key = pass.source.is_keyed && draft.layer_keys.first().is_some_and(|key| key != "gid");
        let needs_tileset = has_other_key || label.is_some_and(|label| label.form() == Some(CellShape::Area));
        pass.seen.lacks_tileset |= matches!(found, Lookup::Missing) && needs_tileset;
        pass.keyed_targets.insert(keyed, target);
        pass.targets.insert(gid.number(), target);
        Ok(target)
    }

    fn new_target(
        &self,
        keyed: Option<&KeyValue>,
        pass: &mut LayerReading,
        draft: &mut Draft,
    ) -> Result<Option<CellLayerId>> {
        let keys = &self.linked.parser.keys;
        draft.layer_key_was_found |= keyed.is_some();
        let label = keyed.map_or_else(
            || pass.label.clone(),
            |keyed| label_for_cells(&keys.label(keyed, pass.label), draft),
        );
        if label.origin == Origin::Unread {
            pass.seen.skip(&label, keyed.is_some_and(|keyed| keys.is_gid(keyed)), draft);
            return Ok(None);
        }
        self.require_square_grid()?;
        Ok(Some(pass.cell_layers.add_layer(label)))
    }

    /// Whether a tile that has no collision shapes is drawn beyond its cell.
    fn overhangs(&self, found: Lookup) -> bool {
        let Lookup::Found(tileset, tile) = found else { return false };
        let size = tileset.natural_size(tile);
        let is_larger =
            !tileset.is_drawn_at_grid_size && (0..2).any(|axis| size[axis] > self.map.tile_size[axis]);
        tile.is_none_or(|tile| tile.collision.is_empty()) && (is_larger || tileset.offset != [0.0; 2])
    }
}
