//! Streams JSON as nodes.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, anyhow};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::{Deserializer, Number};

use super::limits::{MAX_NESTING, too_deep};
use super::node::{Node, Value, Visit};
use super::source::RECORD_SEPARATOR;
use crate::{Error, ReadFailure};

/// Visits one document, or several in a row. A syntax error in one outranks the visitor's.
pub fn documents(text: impl Read, visit: Visit) -> Result<()> {
    let last_byte = Cell::new(0);
    let mut parser =
        Deserializer::from_reader(Bytes { text: BufReader::with_capacity(1 << 16, text), last: &last_byte });
    parser.disable_recursion_limit();
    loop {
        let document = MemberVisitor { key: "", depth: 0, visit }.deserialize(&mut parser);
        document.map_err(|error| explain(error, last_byte.get()))??;
        match parser.end() {
            Ok(()) => return Ok(()),
            Err(error) if error.is_io() => return Err(explain(error, 0)),
            Err(_another_document) => {}
        }
    }
}

fn explain(error: serde_json::Error, last_byte: u8) -> anyhow::Error {
    let text = error.to_string();
    // Many programs write NaN, nan, Infinity or inf.
    let is_non_finite = match last_byte {
        b'N' | b'I' | b'i' | b'n' => text.starts_with("expected value") || text.starts_with("invalid number"),
        b'a' => text.starts_with("expected ident"),
        _ => text.starts_with("number out of range"),
    };
    match error.classify() {
        Category::Io => io::Error::from(error).into(),
        Category::Eof => anyhow!("the JSON is cut short: {text}"),
        // Only limits end the parsing with an error of our own.
        Category::Data => Error::too_large(text).into(),
        Category::Syntax if is_non_finite => anyhow!("JSON syntax error: {text}; numbers must be finite"),
        Category::Syntax => anyhow!("JSON syntax error: {text}"),
    }
}

/// Gives the parser one byte at a time, as it asks, and remembers the last for messages.
struct Bytes<'a, R> {
    text: BufReader<R>,
    last: &'a Cell<u8>,
}

impl<R: Read> Read for Bytes<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.text.fill_buf()?.first()) else {
            return Ok(0);
        };
        self.text.consume(1);
        self.last.set(byte);
        *slot = if byte == RECORD_SEPARATOR { b'\t' } else { byte };
        Ok(1)
    }
}

/// Hands one value to a visitor. The outer result is the parser's, and the inner the visitor's.
struct MemberVisitor<'a, 'v> {
    key: &'a str,
    depth: usize,
    visit: &'a mut (dyn FnMut(&str, Value) -> Result<()> + 'v),
}

impl<'de> DeserializeSeed<'de> for MemberVisitor<'_, '_> {
    type Value = Result<()>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Result<()>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl MemberVisitor<'_, '_> {
    fn give<E>(self, value: Value) -> Result<Result<()>, E> {
        Ok((self.visit)(self.key, value))
    }

    /// `next` hands the next member to a visitor, if there is one.
    fn nested<E: de::Error>(
        self,
        wrap: fn(&mut dyn Node) -> Value,
        next: impl FnMut(Visit) -> Result<Option<Result<()>>, E>,
    ) -> Result<Result<()>, E> {
        if self.depth == MAX_NESTING {
            return Err(E::custom(too_deep("the JSON nests")));
        }
        let mut members = Members { next, end: None };
        let outcome = (self.visit)(self.key, wrap(&mut members));
        // Past a limit, the rest isn't worth parsing.
        if let Some(limit @ Error::Unreadable { kind: ReadFailure::TooLarge, .. }) =
            outcome.as_ref().err().and_then(|error| error.root_cause().downcast_ref())
            && self.depth > 0
        {
            return Err(E::custom(limit));
        }
        // This can only fail for the syntax, which `end` then holds.
        let _ = members.members(&mut |_, _| Ok(()));
        members.end.unwrap_or(Ok(())).map(|()| outcome)
    }
}

struct Members<F, E> {
    next: F,
    end: Option<Result<(), E>>,
}

impl<F: FnMut(Visit) -> Result<Option<Result<()>>, E>, E> Node for Members<F, E> {
    fn members(&mut self, visit: Visit) -> Result<()> {
        while self.end.is_none() {
            match (self.next)(visit) {
                Ok(Some(outcome)) => outcome?,
                end => self.end = Some(end.map(drop)),
            }
        }
        if let Some(Ok(())) = self.end { Ok(()) } else { Err(anyhow!("JSON syntax error")) }
    }
}

impl<'de> Visitor<'de> for MemberVisitor<'_, '_> {
    type Value = Result<()>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Result<()>, E> {
        self.give(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Result<()>, E> {
        self.give(Value::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Result<()>, E> {
        self.give(Value::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Result<()>, E> {
        self.give(Value::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Result<()>, E> {
        self.give(Number::from_f64(number).map_or(Value::Null, Value::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Result<()>, E> {
        self.give(Value::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Result<()>, A::Error> {
        let depth = self.depth + 1;
        self.nested(
            |node| Value::List(node),
            |visit| items.next_element_seed(MemberVisitor { key: "", depth, visit }),
        )
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Result<()>, A::Error> {
        let depth = self.depth + 1;
        self.nested(
            |node| Value::Record(node),
            |visit| {
                let key: Option<String> = entries.next_key()?;
                key.map(|key| entries.next_value_seed(MemberVisitor { key: &key, depth, visit })).transpose()
            },
        )
    }
}
