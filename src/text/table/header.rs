//! Finds a table's header, or its first row of numbers, past any titles and comments.

use anyhow::{Result, anyhow};

use super::cells::{BLANKS, DELIMITERS, Split, SplitRow, comment};
use super::names::{CoordinateName, are_in_usual_order};
use super::schema::{Header, NoTable, Schema, count_numbers};
use crate::text::lines::{Lines, excerpt};

const MAX_TITLE_LINES: usize = 100;

/// Each line above a table is split in many ways, which takes too long for more than this.
const MAX_HEADER_BYTES: usize = 1 << 20;

/// Reads up to and including the header, or else the first row.
pub fn find_header(schema: &impl Schema, lines: &mut Lines, cells: &mut SplitRow) -> Result<Header> {
    let mut search =
        HeaderSearch { schema, commented: None, doubt: None, titles: Vec::new(), last_comment: None };
    loop {
        cells.row.clear();
        if search.titles.len() > MAX_TITLE_LINES || !lines.append_to(&mut cells.row)? {
            return Err(search.give_up());
        }
        let line = lines.number;
        if cells.row.len() <= MAX_HEADER_BYTES && has_name_that_goes_on(cells) && !cells.close_quote(lines) {
            return Err(search.stranger(line, "a quote opens here and is not closed"));
        }
        if cells.row.len() > MAX_HEADER_BYTES && search.commented.is_none() {
            return Err(search.stranger(line, "the line is longer than a header's limit of 1 MiB"));
        }
        if let Some(header) = search.consider(cells, line)? {
            return header.unambiguous(schema, line);
        }
    }
}

/// A title may well start with a quote and leave it open, so only later cells count.
fn has_name_that_goes_on(cells: &mut SplitRow) -> bool {
    comment(&cells.row).is_none()
        && DELIMITERS.into_iter().any(|delimiter| {
            delimiter != BLANKS && cells.split(delimiter) == Split::OpenQuote && cells.count() > 0
        })
}

/// What the lines above a table have shown so far.
struct HeaderSearch<'a, S> {
    schema: &'a S,
    /// The last comment that would do as a header.
    commented: Option<Header>,
    /// The first sign that the table is damaged, to report unless a sound header follows.
    doubt: Option<anyhow::Error>,
    titles: Vec<Title>,
    /// The last comment that is mostly names of coordinates.
    last_comment: Option<(u64, Header)>,
}

/// A line that is neither a header nor a row.
struct Title {
    line: u64,
    text: Vec<u8>,
}

