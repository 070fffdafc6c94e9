//! What one tile puts in a cell.

use anyhow::Result;

use super::linked::LinkedFiles;
use super::model::{Gid, Tile, Tileset, or_size, stretch};
use super::objects::{Objects, Placed};
use super::outline::ObjectOutline;
use super::screen::Screen;
use crate::level::model::label::Label;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::{Draft, Kind};

/// A tile's collision shapes, from the first corner of its cell.
pub struct TileCollision {
    /// A shape that is just the cell is left out of the shapes, so that it can join its neighbours.
    pub fills_cell: bool,
    pub shapes: Vec<ObjectOutline>,
}

impl TileCollision {
    pub const WHOLE: Self = Self { fills_cell: true, shapes: Vec::new() };

    pub fn of(
        gid: Gid,
        (tileset, tile): (&Tileset, &Tile),
        cell_size: [f64; 2],
        linked: &LinkedFiles,
        layer: &Label,
        draft: &mut Draft,
    ) -> Result<Self> {
        let objects = Objects { linked, tilesets: &[], screen: Screen::PLAIN };
        let mut shapes = Vec::new();
        for object in &tile.collision {
            let Placed { outline, sizes, .. } = objects.place(object, &tileset.folder, layer, draft)?;
            let line = outline.as_ref().filter(|outline| outline.kind == Kind::Line);
            if line.is_some_and(|line| sizes.thickness(line.points.len() == 1).is_some()) {
                let text = "collision shapes of tiles that are points or lines, and whose size was ignored";
                draft.remark(Remark::warning(text).on(layer).risking(Risk::Size));
            }
            linked.parser.spend(outline.as_ref().map_or(0, |outline| 1 + outline.points.len()))?;
            shapes.extend(outline);
        }
        if shapes.is_empty() {
            return Ok(Self::WHOLE);
        }
        if tileset.is_isometric {
            let text = "tiles whose collision shapes are isometric, but were read as orthogonal";
            draft.remark(
                Remark::warning(text).on(layer).risking(Risk::Wall("give the tileset an orthogonal grid")),
            );
        }
        linked.measure(tileset, tile, layer, draft);
        let place = placing(gid, tileset, or_size(tileset.natural_size(Some(tile)), cell_size), cell_size);
        shapes.iter_mut().flat_map(|shape| &mut shape.points).for_each(|point| *point = place(*point));
        let fills_cell = shapes.extract_if(.., |shape| is_cell(shape, cell_size)).count() > 0;
        Ok(Self { fills_cell, shapes })
    }
}

/// Takes a point of a tile's picture to its cell. The picture is flipped within its own box, first
/// diagonally, and the box stands on the cell's bottom left corner.
fn placing(
    gid: Gid,
    tileset: &Tileset,
    natural: [f64; 2],
    cell_size: [f64; 2],
) -> impl Fn([f64; 2]) -> [f64; 2] {
    let room = if tileset.is_drawn_at_grid_size { cell_size } else { natural };
    let drawn = tileset.drawn_size(natural, room);
    let scale = stretch(natural, drawn);
    let turned = move |[x, y]: [f64; 2]| if gid.swaps_axes() { [y, x] } else { [x, y] };
    let [room, drawn] = [room, drawn].map(turned);
    let standing = [0.0, cell_size[1] - room[1]];
    let corner = [0, 1]
        .map(|axis| standing[axis] + 0.5 * (room[axis] - drawn[axis]) + tileset.offset[axis] * scale[axis]);
    move |[x, y]| {
        let within = turned([x * scale[0], y * scale[1]]);
        [0, 1].map(|axis| {
            corner[axis] + if gid.mirrors(axis) { drawn[axis] - within[axis] } else { within[axis] }
        })
    }
}

fn is_cell(shape: &ObjectOutline, [width, height]: [f64; 2]) -> bool {
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    let points = &shape.points;
    let has_no_diagonal =
        || points.windows(2).all(|ends| ends[0][0] == ends[1][0] || ends[0][1] == ends[1][1]);
    shape.kind == Kind::Polygon
        && points.len() == 4
        && corners.iter().all(|corner| points.contains(corner))
        && has_no_diagonal()
}
