//! Grids that are a list of rows, each a list of cells or a string.

use std::fmt;
use std::mem::take;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};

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
    /// Whether the cells are those of one flat list, and in no rows yet.
    is_flat: bool,
}

/// Why a list isn't meant as a grid at all.
#[derive(Debug)]
pub struct NoRows(String);

impl fmt::Display for NoRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn flat_list() -> NoRows {
    let advice = "put each row in a list or string of its own, or the list in an object beside a \"width\"";
    NoRows(format!("one flat list doesn't say where its rows end; {advice}"))
}

impl ArrayRows {
    pub fn of(list: &mut dyn Node) -> Result<Self> {
        Some(Self::of_rows_or_cells(list)?).filter(|rows| !rows.is_flat()).ok_or_else(|| anyhow!(flat_list()))
    }

    pub fn of_rows_or_cells(list: &mut dyn Node) -> Result<Self> {
        let mut rows = Self::default();
        let mut count = 0;
        list.members(&mut |_, row| {
            count += 1;
            match row {
                Value::List(_) | Value::Record(_) if rows.is_flat => bail!(flat_list()),
                Value::List(cells) if rows.strings.is_empty() => {
                    rows.add_cells(cells).with_context(|| format!("row {count}"))
                }
                Value::Text(text) if !rows.is_flat && rows.cells.rows.is_empty() => {
                    rows.strings.push(text.trim_end_matches(['\n', '\r']).into());
                    Ok(require_room(2 * count)?)
                }
                Value::Record(_) if count == 1 => bail!(NoRows("the list has objects, not rows".into())),
                cell if count == 1 || rows.is_flat => {
                    rows.is_flat = true;
                    rows.add_cell(cell)
                }
                other => bail!("row {count} is {}, unlike the rows before it", other.shown()),
            }
        })?;
        ensure!(count > 0, NoRows("the list has no rows".into()));
        Ok(rows)
    }

    /// Whether its items can only be cells.
    pub fn is_flat(&self) -> bool {
        self.cells.rows.is_empty() && self.strings.iter().all(|row| cells_of(row).nth(1).is_none())
    }

    /// How many items it has that could be cells.
    pub fn cell_count(&self) -> usize {
        if self.is_flat { self.cells.len() } else { self.strings.len() }
    }

    /// That of its first row.
    pub fn width(&self) -> Option<usize> {
        self.cells.rows.first().map(Range::len).or(self.strings.first().map(|row| cells_of(row).count()))
    }

    /// Takes its items as cells, so many to a row.
    pub fn folded(mut self, width: usize) -> Result<Self> {
        take(&mut self.strings).iter().try_for_each(|cell| self.add_cell(Value::Text(cell)))?;
        self.cells.fold(width).map(|()| self)
    }

    fn add_cell(&mut self, cell: Value) -> Result<()> {
        let any_name = |cell: &str| Ok(symbol(cell).unwrap_or_else(|_| cell.into()));
        match cell {
            Value::List(_) | Value::Record(_) => {
                bail!(NoRows(format!(
                    "a cell is {}, but a file holds one grid of two dimensions",
                    cell.shown()
                )))
            }
            Value::Flag(truth) => self.cells.push(if truth { "1" } else { "0" }, 1, any_name),
            Value::Text(text) => self.cells.push(text, 1, any_name),
            other => self.cells.push(&other.name().unwrap_or_default(), 1, any_name),
        }
    }

    fn add_cells(&mut self, cells: &mut dyn Node) -> Result<()> {
        cells.members(&mut |_, cell| self.add_cell(cell))?;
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
