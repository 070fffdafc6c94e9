//! Signs that a table says more about its shapes than was read.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::columns::{GEOMETRY, LevelSchema};
use crate::level::Role;
use crate::level::model::label::Label;
use crate::level::read::draft::Draft;
use crate::text::number;
use crate::text::table::Table;
use crate::text::table::names::CoordinateName;

/// More columns than this aren't worth a remark each.
const MAX_SUSPECTS: usize = 16;

/// They may give a shape's size, or only describe it.
const SIZES: [&str; 14] = [
    "width",
    "height",
    "w",
    "h",
    "depth",
    "length",
    "size",
    "radius",
    "r",
    "diameter",
    "thickness",
    "angle",
    "rotation",
    "elevation",
];

/// With `id` or the like after them, or alone, these say which shape a row belongs to.
const SHAPES: [&str; 18] = [
    "", "f", "shape", "polygon", "poly", "polyline", "line", "path", "ring", "part", "group", "feature",
    "object", "obj", "wall", "room", "geom", "geometry",
];

struct Suspect {
    column: usize,
    title: String,
    /// Whether it is named as a coordinate is.
    is_coordinate: bool,
    holds_geometry: bool,
}

pub struct Doubts {
    suspects: Vec<Suspect>,
    /// The column that would group rows into shapes.
    grouping: Option<usize>,
    /// The hash of each layer and value of that column, among the rows that are points.
    groups: HashSet<u64>,
}

impl Doubts {
    pub fn new(table: &Table<LevelSchema>, unread: &[usize]) -> Self {
        let names = table.names();
        let suspect = |&column: &usize| {
            let name = names[column].as_str();
            let is_short_z = name.len() <= 4 && ["z", "az", "bz"].iter().any(|start| name.starts_with(start));
            let is_coordinate = CoordinateName::of(name).is_some() || is_short_z;
            let holds_geometry = GEOMETRY.contains(&name);
            let may_matter = SIZES.contains(&name)
                || CoordinateName::readings(name).any(|x| x.axis == 0 && has_y(names, x.tag));
            (is_coordinate || holds_geometry || may_matter).then(|| Suspect {
                column,
                title: table.title(column),
                is_coordinate,
                holds_geometry,
            })
        };
        let groups_rows = |&column: &usize| {
            let name = names[column].as_str();
            let stem =
                ["id", "index", "idx", "no", "number", "name"].iter().find_map(|end| name.strip_suffix(end));
            !name.is_empty() && !name.starts_with(['i', 'n']) && SHAPES.contains(&stem.unwrap_or(name))
        };
        let grouping =
            unread.iter().copied().find(groups_rows).or(table.column("id")).or(table.column("name"));
        Self {
            suspects: unread.iter().take(1000).filter_map(suspect).take(MAX_SUSPECTS).collect(),
            grouping,
            groups: HashSet::new(),
        }
    }

    /// Takes a row whose shape came from columns of numbers.
    pub fn look_at_numbers(&self, table: &Table<LevelSchema>, layer: &Label, draft: &mut Draft) {
        for Suspect { column, title, is_coordinate, holds_geometry } in &self.suspects {
            let cell = table.text(*column);
            let says_something = if *holds_geometry {
                !cell.is_empty()
            } else {
                number::any::<f64>(&cell).is_ok_and(|x| x != 0.0)
            };
            if says_something {
                let text =
                    format!("the column {title} was ignored in a row, although it may be part of the shape");
                remark(*is_coordinate || *holds_geometry || is_wall(layer, draft), layer, text, draft);
            }
        }
    }

    /// Takes a row that is a point.
    pub fn look_at_point(&mut self, table: &Table<LevelSchema>, layer: &Label, draft: &mut Draft) {
        let Some(column) = self.grouping else { return };
        let group = table.text(column);
        if !group.is_empty() && !self.groups.insert(self.groups.hasher().hash_one((&layer.name, &group))) {
            let name = &table.names()[column];
            let what = if name == "id" { "an id".into() } else { format!("an id ({name})") };
            let text =
                format!("rows share {what} and were read as lone points, not as the vertices of a line");
            // Many things may have one name.
            remark(name != "name" || is_wall(layer, draft), layer, text, draft);
        }
    }
}

fn has_y(names: &[String], tag: &str) -> bool {
    names
        .iter()
        .any(|name| CoordinateName::readings(name).any(|found| found == CoordinateName { axis: 1, tag }))
}

fn is_wall(layer: &Label, draft: &Draft) -> bool {
    matches!(draft.rules.role_of(layer), Some(Role::Solid | Role::Floor))
}

fn remark(may_be_misread: bool, layer: &Label, text: String, draft: &mut Draft) {
    if may_be_misread { draft.warn(layer, text) } else { draft.note(Some(layer), text) }
}
