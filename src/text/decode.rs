//! Bytes to text. Everything downstream sees UTF-8, with U+FFFD for bytes that don't decode.

use std::io::{self, Cursor, Read};
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

/// The encoding of files that have no byte-order mark. By default it is UTF-8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(|encoding| Self(Some(encoding))).ok_or_else(|| {
            Error::invalid(format!("{label:?} is not an encoding's label, such as windows-1252 or shift_jis"))
        })
    }
}

impl Encoding {
    pub fn decode<'a>(self, mut source: impl Read + 'a) -> io::Result<impl Read + 'a> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let unmarked = match start[..] {
            [1..=255, 0, _, 0] => UTF_16LE,
            [0, 1..=255, 0, _] => UTF_16BE,
            _ => UTF_8,
        };
        Ok(DecodeReaderBytesBuilder::new()
            .encoding(Some(self.0.unwrap_or(unmarked)))
            .bom_override(true)
            .build(Cursor::new(start).chain(source)))
    }
}

pub fn require_size(bytes: u64, limit: usize) -> io::Result<()> {
    if bytes > limit as u64 {
        return Err(io::Error::other(format!("the file is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// A whole file as text, if it has at most `limit` bytes.
pub fn whole_text(source: impl Read, limit: usize) -> io::Result<String> {
    let mut text = Vec::new();
    Encoding::default().decode(source)?.take(limit as u64 + 1).read_to_end(&mut text)?;
    require_size(text.len() as u64, limit)?;
    String::from_utf8(text).map_err(io::Error::other)
}
