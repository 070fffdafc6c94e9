//! Grids that are a list of rows, each a list of cells or a string.

use std::fmt;

use anyhow::{Context, Result, bail};

use super::builder::{cells_of, symbol};
use super::cell_rows::CellRows;
use super::text;
use crate::level::model::limits::require_room;
use crate::level::read::draft::Draft;
use crate::level::read::node::{Node, Value};
use crate::level::tiles::Symbols;

/// A list has rows of one kind or the other.
#[derive(Default)]
pub struct ArrayRows {
    cells: CellRows,
    strings: Vec<String>,
}

/// Why a list isn't meant as a grid at all.
#[derive(Debug)]
struct NoRows(String);

impl fmt::Display for NoRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn flat_list() -> NoRows {
    NoRows("one flat list doesn't say where its rows end; put each row in a list or string of its own".into())
}

impl ArrayRows {
    pub fn of(list: &mut dyn Node) -> Result<Self> {
        let mut rows = Self::default();
        let mut count = 0;
        list.members(&mut |_, row| {
            count += 1;
            match row {
                Value::List(cells) if rows.strings.is_empty() => {
                    rows.add_cells(cells).with_context(|| format!("row {count}"))
                }
                Value::Text(text) if rows.cells.rows.is_empty() => {
                    rows.strings.push(text.trim_end_matches(['\n', '\r']).into());
                    Ok(require_room(2 * count)?)
                }
                Value::Record(_) if count == 1 => bail!(NoRows("the list has objects, not rows".into())),
                _ if count == 1 => bail!(flat_list()),
                other => bail!("row {count} is {}, unlike the rows before it", other.shown()),
            }
        })?;
        if rows.cells.rows.is_empty() && rows.strings.iter().all(|row| cells_of(row).nth(1).is_none()) {
            bail!(if count == 0 { NoRows("the list has no rows".into()) } else { flat_list() });
        }
        Ok(rows)
    }

    fn add_cells(&mut self, cells: &mut dyn Node) -> Result<()> {
        let any_name = |cell: &str| Ok(symbol(cell).unwrap_or_else(|_| cell.into()));
        cells.members(&mut |_, cell| match cell {
            Value::List(_) | Value::Record(_) => {
                bail!(NoRows(format!(
                    "a cell is {}, but a file holds one grid of two dimensions",
                    cell.shown()
                )))
            }
            Value::Flag(truth) => self.cells.push(if truth { "1" } else { "0" }, 1, any_name),
            Value::Text(text) => self.cells.push(text, 1, any_name),
            other => self.cells.push(&other.name().unwrap_or_default(), 1, any_name),
        })?;
        self.cells.end_row()?;
        match &self.cells.rows[..] {
            [first, .., last] if first.len() != last.len() => {
                bail!("it has {} cells, but the first row has {}", last.len(), first.len())
            }
            _ => Ok(()),
        }
    }

    /// Strings are read as the lines of a file are.
    pub fn add_to(self, symbols: Symbols, draft: &mut Draft) -> Result<()> {
        if self.strings.is_empty() {
            return self.cells.add_to(symbols, draft);
        }
        text::read(&(1..).zip(self.strings.iter().map(String::as_str)).collect::<Vec<_>>(), symbols, draft)
    }
}

/// The members of a JSON object that are lists of rows.
#[derive(Default)]
pub struct GridMembers {
    first: Option<(String, Result<ArrayRows>)>,
    second: Option<String>,
}

impl GridMembers {
    pub fn offer(&mut self, key: &str, list: &mut dyn Node) {
        if self.second.is_some() {
            return;
        }
        match ArrayRows::of(list) {
            Err(error) if error.is::<NoRows>() => {}
            rows if self.first.is_none() => self.first = Some((key.into(), rows)),
            _ => self.second = Some(key.into()),
        }
    }

    /// None if there is no such member.
    pub fn add_to(self, symbols: Symbols, draft: &mut Draft) -> Option<Result<()>> {
        let (key, rows) = self.first?;
        let add = || match self.second {
            Some(other) => bail!("{other:?} is a list of rows too; keep only the one that is the grid"),
            None => rows?.add_to(symbols, draft),
        };
        Some(add().with_context(|| format!("member {key:?}")))
    }
}
