//! Finds a table's header, or its first row of numbers, past any titles and comments.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::{Result, anyhow, bail};

use super::cells::{BLANKS, Cells, DELIMITERS, Split, comment};
use super::lines::{Lines, excerpt, to_text};
use super::number;

const MAX_TITLE_LINES: usize = 100;

pub type HasColumn<'a> = &'a dyn Fn(&str) -> bool;

/// The columns that a kind of table can have.
pub struct Schema {
    pub names: Vec<String>,
    /// Given which names a header has, the required names that it lacks.
    pub missing: fn(HasColumn) -> Vec<&'static str>,
    /// The columns of a file without a header, for each width that it can have.
    pub unnamed: &'static [&'static str],
    /// What is expected, for messages.
    pub expected: &'static str,
}

pub struct Header {
    pub delimiter: u8,
    /// Every column's name, in normal form.
    pub names: Vec<String>,
    /// Empty if there was no header line.
    pub text: Vec<u8>,
    /// The cells hold the first data row already.
    pub row_is_pending: bool,
}

/// `P_X` and `p.x` are both `px`.
pub fn normal_form(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || "_.'\"\u{feff}\u{200b}".contains(c), "")
}

/// A row read as a header.
struct Reading {
    header: Header,
    /// The required names that it lacks.
    missing: Vec<&'static str>,
}

impl Schema {
    /// The row's best reading as a header.
    fn read_names(&self, cells: &mut Cells) -> Option<Reading> {
        let known = |names: &[String]| names.iter().filter(|name| self.names.contains(name)).count();
        let mut best: Option<(u8, Vec<String>)> = None;
        for delimiter in DELIMITERS {
            let is_whole = cells.split(delimiter) != Split::OpenQuote;
            let names: Vec<String> = cells.iter().map(|cell| normal_form(&to_text(cell))).collect();
            // Several tabs in a row are alignment.
            let is_aligned = delimiter == b'\t' && names.iter().skip(1).any(String::is_empty);
            if is_whole && !is_aligned && known(&names) > best.as_ref().map_or(0, |(_, names)| known(names)) {
                best = Some((delimiter, names));
            }
        }
        let (delimiter, names) = best?;
        let missing = (self.missing)(&|wanted| names.iter().any(|name| name == wanted));
        // Prose can mention every column, so words between blanks must be mostly column names.
        let is_prose = delimiter == BLANKS
            && (known(&names) * 2 < names.len() || names.iter().any(|name| name.ends_with([',', ':'])));
        let is_plausible = missing.is_empty() || known(&names) > 1;
        (is_plausible && !is_prose).then(|| Reading {
            header: Header { delimiter, names, text: cells.row.clone(), row_is_pending: false },
            missing,
        })
    }

    /// Reads up to and including the header, or else the first row.
    pub fn find_header(&self, lines: &mut Lines, cells: &mut Cells) -> Result<Header> {
        let mut search = Search { schema: self, commented: None, doubt: None, titles: Vec::new() };
        loop {
            cells.row.clear();
            if search.titles.len() > MAX_TITLE_LINES || !lines.append_to(&mut cells.row)? {
                return Err(search.give_up());
            }
            if let Some(header) = search.consider(cells, lines.number)? {
                return Ok(header);
            }
        }
    }

    fn without_repeats(&self, header: Header, line: u64) -> Result<Header> {
        match self.names.iter().find(|known| header.names.iter().filter(|name| name == known).count() > 1) {
            Some(name) => bail!("line {line}: the header has more than one column {name}"),
            None => Ok(header),
        }
    }
}

/// What the lines above a table have shown so far.
struct Search<'a> {
    schema: &'a Schema,
    /// The last comment that would do as a header.
    commented: Option<Header>,
    /// The first sign that the table is damaged, to report unless a sound header follows.
    doubt: Option<anyhow::Error>,
    titles: Vec<Title>,
}

/// A line that is neither a header nor a row.
struct Title {
    line: u64,
    text: Vec<u8>,
}

