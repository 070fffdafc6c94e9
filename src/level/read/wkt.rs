//! Well-known text: one geometry or many, with errors that name their place.

use std::fmt::Display;

use anyhow::{Result, anyhow};

use super::draft::{Draft, Kind, Position};
use super::limits::{MAX_NESTING, too_deep};
use super::source::past_comments;
use crate::level::model::label::Label;
use crate::level::model::limits::require_room;
use crate::text::{excerpt, number};

#[derive(Clone, Copy, PartialEq)]
enum Member {
    Point,
    Line,
    Polygon,
    Any,
}

/// Each keyword, what it is made of, and whether it holds several.
const KEYWORDS: [(&str, Member, bool); 11] = [
    ("POINT", Member::Point, false),
    ("LINESTRING", Member::Line, false),
    ("LINEARRING", Member::Line, false),
    ("POLYGON", Member::Polygon, false),
    ("TRIANGLE", Member::Polygon, false),
    ("MULTIPOINT", Member::Point, true),
    ("MULTILINESTRING", Member::Line, true),
    ("MULTIPOLYGON", Member::Polygon, true),
    ("POLYHEDRALSURFACE", Member::Polygon, true),
    ("TIN", Member::Polygon, true),
    ("GEOMETRYCOLLECTION", Member::Any, true),
];

struct Keyword {
    part: Member,
    many: bool,
    /// `Z`, `M`, `ZM` or nothing.
    tag: &'static str,
}

pub fn recognise(text: &str) -> bool {
    let mut parser = WktParser::new(text);
    parser.keyword().is_ok() && (parser.take("(") || parser.take("EMPTY"))
}

pub fn read(text: &str, draft: &mut Draft) -> Result<()> {
    let mut parser = WktParser::new(text);
    let layer = Label::plain(draft.default_layer);
    let mut number = 0;
    while !parser.peek().is_empty() {
        parser.feature(&layer, &format_args!("#{number}"), draft)?;
        let _ = parser.take(";") || parser.take(",");
        number += 1;
    }
    Ok(())
}

/// Reads exactly one geometry, as in a cell of a table.
pub(super) fn read_one(text: &str, layer: &Label, id: &dyn Display, draft: &mut Draft) -> Result<()> {
    let mut parser = WktParser::new(text);
    parser.feature(layer, id, draft)?;
    if parser.peek().is_empty() { Ok(()) } else { Err(parser.expected("the end of the geometry")) }
}

struct WktFeature<'a, 'd> {
    draft: &'a mut Draft<'d>,
    layer: &'a Label,
    id: &'a dyn Display,
}

struct WktParser<'a> {
    text: &'a str,
    position: usize,
    /// How many items it has read in lists, beside the first of each.
    size: usize,
}

