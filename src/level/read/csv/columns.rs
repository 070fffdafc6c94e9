//! Which columns of a table give its shapes.

use crate::level::read::wkt;
use crate::text::table::names::{CoordinateName, END_TAGS};
use crate::text::table::schema::{Schema, lacking};

const SEGMENT: [&str; 6] = ["ax", "ay", "az", "bx", "by", "bz"];
const POINT: [&str; 3] = ["x", "y", "z"];
pub const GEOMETRY: [&str; 8] =
    ["wkt", "geometry", "geom", "thegeom", "wktgeom", "geomwkt", "wktgeometry", "geometrywkt"];

/// The columns of a rectangle's first corner, and then of its size or of the opposite corner.
const RECTANGLES: [([&str; 4], Extent); 9] = [
    (["x", "y", "width", "height"], Extent::Size),
    (["x", "y", "w", "h"], Extent::Size),
    (["x", "y", "sizex", "sizey"], Extent::Size),
    (["x", "y", "xsize", "ysize"], Extent::Size),
    (["left", "top", "width", "height"], Extent::Size),
    (["left", "bottom", "width", "height"], Extent::Size),
    (["left", "top", "right", "bottom"], Extent::Corner),
    (["xmin", "ymin", "xmax", "ymax"], Extent::Corner),
    (["minx", "miny", "maxx", "maxy"], Extent::Corner),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Size,
    Corner,
}

/// A table may have columns for several kinds of shape.
pub struct Columns {
    /// Each end's x and y, and z if it has one.
    pub ends: Option<[Vec<usize>; 2]>,
    pub rectangle: Option<([usize; 4], Extent)>,
    pub point: Option<Vec<usize>>,
}

impl Columns {
    pub fn of(names: &[String]) -> Self {
        let point = |tag: &str| {
            let column = |axis| {
                names.iter().position(|name| CoordinateName::of(name) == Some(CoordinateName { axis, tag }))
            };
            Some((0..3).map_while(column).collect::<Vec<usize>>()).filter(|columns| columns.len() > 1)
        };
        let rectangle = |&(wanted, extent): &([&str; 4], Extent)| {
            let columns = wanted.iter().map(|wanted| names.iter().position(|name| name == wanted));
            Some((columns.collect::<Option<Vec<usize>>>()?.try_into().ok()?, extent))
        };
        // With a z, a width and height could lie along any axes.
        let is_spatial = names.iter().any(|name| ["z", "zmin", "minz"].contains(&name.as_str()));
        Self {
            ends: END_TAGS.iter().find_map(|[first, second]| Some([point(first)?, point(second)?])),
            rectangle: RECTANGLES.iter().find_map(rectangle).filter(|_| !is_spatial),
            point: point(""),
        }
    }

    pub fn contains(&self, column: usize) -> bool {
        let rectangle = self.rectangle.iter().flat_map(|(columns, _)| columns);
        self.ends.iter().flatten().chain(&self.point).flatten().chain(rectangle).any(|&used| used == column)
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_none() && self.rectangle.is_none() && self.point.is_none()
    }
}

pub struct LevelSchema<'a> {
    pub layer_columns: &'a [String],
}

impl LevelSchema<'_> {
    fn names_layers(&self, column: &str) -> bool {
        self.layer_columns.iter().any(|name| name == column)
    }
}

impl Schema for LevelSchema<'_> {
    fn unnamed(&self) -> Vec<Vec<String>> {
        ["x,y", "ax,ay,bx,by"].map(|names| names.split(',').map(String::from).collect()).into()
    }

    fn expected(&self) -> String {
        "columns ax,ay[,az],bx,by[,bz] or x,y[,z] or wkt".into()
    }

    fn knows(&self, name: &str) -> bool {
        let is_end =
            CoordinateName::of(name).is_some_and(|found| END_TAGS.as_flattened().contains(&found.tag));
        is_end
            || name == "id"
            || self.names_layers(name)
            || GEOMETRY.contains(&name)
            || RECTANGLES.iter().any(|(columns, _)| columns.contains(&name))
    }

    fn missing(&self, names: &[String]) -> Vec<String> {
        let has = |column: &&str| names.iter().any(|name| name == column);
        let columns = Columns::of(names);
        let mut missing = match &columns.ends {
            Some([a, b]) if a.len() != b.len() => {
                let flat = if a.len() < b.len() { a } else { b };
                [names[flat[0]].replace('x', "z")].into()
            }
            None if SEGMENT.iter().any(has) => lacking(&SEGMENT, names),
            _ => Vec::new(),
        };
        if POINT[..2].iter().any(has) {
            missing.extend(lacking(&POINT, names));
        }
        let has_geometry = GEOMETRY.iter().any(has) || (has(&"shape") && names.len() > 1);
        if missing.is_empty() && columns.is_empty() && !has_geometry {
            lacking(&SEGMENT, names)
        } else {
            missing
        }
    }

    fn is_geometry(&self, cell: &str) -> bool {
        // A name such as `Point (1)` has no two numbers in a row.
        let has_position = || {
            let words = cell.split_whitespace();
            words.clone().zip(words.skip(1)).any(|(x, y)| {
                x.ends_with(|c: char| c.is_ascii_digit() || c == '.')
                    && y.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
            })
        };
        cell.contains('(') && wkt::recognise(cell) && has_position()
    }

    /// `#wall` in the layer's column may well be a row that was commented out. `#1` and `#ff0000` aren't.
    fn is_label(&self, column: &str, cell: &str) -> bool {
        cell.strip_prefix('#').is_some_and(|rest| {
            !GEOMETRY.contains(&column)
                && (!self.names_layers(column) || rest.bytes().all(|byte| byte.is_ascii_hexdigit()))
        })
    }
}
