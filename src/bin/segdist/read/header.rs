//! Finds a table's header, or its first row of numbers, past any titles and comments.

use anyhow::{Result, anyhow, bail};

use super::cells::{BLANKS, Cells, DELIMITERS, Split, comment};
use super::number;
use super::text::{Lines, excerpt, to_text};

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

impl Schema {
    /// The row's best reading as a header, and the required names that it lacks.
    fn read_names(&self, cells: &mut Cells) -> Option<(Header, Vec<&'static str>)> {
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
        (is_plausible && !is_prose)
            .then(|| (Header { delimiter, names, text: cells.row.clone(), row_is_pending: false }, missing))
    }

    /// Reads up to and including the header, or else the first row.
    pub fn find_header(&self, lines: &mut Lines, cells: &mut Cells) -> Result<Header> {
        let (mut commented, mut doubt, mut titles) = (None, None, Vec::<(u64, Vec<u8>)>::new());
        loop {
            cells.row.clear();
            if titles.len() > MAX_TITLE_LINES || !lines.append_to(&mut cells.row)? {
                return Err(doubt.unwrap_or_else(|| match titles.first() {
                    Some((line, text)) => {
                        anyhow!("line {line}: {} starts no table; expected {}", excerpt(text), self.expected)
                    }
                    None => anyhow!("there are no rows; expected {}", self.expected),
                }));
            }
            let line = lines.number;
            if let Some(text) = comment(&cells.row) {
                // NumPy writes its header as a comment. `#,px,…` also lands here.
                cells.row = text.to_vec();
                commented = self.read_names(cells).filter(|(_, missing)| missing.is_empty()).or(commented);
                continue;
            }
            if cells.row.iter().all(|byte| byte.is_ascii_whitespace() || DELIMITERS.contains(byte)) {
                continue;
            }
            match self.read_names(cells) {
                Some((header, missing)) if missing.is_empty() => return self.without_repeats(header, line),
                Some((_, missing)) => {
                    doubt = doubt.or(Some(anyhow!(
                        "line {line}: the header has no column {}; expected {}",
                        missing.join(", "),
                        self.expected
                    )));
                }
                None => {}
            }
            if let Some((header, _)) =
                commented.take_if(|(header, _)| count_numbers(cells, header.delimiter) > 1)
            {
                return self.without_repeats(Header { row_is_pending: true, ..header }, line);
            }
            if let Some(delimiter) = numeric_delimiter(cells) {
                let width = cells.filled();
                let Some(names) = self.unnamed.iter().find(|names| names.split(',').count() == width) else {
                    doubt = doubt.or(Some(anyhow!(
                        "line {line}: the row has {width} cells and no header; expected {}",
                        self.expected
                    )));
                    titles.push((line, cells.row.clone()));
                    continue;
                };
                if let Some(error) = doubt.or_else(|| self.unknown_header(titles, delimiter, width)) {
                    return Err(error);
                }
                let names = names.split(',').map(String::from).collect();
                return Ok(Header { delimiter, names, text: Vec::new(), row_is_pending: true });
            }
            titles.push((line, cells.row.clone()));
        }
    }

    /// A title as wide as the rows is a header with other names, or a damaged row.
    fn unknown_header(
        &self,
        titles: Vec<(u64, Vec<u8>)>,
        delimiter: u8,
        width: usize,
    ) -> Option<anyhow::Error> {
        let mut cells = Cells::default();
        titles.into_iter().find_map(|(line, row)| {
            cells.row = row;
            let is_row = numeric_delimiter(&mut cells).is_some()
                || count_numbers(&mut cells, delimiter) > 1 && delimiter != BLANKS;
            cells.split(delimiter);
            (is_row || cells.filled() == width).then(|| {
                anyhow!(
                    "line {line}: {} is neither a known header nor a row; expected {}",
                    excerpt(&cells.row),
                    self.expected
                )
            })
        })
    }

    fn without_repeats(&self, header: Header, line: u64) -> Result<Header> {
        match self.names.iter().find(|known| header.names.iter().filter(|name| name == known).count() > 1) {
            Some(name) => bail!("line {line}: the header has more than one column {name}"),
            None => Ok(header),
        }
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
