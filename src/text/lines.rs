//! Bytes to lines, whatever the encoding and line ending.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass through.
fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let encoding = match start[..] {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            return Err(io::Error::other("UTF-32 is not read; save the file as UTF-8"));
        }
        [b'P', b'K', 3, 4] | [0x1f, 0x8b, ..] => {
            return Err(io::Error::other(
                "this is a compressed file or a workbook; unpack it, or save it as CSV",
            ));
        }
        [1..=255, 0, _, 0] => Some(UTF_16LE),
        [0, 1..=255, 0, _] => Some(UTF_16BE),
        _ => None,
    };
    let whole = Cursor::new(start).chain(source);
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(whole),
    ))
}

pub fn require_size(bytes: u64, limit: usize) -> Result<()> {
    if bytes > limit as u64 {
        bail!("the file is larger than the limit of {} MiB", limit >> 20);
    }
    Ok(())
}

/// A whole file as text, if it has at most `limit` bytes.
pub fn whole_text(source: impl Read, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    decoded(source)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    require_size(bytes.len() as u64, limit)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| to_text(error.as_bytes()).into()))
}

/// UTF-8 if the bytes are that, and otherwise Windows-1252, which loses none of them.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The start of some input, quoted for a message.
pub fn excerpt(bytes: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text: String = to_text(&bytes[..bytes.len().min(4 * SHOWN)]).chars().take(SHOWN + 1).collect();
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
    pub fn new(source: impl Read + 'a, limit: usize) -> Result<Self> {
        Ok(Self {
            source: BufReader::with_capacity(1 << 16, decoded(source)?),
            limit,
            after_carriage_return: false,
            number: 0,
        })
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
                bail!(
                    "line {}: the row is longer than the limit of {} MiB",
                    self.number + 1,
                    self.limit >> 20
                );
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
