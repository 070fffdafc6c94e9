//! Decides how the rows of a text grid part into cells.

use super::builder::{cells_of, role_of};
use crate::level::Rules;

/// How many rows the decision looks at, and how much of each.
const SAMPLED_ROWS: usize = 200;
const SAMPLED_CELLS: usize = 1000;

/// In order of preference.
pub const DELIMITERS: [char; 4] = [';', ',', '\t', '|'];

/// Stands for any run of spaces and tabs.
const BLANKS: char = ' ';

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Characters,
    Delimited {
        delimiter: char,
        /// Rows end with a delimiter, as in Tiled's data, which starts no cell.
        has_terminator: bool,
    },
}

pub fn split(row: &str, delimiter: char) -> impl Iterator<Item = &str> + Clone {
    let cells = row.split(move |c: char| c == delimiter || (delimiter == BLANKS && c.is_whitespace()));
    cells.filter(move |cell| delimiter != BLANKS || !cell.is_empty()).map(|cell| unquoted(cell.trim()))
}

fn unquoted(cell: &str) -> &str {
    let within_single_quotes = cell.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    within_single_quotes.filter(|inside| !inside.is_empty()).unwrap_or_else(|| cell.trim_matches('"'))
}

/// The line below the header of a Markdown table.
pub fn is_markdown_rule(row: &str) -> bool {
    row.contains('|') && row.contains("--") && row.chars().all(|c| "|-: ".contains(c))
}

impl Layout {
    pub fn of<'a>(rows: impl DoubleEndedIterator<Item = &'a str> + Clone, rules: &Rules) -> Self {
        let rows = rows.filter(|row| !row.trim().is_empty());
        let sample = rows.clone().take(SAMPLED_ROWS);
        let found = DELIMITERS.into_iter().chain([BLANKS]).find(|&delimiter| match delimiter {
            '|' => {
                role_of('|', rules).is_none()
                    && fits_pipes(sample.clone().filter(|row| !is_markdown_rule(row)))
            }
            _ => fits(sample.clone(), delimiter),
        });
        found.map_or(Self::Characters, |delimiter| Self::Delimited {
            delimiter,
            has_terminator: is_terminator(rows, delimiter),
        })
    }
}

/// A `|` may be a wall too, and one between single symbols most likely is.
fn fits_pipes<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let inner_cells = |row: &'a str| split(row.trim().trim_matches('|'), '|');
    let least = if rows.clone().any(|row| row.contains(" | ")) { 2 } else { 3 };
    rows.clone().any(|row| inner_cells(row).filter(|cell| !cell.is_empty()).count() >= least)
        && fits(rows, '|')
}

fn fits<'a>(rows: impl Iterator<Item = &'a str> + Clone, delimiter: char) -> bool {
    let counts = rows.clone().map(|row| split(row, delimiter).count());
    let cells = rows
        .clone()
        .flat_map(|row| split(row, delimiter).take(SAMPLED_CELLS))
        .filter(|cell| !cell.is_empty());
    let numbers = cells.clone().filter(|cell| cell.contains(|c: char| c.is_ascii_digit())).count();
    let are_numbers = numbers * 2 > cells.clone().count();
    let are_single = cells.clone().all(|cell| cells_of(cell).nth(1).is_none());
    let is_ragged = counts.clone().min() != counts.clone().max();
    // Digits can be characters too, as in `11111` above `1   1`.
    let widths = rows.clone().map(|row| row.chars().count());
    let is_picture = is_ragged
        && !are_single
        && (widths.clone().min() == widths.max()
            || rows.clone().any(|row| row.len() > 2 && !row.contains(delimiter)));
    // Other lines among these, such as titles, are then refused rather than read as a picture.
    let is_row_of_numbers = |row: &&str| {
        let cells = split(row.trim_matches([' ', delimiter]), delimiter).take(SAMPLED_CELLS);
        cells.clone().count() > 2 && cells.clone().all(|cell| cell.parse::<f64>().is_ok())
    };
    // As ground, a comma would stand beside another somewhere.
    let has_no_gaps =
        rows.clone().all(|row| !split(row.trim_end_matches([' ', delimiter]), delimiter).any(str::is_empty));
    match delimiter {
        _ if counts.max() < Some(2) => false,
        BLANKS => are_numbers && !is_picture,
        _ if rows.filter(is_row_of_numbers).count() > 1 => true,
        '\t' => are_numbers || are_single,
        _ => (are_numbers && !is_picture) || (are_single && (!is_ragged || has_no_gaps)),
    }
}

fn is_terminator<'a>(mut rows: impl DoubleEndedIterator<Item = &'a str> + Clone, delimiter: char) -> bool {
    let ends_with_it = |row: &str| row.trim_end_matches(' ').ends_with(delimiter);
    let count = |row: &str| split(row, delimiter).count();
    let Some(last) = rows.next_back() else { return false };
    delimiter != BLANKS
        && rows.clone().all(ends_with_it)
        && (ends_with_it(last) || rows.next().is_some_and(|first| count(first) > count(last)))
}
