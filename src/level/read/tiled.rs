//! The object layers of a Tiled map, in pixels with y pointing down.

use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

use super::draft::{Draft, Kind, Position};
use super::value::name;
use crate::text::{excerpt, number};

/// An ellipse becomes the inscribed polygon with this many vertices.
const ELLIPSE_VERTICES: u32 = 64;

/// The top four bits of a tile's number only say how it is flipped.
const TILE_NUMBER_BITS: u32 = 0x0fff_ffff;

struct Map<'a> {
    /// With their first tile numbers, in rising order.
    tilesets: Vec<(f64, &'a Value)>,
    is_isometric: bool,
}

pub fn read(map: &Value, draft: &mut Draft) -> Result<()> {
    let first_tile = |tileset| Ok((field(tileset, "firstgid").context("a tileset")?, tileset));
    let mut tilesets = list(map, "tilesets")?.iter().map(first_tile).collect::<Result<Vec<_>>>()?;
    tilesets.sort_by(|x, y| x.0.total_cmp(&y.0));
    draft.point_y_down();
    let is_isometric = map["orientation"] == "isometric";
    if is_isometric {
        draft.warn("", "isometric maps measured in their own coordinates, not as drawn");
    }
    Map { tilesets, is_isometric }.layers(map, [0.0; 2], draft)
}

fn list<'a>(parent: &'a Value, key: &str) -> Result<&'a [Value]> {
    match parent.get(key) {
        None => Ok(&[]),
        Some(Value::Array(items)) if items.iter().all(Value::is_object) => Ok(items),
        Some(_) => bail!("\"{key}\" is not a list of objects"),
    }
}

/// A finite number, which is 0 if absent.
fn field(parent: &Value, key: &str) -> Result<f64> {
    match parent.get(key) {
        None => Ok(0.0),
        Some(Value::String(text)) => {
            number::finite(text).map_err(|fault| anyhow!("{key}: {} {fault}", excerpt(text.as_bytes())))
        }
        Some(other) => other
            .as_f64()
            .ok_or_else(|| anyhow!("{key}: {} is not a number", excerpt(other.to_string().as_bytes()))),
    }
}

fn pair(parent: &Value, keys: [&str; 2]) -> Result<[f64; 2]> {
    Ok([field(parent, keys[0])?, field(parent, keys[1])?])
}

/// The sine and cosine of an angle in degrees, exact at multiples of 90 and the same everywhere.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let turn = degrees % 360.0;
    let (sin, cos) = libm::sincos(turn.to_radians());
    if turn % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

/// A shape relative to its object's position, or what it is if it can't be read.
type Outline = Result<(Kind, Vec<[f64; 2]>), &'static str>;

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Outline {
    Ok((Kind::Polygon, vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]))
}

