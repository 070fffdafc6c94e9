//! Grids as lines of text: a character for each cell, or cells between delimiters.

use anyhow::{Context, Result};

use super::builder::symbol;
use super::captions::{require_no_prose, without_captions, without_size_lines};
use super::cell_rows::CellRows;
use super::characters;
use super::layout::{Layout, is_markdown_rule, split};
use super::lines::Line;
use super::maze_rows::rows_among;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::Draft;
use crate::level::tiles::Symbols;

const MAY_BE_LABELS: Risk = Risk::Wall("save the grid without its labels");

pub fn read(lines: &[Line], symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let names_delimiter = |row: &str| row.strip_prefix("sep=").is_some_and(|rest| rest.len() == 1);
    let rows = &lines[lines.iter().take_while(|(_, row)| row.is_empty() || names_delimiter(row)).count()..];
    let rules = draft.rules;
    let (rows, layout) = match Layout::of(rows, rules) {
        _ if draft.wall_bits.is_some() => rows_among(rows, draft),
        Layout::Characters => without_captions(rows, draft).map(|rows| (rows, Layout::of(rows, rules)))?,
        layout => (rows, layout),
    };
    let Layout::Delimited { delimiter, has_terminator } = layout else {
        if draft.wall_bits.is_none() {
            require_no_prose(rows, rules)?;
            doubt_numbered_rows(rows, 3, |row| row.trim_start().split([' ', ':', '|']).next(), draft);
        }
        return characters::read(rows, symbols, draft);
    };

    let is_row = |(_, row): &&Line| !row.trim_matches(' ').is_empty() && !is_markdown_rule(row);
    let rows: Vec<Line> = rows.iter().filter(is_row).copied().collect();
    let is_filled = |(_, row): &Line| split(row, delimiter).any(|cell| !cell.is_empty());
    let top = rows.iter().position(is_filled).unwrap_or(0);
    let bottom = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
    let rows = without_size_lines(&rows[top..bottom], delimiter, draft);
    if let [(line, _)] = rows {
        draft.remark(Remark::warning(format!("grids that were read as one row, namely line {line}")));
    }
    doubt_header(rows, delimiter, draft);
    doubt_numbered_rows(rows, 5, |row| split(row, delimiter).find(|cell| !cell.is_empty()), draft);
    let mut cells = CellRows::default();
    for &(line, row) in rows {
        let row = row.trim_end_matches(' ');
        let row = row.strip_suffix(delimiter).filter(|_| has_terminator).unwrap_or(row);
        add_delimited(row, delimiter, &mut cells).with_context(|| format!("line {line}"))?;
    }
    cells.add_to(symbols, draft)
}

fn add_delimited(row: &str, delimiter: char, rows: &mut CellRows) -> Result<()> {
    let mut cells = split(row, delimiter).peekable();
    let mut column = 1;
    while let Some(cell) = cells.next() {
        let count = 1 + std::iter::from_fn(|| cells.next_if_eq(&cell)).count();
        rows.push(cell, count, symbol).with_context(|| format!("column {column}"))?;
        column += count;
    }
    rows.end_row()
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| cells.clone().zip(first..).all(|(cell, i)| cell.parse() == Ok::<u64, _>(i)))
}

fn doubt_header(rows: &[Line], delimiter: char, draft: &mut Draft) {
    let Some(&(line, first)) = rows.first() else { return };
    let cells = split(first, delimiter).filter(|cell| !cell.is_empty());
    // Above an index column, the corner is empty.
    let has_corner =
        first.starts_with(delimiter) && !rows[1..].iter().any(|row| row.1.starts_with(delimiter));
    if counts_up(cells.clone()) && cells.count() > if has_corner { 1 } else { 3 } {
        let text = format!(
            "grids whose first row, line {line}, counts the columns as a header would, but was read as cells"
        );
        draft.remark(Remark::warning(text).risking(MAY_BE_LABELS));
    }
}

fn doubt_numbered_rows(
    rows: &[Line],
    least: usize,
    first_cell: impl Fn(&str) -> Option<&str>,
    draft: &mut Draft,
) {
    let are_numbered = |rows: &&[Line]| {
        rows.len() >= least && counts_up(rows.iter().map(|(_, row)| first_cell(row).unwrap_or_default()))
    };
    // The first may be a header.
    if let Some(rows) = [rows, rows.get(1..).unwrap_or_default()].into_iter().find(are_numbered) {
        let text = format!(
            "grids whose first column counts the rows from line {} on, but was read as cells",
            rows[0].0
        );
        draft.remark(Remark::warning(text).risking(MAY_BE_LABELS));
    }
}
