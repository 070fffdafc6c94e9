//! Wavefront OBJ: faces, lines and points, with groups and objects as layers.

use std::io::Read;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};

use super::draft::{Draft, Kind, Position};
use super::format::OBJ_COSMETICS;
use super::limits::MAX_STATEMENT_BYTES;
use super::node::Value;
use crate::level::model::label::Label;
use crate::level::model::limits::{LAYER_SIZE, NAME_BYTES, require_room};
use crate::level::model::remark::Risk;
use crate::text::lines::{Lines, to_text};
use crate::text::{excerpt, number};

struct ObjElement {
    line: u64,
    layer: Rc<Label>,
    /// The line of the `o` statement that it is under.
    object_line: Option<u64>,
    kind: Kind,
    /// Vertex numbers from 1.
    vertices: Vec<usize>,
}

struct Vertex {
    position: [f64; 3],
    /// The layer that it was defined in, until an element uses it.
    lone_on: Option<Rc<Label>>,
}

struct Model {
    vertices: Vec<Vertex>,
    /// The elements from the first that refers to a vertex further down the file.
    waiting: Vec<ObjElement>,
    object: Option<Rc<Label>>,
    object_line: Option<u64>,
    /// The object and layer of the last element that was added, if it was a face or a line.
    last_marker: Option<(u64, Rc<Label>)>,
    layer: Rc<Label>,
    /// What it holds, as the limit on a level counts it.
    size: usize,
}

pub fn read(text: impl Read, draft: &mut Draft) -> Result<()> {
    let layer = Label::plain(draft.default_layer).into();
    let mut model = Model {
        vertices: Vec::new(),
        waiting: Vec::new(),
        object: None,
        object_line: None,
        last_marker: None,
        layer,
        size: 0,
    };
    let mut lines = Lines::new(text, MAX_STATEMENT_BYTES);
    let mut statement = Vec::new();
    while lines.append_to(&mut statement)? {
        let line = lines.number;
        while goes_on(&statement) {
            statement.pop();
            statement.push(b' ');
            lines.append_to(&mut statement)?;
        }
        model.statement(to_text(&statement), line, draft).with_context(|| format!("line {line}"))?;
        statement.clear();
    }

    for element in std::mem::take(&mut model.waiting) {
        model.add(&element, draft).with_context(|| format!("line {}", element.line))?;
    }
    for (index, Vertex { position: [x, y, z], lone_on }) in model.vertices.into_iter().enumerate() {
        if let Some(layer) = lone_on {
            draft.add(
                &layer,
                &format_args!("vertex {}", index + 1),
                Kind::Line,
                &[vec![([x, y], Some(z))]],
            )?;
        }
    }
    Ok(())
}

/// After a byte that didn't decode, a backslash is the rest of that character.
fn goes_on(statement: &[u8]) -> bool {
    statement.ends_with(b"\\")
        && !statement.ends_with("\u{fffd}\\".as_bytes())
        && memchr::memchr(b'#', statement).is_none()
}

/// A name without the numbers that editors give to copies, as in `Wall.001` and `Wall (1)`.
fn original_name(name: &str) -> String {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let name = match name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((stem, number)) if is_number(number) => stem.trim_end_matches([' ', '_']),
        _ => name,
    };
    let mut pieces = name.split('.');
    let mut original = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        original.extend(if piece.len() - rest.len() >= 3 { ["", rest] } else { [".", piece] });
    }
    original
}

/// A layer that also answers to each of `names`, and to what they are copies of.
fn label(name: &str, names: &[&str]) -> Label {
    let all = names.iter().flat_map(|&name| [name.into(), original_name(name)]);
    let aliases: Vec<String> = all.filter(|alias| alias != name).collect();
    Label { aliases: if aliases.is_empty() { Vec::new() } else { vec![aliases] }, ..Label::plain(name) }
}

