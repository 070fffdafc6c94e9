//! GeoJSON, as generators write it: bare geometries among the features, unclosed rings, and all.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use std::fmt;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use super::draft::{Draft, Kind, Position};
use super::value::name;
use crate::text::excerpt;

/// Where a value is, such as `features[3].geometry`.
#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Member(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("the document"),
            Self::Member(Self::Root, name) => f.write_str(name),
            Self::Member(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

#[derive(Clone)]
struct Label {
    layer: String,
    id: String,
}

/// Reads the document that is number `position` in its file.
pub fn read(document: &Value, position: usize, draft: &mut Draft) -> Result<()> {
    let label = Label { layer: draft.default_layer.clone(), id: format!("#{position}") };
    match document {
        Value::Array(_) => features(document, &Path::Root, &label, draft),
        _ => object(document, &Path::Root, &label, draft),
    }
}

fn items<'a>(value: &'a Value, path: &'a Path) -> Result<impl Iterator<Item = (&'a Value, Path<'a>)>> {
    let array =
        value.as_array().ok_or_else(|| anyhow!("{path}: expected an array, but found {}", shown(value)))?;
    Ok(array.iter().enumerate().map(move |(index, item)| (item, Path::Item(path, index))))
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the string {}", excerpt(text.as_bytes())),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
        _ => excerpt(value.to_string().as_bytes()),
    }
}

fn features(list: &Value, path: &Path, outer: &Label, draft: &mut Draft) -> Result<()> {
    items(list, path)?.enumerate().try_for_each(|(index, (feature, path))| {
        object(feature, &path, &Label { layer: outer.layer.clone(), id: format!("#{index}") }, draft)
    })
}

fn label(object: &Value, outer: &Label, draft: &mut Draft) -> Label {
    let properties = &object["properties"];
    let layer = match &draft.layer_key {
        Some(key) => name(&properties[key]).or_else(|| name(&object[key]).filter(|_| key != "type")),
        None => {
            let property = ["layer", "role", "class", "type"].iter().find_map(|&key| name(&properties[key]));
            property.or_else(|| name(&object["id"]).filter(|_| object["id"].is_string()))
        }
    };
    draft.layer_key_was_found |= layer.is_some();
    let id =
        [&object["id"], &properties["id"], &properties["name"], &object["name"]].into_iter().find_map(name);
    Label { layer: layer.unwrap_or_else(|| outer.layer.clone()), id: id.unwrap_or_else(|| outer.id.clone()) }
}

fn object(value: &Value, path: &Path, outer: &Label, draft: &mut Draft) -> Result<()> {
    let kind = value["type"].as_str().unwrap_or_default().to_lowercase();
    if kind == "featurecollection" || value.get("features").is_some() {
        return features(&value["features"], &Path::Member(path, "features"), outer, draft);
    }
    let label = label(value, outer, draft);
    if kind == "feature" || value.get("geometry").is_some() {
        if value["geometry"].is_null() {
            draft.skip(&label.layer, "features without geometry");
            return Ok(());
        }
        return geometry(&value["geometry"], &Path::Member(path, "geometry"), &label, draft);
    }
    geometry(value, path, &label, draft)
}

fn geometry(value: &Value, path: &Path, label: &Label, draft: &mut Draft) -> Result<()> {
    let Some(written) = value["type"].as_str() else {
        bail!(
            "{path}: expected a GeoJSON object with a \"type\", or a Tiled map, but found {}",
            shown(value)
        );
    };
    let kind = written.to_lowercase();
    if kind == "geometrycollection" {
        let path = Path::Member(path, "geometries");
        return items(&value["geometries"], &path)?
            .try_for_each(|(part, path)| geometry(part, &path, label, draft));
    }
    let single = kind.strip_prefix("multi").unwrap_or(&kind);
    if !["point", "linestring", "polygon"].contains(&single) {
        bail!("{path}: {} is not a GeoJSON geometry type", excerpt(written.as_bytes()));
    }
    let mut add = |coordinates: &Value, path: &Path| {
        let (kind, runs) = match single {
            _ if coordinates.as_array().is_some_and(Vec::is_empty) => (Kind::Line, Vec::new()),
            "point" => (Kind::Line, vec![vec![position(coordinates, path)?]]),
            "linestring" => (Kind::Line, vec![positions(coordinates, path)?]),
            _ => (
                Kind::Polygon,
                items(coordinates, path)?
                    .map(|(ring, path)| positions(ring, &path))
                    .collect::<Result<_>>()?,
            ),
        };
        draft.add(&label.layer, &label.id, kind, &runs).map_err(|error| anyhow!("{path}: {error}"))
    };
    let coordinates = &value["coordinates"];
    let path = Path::Member(path, "coordinates");
    if single == kind || coordinates.as_array().is_some_and(Vec::is_empty) {
        return add(coordinates, &path);
    }
    items(coordinates, &path)?.try_for_each(|(part, path)| add(part, &path))
}

fn positions(value: &Value, path: &Path) -> Result<Vec<Position>> {
    items(value, path)?.map(|(item, path)| position(item, &path)).collect()
}

/// A fourth number is a measure, not a coordinate.
fn position(value: &Value, path: &Path) -> Result<Position> {
    let number = |(item, path): (&Value, Path)| {
        item.as_f64()
            .ok_or_else(|| anyhow!("{path}: a coordinate must be a finite number, but is {}", shown(item)))
    };
    match items(value, path)?.map(number).collect::<Result<Vec<f64>>>()?[..] {
        [x, y] => Ok(([x, y], None)),
        [x, y, z] | [x, y, z, _] => Ok(([x, y], Some(z))),
        _ => bail!("{path}: a position needs 2 to 4 numbers, but is {}", shown(value)),
    }
}
