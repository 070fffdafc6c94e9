//! Reads maps, layers and objects. TMX and JSON differ little more than in `object` and `objects`.

use std::cell::Cell;
use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::keys::{Keyed, LayerKeys};
use super::model::{Chunk, Gid, LayerKind, Map, MapLayer, MapObject, ObjectId, ObjectShape};
use crate::level::model::limits::{LAYER_SIZE, NAME_BYTES, require_room};
use crate::level::read::node::{Node, TEXT, Value};
use crate::level::read::quoting::Quoting;

pub struct TiledParser<'a> {
    pub keys: LayerKeys<'a>,
    /// What has been kept of a map and the files that it names, as the limit on a level counts it.
    size: Cell<usize>,
}

/// Stores a number in one of a pair, and names the key if it is none.
pub fn set(pair: &mut [f64; 2], axis: usize, key: &str, value: &Value) -> Result<()> {
    pair[axis] = value.number().with_context(|| key.to_string())?;
    Ok(())
}

pub fn whole<T: TryFrom<i64>>(key: &str, value: &Value) -> Result<T> {
    let number = value.number().with_context(|| key.to_string())?;
    let whole = (number.fract() == 0.0).then(|| T::try_from(number as i64).ok()).flatten();
    whole.ok_or_else(|| value.fault(|it| format!("{key} is not a whole number in range: {it}")))
}

fn is_true(value: &Value) -> bool {
    matches!(value, Value::Record(_)) || value.name().is_some_and(|word| word == "true" || word == "1")
}

impl<'a> TiledParser<'a> {
    pub fn new(layer_keys: &'a [String]) -> Self {
        Self { keys: LayerKeys::new(layer_keys), size: Cell::new(0) }
    }

    pub fn spend(&self, size: usize) -> Result<()> {
        self.size.set(self.size.get() + size);
        Ok(require_room(self.size.get())?)
    }

    pub fn map_member(&self, map: &mut Map, key: &str, value: Value) -> Result<()> {
        match key {
            "orientation" => map.orientation = value.name().map(|name| name.to_lowercase()),
            // Only tile layers need these, and they say so if one is missing.
            "width" => map.size[0] = whole(key, &value).ok(),
            "height" => map.size[1] = whole(key, &value).ok(),
            "tilewidth" => set(&mut map.tile_size, 0, key, &value)?,
            "tileheight" => set(&mut map.tile_size, 1, key, &value)?,
            "skewx" => set(&mut map.skew, 0, key, &value)?,
            "skewy" => set(&mut map.skew, 1, key, &value)?,
            "staggeraxis" => map.staggers_columns = value.text() == Some("x"),
            "hexsidelength" => map.hex_side = value.number().unwrap_or(0.0),
            "infinite" => map.is_infinite = is_true(&value),
            "tileset" | "tilesets" => self.tileset_entries(value, &mut map.tilesets)?,
            _ => self.layers(key, value, &mut map.layers)?,
        }
        Ok(())
    }

    /// Takes a member of a map or group, if it is one or more layers.
    fn layers(&self, key: &str, value: Value, layers: &mut Vec<MapLayer>) -> Result<()> {
        let kind = match (key, &value) {
            ("layers", _) => LayerKind::Unknown,
            ("layer", Value::Record(_)) => LayerKind::Tiles,
            ("group" | "objectgroup" | "imagelayer", Value::Record(_)) => layer_kind(key),
            _ => return Ok(()),
        };
        value.each_record(|node| {
            layers.push(self.layer(node, kind)?);
            Ok(())
        })
    }

