//! Mazes in which the bits of each cell say which of its sides are walls.

use anyhow::{Context, Result, ensure};

use crate::level::model::label::Label;
use crate::level::model::lattice::{Cell, Lattice};
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::read::wall_bits::WallBits;
use crate::text::excerpt;

pub struct Maze {
    bits: WallBits,
    cells: Vec<u8>,
    /// Those of the first row, once it has ended.
    columns: Option<usize>,
    rows: usize,
}

impl Maze {
    pub fn new(bits: WallBits) -> Self {
        Self { bits, cells: Vec::new(), columns: None, rows: 0 }
    }

    pub fn push(&mut self, symbol: &str, count: usize) -> Result<()> {
        let greatest: u8 = self.bits.0.iter().sum();
        let value = u8::from_str_radix(symbol, if symbol.len() == 1 { 16 } else { 10 }).ok();
        let value = value.filter(|&value| value <= greatest).with_context(|| {
            let (cell, row) = (excerpt(symbol.as_bytes()), self.rows);
            format!("the cell {cell} in row {row} is no number or hex digit from 0 to {greatest}, as its wall bits must be")
        })?;
        self.cells.resize(self.cells.len() + count, value);
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<()> {
        let columns = *self.columns.get_or_insert(self.cells.len());
        let own = self.cells.len() - self.rows * columns;
        ensure!(own == columns, "row {} of the maze has {own} cells, but the first has {columns}", self.rows);
        self.rows += 1;
        Ok(())
    }

    /// Whether a cell has a wall on a side. None off the maze, and for a side that has no bit.
    fn has_wall(&self, Cell { row, column }: Cell, side: usize) -> Option<bool> {
        let (columns, bit) = (self.columns?, Some(self.bits.0[side]).filter(|&bit| bit != 0)?);
        let column = usize::try_from(column).ok().filter(|&column| column < columns)?;
        Some(self.cells.get(usize::try_from(row).ok()? * columns + column)? & bit != 0)
    }

    /// Each wall is a line, and is named after the first cell that has it.
    pub fn add_walls(&self, lattice: Lattice, draft: &mut Draft) -> Result<()> {
        let label = Label::plain("walls");
        for row in 0..=self.rows as i32 {
            for column in 0..=self.columns.unwrap_or(0) as i32 {
                let cell = Cell { row, column };
                let north = (Cell { row: row - 1, column }, [2, 0], Cell { row, column: column + 1 });
                let west = (Cell { row, column: column - 1 }, [1, 3], Cell { row: row + 1, column });
                for (before, sides, end) in [north, west] {
                    let claims = [self.has_wall(before, sides[0]), self.has_wall(cell, sides[1])];
                    if let [Some(true), Some(false)] | [Some(false), Some(true)] = claims {
                        let text =
                            "walls that only one of their two cells has, so the bits may be in another order";
                        draft.remark(Remark::warning(text));
                    }
                    if let Some(owner) = claims.iter().position(|&claim| claim == Some(true)) {
                        let ends = [cell, end].map(|corner| lattice.corner(corner));
                        draft.store().add_planar(&label, &[before, cell][owner], false, [ends])?;
                    }
                }
            }
        }
        Ok(())
    }
}
