//! Reads JSON as GeoJSON, a Tiled map, an LDtk project and a grid at once, since only the last member may tell which it is.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::format::{GLTF, not_read, unknown_format};
use super::grid::GridMembers;
use super::ldtk::{self, Project};
use super::node::{Node, Value};
use super::{geojson, json, tiled};
use crate::level::tiles::Symbols;

/// The members in which GeoJSON and Tiled keep their lists.
const SHAPE_LISTS: [&str; 5] = ["features", "geometries", "coordinates", "layers", "tilesets"];

/// Only LDtk has these, and it writes one before its levels.
const LDTK_SIGNS: [&str; 4] = ["__header__", "jsonVersion", "defs", "layerInstances"];

/// It may be a grid only if there are `symbols`. An LDtk project is given back, and adds nothing.
pub fn read(
    text: impl Read,
    linked: &tiled::LinkedFiles,
    mut symbols: Option<Symbols>,
    draft: &mut Draft,
) -> Result<Option<Project>> {
    let (mut number, mut project) = (0, None);
    json::documents(text, &mut |_, document| {
        number += 1;
        match (document, draft.member.and_then(|name| Some((name, symbols.take()?)))) {
            (Value::Record(node), Some((name, symbols))) => {
                GridMembers::named(name, node)?.add_to(symbols, draft).transpose().map(drop)?
            }
            (Value::List(list), _) => geojson::read_features(Value::List(list), draft)?,
            (Value::Record(node), _) => {
                project = read_object(node, number - 1, linked, symbols.take(), draft)?.or(project.take())
            }
            (other, _) => return Err(unknown_format(Some(&format!("a JSON document is {}", other.shown())))),
        }
        ensure!(project.is_none() || number == 1, "an LDtk project must be the only document in its file");
        Ok(())
    })?;
    Ok(project)
}

fn read_object(
    node: &mut dyn Node,
    number: usize,
    linked: &tiled::LinkedFiles,
    symbols: Option<Symbols>,
    draft: &mut Draft,
) -> Result<Option<Project>> {
    let mut object = geojson::Object::default();
    let (mut map, mut project) = (Ok(tiled::Map::default()), Ok(Project::default()));
    let (mut has_layers, mut is_like_ldtk, mut gltf_signs) = (false, false, 0);
    let mut grids = GridMembers::default();
    node.members(&mut |key, value| {
        has_layers |= key == "layers" && matches!(value, Value::List(_));
        is_like_ldtk |= LDTK_SIGNS.contains(&key);
        gltf_signs += usize::from(["asset", "accessors", "meshes", "bufferViews"].contains(&key));
        let mut give_project = |value: Value| {
            if let Ok(Err(error)) = project.as_mut().map(|project| project.take(key, value)) {
                project = Err(error.context(key.to_owned()));
            }
        };
        let value = match value {
            Value::List(_) | Value::Record(_)
                if Project::NESTED.contains(&key) && (is_like_ldtk || symbols.is_none()) =>
            {
                give_project(value);
                return Ok(());
            }
            Value::List(list) if symbols.is_some() && !SHAPE_LISTS.contains(&key) => {
                grids.offer(key, list);
                return Ok(());
            }
            Value::List(_) | Value::Record(_) if key == "layers" || key == "tilesets" => value,
            Value::List(_) | Value::Record(_) => return object.take(key, value, &geojson::Path::Root, draft),
            scalar => {
                object.take(key, scalar.copy(), &geojson::Path::Root, draft)?;
                give_project(scalar.copy());
                grids.take_size(key, &scalar);
                scalar
            }
        };
        if let Ok(Err(error)) = map.as_mut().map(|map| linked.parser.map_member(map, key, value)) {
            map = Err(error);
        }
        Ok(())
    })?;
    let has_levels = |project: &Project| !project.levels.is_empty() || project.own.layers.is_some();
    if object.is_geojson() {
        object.add(&geojson::Path::Root, number, draft)?;
    } else if has_layers && map.as_ref().map_or(true, tiled::Map::is_plausible) {
        tiled::add_map(map?, linked, draft)?;
    } else if is_like_ldtk && project.as_ref().map_or(true, has_levels) {
        let project = project.context("read as LDtk")?;
        if project.own.layers.is_none() {
            return Ok(Some(project));
        }
        ldtk::add_level(&project, &project.own, draft)?;
    } else if gltf_signs > 1 {
        bail!(not_read(GLTF));
    } else if let Some(symbols) = symbols {
        let lack =
            "this JSON is neither GeoJSON, a Tiled map nor an LDtk project, and no member is a list of rows";
        grids.add_to(symbols, draft).unwrap_or_else(|| Err(unknown_format(Some(lack))))?;
    } else {
        return Err(unknown_format(Some("this JSON is neither GeoJSON, a Tiled map nor an LDtk project")));
    }
    Ok(None)
}
