//! Finds the grid among the members of a JSON object.

use anyhow::{Context, Result, bail, ensure};

use super::arrays::{ArrayRows, NoRows};
use crate::level::read::draft::Draft;
use crate::level::read::node::{Node, Value};
use crate::level::tiles::Symbols;
use crate::text::excerpt;
use crate::words::listed;
use crate::{Error, Hint, ReadFailure};

/// No more lists than this are kept, of rows and again of cells.
const MAX_LISTS: usize = 100;

/// The lists of an object that may be its grid.
#[derive(Default)]
pub struct GridMembers {
    of_rows: Vec<(String, Result<ArrayRows>)>,
    flat: Vec<(String, Result<ArrayRows>)>,
    width: Option<usize>,
    height: Option<usize>,
}

impl GridMembers {
    /// The member of this name, in an object or in the objects within it.
    pub fn named(name: &str, object: &mut dyn Node) -> Result<Self> {
        let mut keys = Vec::new();
        Self::search(name, object, &mut keys)?.with_context(|| {
            format!(
                "no member named {name:?} is a list; the lists are {}",
                listed(keys.into_iter(), MAX_LISTS)
            )
        })
    }

    fn search(name: &str, object: &mut dyn Node, keys: &mut Vec<String>) -> Result<Option<Self>> {
        let (mut own, mut inner) = (Self::default(), Vec::new());
        object.members(&mut |key, value| {
            match value {
                Value::List(list) if key == name => own.keep(key, ArrayRows::of_rows_or_cells(list)),
                Value::List(_) => keys.extend((keys.len() < MAX_LISTS).then(|| excerpt(key.as_bytes()))),
                Value::Record(node) if inner.len() < 2 => inner.extend(Self::search(name, node, keys)?),
                value => own.take_size(key, &value),
            }
            Ok(())
        })?;
        if own.of_rows.len() + own.flat.len() > 0 {
            return Ok(Some(own));
        }
        ensure!(inner.len() < 2, "several objects have a member named {name:?}");
        Ok(inner.pop())
    }

    pub fn offer(&mut self, key: &str, list: &mut dyn Node) {
        match ArrayRows::of_rows_or_cells(list) {
            Err(error) if error.is::<NoRows>() => {}
            rows => self.keep(key, rows),
        }
    }

    fn keep(&mut self, key: &str, rows: Result<ArrayRows>) {
        let lists =
            if rows.as_ref().is_ok_and(ArrayRows::is_flat) { &mut self.flat } else { &mut self.of_rows };
        lists.extend((lists.len() < MAX_LISTS).then(|| (excerpt(key.as_bytes()), rows)));
    }

    pub fn take_size(&mut self, key: &str, value: &Value) {
        let size = match key {
            _ if key.eq_ignore_ascii_case("width") => &mut self.width,
            _ if key.eq_ignore_ascii_case("height") => &mut self.height,
            _ => return,
        };
        *size =
            value.number().ok().filter(|size| *size >= 1.0 && size.fract() == 0.0).map(|size| size as usize);
    }

    /// None if no member may be the grid.
    pub fn add_to(self, symbols: Symbols, draft: &mut Draft) -> Option<Result<()>> {
        let Self { of_rows: mut lists, mut flat, width, height } = self;
        let fills_grid = |rows: &ArrayRows| {
            let (count, width) = (rows.cell_count(), width.unwrap_or(usize::MAX));
            count > 0 && count % width == 0 && height.map_or(rows.is_flat(), |height| count / width == height)
        };
        // Beside rows of the right width, a flat list is something else.
        if !lists.is_empty() || flat.len() > 1 {
            let has_grid =
                lists.iter().any(|(_, rows)| rows.as_ref().is_ok_and(|rows| rows.width() == width));
            let is_long = |rows: &ArrayRows| height.is_some() || Some(rows.cell_count()) > width;
            flat.retain(|(_, rows)| {
                !has_grid && rows.as_ref().is_ok_and(|rows| fills_grid(rows) && is_long(rows))
            });
        }
        lists.extend(flat);
        if lists.len() > 1 {
            let reason = format!(
                "several members may be the grid: {}",
                listed(lists.into_iter().map(|(key, _)| key), 10)
            );
            return Some(Err(Error::Unreadable {
                reason,
                kind: ReadFailure::Malformed,
                hint: Some(Hint::ChooseMember),
            }
            .into()));
        }
        let (key, rows) = lists.pop()?;
        let add = || match (rows?, width) {
            (rows, Some(width)) if fills_grid(&rows) && (rows.is_flat() || width > 1) => {
                rows.folded(width)?.add_to(symbols, draft)
            }
            (rows, Some(width)) if rows.is_flat() => {
                let count = height.map_or("whole".into(), |height| height.to_string());
                bail!("its {} cells don't make {count} rows of {width}", rows.cell_count())
            }
            (rows, None) if rows.is_flat() => {
                bail!("it is a flat list, and no \"width\" beside it says where its rows end")
            }
            (rows, _) => rows.add_to(symbols, draft),
        };
        Some(add().with_context(|| format!("member {key}")))
    }
}