impl Map<'_> {
    fn layers(&self, parent: &Value, offset: [f64; 2], draft: &mut Draft) -> Result<()> {
        for layer in list(parent, "layers")? {
            let title = name(&layer["name"]).unwrap_or_else(|| draft.default_layer.clone());
            self.layer(layer, &title, offset, draft)
                .with_context(|| format!("layer {}", excerpt(title.as_bytes())))?;
        }
        Ok(())
    }

    fn layer(&self, layer: &Value, title: &str, outer: [f64; 2], draft: &mut Draft) -> Result<()> {
        let own = pair(layer, ["offsetx", "offsety"])?;
        let offset = [outer[0] + own[0], outer[1] + own[1]];
        match layer["type"].as_str() {
            Some("group") => self.layers(layer, offset, draft)?,
            Some("objectgroup") => {
                for (index, object) in list(layer, "objects")?.iter().enumerate() {
                    let id = name(&object["id"]).unwrap_or_else(|| format!("#{index}"));
                    self.object(object, title, &id, offset, draft).with_context(|| format!("object {id}"))?;
                }
            }
            Some("tilelayer") => draft.skip(title, "tile layers"),
            Some("imagelayer") => draft.skip(title, "image layers"),
            _ => draft.skip(title, "layers of unknown type"),
        }
        Ok(())
    }

    fn object(
        &self,
        object: &Value,
        title: &str,
        id: &str,
        offset: [f64; 2],
        draft: &mut Draft,
    ) -> Result<()> {
        let keyed = draft.layer_key.as_deref().and_then(|key| {
            let custom = object["properties"]
                .as_array()
                .and_then(|list| list.iter().find(|property| property["name"] == key));
            // Tiled has called the same field both "type" and "class".
            let alias = || {
                ["type", "class"].contains(&key).then(|| name(&object["type"]).or(name(&object["class"])))?
            };
            custom.and_then(|property| name(&property["value"])).or(name(&object[key])).or_else(alias)
        });
        draft.layer_key_was_found |= keyed.is_some();
        let layer = keyed.as_deref().unwrap_or(title);

        let origin = pair(object, ["x", "y"])?;
        let (sin, cos) = sin_cos(field(object, "rotation")?);
        let place = |[x, y]: [f64; 2]| -> Position {
            ([(x * cos - y * sin) + origin[0] + offset[0], (x * sin + y * cos) + origin[1] + offset[1]], None)
        };
        match self.outline(object, layer, draft)? {
            Ok((kind, points)) => {
                draft.add(layer, id, kind, &[points.into_iter().map(place).collect::<Vec<_>>()])?
            }
            Err(what) => draft.skip(layer, what),
        }
        Ok(())
    }

    fn outline(&self, object: &Value, layer: &str, draft: &mut Draft) -> Result<Outline> {
        for (key, kind) in [("polygon", Kind::Polygon), ("polyline", Kind::Line)] {
            if object.get(key).is_some() {
                let vertex = |point: &Value| match point.get("x").and(point.get("y")) {
                    Some(_) => pair(point, ["x", "y"]),
                    None => bail!("a vertex lacks x or y"),
                };
                let vertices = list(object, key)?
                    .iter()
                    .enumerate()
                    .map(|(i, point)| vertex(point).with_context(|| format!("{key} vertex {i}")));
                return Ok(Ok((kind, vertices.collect::<Result<_>>()?)));
            }
        }
        let size = pair(object, ["width", "height"])?;
        let tile = field(object, "gid")? as u32 & TILE_NUMBER_BITS;
        let says_its_shape = (tile != 0 || object["ellipse"] == true) && !size.contains(&0.0);
        Ok(match () {
            () if object["point"] == true => Ok((Kind::Line, vec![[0.0; 2]])),
            () if object.get("template").is_some() && !says_its_shape => {
                Err("objects that take their shape from a template")
            }
            () if object.get("text").is_some() => Err("text objects"),
            () if object["capsule"] == true => Err("capsule objects"),
            () if tile != 0 => self.tile(tile, size, layer, draft)?,
            () if size == [0.0; 2] => Ok((Kind::Line, vec![[0.0; 2]])),
            () if object["ellipse"] == true => {
                let vertex = |step: u32| {
                    let (sin, cos) = sin_cos(f64::from(step) * 360.0 / f64::from(ELLIPSE_VERTICES));
                    [0.5 * size[0] * (1.0 + cos), 0.5 * size[1] * (1.0 + sin)]
                };
                Ok((Kind::Polygon, (0..ELLIPSE_VERTICES).map(vertex).collect()))
            }
            () => rectangle([0.0; 2], size),
        })
    }

    /// The rectangle that a tile object is drawn in.
    fn tile(&self, tile: u32, size: [f64; 2], layer: &str, draft: &mut Draft) -> Result<Outline> {
        let earlier = self.tilesets.partition_point(|&(first, _)| first <= f64::from(tile));
        let tileset = self.tilesets[..earlier].last().map_or(&Value::Null, |&(_, tileset)| tileset);
        let natural = pair(tileset, ["tilewidth", "tileheight"])?;
        let size = if size == [0.0; 2] { natural } else { size };
        if size == [0.0; 2] {
            return Ok(Err("tile objects whose size is only in an external tileset"));
        }
        if tileset.get("source").is_some() {
            draft.warn(
                layer,
                "tile objects assumed to have the default alignment, since their tileset is in another file",
            );
        }
        let default = if self.is_isometric { "bottom" } else { "bottomleft" };
        let alignment =
            tileset["objectalignment"].as_str().filter(|&word| word != "unspecified").unwrap_or(default);
        let shift = pair(&tileset["tileoffset"], ["x", "y"])?;
        let corner = |axis: usize, near: &str, far: &str| {
            let anchor = if alignment.contains(near) {
                0.0
            } else if alignment.contains(far) {
                1.0
            } else {
                0.5
            };
            let stretch = if natural[axis] > 0.0 { size[axis] / natural[axis] } else { 1.0 };
            shift[axis] * stretch - anchor * size[axis]
        };
        Ok(rectangle([corner(0, "left", "right"), corner(1, "top", "bottom")], size))
    }
}