impl<'a> WktParser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, position: 0, size: 0 }
    }

    /// The next word or punctuation mark, past blanks and comments. Empty at the end.
    fn peek(&mut self) -> &'a str {
        let rest = past_comments(&self.text[self.position..]);
        self.position = self.text.len() - rest.len();
        let end = rest.find(|c: char| c.is_whitespace() || "(),;".contains(c));
        &rest[..end.map_or(rest.len(), |end| end.max(1))]
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(token);
        self.position += if found { token.len() } else { 0 };
        found
    }

    fn fault(&self, cause: impl Into<anyhow::Error>) -> anyhow::Error {
        let before = &self.text[..self.position];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        cause.into().context(format!("line {}, column {column}", before.matches('\n').count() + 1))
    }

    fn expected(&mut self, what: &str) -> anyhow::Error {
        match self.peek() {
            "" => self.fault(anyhow!("expected {what}, but the WKT is cut short")),
            found => self.fault(anyhow!("expected {what}, but found {}", excerpt(found.as_bytes()))),
        }
    }

    /// Reads a type with its optional `SRID=…;` and its `Z`, `M` or `ZM`.
    fn keyword(&mut self) -> Result<Keyword> {
        if self.peek().to_uppercase().starts_with("SRID=") {
            self.position += self.peek().len();
            self.take(";");
        }
        let word = self.peek().to_ascii_uppercase();
        let tags = ["ZM", "Z", "M", ""];
        let matching = |&(name, part, many): &(&str, Member, bool)| {
            Some(Keyword {
                part,
                many,
                tag: tags.into_iter().find(|&tag| word.strip_prefix(name) == Some(tag))?,
            })
        };
        let mut keyword = KEYWORDS
            .iter()
            .find_map(matching)
            .ok_or_else(|| self.expected("a geometry with straight edges, such as POLYGON"))?;
        self.position += word.len();
        if keyword.tag.is_empty() {
            keyword.tag = tags[..3].iter().copied().find(|tag| self.take(tag)).unwrap_or("");
        }
        Ok(keyword)
    }

    /// Reads `(item, item, …)` or `EMPTY`.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.take("EMPTY") {
            return Ok(Vec::new());
        }
        if !self.take("(") {
            return Err(self.expected("\"(\""));
        }
        let mut items = vec![item(self)?];
        while self.take(",") {
            self.size += 1;
            require_room(self.size).map_err(|error| self.fault(error))?;
            items.push(item(self)?);
        }
        if self.take(")") { Ok(items) } else { Err(self.expected("\",\" or \")\"")) }
    }

    fn feature(&mut self, layer: &Label, id: &dyn Display, draft: &mut Draft) -> Result<()> {
        draft.add_parts(|draft| self.geometry(&mut WktFeature { draft, layer, id }, "", 0))
    }

    /// `outer_tag` is that of the collection that the geometry is in.
    fn geometry(&mut self, target: &mut WktFeature, outer_tag: &'static str, depth: usize) -> Result<()> {
        if depth >= MAX_NESTING {
            return Err(self.fault(too_deep("collections nest")));
        }
        let Keyword { part, many, tag } = self.keyword()?;
        // Untagged positions take their size from the first, so that a lost comma or number shows.
        let mut size = (!tag.is_empty()).then_some(2 + tag.len());
        let is_untagged = tag.is_empty() && outer_tag.is_empty();
        let tag = if tag.is_empty() { outer_tag } else { tag };
        let mut positions = 0;
        let mut one = |parser: &mut Self| {
            let mut position = |parser: &mut Self| {
                positions += 1;
                parser.position(&mut size, tag == "M")
            };
            let (kind, runs) = match part {
                Member::Any => return parser.geometry(target, tag, depth + 1),
                Member::Point
                    if many && parser.peek() != "(" && !parser.peek().eq_ignore_ascii_case("EMPTY") =>
                {
                    (Kind::Line, vec![vec![position(parser)?]])
                }
                Member::Point | Member::Line => (Kind::Line, vec![parser.list(position)?]),
                Member::Polygon => (Kind::Polygon, parser.list(|parser| parser.list(&mut position))?),
            };
            if part == Member::Point && runs[0].len() > 1 {
                return Err(parser.fault(anyhow!("a point has more than one position")));
            }
            target.draft.add(target.layer, target.id, kind, &runs).map_err(|error| parser.fault(error))
        };
        if !many {
            one(self)?;
        } else if self.list(one)?.is_empty() {
            target.draft.skip(target.layer, "empty geometries", None);
        }
        if is_untagged && size == Some(4) && positions == 1 && (many || part != Member::Point) {
            return Err(
                self.fault(anyhow!("four numbers in a row could be two positions; add a comma, or ZM"))
            );
        }
        Ok(())
    }

    fn position(&mut self, size: &mut Option<usize>, third_is_measure: bool) -> Result<Position> {
        let mut numbers = [0.0; 4];
        let mut count = 0;
        while count < size.unwrap_or(4) {
            let word = self.peek();
            if matches!(word, "" | "(" | ")" | "," | ";") {
                if count < size.unwrap_or(2) {
                    return Err(self.expected("a coordinate"));
                }
                break;
            }
            // A measure is dropped, and NaN stands for none.
            let is_measure = count == 3 || (count == 2 && third_is_measure);
            let number = match word {
                _ if !is_measure => number::finite(word),
                _ if word.eq_ignore_ascii_case("null") => Ok(0.0),
                _ => number::any(word),
            };
            numbers[count] =
                number.map_err(|fault| self.fault(anyhow!("{} {fault}", excerpt(word.as_bytes()))))?;
            self.position += word.len();
            count += 1;
        }
        *size = Some(count);
        Ok(([numbers[0], numbers[1]], (count > 2 && !third_is_measure).then_some(numbers[2])))
    }
}
