//! What is kept of a Tiled map, whether it came as TMX or as JSON.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use super::keys::KeyValue;
use crate::level::read::sizes::Sizes;

#[derive(Default)]
pub struct Map {
    pub orientation: Option<String>,
    /// In cells.
    pub size: [Option<i32>; 2],
    pub tile_size: [f64; 2],
    pub skew: [f64; 2],
    /// In a staggered or hexagonal map, whether it is every other column that is shifted, and not row.
    pub staggers_columns: bool,
    pub hex_side: f64,
    pub is_infinite: bool,
    pub tilesets: Vec<TilesetEntry>,
    pub layers: Vec<MapLayer>,
}

impl Map {
    /// The far corner of so many cells, in the coordinates of objects. None unless the map is finite.
    pub fn extent(&self, cells: [Option<i32>; 2]) -> Option<[f64; 2]> {
        let counts = [f64::from(cells[0]?), f64::from(cells[1]?)];
        let side = |axis: usize| {
            let (count, tile) = (counts[axis], self.tile_size[axis]);
            let staggered = |hex_side: f64| match usize::from(!self.staggers_columns) {
                own if own == axis => 0.5 * (count * (tile + hex_side) + tile - hex_side),
                other => (count + if counts[other] > 1.0 { 0.5 } else { 0.0 }) * tile,
            };
            match self.orientation.as_deref() {
                Some("isometric") => count * self.tile_size[1],
                Some("staggered") => staggered(0.0),
                Some("hexagonal") => staggered(self.hex_side),
                _ => count * tile,
            }
        };
        Some([side(0), side(1)]).filter(|_| !self.is_infinite)
    }

    /// Other editors' JSON has a list called `layers` too.
    pub fn is_plausible(&self) -> bool {
        self.layers.is_empty() || self.layers.iter().any(|layer| layer.kind != LayerKind::Unknown)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LayerKind {
    Group,
    Objects,
    Tiles,
    Image,
    #[default]
    Unknown,
}

#[derive(Default)]
pub struct MapLayer {
    pub kind: LayerKind,
    pub name: Option<String>,
    pub keyed: Option<KeyValue>,
    pub is_hidden: bool,
    /// In pixels.
    pub offset: [f64; 2],
    pub layers: Vec<MapLayer>,
    pub objects: Vec<MapObject>,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    /// The cells of a finite map.
    pub whole: Chunk,
    pub chunks: Vec<Chunk>,
}

#[derive(Default)]
pub struct Chunk {
    /// In cells.
    pub position: [i32; 2],
    pub size: [Option<i32>; 2],
    /// Not yet decoded. Cells that were listed one by one are kept as CSV.
    pub data: String,
    pub was_listed: bool,
    /// What is wrong with its position or size, which matters only if its cells are read.
    pub fault: Option<String>,
}

/// There may be millions, so it is kept small.
#[derive(Clone, Default)]
pub struct MapObject {
    pub id: ObjectId,
    pub position: [f64; 2],
    /// 0 where it isn't given.
    pub size: [f64; 2],
    pub rotation: Option<f64>,
    pub gid: Gid,
    pub shape: Option<ObjectShape>,
    pub template: Option<Box<str>>,
    pub keyed: Option<Box<KeyValue>>,
    pub sizes: Sizes,
}

#[derive(Clone)]
pub enum ObjectId {
    /// Its position in its layer, for want of an id.
    Position(u32),
    Number(u32),
    Text(Box<str>),
}

impl Default for ObjectId {
    fn default() -> Self {
        Self::Position(0)
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(index) => write!(f, "#{index}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

#[derive(Clone)]
pub enum ObjectShape {
    Polygon(Box<[[f64; 2]]>),
    Polyline(Box<[[f64; 2]]>),
    Point,
    Ellipse,
    Capsule,
    Text,
}

/// A tile's number in a map, with four bits that say how it is flipped.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    /// Some programs write the bits as a signed number.
    pub fn of(number: f64) -> Option<Self> {
        let is_in_range = (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number);
        (is_in_range && number.fract() == 0.0).then_some(Self(number as i64 as u32))
    }

    /// 0 stands for no tile.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn mirrors(self, axis: usize) -> bool {
        self.0 & (0x8000_0000 >> axis) != 0
    }

    pub fn swaps_axes(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }
}

/// A tileset as a map or template lists it.
#[derive(Default)]
pub struct TilesetEntry {
    pub first_gid: u32,
    pub source: Option<String>,
    /// Set at once if it is embedded. None inside if its file couldn't be opened.
    pub tileset: OnceCell<Option<Rc<Tileset>>>,
}

#[derive(Default)]
pub struct Tileset {
    /// Where the files that it names are, from the map's folder.
    pub folder: PathBuf,
    pub tile_size: [f64; 2],
    pub offset: [f64; 2],
    pub alignment: Option<String>,
    pub is_drawn_at_grid_size: bool,
    pub keeps_aspect: bool,
    pub is_isometric: bool,
    pub tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub keyed: Option<KeyValue>,
    /// The path of its own image, if it has one.
    pub image: Option<String>,
    /// That image's size as the tileset gives it, or 0.
    pub image_size: [f64; 2],
    /// The same from the image itself, once that was needed.
    pub measured_size: OnceCell<[f64; 2]>,
    /// The part of the image that it uses, or 0.
    pub size: [f64; 2],
    pub collision: Vec<MapObject>,
}

#[derive(Default)]
pub struct Template {
    pub folder: PathBuf,
    pub tilesets: Vec<TilesetEntry>,
    pub object: Option<MapObject>,
}

impl Tile {
    /// 0 where it isn't known.
    pub fn own_size(&self) -> [f64; 2] {
        or_size(or_size(self.size, self.image_size), self.measured_size.get().copied().unwrap_or_default())
    }
}

impl Tileset {
    /// The size of a tile's picture. In a collection of images, each has its own.
    pub fn natural_size(&self, tile: Option<&Tile>) -> [f64; 2] {
        or_size(tile.map_or([0.0; 2], Tile::own_size), self.tile_size)
    }

    /// The size that a tile is drawn at, when it is fitted into a box.
    pub fn drawn_size(&self, natural: [f64; 2], room: [f64; 2]) -> [f64; 2] {
        if !self.keeps_aspect || natural.contains(&0.0) {
            room
        } else if room[0] * natural[1] <= room[1] * natural[0] {
            [room[0], room[0] * natural[1] / natural[0]]
        } else {
            [room[1] * natural[0] / natural[1], room[1]]
        }
    }
}

/// A size, with another's width or height where it has none.
pub fn or_size(size: [f64; 2], fallback: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| if size[axis] == 0.0 { fallback[axis] } else { size[axis] })
}

/// How much a picture is stretched to be drawn at a size.
pub fn stretch(natural: [f64; 2], drawn: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| if natural[axis] > 0.0 { drawn[axis] / natural[axis] } else { 1.0 })
}
