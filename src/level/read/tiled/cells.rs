//! Tile layers. One is read only if its cells have a role, or it is asked for by name.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::collision::TileCollision;
use super::data::decode;
use super::linked::{LinkedFiles, Lookup};
use super::model::{Chunk, Gid, Map, MapLayer};
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::lattice::{Lattice, Run};
use crate::level::read::draft::{Draft, Position};
use crate::level::read::limits::require_cells;
use crate::level::tiles::{CellLayerId, CellLayers, add_bounds};
use crate::text::excerpt;

pub struct TileLayers<'a> {
    map: &'a Map,
    linked: &'a LinkedFiles<'a>,
    /// The cells that the layers so far have declared.
    cells: u64,
    /// The size of the first layer from which cells were read.
    size_read: Option<[Option<i32>; 2]>,
    collisions: BTreeMap<Gid, TileCollision>,
    /// Whether the layer key can move tiles to other layers, once that is known.
    has_keyed_tiles: Option<bool>,
}

/// One tile layer while it is read.
struct LayerReading<'a> {
    label: &'a Label,
    cell_layers: CellLayers,
    /// Where the tiles go that have each value for the layer key, or none.
    targets: BTreeMap<Option<&'a str>, Option<CellLayerId>>,
    has_cells: bool,
    lacks_tileset: bool,
}

/// The label for cells, which says whether and how they are read.
fn label_for_cells(label: &Label, draft: &Draft) -> Label {
    let form = draft.rules.form_of(label).or(draft.rules.selects(label).then_some(CellShape::Area));
    let origin = form.filter(|_| draft.rules.checks(label)).map_or(Origin::Unread, Origin::Tiles);
    Label { origin, ..label.clone() }
}

fn skip(label: &Label, draft: &mut Draft) {
    draft.store().declare(label);
    draft.skip(label, &format!("tile layers named {}, which have no role", excerpt(label.name.as_bytes())));
}

impl<'a> TileLayers<'a> {
    pub fn new(map: &'a Map, linked: &'a LinkedFiles<'a>) -> Self {
        Self { map, linked, cells: 0, size_read: None, collisions: BTreeMap::new(), has_keyed_tiles: None }
    }

    pub fn add(
        &mut self,
        layer: &MapLayer,
        label: &Label,
        offset: [f64; 2],
        draft: &mut Draft,
    ) -> Result<()> {
        let label = label_for_cells(label, draft);
        if label.origin != Origin::Unread {
            self.require_square_grid()?;
            draft.store().declare(&label);
        } else if !self.has_keyed_tiles(draft)? {
            skip(&label, draft);
            return draft.require_room(0);
        }

        let cell_layers = CellLayers::new(Lattice { origin: offset, cell_size: self.map.tile_size });
        let mut pass = LayerReading {
            label: &label,
            cell_layers,
            targets: BTreeMap::new(),
            has_cells: false,
            lacks_tileset: false,
        };
        let size = [0, 1].map(|axis| layer.whole.size[axis].or(self.map.size[axis]));
        let has_whole = !layer.whole.data.trim().is_empty();
        if has_whole || (layer.chunks.is_empty() && !self.map.is_infinite && label.origin != Origin::Unread) {
            self.read_chunk(layer, &layer.whole, size, &mut pass, draft)?;
        }
        for chunk in &layer.chunks {
            let [x, y] = chunk.position;
            self.read_chunk(layer, chunk, chunk.size, &mut pass, draft)
                .with_context(|| format!("chunk at ({x}, {y})"))?;
        }

        if pass.lacks_tileset {
            draft.warn(
                &label,
                "tile layers read as whole cells with no properties, since their tileset is missing",
            );
        }
        if label.origin != Origin::Unread && !pass.has_cells {
            draft.note(Some(&label), format!("the tile layer {} is empty", excerpt(label.name.as_bytes())));
        }
        if label.origin != Origin::Unread || pass.cell_layers.labels.len() > 0 {
            self.size_read.get_or_insert(size);
        }
        Ok(pass.cell_layers.add_to(draft.store())?)
    }

    /// Adds the map's rectangle, if tiles were read and the map is finite.
    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        let Some(of_layer) = self.size_read.filter(|_| !self.map.is_infinite) else { return Ok(()) };
        if let [Some(columns), Some(rows)] = [0, 1].map(|axis| self.map.size[axis].or(of_layer[axis])) {
            add_bounds(
                draft.store(),
                Lattice { origin: [0.0; 2], cell_size: self.map.tile_size },
                [columns, rows],
            )?;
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
        if self.has_keyed_tiles.is_none() && draft.layer_key.is_some() {
            let mut found = false;
            for entry in &self.map.tilesets {
                let tileset = self.linked.tileset(entry, Path::new(""), draft)?;
                found |=
                    tileset.is_some_and(|tileset| tileset.tiles.values().any(|tile| tile.keyed.is_some()));
            }
            self.has_keyed_tiles = Some(found);
        }
        Ok(self.has_keyed_tiles == Some(true))
    }

    fn read_chunk<'p>(
        &mut self,
        layer: &MapLayer,
        chunk: &Chunk,
        size: [Option<i32>; 2],
        pass: &mut LayerReading<'p>,
        draft: &mut Draft,
    ) -> Result<()>
    where
        'a: 'p,
    {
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
        decode(layer, chunk, count, |gid| {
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
    fn add_run<'p>(
        &mut self,
        gid: Gid,
        run: Run,
        pass: &mut LayerReading<'p>,
        draft: &mut Draft,
    ) -> Result<()>
    where
        'a: 'p,
    {
        if gid.number() == 0 {
            return Ok(());
        }
        pass.has_cells = true;
        let found = self.linked.look_up(gid, &self.map.tilesets, Path::new(""), draft)?;
        pass.lacks_tileset |= matches!(found, Lookup::Missing);
        let tile = if let Lookup::Found(tileset, Some(tile)) = found { Some((tileset, tile)) } else { None };
        let Some(target) = self.target(tile.and_then(|(_, tile)| tile.keyed.as_deref()), pass, draft)? else {
            return Ok(());
        };

        let label = &pass.cell_layers.labels[target];
        let collision = match tile
            .filter(|(_, tile)| !tile.collision.is_empty() && label.form() == Some(CellShape::Area))
        {
            Some(tile) => match self.collisions.entry(gid) {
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
                    draft.add(label, cell, shape.kind, &[points])
                })
            })?;
        }
        if collision.fills_cell {
            pass.cell_layers.fill(target, run);
        }
        draft.require_room(pass.cell_layers.size)
    }

    /// The layer for tiles with this value for the layer key, if they are read.
    fn target<'p>(
        &self,
        keyed: Option<&'p str>,
        pass: &mut LayerReading<'p>,
        draft: &mut Draft,
    ) -> Result<Option<CellLayerId>> {
        if let Some(&known) = pass.targets.get(&keyed) {
            return Ok(known);
        }
        draft.layer_key_was_found |= keyed.is_some();
        let label =
            keyed.map_or_else(|| pass.label.clone(), |name| label_for_cells(&Label::plain(name), draft));
        let target = if label.origin == Origin::Unread {
            skip(&label, draft);
            None
        } else {
            self.require_square_grid()?;
            Some(pass.cell_layers.add_layer(label))
        };
        pass.targets.insert(keyed, target);
        Ok(target)
    }
}