impl Search<'_> {
    /// Takes one line, and gives the header if that line starts the table.
    fn consider(&mut self, cells: &mut Cells, line: u64) -> Result<Option<Header>> {
        if let Some(text) = comment(&cells.row) {
            // NumPy writes its header as a comment. `#,px,…` also lands here.
            cells.row = text.to_vec();
            if let Some(Reading { header, missing }) = self.schema.read_names(cells)
                && missing.is_empty()
            {
                self.commented = Some(header);
            }
            return Ok(None);
        }
        if cells.row.iter().all(|byte| byte.is_ascii_whitespace() || DELIMITERS.contains(byte)) {
            return Ok(None);
        }
        if let Some(header) = self.named(cells, line) {
            return self.schema.without_repeats(header, line).map(Some);
        }
        let header = self.positional(cells, line)?;
        if header.is_none() {
            self.titles.push(Title { line, text: cells.row.clone() });
        }
        Ok(header)
    }

    /// The line as a header, or the commented header if the line is a row for it.
    fn named(&mut self, cells: &mut Cells, line: u64) -> Option<Header> {
        if let Some(Reading { header, missing }) = self.schema.read_names(cells) {
            if missing.is_empty() {
                return Some(header);
            }
            self.note_doubt(line, &format!("the header has no column {}", missing.join(", ")));
        }
        let header = self.commented.take_if(|header| count_numbers(cells, header.delimiter) > 1)?;
        Some(Header { row_is_pending: true, ..header })
    }

    /// The columns that a row of numbers stands for, by its width.
    fn positional(&mut self, cells: &mut Cells, line: u64) -> Result<Option<Header>> {
        let Some(delimiter) = numeric_delimiter(cells) else { return Ok(None) };
        let width = cells.filled();
        let Some(names) = self.schema.unnamed.iter().find(|names| names.split(',').count() == width) else {
            self.note_doubt(line, &format!("the row has {width} cells and no header"));
            return Ok(None);
        };
        if let Some(error) = self.doubt.take().or_else(|| self.unknown_header(delimiter, width)) {
            return Err(error);
        }
        let names = names.split(',').map(String::from).collect();
        Ok(Some(Header { delimiter, names, text: Vec::new(), row_is_pending: true }))
    }

    /// A title as wide as the rows is a header with other names, or a damaged row.
    fn unknown_header(&self, delimiter: u8, width: usize) -> Option<anyhow::Error> {
        let mut cells = Cells::default();
        let title = self.titles.iter().find(|title| {
            cells.row.clone_from(&title.text);
            let is_row = numeric_delimiter(&mut cells).is_some()
                || count_numbers(&mut cells, delimiter) > 1 && delimiter != BLANKS;
            cells.split(delimiter);
            is_row || cells.filled() == width
        })?;
        Some(self.fault(title.line, &format!("{} is neither a known header nor a row", excerpt(&title.text))))
    }

    fn note_doubt(&mut self, line: u64, cause: &str) {
        if self.doubt.is_none() {
            self.doubt = Some(self.fault(line, cause));
        }
    }

    fn give_up(mut self) -> anyhow::Error {
        self.doubt.take().unwrap_or_else(|| match self.titles.first() {
            Some(title) => self.fault(title.line, &format!("{} starts no table", excerpt(&title.text))),
            None => anyhow!("there are no rows; expected {}", self.schema.expected),
        })
    }

    fn fault(&self, line: u64, cause: &str) -> anyhow::Error {
        anyhow!("line {line}: {cause}; expected {}", self.schema.expected)
    }
}

pub fn count_numbers(cells: &mut Cells, delimiter: u8) -> usize {
    cells.split(delimiter);
    cells.iter().filter(|cell| number::any::<f64>(&to_text(cell)).is_ok()).count()
}

/// The delimiter that makes the row mostly numbers, if one does. The row is left split by it.
fn numeric_delimiter(cells: &mut Cells) -> Option<u8> {
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&delimiter| count_numbers(cells, delimiter))?;
    let numbers = count_numbers(cells, delimiter);
    (numbers > 1 && numbers * 2 > cells.filled()).then_some(delimiter)
}

/// Of a set of coordinate columns, those that a header lacks. One z column calls for all of them.
pub fn lacking(columns: &[&'static str], has: HasColumn) -> Vec<&'static str> {
    let is_spatial = columns.iter().any(|name| name.ends_with('z') && has(name));
    columns.iter().copied().filter(|name| !has(name) && (is_spatial || !name.ends_with('z'))).collect()
}
