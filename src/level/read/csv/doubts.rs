//! Signs that a table says more about its shapes than was read.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::columns::{GEOMETRY, LevelSchema};
use crate::handle::PerHandle;
use crate::level::Role;
use crate::level::model::label::Label;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::Draft;
use crate::level::read::node::Value;
use crate::level::read::sizes::{Sizes, is_garbled};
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

/// They say nothing more about a segment, as seen from above.
const OF_NO_WIDTH: [&str; 6] = ["height", "h", "length", "angle", "rotation", "elevation"];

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
    /// Whether any row was a point in columns of numbers.
    has_points: bool,
    /// The columns that may give a size to a point or line.
    sizes: Vec<usize>,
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
        let names_a_size = |&column: &usize| Sizes::may_be_in(&names[column]);
        let grouping =
            unread.iter().copied().find(groups_rows).or(table.column("id")).or(table.column("name"));
        Self {
            suspects: unread.iter().take(1000).filter_map(suspect).take(MAX_SUSPECTS).collect(),
            grouping,
            groups: HashSet::new(),
            has_points: false,
            sizes: unread.iter().copied().filter(names_a_size).take(MAX_SUSPECTS).collect(),
        }
    }

    /// Takes a row whose shape came from columns of numbers. It has so many `corners`, and a thickness if that was `read`.
    pub fn look_at_numbers(
        &self,
        table: &Table<LevelSchema>,
        corners: usize,
        read: Option<&str>,
        layer: &Label,
        draft: &mut Draft,
    ) {
        for Suspect { column, title, is_coordinate, holds_geometry } in &self.suspects {
            let cell = table.text(*column);
            let says_something = if *holds_geometry {
                !cell.is_empty()
            } else {
                number::any::<f64>(&cell)
                    .map_or_else(|_| is_garbled(&table.names()[*column], &Value::Text(&cell)), |x| x != 0.0)
            };
            if says_something && read != Some(&table.names()[*column]) {
                let text =
                    format!("the column {title} was ignored in a row, although it may be part of the shape");
                let (name, is_wall) = (table.names()[*column].as_str(), draft.is_wall(layer));
                let is_harmless = OF_NO_WIDTH.contains(&name) && (corners == 2 || name == "elevation");
                let risk = match *is_coordinate || *holds_geometry {
                    true => Some(Risk::Shape("rename or remove that column")),
                    false if is_harmless || !(is_wall || self.sizes.contains(column)) => None,
                    false if corners <= 2 => Some(Risk::Size),
                    false => Some(Risk::Wall("give such shapes as polygons")),
                };
                let is_warning = *is_coordinate || *holds_geometry || is_wall;
                draft.remark(Remark { is_warning, ..Remark::note(text) }.on(layer).risking(risk));
            }
        }
    }

    pub fn sizes(&self, table: &mut Table<LevelSchema>) -> Sizes {
        let mut sizes = Sizes::default();
        for &column in &self.sizes {
            let size = table.coordinate(column).ok().and_then(serde_json::Number::from_f64);
            sizes.take(&table.names()[column], &size.map_or(Value::Text(&table.text(column)), Value::Number));
        }
        sizes
    }

    /// A solid layer of nothing but points may be the list of a wall's vertices, which an agent would slip between.
    pub fn look_at_layers(&self, draft: &mut Draft) {
        if !(self.has_points && draft.rules.moves_agents()) {
            return;
        }
        let rules = draft.rules;
        let store = &*draft.store();
        let mut points = PerHandle::filled(store.layers.len(), Some(0));
        for shape in store.shapes.handles() {
            let count = &mut points[store.shapes[shape].layer];
            *count = count
                .filter(|_| store.is_point(shape) && store.radius(shape).is_none())
                .map(|count: usize| count + 1);
        }
        let may_be_a_wall = |label: &&Label| {
            rules.role_of(label) == Some(Role::Solid)
                && !label.names_posts()
                && rules.thickness_of(label).is_none()
        };
        let lists =
            store.layers.handles().filter(|&layer| points[layer] > Some(1)).map(|layer| &store.layers[layer]);
        for layer in lists.filter(may_be_a_wall).cloned().collect::<Vec<Label>>() {
            let text = "solid layers of lone points and no edge, since rows are never joined; \
                        give a wall as WKT or in columns ax,ay,bx,by";
            draft.remark(Remark::warning(text).on(&layer));
        }
    }

    /// Takes a row that is a point.
    pub fn look_at_point(&mut self, table: &Table<LevelSchema>, layer: &Label, draft: &mut Draft) {
        self.has_points = true;
        let Some(column) = self.grouping else { return };
        let group = table.text(column);
        if !group.is_empty() && !self.groups.insert(self.groups.hasher().hash_one((&layer.name, &group))) {
            let name = &table.names()[column];
            let what = if name == "id" { "an id".into() } else { format!("an id ({name})") };
            let text =
                format!("rows share {what} and were read as lone points, not as the vertices of a line");
            // Many things may have one name.
            let is_warning = name != "name" || draft.is_wall(layer);
            let risk = is_warning.then_some(Risk::Wall("give a wall as WKT or in columns ax,ay,bx,by"));
            draft.remark(Remark { is_warning, ..Remark::note(text) }.on(layer).risking(risk));
        }
    }
}

fn has_y(names: &[String], tag: &str) -> bool {
    names
        .iter()
        .any(|name| CoordinateName::readings(name).any(|found| found == CoordinateName { axis: 1, tag }))
}
