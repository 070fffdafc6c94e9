//! Tables of segments, rectangles, points or WKT.

mod columns;
mod doubts;

use std::io::Read;

use anyhow::{Context, Result};
use columns::{Columns, Extent, GEOMETRY, LevelSchema};
use doubts::Doubts;

use super::draft::{Draft, Kind, Position};
use super::format::unknown_format;
use super::limits::MAX_FILE_BYTES;
use super::sizes::{Sizes, Thickness, is_null};
use super::wkt;
use crate::level::model::label::Label;
use crate::level::model::remark::{Remark, Risk};
use crate::sorting::sort_by_key;
use crate::text::table::Table;
use crate::text::table::names::normal_form;
use crate::text::table::schema::{NoTable, Schema};

/// `sign` says why the text may be in no known format, should it turn out to be no table.
pub fn read(text: impl Read, sign: Option<&str>, draft: &mut Draft) -> Result<()> {
    let layer_columns: Vec<String> = match draft.layer_keys {
        [] => vec!["layer".into()],
        keys => keys.iter().map(|key| normal_form(key)).collect(),
    };
    let table = Table::open(text, LevelSchema { layer_columns: &layer_columns }, MAX_FILE_BYTES);
    let table = table.map_err(|error| match error.downcast_ref::<NoTable>() {
        Some(no_table) => unknown_format(no_table.nearest.as_deref().or(sign)),
        None => error.context("read as CSV"),
    })?;
    ShapeRows::new(table).read(draft).context("read as CSV")
}

struct ShapeRows<'a> {
    table: Table<'a, LevelSchema<'a>>,
    columns: Columns,
    /// The first that a row fills names its layer.
    layers: Vec<usize>,
    id: Option<usize>,
    /// The columns that may hold WKT, in order of preference.
    others: Vec<usize>,
    doubts: Doubts,
}

impl<'a> ShapeRows<'a> {
    fn new(table: Table<'a, LevelSchema<'a>>) -> Self {
        let names = table.names();
        let columns = Columns::of(names);
        let layers: Vec<usize> =
            table.schema.layer_columns.iter().filter_map(|name| table.column(name)).collect();
        let id = table.column("id");
        let is_unread =
            |&column: &usize| !columns.contains(column) && !layers.contains(&column) && id != Some(column);
        let mut others: Vec<usize> = (0..names.len()).filter(is_unread).collect();
        let doubts = Doubts::new(&table, &others);
        sort_by_key(&mut others, |&column| {
            GEOMETRY.iter().chain(&["shape"]).position(|&name| name == names[column]).unwrap_or(usize::MAX)
        });
        Self { table, columns, layers, id, others, doubts }
    }

    fn read(mut self, draft: &mut Draft) -> Result<()> {
        draft.layer_key_was_found = !self.layers.is_empty();
        if let Some(note) = self.table.note.take() {
            draft.remark(Remark::note(note));
        }
        while self.table.advance()? {
            let filled = |&column: &usize| Some(self.table.text(column)).filter(|text| !text.is_empty());
            let layer =
                Label::plain(self.layers.iter().find_map(filled).as_deref().unwrap_or(draft.default_layer));
            let id = self
                .id
                .iter()
                .find_map(filled)
                .map_or_else(|| format!("row {}", self.table.row), String::from);
            let sizes = self.doubts.sizes(&mut self.table);
            if !self.read_wkt(&layer, &id, sizes, draft)? {
                self.read_numbers(&layer, &id, sizes, draft)?;
            }
        }
        self.doubts.look_at_layers(draft);
        Ok(())
    }

    fn uses(&self, columns: &[usize]) -> bool {
        columns.iter().any(|&column| !self.table.text(column).is_empty())
    }

