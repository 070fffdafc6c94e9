//! Decides how the rows of a text grid part into cells.

use super::builder::{cells_of, role_of};
use super::lines::Line;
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
    pub fn of(lines: &[Line], rules: &Rules) -> Self {
        let rows: Vec<&str> =
            lines.iter().map(|&(_, row)| row).filter(|row| !row.trim().is_empty()).collect();
        let sample = &rows[..rows.len().min(SAMPLED_ROWS)];
        let found = DELIMITERS.into_iter().chain([BLANKS]).find(|&delimiter| match delimiter {
            '|' => role_of('|', rules).is_none() && fits_pipes(sample.to_vec()),
            _ => fits(sample, delimiter),
        });
        found.map_or(Self::Characters, |delimiter| Self::Delimited {
            delimiter,
            has_terminator: is_terminator(&rows, delimiter),
        })
    }
}

/// A `|` may be a wall too, and one between single symbols most likely is.
fn fits_pipes(mut rows: Vec<&str>) -> bool {
    rows.retain(|row| !is_markdown_rule(row));
    let inner_cells =
        |row: &str| split(row.trim().trim_matches('|'), '|').filter(|cell| !cell.is_empty()).count();
    let least = if rows.iter().any(|row| row.contains(" | ")) { 2 } else { 3 };
    rows.iter().any(|row| inner_cells(row) >= least) && fits(&rows, '|')
}

fn fits(rows: &[&str], delimiter: char) -> bool {
    let first_cells = |row| split(row, delimiter).take(SAMPLED_CELLS).collect::<Vec<&str>>();
    let counts: Vec<usize> = rows.iter().map(|row| split(row, delimiter).count()).collect();
    if counts.iter().all(|&count| count < 2) {
        return false;
    }
    let mut cells = rows.iter().map(|row| first_cells(row)).collect::<Vec<_>>().concat();
    cells.retain(|cell| !cell.is_empty());
    let numbers = cells.iter().filter(|cell| cell.contains(|c: char| c.is_ascii_digit())).count();
    let are_numbers = numbers * 2 > cells.len();
    let are_single = cells.iter().all(|cell| cells_of(cell).nth(1).is_none());
    let is_ragged = counts.iter().any(|&count| count != counts[0]);
    // Digits can be characters too, as in `11111` above `1   1`.
    let is_picture = is_ragged
        && !are_single
        && (rows.iter().all(|row| row.chars().count() == rows[0].chars().count())
            || rows.iter().any(|row| row.len() > 2 && !row.contains(delimiter)));
    // Other lines among these, such as titles, are then refused rather than read as a picture.
    let is_row_of_numbers =
        |cells: &Vec<&str>| cells.len() > 2 && cells.iter().all(|cell| cell.parse::<f64>().is_ok());
    let trimmed = rows.iter().map(|row| first_cells(row.trim_matches([' ', delimiter])));
    // As ground, a comma would stand beside another somewhere.
    let has_gap = |row: &&str| split(row.trim_end_matches([' ', delimiter]), delimiter).any(str::is_empty);
    match delimiter {
        BLANKS => are_numbers && !is_picture,
        _ if trimmed.filter(is_row_of_numbers).count() > 1 => true,
        '\t' => are_numbers || are_single,
        _ => (are_numbers && !is_picture) || (are_single && !(is_ragged && rows.iter().any(has_gap))),
    }
}

fn is_terminator(rows: &[&str], delimiter: char) -> bool {
    let ends_with_it = |row: &&str| row.trim_end_matches(' ').ends_with(delimiter);
    let count = |row: &str| split(row, delimiter).count();
    let Some((last, others)) = rows.split_last() else { return false };
    delimiter != BLANKS
        && others.iter().all(ends_with_it)
        && (ends_with_it(last) || others.first().is_some_and(|first| count(first) > count(last)))
}
