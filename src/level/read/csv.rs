//! Tables of segments, points or WKT.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::{Context, Result};

use super::draft::{Draft, Kind, Position};
use super::limits::MAX_FILE_BYTES;
use super::wkt;
use crate::text::header::{Schema, lacking, normal_form};
use crate::text::table::Table;

const SEGMENT: [&str; 6] = ["ax", "ay", "az", "bx", "by", "bz"];
const POINT: [&str; 3] = ["x", "y", "z"];

fn schema(layer_column: &str) -> Schema {
    Schema {
        names: SEGMENT
            .iter()
            .chain(&POINT)
            .chain(&["wkt", "id", layer_column])
            .map(|&name| name.into())
            .collect(),
        missing: |has| match (SEGMENT.iter().any(|name| has(name)), has("x") || has("y")) {
            (true, true) => [lacking(&SEGMENT, has), lacking(&POINT, has)].concat(),
            (false, true) => lacking(&POINT, has),
            (false, false) if has("wkt") => Vec::new(),
            _ => lacking(&SEGMENT, has),
        },
        unnamed: &["x,y", "ax,ay,bx,by"],
        expected: "GeoJSON, WKT, a Tiled map, OBJ, or CSV with columns ax,ay[,az],bx,by[,bz] or x,y[,z] or wkt",
    }
}

pub fn read(text: &str, draft: &mut Draft) -> Result<()> {
    let layer_column = normal_form(draft.layer_key.as_deref().unwrap_or("layer"));
    let mut table = Table::open(text.as_bytes(), &schema(&layer_column), MAX_FILE_BYTES)?;
    let [geometry, layer, id] = ["wkt", &layer_column, "id"].map(|name| table.column(name));
    let [a, b, point] = ["a", "b", ""].map(|name| table.point_columns(name));
    draft.layer_key_was_found = layer.is_some();
    let default_layer = draft.default_layer.clone();

    while table.advance()? {
        let filled =
            |column: Option<usize>| column.map(|column| table.text(column)).filter(|text| !text.is_empty());
        let layer = filled(layer).map_or_else(|| default_layer.clone(), String::from);
        let id = filled(id).map_or_else(|| format!("row {}", table.row), String::from);
        // A table may have columns for several kinds of shape. A row is the first kind that it fills.
        let uses = |columns: &[usize]| columns.iter().any(|&column| !table.text(column).is_empty());
        let is_segment = !a.is_empty() && (point.is_empty() || uses(&a) || uses(&b));
        match geometry {
            Some(column) if uses(&[column]) || (a.is_empty() && point.is_empty()) => {
                wkt::read_one(&table.text(column), &layer, &id, draft)
                    .with_context(|| format!("{}, within the cell", table.place(column)))?;
            }
            _ if is_segment => draft.add(
                &layer,
                id,
                Kind::Line,
                &[[position(&mut table, &a)?, position(&mut table, &b)?]],
            )?,
            _ => draft.add(&layer, id, Kind::Line, &[[position(&mut table, &point)?]])?,
        }
    }
    Ok(())
}

fn position(table: &mut Table, columns: &[usize]) -> Result<Position> {
    let planar = [table.coordinate(columns[0])?, table.coordinate(columns[1])?];
    Ok((planar, columns.get(2).map(|&column| table.coordinate(column)).transpose()?))
}
