//! Reads JSON as GeoJSON, a Tiled map and a grid at once, since only the last member may tell which it is.

use std::io::Read;

use anyhow::Result;

use super::draft::Draft;
use super::format::unknown_format;
use super::grid::GridMembers;
use super::node::{Node, Value};
use super::{geojson, json, tiled};
use crate::level::tiles::Symbols;

/// The members in which GeoJSON and Tiled keep their lists.
const SHAPE_LISTS: [&str; 5] = ["features", "geometries", "coordinates", "layers", "tilesets"];

/// It may be a grid only if there are `symbols`.
pub fn read(
    text: impl Read,
    linked: &tiled::LinkedFiles,
    mut symbols: Option<Symbols>,
    draft: &mut Draft,
) -> Result<()> {
    let mut number = 0;
    json::documents(text, &mut |_, document| {
        number += 1;
        match document {
            Value::List(_) => geojson::read_features(document, draft),
            Value::Record(node) => read_object(node, number - 1, linked, symbols.take(), draft),
            other => Err(unknown_format(Some(&format!("a JSON document is {}", other.shown())))),
        }
    })
}

fn read_object(
    node: &mut dyn Node,
    number: usize,
    linked: &tiled::LinkedFiles,
    symbols: Option<Symbols>,
    draft: &mut Draft,
) -> Result<()> {
    let mut object = geojson::Object::default();
    let mut map = Ok(tiled::Map::default());
    let mut has_layers = false;
    let mut grids = GridMembers::default();
    node.members(&mut |key, value| {
        has_layers |= key == "layers" && matches!(value, Value::List(_));
        let value = match value {
            Value::List(list) if symbols.is_some() && !SHAPE_LISTS.contains(&key) => {
                grids.offer(key, list);
                return Ok(());
            }
            Value::List(_) | Value::Record(_) if key == "layers" || key == "tilesets" => value,
            Value::List(_) | Value::Record(_) => return object.take(key, value, &geojson::Path::Root, draft),
            scalar => {
                object.take(key, scalar.copy(), &geojson::Path::Root, draft)?;
                scalar
            }
        };
        if let Ok(Err(error)) = map.as_mut().map(|map| linked.parser.map_member(map, key, value)) {
            map = Err(error);
        }
        Ok(())
    })?;
    if object.is_geojson() {
        object.add(&geojson::Path::Root, number, draft)
    } else if has_layers && map.as_ref().map_or(true, tiled::Map::is_plausible) {
        tiled::add_map(map?, linked, draft)
    } else if let Some(symbols) = symbols {
        let lack = "this JSON is neither GeoJSON nor a Tiled map, and no member is a list of rows";
        grids.add_to(symbols, draft).unwrap_or_else(|| Err(unknown_format(Some(lack))))
    } else {
        Err(unknown_format(Some("this JSON is neither GeoJSON nor a Tiled map")))
    }
}
