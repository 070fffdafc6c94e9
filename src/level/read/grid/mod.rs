//! Grids: as text, as programs print them, as pictures, and the maps of the Moving AI benchmarks.
//!
//! Each form first finds its rows and what parts their cells, and leaves out whatever is no cell.

mod arrays;
mod blocks;
mod builder;
mod captions;
mod cell_rows;
mod characters;
mod layout;
mod lines;
mod maze;
mod maze_rows;
mod members;
mod moving_ai;
mod palette;
mod picture;
mod printed;
mod text;
mod tokens;

use anyhow::{Context, Result};
use builder::{GridBuilder, symbol};
use lines::Line;
pub use members::GridMembers;
pub use moving_ai::read_moving_ai;
pub use picture::{PNG_SIGNATURE, png_size, read_png};

use super::draft::Draft;
use super::limits::require_levels;
use crate::level::Role;
use crate::level::model::label::Label;
use crate::level::tiles::Symbols;

/// Text that has several levels gives those, and adds nothing.
pub fn read(text: &str, symbols: Symbols, draft: &mut Draft) -> Result<Option<Vec<Block>>> {
    let text = without_fence(text);
    if let Some(start) = printed::start(text, draft.rules) {
        return printed::read(text, start, draft)?.add_to(symbols, draft).map(|()| None);
    }
    let lines = lines::numbered_lines(text)?;
    let Some(levels) = blocks::levels_among(&lines, draft.rules) else {
        return text::read(&lines, symbols, draft).map(|()| None);
    };
    require_levels(levels.len())?;
    let block = |lines: &[Line]| Block {
        first_line: lines[0].0,
        text: lines.iter().flat_map(|&(_, line)| [line, "\n"]).collect(),
    };
    Ok(Some(levels.into_iter().map(|level| block(&lines[level])).collect()))
}

/// The rows of one level among several.
pub struct Block {
    first_line: usize,
    text: String,
}

impl Block {
    pub fn read(&self, symbols: Symbols, draft: &mut Draft) -> Result<()> {
        text::read(&(self.first_line..).zip(self.text.lines()).collect::<Vec<Line>>(), symbols, draft)?;
        // Not every level of a collection has every symbol, and one that blocks nothing is not missed.
        for (name, _) in draft.rules.roles.iter().filter(|(_, role)| *role == Role::Open) {
            if !draft.store().layers.values().iter().any(|label| name.selects(label)) {
                draft.store().declare(&Label::plain(&name.text));
            }
        }
        Ok(())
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
    let mut grid = GridBuilder::new(symbols, draft);
    for row in cells.chunks(columns.max(1)) {
        for same in row.chunk_by(u32::eq) {
            grid.push(names.get(same[0] as usize).context("a cell has no name")?, same.len())?;
        }
        grid.end_row(draft)?;
    }
    grid.finish(draft)
}
