//! Splits a row into cells.

use std::ops::Range;

use crate::text::lines::Lines;

/// Stands for any run of spaces and tabs.
pub const BLANKS: u8 = b' ';

/// In order of preference.
pub const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', BLANKS];

/// The rest of a longer row is one more cell, which bounds the memory that splitting takes.
const MAX_CELLS: usize = 1 << 20;

#[derive(Default)]
pub struct SplitRow {
    pub row: Vec<u8>,
    /// Without quotes or surrounding blanks. A doubled quote inside is still doubled.
    spans: Vec<Range<usize>>,
    /// Where the last cell starts, if its quote is still open.
    open_from: Option<usize>,
}

#[derive(PartialEq)]
pub enum Split {
    Done,
    /// The row ends inside quotes.
    OpenQuote,
    /// Text follows a closing quote. The cell keeps its quotes.
    StrayQuote,
}

impl SplitRow {
    pub fn split(&mut self, delimiter: u8) -> Split {
        let row = &self.row[..];
        let is_padding = |byte: u8| byte == b' ' || (byte == b'\t' && delimiter != b'\t');
        let skip_padding =
            |from: usize| from + row[from..].iter().take_while(|&&byte| is_padding(byte)).count();
        let next_delimiter = |from: usize| {
            let second = if delimiter == BLANKS { b'\t' } else { delimiter };
            memchr::memchr2(delimiter, second, &row[from..]).map_or(row.len(), |offset| from + offset)
        };
        self.spans.clear();
        self.open_from = None;
        let mut position = 0;
        let mut outcome = Split::Done;
        loop {
            let start = skip_padding(position);
            if self.spans.len() == MAX_CELLS {
                self.spans.push(start..row.len());
                return outcome;
            }
            let quoted = match row.get(start) {
                Some(b'"') => match closing_quote(row, start + 1) {
                    None => {
                        self.open_from = Some(start + 1);
                        return Split::OpenQuote;
                    }
                    close => close,
                },
                _ => None,
            };
            let end = next_delimiter(quoted.unwrap_or(start));
            let trimmed = start..start + row[start..end].trim_ascii_end().len();
            self.spans.push(match quoted {
                Some(close) if close + 1 == trimmed.end => start + 1..close,
                Some(_) => {
                    outcome = Split::StrayQuote;
                    trimmed
                }
                None => trimmed,
            });
            if end == row.len() || (delimiter == BLANKS && skip_padding(end) == row.len()) {
                return outcome;
            }
            position = end + 1;
        }
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    /// The number of cells up to the last one that isn't empty.
    pub fn filled(&self) -> usize {
        self.spans.iter().rposition(|span| !span.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn get(&self, index: usize) -> &[u8] {
        self.spans.get(index).map_or(&[], |span| &self.row[span.clone()])
    }

    /// As much as there is of a cell that goes on in the next line.
    pub fn open_cell(&self) -> Option<&[u8]> {
        self.open_from.map(|start| &self.row[start..])
    }

    /// Takes in more lines until the open quote is closed. False if it never is.
    pub fn close_quote(&mut self, lines: &mut Lines) -> bool {
        // Splitting again only once the quotes balance keeps a long cell linear in time.
        let mut quotes = 1;
        while quotes % 2 == 1 {
            self.row.push(b'\n');
            let start = self.row.len();
            if !matches!(lines.append_to(&mut self.row), Ok(true)) {
                return false;
            }
            quotes += memchr::memchr_iter(b'"', &self.row[start..]).count();
        }
        true
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.filled()).map(|index| self.get(index))
    }
}

fn closing_quote(row: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let quote = from + memchr::memchr(b'"', &row[from..])?;
        if row.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

/// What follows the comment marker, if the line is a comment. A Markdown fence is an empty one.
pub fn comment(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_start();
    if line.strip_prefix(b"```").is_some_and(|label| label.trim_ascii().iter().all(u8::is_ascii_alphabetic)) {
        return Some(&[]);
    }
    line.strip_prefix(b"#").filter(|text| !is_spreadsheet_error(text)).or_else(|| line.strip_prefix(b"//"))
}

/// Whether a `#` starts a cell such as `#DIV/0!`, `#N/A` or `####`, and so a damaged row.
fn is_spreadsheet_error(text: &[u8]) -> bool {
    let Some(end) = text.iter().position(|byte| DELIMITERS.contains(byte)) else { return false };
    let word = &text[..end];
    let starts_number = text[end + 1..].first().is_some_and(|byte| b"+-.0123456789".contains(byte));
    let is_code = word.ends_with(b"!") || word.ends_with(b"?") || word == b"N/A";
    let is_too_wide = word.len() > 2 && word.iter().all(|&byte| byte == b'#') && text[end] != BLANKS;
    (is_code && !word.iter().any(u8::is_ascii_lowercase) && (starts_number || text[end] != BLANKS))
        || is_too_wide
}