impl Model {
    fn statement(&mut self, text: &str, line: u64, draft: &mut Draft) -> Result<()> {
        let words: Vec<&str> = text.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        match words[..] {
            [] => {}
            ["v", x, y, z, ref rest @ ..] if rest.iter().all(|word| number::any::<f64>(word).is_ok()) => {
                let coordinate = |word| Value::Text(word).number();
                let position = [coordinate(x)?, coordinate(y)?, coordinate(z)?];
                self.vertices.push(Vertex { position, lone_on: Some(self.layer.clone()) });
                self.size += 1;
            }
            ["v", ..] => bail!("a vertex needs three numbers, but is {}", excerpt(text.as_bytes())),
            ["g"] | ["g", "default"] | ["o"] => {
                self.layer = self.object.clone().unwrap_or_else(|| Label::plain(draft.default_layer).into());
            }
            ["g", ref groups @ ..] => {
                require_room(self.size + 2 * groups.len())?;
                let mut layer = label(&groups.join(" "), groups);
                layer
                    .aliases
                    .extend(self.object.iter().map(|object| object.tiers().flatten().cloned().collect()));
                self.enter(layer);
            }
            ["o", ref words @ ..] => {
                let name = words.join(" ");
                self.enter(label(&name, &[&name]));
                (self.object, self.object_line) = (Some(self.layer.clone()), Some(line));
            }
            ["f", ref indices @ ..] if indices.len() >= 3 => {
                self.element(line, Kind::Polygon, indices, draft)?
            }
            ["l", ref indices @ ..] if indices.len() >= 2 => {
                self.element(line, Kind::Line, indices, draft)?
            }
            ["p", ref indices @ ..] if !indices.is_empty() => draft.add_parts(|draft| {
                indices.chunks(1).try_for_each(|index| self.element(line, Kind::Line, index, draft))
            })?,
            ["f" | "l" | "p", ..] => bail!("{} has too few vertices", excerpt(text.as_bytes())),
            [keyword, ..] if OBJ_COSMETICS.contains(&keyword) => {}
            // Skipping a damaged vertex would renumber all those after it.
            [keyword, ..] if keyword.is_ascii() && keyword.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                draft.skip(
                    &self.layer,
                    "curves, surfaces and other unknown OBJ statements",
                    Risk::Shape("export them as faces or lines"),
                );
            }
            _ => bail!("{} is not an OBJ statement", excerpt(text.as_bytes())),
        }
        Ok(require_room(self.size)?)
    }

    fn enter(&mut self, layer: Label) {
        self.size +=
            LAYER_SIZE + layer.tiers().flatten().map(|name| 1 + name.len() / NAME_BYTES).sum::<usize>();
        self.layer = layer.into();
    }

    fn element(&mut self, line: u64, kind: Kind, indices: &[&str], draft: &mut Draft) -> Result<()> {
        draft.require_room(indices.len())?;
        let resolve = |word: &&str| {
            let number = match word.split('/').next().and_then(|index| index.parse::<isize>().ok()) {
                Some(back @ ..0) => (self.vertices.len() + 1).checked_add_signed(back),
                index => index.map(isize::unsigned_abs),
            };
            number
                .filter(|&number| number > 0)
                .ok_or_else(|| anyhow!("{} is not the index of a vertex", excerpt(word.as_bytes())))
        };
        let vertices: Vec<usize> = indices.iter().map(resolve).collect::<Result<_>>()?;
        let is_ready =
            self.waiting.is_empty() && vertices.iter().all(|&number| number <= self.vertices.len());
        let element =
            ObjElement { line, layer: self.layer.clone(), object_line: self.object_line, kind, vertices };
        if is_ready {
            return self.add(&element, draft);
        }
        self.size += 1 + indices.len();
        self.waiting.push(element);
        Ok(require_room(self.size)?)
    }

    fn add(&mut self, element: &ObjElement, draft: &mut Draft) -> Result<()> {
        let count = self.vertices.len();
        let mut run: Vec<Position> = Vec::new();
        for &number in &element.vertices {
            let Some(Vertex { position: [x, y, z], lone_on }) = self.vertices.get_mut(number - 1) else {
                bail!("vertex index {number} is out of range; the file has {count} vertices");
            };
            run.push(([*x, *y], Some(*z)));
            *lone_on = None;
        }
        let shape = draft.store().next_shape();
        draft.add(&element.layer, &format_args!("line {}", element.line), element.kind, &[run])?;
        let marker = element
            .object_line
            .filter(|_| element.vertices.len() > 1)
            .map(|line| (line, element.layer.clone()));
        draft.store().shapes[shape].continues_marker = marker.is_some() && marker == self.last_marker;
        self.last_marker = marker;
        Ok(())
    }
}
