//! GeoJSON, as generators write it: bare geometries among the features, unclosed rings, and all.

use std::fmt;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use super::super::excerpt;
use super::json::name;
use super::sketch::{Kind, Position, Sketch};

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
pub fn read(document: &Value, position: usize, sketch: &mut Sketch) -> Result<()> {
    let label = Label { layer: sketch.default_layer.clone(), id: format!("#{position}") };
    match document {
        Value::Array(_) => features(document, &Path::Root, &label, sketch),
        _ => object(document, &Path::Root, &label, sketch),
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

fn features(list: &Value, path: &Path, outer: &Label, sketch: &mut Sketch) -> Result<()> {
    items(list, path)?.enumerate().try_for_each(|(index, (feature, path))| {
        object(feature, &path, &Label { layer: outer.layer.clone(), id: format!("#{index}") }, sketch)
    })
}

fn label(object: &Value, outer: &Label, sketch: &mut Sketch) -> Label {
    let properties = &object["properties"];
    let layer = match &sketch.layer_key {
        Some(key) => name(&properties[key]).or_else(|| name(&object[key]).filter(|_| key != "type")),
        None => {
            let property = ["layer", "role", "class", "type"].iter().find_map(|&key| name(&properties[key]));
            property.or_else(|| name(&object["id"]).filter(|_| object["id"].is_string()))
        }
    };
    sketch.layer_key_was_found |= layer.is_some();
    let id =
        [&object["id"], &properties["id"], &properties["name"], &object["name"]].into_iter().find_map(name);
    Label { layer: layer.unwrap_or_else(|| outer.layer.clone()), id: id.unwrap_or_else(|| outer.id.clone()) }
}

fn object(value: &Value, path: &Path, outer: &Label, sketch: &mut Sketch) -> Result<()> {
    let kind = value["type"].as_str().unwrap_or_default().to_lowercase();
    if kind == "featurecollection" || value.get("features").is_some() {
        return features(&value["features"], &Path::Member(path, "features"), outer, sketch);
    }
    let label = label(value, outer, sketch);
    if kind == "feature" || value.get("geometry").is_some() {
        if value["geometry"].is_null() {
            sketch.skip(&label.layer, "features without geometry");
            return Ok(());
        }
        return geometry(&value["geometry"], &Path::Member(path, "geometry"), &label, sketch);
    }
    geometry(value, path, &label, sketch)
}

fn geometry(value: &Value, path: &Path, label: &Label, sketch: &mut Sketch) -> Result<()> {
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
            .try_for_each(|(part, path)| geometry(part, &path, label, sketch));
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
        sketch.add(&label.layer, &label.id, kind, &runs).map_err(|error| anyhow!("{path}: {error}"))
    };
    let (coordinates, path) = (&value["coordinates"], Path::Member(path, "coordinates"));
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
