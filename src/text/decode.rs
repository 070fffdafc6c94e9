//! Bytes to text. Everything downstream sees UTF-8, with U+FFFD for bytes that don't decode.

use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::rc::Rc;
use std::str::FromStr;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::interrupt::checkpoint;
use crate::{Error, Hint, ReadFailure};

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
    pub fn decode<'a>(self, source: impl Read + 'a) -> Box<dyn Read + 'a> {
        let source: Box<dyn Read + 'a> = Box::new(source);
        Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(Some(self.0.unwrap_or(UTF_8)))
                .bom_override(true)
                .build(source),
        )
    }
}

/// Decodes files that share a limit on their size, and keeps what explains a failure to read them.
pub struct Decoder {
    encoding: Encoding,
    limit: u64,
    bytes: Cell<u64>,
    has_replaced: Cell<bool>,
    /// No text has a NUL, but UTF-16 that is read as UTF-8 is full of them.
    has_nul: Cell<bool>,
    failure: Cell<Option<ReadFailure>>,
}

impl Decoder {
    pub fn new(encoding: Encoding, limit: u64) -> Rc<Self> {
        let (bytes, has_replaced, has_nul, failure) = Default::default();
        Rc::new(Self { encoding, limit, bytes, has_replaced, has_nul, failure })
    }

    pub fn open<'a>(self: &Rc<Self>, source: impl Read + 'a) -> Box<dyn Read + 'a> {
        // Only a very short read gets part of a character, and the buffer makes none.
        Box::new(BufReader::new(Decoded { text: self.encoding.decode(source), decoder: self.clone() }))
    }

    /// Passes on the outcome of asking the system for a file or its bytes.
    pub fn noted<T>(&self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => {}
            io::ErrorKind::NotFound => self.failure.set(Some(ReadFailure::NotFound)),
            _ => self.failure.set(Some(ReadFailure::Io)),
        })
    }

    pub fn require_size(&self, bytes: u64) -> io::Result<()> {
        if bytes > self.limit {
            self.failure.set(Some(ReadFailure::TooLarge));
            return Err(io::Error::other(format!(
                "the file is larger than the limit of {} MiB",
                self.limit >> 20
            )));
        }
        Ok(())
    }

    /// A reader's failure as the library's error.
    pub fn explain(&self, error: impl Into<anyhow::Error>) -> Error {
        let error = error.into();
        self.explain_as(format!("{error:#}"), &error)
    }

    /// The same, in other words than its own.
    pub fn explain_as(&self, reason: String, error: &anyhow::Error) -> Error {
        let (kind, hint) = match (self.failure.get(), error.root_cause().downcast_ref()) {
            (Some(kind), _) => (kind, None),
            (_, Some(&Error::Unreadable { kind, hint, .. })) => (kind, hint),
            _ => (ReadFailure::Malformed, None),
        };
        let may_be_encoding = match hint {
            None => kind == ReadFailure::Malformed && (self.has_replaced.get() || self.has_nul.get()),
            Some(hint) => hint == Hint::ReadTiles && self.has_nul.get(),
        };
        Error::Unreadable { reason, kind, hint: may_be_encoding.then_some(Hint::ChooseEncoding).or(hint) }
    }
}

struct Decoded<'a> {
    text: Box<dyn Read + 'a>,
    decoder: Rc<Decoder>,
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        checkpoint();
        let Decoder { bytes, has_replaced, has_nul, .. } = &*self.decoder;
        let count = self.decoder.noted(self.text.read(buffer))?;
        bytes.set(bytes.get() + count as u64);
        let text = &buffer[..count];
        has_replaced.set(has_replaced.get() || memchr::memmem::find(text, "\u{fffd}".as_bytes()).is_some());
        has_nul.set(has_nul.get() || text.contains(&0));
        self.decoder.require_size(bytes.get()).map(|()| count)
    }
}
