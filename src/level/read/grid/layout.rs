//! Decides how the rows of a text grid part into cells.

/// How many rows the decision looks at, and how much of each.
const SAMPLED_ROWS: usize = 200;
const SAMPLED_CELLS: usize = 1000;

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
    cells
        .filter(move |cell| delimiter != BLANKS || !cell.is_empty())
        .map(|cell| cell.trim().trim_matches('"'))
}

impl Layout {
    pub fn of<'a>(rows: impl DoubleEndedIterator<Item = &'a str> + Clone) -> Self {
        let rows = rows.filter(|row| !row.trim().is_empty());
        let found = [';', ',', '\t', BLANKS]
            .into_iter()
            .find(|&delimiter| fits(rows.clone().take(SAMPLED_ROWS), delimiter));
        found.map_or(Self::Characters, |delimiter| Self::Delimited {
            delimiter,
            has_terminator: is_terminator(rows, delimiter),
        })
    }
}

fn fits<'a>(rows: impl Iterator<Item = &'a str> + Clone, delimiter: char) -> bool {
    let counts = rows.clone().map(|row| split(row, delimiter).count());
    let cells = rows
        .clone()
        .flat_map(|row| split(row, delimiter).take(SAMPLED_CELLS))
        .filter(|cell| !cell.is_empty());
    let numbers = cells.clone().filter(|cell| cell.contains(|c: char| c.is_ascii_digit())).count();
    let are_numbers = numbers * 2 > cells.clone().count();
    let are_single = cells.clone().all(|cell| cell.chars().nth(1).is_none());
    let is_ragged = counts.clone().min() != counts.clone().max();
    // Digits can be characters too, as in `11111` above `1   1`.
    let widths = rows.clone().map(|row| row.chars().count());
    let is_picture = is_ragged
        && !are_single
        && (widths.clone().min() == widths.max()
            || rows.clone().any(|row| row.len() > 2 && !row.contains(delimiter)));
    // Other lines among these, such as titles, are then refused rather than read as a picture.
    let is_row_of_numbers = |row: &&str| {
        let cells = split(row, delimiter).take(SAMPLED_CELLS);
        cells.clone().count() > 2 && cells.clone().all(|cell| cell.parse::<f64>().is_ok())
    };
    match delimiter {
        _ if counts.max() < Some(2) => false,
        BLANKS => are_numbers && !is_picture,
        _ if rows.filter(is_row_of_numbers).count() > 1 => true,
        '\t' => are_numbers || are_single,
        _ => (are_numbers && !is_picture) || (are_single && !is_ragged),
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