    pub fn layer(&self, node: &mut dyn Node, kind: LayerKind) -> Result<MapLayer> {
        self.spend(2 * LAYER_SIZE)?;
        let mut layer = MapLayer { kind, ..MapLayer::default() };
        let mut keyed = Keyed::default();
        let outcome = node.members(&mut |key, value| {
            if key == "class" {
                self.keys.field(&mut keyed, key, &value);
            }
            match key {
                "type" if kind == LayerKind::Unknown => {
                    layer.kind = layer_kind(value.text().unwrap_or_default())
                }
                "name" => layer.name = value.name(),
                "visible" => layer.is_hidden = !is_true(&value),
                "offsetx" => set(&mut layer.offset, 0, key, &value)?,
                "offsety" => set(&mut layer.offset, 1, key, &value)?,
                "properties" => self.keys.properties(&mut keyed, value)?,
                "object" | "objects" => value.each_record(|node| {
                    layer.objects.push(self.object(node, layer.objects.len())?);
                    Ok(())
                })?,
                "x" | "y" | "width" | "height" | "encoding" | "compression" | "data" | "chunks" => {
                    self.cells_member(&mut layer, key, value)?
                }
                _ => self.layers(key, value, &mut layer.layers)?,
            }
            Ok(())
        });
        layer.keyed = self.keys.value(keyed, true);
        layer.objects.shrink_to_fit();
        match &layer.name {
            Some(name) => outcome
                .map_err(|cause| Quoting::excerpt(name, |name| format!("layer {name}")).because(cause))?,
            None => outcome?,
        }
        Ok(layer)
    }

    /// Takes a member of a tile layer, or of the `data` element in one.
    fn cells_member(&self, layer: &mut MapLayer, key: &str, value: Value) -> Result<()> {
        match (key, value) {
            ("encoding", value) => layer.encoding = value.name(),
            ("compression", value) => layer.compression = value.name(),
            ("data", Value::Record(node)) => {
                node.members(&mut |key, value| self.cells_member(layer, key, value))?
            }
            ("chunk" | "chunks", value) => value.each_record(|node| {
                self.spend(1)?;
                let mut chunk = Chunk::default();
                node.members(&mut |key, value| chunk_member(&mut chunk, key, value))?;
                layer.chunks.push(chunk);
                Ok(())
            })?,
            (key, value) => chunk_member(&mut layer.whole, key, value)?,
        }
        Ok(())
    }

    pub fn object(&self, node: &mut dyn Node, position: usize) -> Result<MapObject> {
        self.spend(2)?;
        let mut object = MapObject { id: ObjectId::Position(position as u32), ..MapObject::default() };
        let mut keyed = Keyed::default();
        let outcome = node.members(&mut |key, value| {
            if key != "gid" {
                self.keys.field(&mut keyed, key, &value);
            }
            match key {
                "id" => object.id = value.name().map_or(object.id.clone(), object_id),
                "x" => set(&mut object.position, 0, key, &value)?,
                "y" => set(&mut object.position, 1, key, &value)?,
                "width" => set(&mut object.size, 0, key, &value)?,
                "height" => set(&mut object.size, 1, key, &value)?,
                "rotation" => object.rotation = Some(value.number().context("rotation")?),
                "gid" => {
                    object.gid =
                        Gid::of(value.number().context("gid")?).context("gid is not the number of a tile")?
                }
                "template" => object.template = value.name().map(Box::from),
                "properties" => self.keys.properties(&mut keyed, value)?,
                "polygon" => {
                    object.shape = Some(ObjectShape::Polygon(self.points(value).context("polygon")?))
                }
                "polyline" => {
                    object.shape = Some(ObjectShape::Polyline(self.points(value).context("polyline")?))
                }
                "point" if is_true(&value) => object.shape = Some(ObjectShape::Point),
                "ellipse" if is_true(&value) => object.shape = Some(ObjectShape::Ellipse),
                "capsule" if is_true(&value) => object.shape = Some(ObjectShape::Capsule),
                "text" if object.shape.is_none() => object.shape = Some(ObjectShape::Text),
                _ => {}
            }
            Ok(())
        });
        match &object.id {
            ObjectId::Text(id) => {
                outcome.map_err(|cause| Quoting::new(id, |id| format!("object {id}")).because(cause))?
            }
            id => outcome.with_context(|| format!("object {id}"))?,
        }
        object.sizes = keyed.sizes;
        object.keyed =
            self.keys.value(keyed, !matches!(object.shape, Some(ObjectShape::Point))).map(Box::new);
        let names = object.keyed.iter().map(|keyed| &keyed.name).chain(&object.template);
        self.spend(names.map(|name| name.len() / NAME_BYTES).sum())?;
        Ok(object)
    }

