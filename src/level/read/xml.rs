//! Streams XML as nodes. An element's attributes come first, then its children and text.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, anyhow, bail};
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::limits::{MAX_NESTING, too_deep};
use super::node::{Node, TEXT, Value, Visit};
use super::quoting::Quoting;
use crate::text::for_terminal;

/// Visits the root element.
pub fn document(text: impl Read, visit: Visit) -> Result<()> {
    let mut text = BufReader::with_capacity(1 << 16, text);
    let mut parser = XmlParser { reader: Reader::from_reader(&mut text), line: 1, depth: 0 };
    let mut roots = 0;
    let mut is_one_root = true;
    parser.content(&mut |name, value| {
        if let Value::Record(_) = value {
            roots += 1;
        }
        is_one_root &= roots <= 1 && value.text().is_none_or(|text| text.trim().is_empty());
        if is_one_root && name != TEXT { visit(name, value) } else { Ok(()) }
    })?;
    if !is_one_root || roots == 0 {
        bail!("XML syntax error: a document has one root element, and nothing outside it");
    }
    Ok(())
}

struct XmlParser<'a> {
    reader: Reader<&'a mut dyn BufRead>,
    line: usize,
    depth: usize,
}

impl XmlParser<'_> {
    /// Visits children and text up to the end of the current element, or of the document.
    fn content(&mut self, visit: Visit) -> Result<()> {
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer).map_err(|error| self.explain(error))?;
            let line = self.line;
            self.line += memchr::memchr_iter(b'\n', event.as_bytes()).count();
            match event {
                Event::Start(tag) => self.element(&tag, true, visit)?,
                Event::Empty(tag) => self.element(&tag, false, visit)?,
                Event::Text(text) => visit(TEXT, Value::Text(&text))?,
                Event::CData(text) => visit(TEXT, Value::Text(&text))?,
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", &*name);
                    visit(
                        TEXT,
                        Value::Text(&unescape(&reference).map_err(|error| self.explain(error.into()))?),
                    )?;
                }
                // Old maps name a DTD. It is never fetched.
                Event::DocType(text) if text.contains("<!ENTITY") => {
                    bail!("line {line}: XML entities are not read")
                }
                Event::Eof if self.depth > 0 => bail!("line {line}: the XML is cut short"),
                Event::End(_) | Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn element(&mut self, tag: &BytesStart, has_content: bool, visit: Visit) -> Result<()> {
        if self.depth == MAX_NESTING {
            bail!(too_deep(&format!("line {}: elements nest", self.line)));
        }
        let mut element = Element { parser: self, tag: Some(tag), has_content };
        visit(tag.local_name().as_ref(), Value::Record(&mut element))?;
        element.members(&mut |_, _| Ok(()))
    }

    fn explain(&self, error: Error) -> anyhow::Error {
        match error {
            Error::Io(error) => anyhow!("{error}"),
            Error::Syntax(fault) if fault != SyntaxError::InvalidBangMarkup => {
                anyhow!("line {}: the XML is cut short: {fault}", self.line)
            }
            _ => {
                // The parser quotes names whole, however long they are.
                let cause: String = error.to_string().chars().take(200).collect();
                let sentence = |cause: &str| format!("line {}: XML syntax error: {cause}", self.line);
                Quoting::new(&for_terminal(&cause), sentence).into()
            }
        }
    }
}

struct Element<'a, 'p> {
    parser: &'a mut XmlParser<'p>,
    /// None once its attributes have been visited.
    tag: Option<&'a BytesStart<'a>>,
    has_content: bool,
}

impl Node for Element<'_, '_> {
    fn members(&mut self, visit: Visit) -> Result<()> {
        for attribute in self.tag.take().into_iter().flat_map(BytesStart::attributes) {
            let attribute = attribute.map_err(|error| self.parser.explain(error.into()))?;
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.parser.explain(error))?;
            visit(attribute.key.local_name().as_ref(), Value::Text(&value))?;
        }
        if std::mem::take(&mut self.has_content) {
            self.parser.depth += 1;
            self.parser.content(visit)?;
            self.parser.depth -= 1;
        }
        Ok(())
    }
}
