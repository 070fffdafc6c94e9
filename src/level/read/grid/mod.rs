//! Grids: as text, as programs print them, as pictures, and the maps of the Moving AI benchmarks.
//!
//! Each form first finds its rows and what parts their cells, and leaves out whatever is no cell.

mod arrays;
mod builder;
mod captions;
mod cell_rows;
mod characters;
mod layout;
mod lines;
mod moving_ai;
mod picture;
mod printed;
mod text;
mod tokens;

use anyhow::{Context, Result};
pub use arrays::GridMembers;
use builder::{GridBuilder, symbol};
pub use moving_ai::read_moving_ai;
pub use picture::{PNG_SIGNATURE, png_size, read_png};

use super::draft::Draft;
use crate::level::tiles::Symbols;

pub fn read(text: &str, symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let text = without_fence(text);
    match printed::start(text, draft.rules) {
        Some(start) => printed::read(text, start, draft)?.add_to(symbols, draft),
        None => text::read(&lines::numbered_lines(text)?, symbols, draft),
    }
}

/// What a Markdown code block holds. The lines keep their numbers.
fn without_fence(text: &str) -> &str {
    let block = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    block.map_or(text, |block| block.trim_start_matches(|c: char| c.is_ascii_alphabetic()))
}

/// Reads a grid that is in cells already: rows of `columns` positions in `names`.
pub fn read_cells(
    names: &[String],
    cells: &[u32],
    columns: usize,
    symbols: Symbols,
    draft: &mut Draft,
) -> Result<()> {
    let names: Vec<String> = names.iter().map(|name| symbol(name).unwrap_or_else(|_| name.clone())).collect();
    let mut grid = GridBuilder::new(symbols);
    for row in cells.chunks(columns.max(1)) {
        for same in row.chunk_by(u32::eq) {
            grid.push(names.get(same[0] as usize).context("a cell has no name")?, same.len())?;
        }
        grid.end_row(draft)?;
    }
    grid.finish(draft)
}
