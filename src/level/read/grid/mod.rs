//! Grids of characters or numbers, and the maps of the Moving AI benchmarks.

mod layout;

use anyhow::{Context, Result, anyhow, bail};
use layout::{Layout, split};

use super::draft::Draft;
use super::limits::require_cells;
use crate::level::model::label::{CellShape, Label, Origin};
use crate::level::model::limits::require_room;
use crate::level::tiles::Symbols;
use crate::level::{Role, Rules};
use crate::text::{excerpt, number};

/// Out of bounds, trees, and water, which can't be entered from land.
const MOVING_AI_SOLIDS: [&str; 4] = ["@", "O", "T", "W"];

/// How far to look for a symbol that is open ground.
const SAMPLED_SYMBOLS: usize = 1 << 20;

/// Rows with their line numbers, whether lines end in LF, CRLF or CR.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(lines(text))
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let text = text.trim_end_matches(['\n', '\r', '\u{1a}']);
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub fn read(text: &str, symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let mut grid = GridReader { symbols, cells: 0 };
    let mut text = without_fence(text);
    let layout = Layout::of(lines(text));
    let is_padded = layout == Layout::Characters && are_spaces_padding(text, draft.rules);
    if is_padded {
        text = text.trim_end();
    }
    let rows = numbered_lines(text)
        .map(|(line, row)| (line, if is_padded { row.trim_end_matches(' ') } else { row }))
        .skip_while(|(_, row)| row.is_empty());
    for (line, row) in rows.clone() {
        let outcome = match layout {
            Layout::Characters => grid.characters(row),
            Layout::Delimited { .. } if row.trim_matches(' ').is_empty() => continue,
            Layout::Delimited { delimiter, has_terminator } => {
                let row = row.trim_end_matches(' ');
                grid.delimited(
                    row.strip_suffix(delimiter).filter(|_| has_terminator).unwrap_or(row),
                    delimiter,
                )
            }
        };
        outcome.and_then(|()| grid.end_row(draft)).with_context(|| format!("line {line}"))?;
    }
    if let Some(doubt) = doubt_about_layout(rows.map(|(_, row)| row), layout) {
        draft.warn_of_file(doubt);
    }
    grid.finish(draft)
}

/// What a Markdown code block holds. The lines keep their numbers.
fn without_fence(text: &str) -> &str {
    let block = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    block.map_or(text, |block| block.trim_start_matches(|c: char| c.is_ascii_alphabetic()))
}

/// Whether spaces only trail the rows of a grid that has another symbol for open ground. As cells,
/// they would open a way round its edge.
fn are_spaces_padding(text: &str, rules: &Rules) -> bool {
    let role =
        |symbol: char| rules.role_of(&Label::new(&symbol.to_string(), Origin::Symbol(CellShape::Area)));
    let is_ground =
        |symbol: char| !symbol.is_whitespace() && matches!(role(symbol), None | Some(Role::Floor));
    text.contains(' ')
        && role(' ').is_none()
        && lines(text).all(|row| !row.trim_end_matches(' ').contains(' '))
        && text.chars().take(SAMPLED_SYMBOLS).any(is_ground)
}

fn doubt_about_layout<'a>(
    mut rows: impl Iterator<Item = &'a str> + Clone,
    layout: Layout,
) -> Option<&'static str> {
    let first = rows.clone().next()?;
    match layout {
        Layout::Characters => {
            let is_spaced =
                first.len() > 4 && rows.all(|row| row.chars().skip(1).step_by(2).all(|c| c == ' '));
            is_spaced.then_some(
                "grids with a space after every symbol, which was read as a cell and so opens the walls",
            )
        }
        Layout::Delimited { delimiter, .. } => {
            let cells = || split(first, delimiter).skip_while(|cell| cell.is_empty());
            let counts_up =
                [0, 1].into_iter().any(|from| cells().zip(from..).all(|(cell, i)| cell == i.to_string()));
            (counts_up && cells().count() > 3).then_some(
                "grids whose first row counts the columns as a header would, but was read as cells",
            )
        }
    }
}

pub fn read_moving_ai(text: &str, mut symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let mut rows = numbered_lines(text).filter(|(_, row)| !row.trim().is_empty());
    let [width, height] = moving_ai_size(&mut rows)?;
    require_cells(u64::from(width) * u64::from(height), || format!("a map of {width} × {height} has"))?;
    symbols.solids = &MOVING_AI_SOLIDS;
    symbols.columns = width as i32;
    let mut grid = GridReader { symbols, cells: 0 };
    let mut count = 0;
    for (line, row) in rows {
        let row = row.trim();
        if row.chars().count() > width as usize {
            bail!("line {line}: the row is longer than the header's width of {width}");
        }
        grid.characters(row).and_then(|()| grid.end_row(draft)).with_context(|| format!("line {line}"))?;
        count += 1;
    }
    if count != height {
        bail!("the map has {count} rows, but its header gives a height of {height}");
    }
    grid.finish(draft)
}

