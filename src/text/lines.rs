//! Decoded text as lines, whatever their ending.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail};

use crate::Error;

/// Part of a decoded line. It is cut only at ASCII characters, so it is still UTF-8.
pub fn to_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}

/// The start of some input, quoted for a message.
pub fn excerpt(bytes: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text: String =
        String::from_utf8_lossy(&bytes[..bytes.len().min(4 * SHOWN + 4)]).chars().take(SHOWN + 1).collect();
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Lines that end in LF, CRLF or CR.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    limit: usize,
    after_carriage_return: bool,
    /// The number of the last line read, from 1.
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(decoded: impl Read + 'a, limit: usize) -> Self {
        Self {
            source: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            limit,
            after_carriage_return: false,
            number: 0,
        }
    }

    /// Appends the next line to `line`, without its ending. False at the end of the input.
    pub fn append_to(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        let start = line.len();
        loop {
            let buffer = self.source.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let exhausted = buffer.is_empty();
            let taken = end.unwrap_or(buffer.len());
            if line.len() + taken > self.limit {
                let (number, limit) = (self.number + 1, self.limit >> 20);
                bail!(Error::too_large(format!(
                    "line {number}: the row is longer than the limit of {limit} MiB"
                )));
            }
            line.extend_from_slice(&buffer[..taken]);
            self.after_carriage_return = buffer.get(taken) == Some(&b'\r');
            self.source.consume(taken + usize::from(end.is_some()));
            if end.is_some() || exhausted {
                let found = end.is_some() || line.len() > start;
                self.number += u64::from(found);
                return Ok(found);
            }
        }
    }
}