    /// False if the row's shape is to come from its numbers.
    fn read_wkt(&self, layer: &Label, id: &str, sizes: Sizes, draft: &mut Draft) -> Result<bool> {
        let Self { table, columns, others, .. } = self;
        let is_certain =
            |column: usize| table.names()[column] == "wkt" || (columns.is_empty() && column == others[0]);
        let holds_wkt = |&&column: &&usize| {
            let cell = table.text(column);
            (is_certain(column) && !is_null(&cell)) || table.schema.is_geometry(&cell)
        };
        let mut found = others.iter().filter(holds_wkt);
        let Some(&column) = found.next() else {
            let has_no_numbers =
                || !(0..table.names().len()).any(|column| columns.contains(column) && self.uses(&[column]));
            let is_empty = others.first().is_some_and(|&first| GEOMETRY.contains(&&*table.names()[first]))
                && has_no_numbers();
            if columns.is_empty() || is_empty {
                draft.skip(
                    layer,
                    "rows without geometry",
                    draft.if_wall(layer, "give them one or remove them"),
                );
            }
            return Ok(columns.is_empty() || is_empty);
        };
        if found.next().is_some() {
            draft.skip(
                layer,
                "the other geometries of rows that have several",
                Risk::Shape("keep one to a row"),
            );
        }
        let add = |draft: &mut Draft| wkt::read_one(&table.text(column), layer, &id, draft);
        draft
            .add_sized(sizes, layer, add)
            .with_context(|| format!("{}, within the cell", table.place(column)))?;
        Ok(true)
    }

    /// A row is the first kind of shape that it fills.
    fn read_numbers(&mut self, layer: &Label, id: &str, sizes: Sizes, draft: &mut Draft) -> Result<()> {
        let Columns { ends, rectangle, point } = &self.columns;
        let is_segment = |[a, b]: &&[Vec<usize>; 2]| {
            self.uses(b)
                || (Some(a) != point.as_ref() && self.uses(a))
                || (point.is_none() && rectangle.is_none())
        };
        let (kind, corners) = if let Some([a, b]) = ends.as_ref().filter(is_segment) {
            (Kind::Line, [position(&mut self.table, a)?, position(&mut self.table, b)?].into())
        } else if let Some((columns, extent)) =
            rectangle.filter(|(columns, _)| point.is_none() || self.uses(&columns[2..]))
        {
            let (kind, corners) = read_rectangle(&mut self.table, columns, extent)?;
            if kind == Kind::Polygon && columns.map(|column| &*self.table.names()[column])[0] == "x" {
                draft.remark(
                    Remark::note("a rectangle's x and y were taken as its corner, not its centre").on(layer),
                );
            }
            (kind, corners)
        } else {
            let point = point.iter().map(|columns| position(&mut self.table, columns));
            (Kind::Line, point.collect::<Result<_>>()?)
        };
        let read = match sizes.thickness(corners.len() == 1) {
            Some(Thickness::Read(name, radius)) if kind == Kind::Line && draft.may_be_thick(layer) => {
                Some((name, radius))
            }
            _ => None,
        };
        self.doubts.look_at_numbers(&self.table, corners.len(), read.map(|(name, _)| name), layer, draft);
        if corners.len() == 1 && read.is_none() {
            self.doubts.look_at_point(&self.table, layer, draft);
        }
        let shape = draft.store().next_shape();
        draft.add(layer, &id, kind, &[corners]).with_context(|| format!("line {}", self.table.line))?;
        read.into_iter().for_each(|(_, radius)| draft.store().set_radius(shape, radius));
        Ok(())
    }
}

fn position(table: &mut Table<LevelSchema>, columns: &[usize]) -> Result<Position> {
    let planar = [table.coordinate(columns[0])?, table.coordinate(columns[1])?];
    Ok((planar, columns.get(2).map(|&column| table.coordinate(column)).transpose()?))
}

fn read_rectangle(
    table: &mut Table<LevelSchema>,
    columns: [usize; 4],
    extent: Extent,
) -> Result<(Kind, Vec<Position>)> {
    let ([x, y], _) = position(table, &columns[..2])?;
    let ([u, v], _) = position(table, &columns[2..])?;
    Ok(Kind::of_rectangle([x, y], if extent == Extent::Size { [x + u, y + v] } else { [u, v] }))
}