/// Reads the header, and gives the width and height.
fn moving_ai_size<'a>(rows: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<[u32; 2]> {
    let mut size = [None; 2];
    for (line, row) in rows {
        let row = row.to_lowercase();
        let whole = |text: &str| {
            let number = text.parse::<u32>().ok().filter(|&number| number > 0);
            number.ok_or_else(|| {
                anyhow!("line {line}: {} is not a positive whole number", excerpt(text.as_bytes()))
            })
        };
        match (&row.split_whitespace().take(3).collect::<Vec<_>>()[..], size) {
            (["type", "hex"], _) => bail!("line {line}: hexagonal maps are not read"),
            (["type", _], _) => {}
            (["width", text], _) => size[0] = Some(whole(text)?),
            (["height", text], _) => size[1] = Some(whole(text)?),
            (["map"], [Some(width), Some(height)]) => return Ok([width, height]),
            _ => bail!(
                "line {line}: a Moving AI header has lines for type, height, width and map, not {}",
                excerpt(row.as_bytes())
            ),
        }
    }
    bail!("the Moving AI header is cut short")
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
    let mut grid = GridReader { symbols, cells: 0 };
    for row in cells.chunks(columns.max(1)) {
        for same in row.chunk_by(u32::eq) {
            grid.push(names.get(same[0] as usize).context("a cell has no name")?, same.len())?;
        }
        grid.end_row(draft)?;
    }
    grid.finish(draft)
}

struct GridReader<'a> {
    symbols: Symbols<'a>,
    cells: u64,
}

impl GridReader<'_> {
    fn push(&mut self, symbol: &str, count: usize) -> Result<()> {
        self.cells += count as u64;
        require_cells(self.cells, || "the grid has".into())?;
        self.symbols.push(symbol, count)?;
        Ok(require_room(self.symbols.cell_layers.size)?)
    }

    fn end_row(&mut self, draft: &Draft) -> Result<()> {
        self.symbols.end_row()?;
        draft.require_room(self.symbols.cell_layers.size)
    }

    fn characters(&mut self, row: &str) -> Result<()> {
        // Variation selectors only choose how the symbol before them is drawn.
        let mut characters = row.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).peekable();
        let mut column = 1;
        while let Some(symbol) = characters.next() {
            if symbol == '\u{fffd}' || symbol.is_control() {
                bail!("column {column}: there is no telling how many cells {symbol:?} stands for");
            }
            let count = 1 + std::iter::from_fn(|| characters.next_if_eq(&symbol)).count();
            self.push(symbol.encode_utf8(&mut [0; 4]), count)?;
            column += count;
        }
        Ok(())
    }

    fn delimited(&mut self, row: &str, delimiter: char) -> Result<()> {
        let mut cells = split(row, delimiter).peekable();
        let mut column = 1;
        while let Some(cell) = cells.next() {
            let count = 1 + std::iter::from_fn(|| cells.next_if_eq(&cell)).count();
            self.push(&symbol(cell).with_context(|| format!("column {column}"))?, count)?;
            column += count;
        }
        Ok(())
    }

    fn finish(self, draft: &mut Draft) -> Result<()> {
        for _ in self.symbols.missing_cells() {
            draft.note(None, "a row is short, so the cells that it lacks are solid");
        }
        let labels = self.symbols.cell_layers.labels.values();
        let bounds_the_way =
            |label: &Label| matches!(draft.rules.role_of(label), Some(Role::Solid | Role::Floor));
        let terrains = labels.iter().filter(|label| label.form() == Some(CellShape::Area));
        if self.symbols.solids.is_empty() && terrains.count() > 1 && !labels.iter().any(bounds_the_way) {
            draft.warn_of_file("grids in which no symbol is solid, so that only the edge is a wall");
        }
        Ok(self.symbols.add_to(draft.store())?)
    }
}

/// A number is named by its value, so that `1`, `1.0` and `1e+00` are one symbol.
fn symbol(cell: &str) -> Result<String> {
    match number::finite_without_comma(cell) {
        Ok(number) => Ok((number + 0.0).to_string()),
        Err(_) if cell.chars().nth(1).is_none() && cell != "\u{fffd}" => Ok(cell.into()),
        Err(_) => bail!("{} is neither a number nor one character", excerpt(cell.as_bytes())),
    }
}