    fn points(&self, value: Value) -> Result<Box<[[f64; 2]]>> {
        let mut points = Vec::new();
        let mut add = |point: Result<[f64; 2]>| {
            // The first was counted with its object.
            self.spend(usize::from(!points.is_empty()))?;
            points.push(point.with_context(|| format!("vertex {}", points.len()))?);
            Ok(())
        };
        match value {
            Value::Record(element) => element.members(&mut |key, value| {
                let mut pairs =
                    value.text().filter(|_| key == "points").unwrap_or_default().split_whitespace();
                pairs.try_for_each(|pair| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                    add(Value::Text(x).number().and_then(|x| Ok([x, Value::Text(y).number()?])))
                })
            })?,
            list => list.each_record(|node| add(point(node)))?,
        }
        // A copy leaves no spare capacity behind.
        Ok(points[..].into())
    }
}

fn layer_kind(name: &str) -> LayerKind {
    match name {
        "group" => LayerKind::Group,
        "objectgroup" => LayerKind::Objects,
        "tilelayer" => LayerKind::Tiles,
        "imagelayer" => LayerKind::Image,
        _ => LayerKind::Unknown,
    }
}

fn object_id(name: String) -> ObjectId {
    match name.parse::<u32>() {
        Ok(number) if !name.starts_with(['0', '+']) => ObjectId::Number(number),
        _ => ObjectId::Text(name.into()),
    }
}

fn point(node: &mut dyn Node) -> Result<[f64; 2]> {
    let mut point = [f64::NAN; 2];
    node.members(&mut |key, value| match key {
        "x" => set(&mut point, 0, key, &value),
        "y" => set(&mut point, 1, key, &value),
        _ => Ok(()),
    })?;
    if point.iter().any(|x| x.is_nan()) {
        bail!("it lacks x or y");
    }
    Ok(point)
}

fn chunk_member(chunk: &mut Chunk, key: &str, value: Value) -> Result<()> {
    match (key, value) {
        ("x" | "y" | "width" | "height", value) => match (key, whole(key, &value)) {
            (_, Err(error)) => chunk.fault = Some(format!("{error:#}")),
            ("x", Ok(x)) => chunk.position[0] = x,
            ("y", Ok(y)) => chunk.position[1] = y,
            ("width", Ok(width)) => chunk.size[0] = Some(width),
            (_, Ok(height)) => chunk.size[1] = Some(height),
        },
        ("data" | TEXT, Value::Text(text)) if !chunk.was_listed => chunk.data.push_str(text),
        ("data", Value::List(cells)) => cells.members(&mut |_, cell| list_cell(chunk, &cell))?,
        ("tile", Value::Record(cell)) => {
            let mut gid = String::from("0");
            cell.members(&mut |key, value| {
                if key == "gid" {
                    gid = value.name().unwrap_or_default();
                }
                Ok(())
            })?;
            list_cell(chunk, &Value::Text(&gid))?;
        }
        _ => {}
    }
    Ok(())
}

/// A bad cell only matters if its layer is read, so it is kept as a word that won't decode.
fn list_cell(chunk: &mut Chunk, cell: &Value) -> Result<()> {
    chunk.was_listed = true;
    match cell.number().ok().and_then(Gid::of) {
        Some(Gid(bits)) => write!(chunk.data, "{bits},")?,
        None => chunk.data.push_str("?,"),
    }
    Ok(())
}
