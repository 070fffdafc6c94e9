//! Rows of cells that were parted by delimiters, kept until it is known which edges are empty.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::builder::{GridBuilder, is_written_ground};
use crate::level::model::limits::{LAYER_SIZE, NAME_BYTES, require_room};
use crate::level::read::draft::Draft;
use crate::level::read::limits::require_cells;
use crate::level::tiles::Symbols;

/// A position in the names, from 1.
type SymbolId = u32;
const EMPTY: SymbolId = 0;

#[derive(Default)]
pub struct CellRows {
    names: Vec<String>,
    spellings: HashMap<String, SymbolId>,
    cells: Vec<SymbolId>,
    /// The cells of each row that has ended.
    pub rows: Vec<Range<usize>>,
    /// What the spellings count towards the limit.
    size: usize,
}

impl CellRows {
    /// Adds cells to the current row. `name` gives the symbol of a spelling that is new.
    pub fn push(&mut self, spelling: &str, count: usize, name: fn(&str) -> Result<String>) -> Result<()> {
        require_cells((self.cells.len() + count) as u64, || "the grid has".into())?;
        let id = match self.spellings.get(spelling) {
            _ if spelling.is_empty() => EMPTY,
            Some(&known) => known,
            None => {
                self.size += LAYER_SIZE + spelling.len() / NAME_BYTES;
                require_room(self.size)?;
                self.names.push(name(spelling)?);
                *self.spellings.entry(spelling.into()).or_insert(self.names.len() as SymbolId)
            }
        };
        self.cells.resize(self.cells.len() + count, id);
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.rows.push(self.rows.last().map_or(0, |row| row.end)..self.cells.len());
        Ok(require_room(self.rows.len())?)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Parts the cells, which are in no rows yet, into rows of one width.
    pub fn fold(&mut self, width: usize) -> Result<()> {
        require_room(self.len() / width)?;
        self.rows = (0..self.len() / width).map(|row| row * width..(row + 1) * width).collect();
        Ok(())
    }

    /// The columns of a row from its first cell that isn't empty to its last.
    fn filled(&self, row: &Range<usize>) -> Option<Range<usize>> {
        let cells = &self.cells[row.clone()];
        let is_filled = |&id: &SymbolId| id != EMPTY;
        Some(cells.iter().position(is_filled)?..cells.iter().rposition(is_filled)? + 1)
    }

    pub fn add_to(self, symbols: Symbols, draft: &mut Draft) -> Result<()> {
        let is_filled = |row: &Range<usize>| self.filled(row).is_some();
        let top = self.rows.iter().position(is_filled).unwrap_or(0);
        let bottom = self.rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let filled = self.rows.iter().filter_map(|row| self.filled(row));
        let columns = filled.reduce(|x, y| x.start.min(y.start)..x.end.max(y.end)).unwrap_or(0..0);
        // Beside written ground, an empty cell is something else, and needs a layer to be named by.
        let empty = if self.names.iter().any(|name| is_written_ground(name, draft.rules)) { " " } else { "" };

        let mut grid = GridBuilder::new(symbols, draft);
        for row in &self.rows[top..bottom] {
            let cells = &self.cells[row.clone()];
            let cells = &cells[columns.start.min(cells.len())..columns.end.min(cells.len())];
            for same in cells.chunk_by(SymbolId::eq) {
                let name = if same[0] == EMPTY { empty } else { &self.names[same[0] as usize - 1] };
                grid.push(name, same.len())?;
            }
            grid.end_row(draft)?;
        }
        grid.finish(draft)
    }
}