impl<S: Schema> HeaderSearch<'_, S> {
    /// Takes one line, and gives the header if that line starts the table.
    fn consider(&mut self, cells: &mut SplitRow, line: u64) -> Result<Option<Header>> {
        if let Some(text) = comment(&cells.row).map(<[u8]>::to_vec) {
            // The table decides whether a line such as `#1,0,0` is a row.
            if let Some(header) = (!text.starts_with(b" ")).then(|| self.commented_above(cells)).flatten() {
                return Ok(Some(header));
            }
            cells.row = text;
            self.remember_comment(cells, line);
            return Ok(None);
        }
        if cells.row.iter().all(|byte| byte.is_ascii_whitespace() || DELIMITERS.contains(byte)) {
            return Ok(None);
        }
        let named = (cells.row.len() <= MAX_HEADER_BYTES).then(|| self.named(cells, line)).flatten();
        if let Some(header) = named.or_else(|| self.commented_above(cells)) {
            return Ok(Some(header));
        }
        let header = self.positional(cells, line)?;
        if header.is_none() {
            self.titles.push(Title { line, text: cells.row.clone() });
        }
        Ok(header)
    }

    /// NumPy writes its header as a comment. `#,px,…` also lands here.
    fn remember_comment(&mut self, cells: &mut SplitRow, line: u64) {
        let is_whole = |header: &Header| self.schema.missing(&header.names).is_empty();
        if let Some(header) = Header::read(self.schema, cells).filter(is_whole) {
            self.commented = Some(header);
        }
        let names_coordinates = |header: &Header| {
            let coordinates =
                header.names.iter().filter(|name| CoordinateName::readings(name).next().is_some());
            header.names.len() > 1 && coordinates.count() * 3 >= header.names.len() * 2
        };
        let mut readings =
            DELIMITERS.into_iter().filter_map(|delimiter| Header::split(self.schema, cells, delimiter));
        if let Some(header) = readings.find(names_coordinates) {
            self.last_comment = Some((line, header));
        }
    }

    fn named(&mut self, cells: &mut SplitRow, line: u64) -> Option<Header> {
        let header = Header::read(self.schema, cells)?;
        let missing = self.schema.missing(&header.names);
        if !missing.is_empty() && self.doubt.is_none() {
            let cause = format!("the header has no column {}", missing.join(", "));
            self.doubt = Some(anyhow!("line {line}: {cause}; expected {}", self.schema.expected()));
        }
        missing.is_empty().then_some(header)
    }

    /// The commented header, if the line is a row for it.
    fn commented_above(&mut self, cells: &mut SplitRow) -> Option<Header> {
        let header = self.commented.take_if(|header| self.schema.has_data(cells, header.delimiter))?;
        Some(Header { row_is_pending: true, ..header })
    }

    /// The columns that a row of numbers stands for, by its width.
    fn positional(&mut self, cells: &mut SplitRow, line: u64) -> Result<Option<Header>> {
        let Some(delimiter) = numeric_delimiter(cells) else { return Ok(None) };
        let width = cells.filled();
        let Some(names) = self.schema.unnamed().into_iter().find(|names| names.len() == width) else {
            if self.doubt.is_none() {
                self.doubt = Some(self.stranger(line, &format!("the row has {width} cells and no header")));
            }
            return Ok(None);
        };
        let fault = self
            .doubt
            .take()
            .or_else(|| self.unknown_header(delimiter, width))
            .or_else(|| self.unknown_comment(&names))
            .or_else(|| self.row_name(cells, line));
        let header = Header { delimiter, names, units: Vec::new(), text: Vec::new(), row_is_pending: true };
        fault.map_or(Ok(Some(header)), Err)
    }

    /// A title as wide as the rows is a header with other names, or a damaged row. R's header is
    /// one cell short, because its rows start with their names.
    fn unknown_header(&self, delimiter: u8, width: usize) -> Option<anyhow::Error> {
        let mut cells = SplitRow::default();
        let title = self.titles.iter().find(|title| {
            cells.row.clone_from(&title.text);
            let is_row = numeric_delimiter(&mut cells).is_some()
                || count_numbers(&mut cells, delimiter) > 1 && delimiter != BLANKS;
            cells.split(delimiter);
            let is_name = |cell: &[u8]| cell.iter().any(|byte| b"0123456789xyzXYZ".contains(byte));
            let is_prose =
                delimiter == BLANKS && !title.text.starts_with(b"\"") && !cells.iter().all(is_name);
            is_row || cells.filled() == width || (cells.filled() == width - 1 && width > 2 && !is_prose)
        })?;
        Some(
            self.stranger(
                title.line,
                &format!("{} is neither a known header nor a row", excerpt(&title.text)),
            ),
        )
    }

    /// A comment that names the columns in some other order.
    fn unknown_comment(&self, columns: &[String]) -> Option<anyhow::Error> {
        let (line, Header { names, text, .. }) = self.last_comment.as_ref()?;
        (names.len() == columns.len() && !are_in_usual_order(names, columns)).then(|| {
            let cause = format!("the comment {} names columns that aren't known", excerpt(text.trim_ascii()));
            anyhow!("line {line}: {cause}; expected {}", self.schema.expected())
        })
    }

    /// R quotes a row's name, and not its numbers.
    fn row_name(&self, cells: &SplitRow, line: u64) -> Option<anyhow::Error> {
        let is_only_quoted_cell =
            cells.row.starts_with(b"\"") && memchr::memchr_iter(b'"', &cells.row).count() == 2;
        (is_only_quoted_cell && cells.get(0).iter().all(u8::is_ascii_digit)).then(|| {
            let cause = "only the first cell is quoted, as the name of a row would be; add a header";
            anyhow!("line {line}: {cause}; expected {}", self.schema.expected())
        })
    }

    fn give_up(mut self) -> anyhow::Error {
        self.doubt.take().unwrap_or_else(|| {
            let cause = match self.titles.first() {
                Some(title) => format!("line {}: {} starts no table", title.line, excerpt(&title.text)),
                None => "there are no rows".into(),
            };
            NoTable { nearest: None, message: format!("{cause}; expected {}", self.schema.expected()) }.into()
        })
    }

    /// A fault that text of some other kind could show just as well.
    fn stranger(&self, line: u64, cause: &str) -> anyhow::Error {
        let nearest = format!("line {line}: {cause}");
        NoTable { message: format!("{nearest}; expected {}", self.schema.expected()), nearest: Some(nearest) }
            .into()
    }
}

/// The delimiter that makes the row mostly numbers, if one does. The row is left split by it.
fn numeric_delimiter(cells: &mut SplitRow) -> Option<u8> {
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&delimiter| count_numbers(cells, delimiter))?;
    let numbers = count_numbers(cells, delimiter);
    (numbers > 1 && numbers * 2 > cells.filled()).then_some(delimiter)
}
