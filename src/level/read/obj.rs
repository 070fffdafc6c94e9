//! Wavefront OBJ: faces, lines and points, with groups and objects as layers.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};

use super::draft::{Draft, Kind, Position};
use super::limits::MAX_FILE_BYTES;
use crate::text::lines::Lines;
use crate::text::{excerpt, number};

/// Statements that only affect appearance.
const COSMETIC: [&str; 8] = ["vt", "vn", "vp", "s", "usemtl", "mtllib", "usemap", "maplib"];

pub fn recognise(text: &str) -> bool {
    let mut keywords = text
        .split(['\n', '\r'])
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| !word.starts_with('#'));
    keywords.next().is_some_and(|word| ["v", "f", "l", "o", "g"].contains(&word) || COSMETIC.contains(&word))
}

struct Element {
    line: u64,
    layer: Rc<str>,
    kind: Kind,
    /// Vertex numbers from 1. They may refer to vertices further down the file.
    vertices: Vec<usize>,
}

struct Model {
    /// Each vertex, with the layer that it was defined in.
    vertices: Vec<(Position, Rc<str>)>,
    elements: Vec<Element>,
    object: Rc<str>,
    layer: Rc<str>,
}

pub fn read(text: &str, draft: &mut Draft) -> Result<()> {
    let unnamed: Rc<str> = draft.default_layer.as_str().into();
    let mut model =
        Model { vertices: Vec::new(), elements: Vec::new(), object: unnamed.clone(), layer: unnamed };
    let mut lines = Lines::new(text.as_bytes(), MAX_FILE_BYTES)?;
    let mut statement = Vec::new();
    while lines.append_to(&mut statement)? {
        let line = lines.number;
        while !statement.starts_with(b"#") && statement.pop_if(|last| *last == b'\\').is_some() {
            statement.push(b' ');
            lines.append_to(&mut statement)?;
        }
        model
            .statement(&String::from_utf8_lossy(&statement), line, draft)
            .with_context(|| format!("line {line}"))?;
        statement.clear();
    }

    let mut used = vec![false; model.vertices.len()];
    for Element { line, layer, kind, vertices } in &model.elements {
        let mut run = Vec::new();
        for &number in vertices {
            let Some((position, _)) = model.vertices.get(number - 1) else {
                bail!(
                    "line {line}: vertex index {number} is out of range; the file has {} vertices",
                    used.len()
                );
            };
            run.push(*position);
            used[number - 1] = true;
        }
        draft.add(layer, format_args!("line {line}"), *kind, &[run])?;
    }
    for (index, (position, layer)) in model.vertices.iter().enumerate().filter(|&(index, _)| !used[index]) {
        draft.add(layer, format_args!("vertex {}", index + 1), Kind::Line, &[[*position]])?;
    }
    Ok(())
}

impl Model {
    fn statement(&mut self, text: &str, line: u64, draft: &mut Draft) -> Result<()> {
        let words: Vec<&str> = text.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        match words[..] {
            [] => {}
            ["v", x, y, z, ref rest @ ..] if rest.iter().all(|word| number::any::<f64>(word).is_ok()) => {
                let coordinate = |word: &str| {
                    number::finite(word).map_err(|fault| anyhow!("{} {fault}", excerpt(word.as_bytes())))
                };
                self.vertices
                    .push((([coordinate(x)?, coordinate(y)?], Some(coordinate(z)?)), self.layer.clone()));
            }
            ["v", ..] => bail!("a vertex needs three numbers, but is {}", excerpt(text.as_bytes())),
            ["g"] | ["g", "default"] | ["o"] => self.layer = self.object.clone(),
            ["g", ref name @ ..] => self.layer = name.join(" ").into(),
            ["o", ref name @ ..] => {
                self.object = name.join(" ").into();
                self.layer = self.object.clone();
            }
            ["f", ref indices @ ..] if indices.len() >= 3 => self.element(line, Kind::Polygon, indices)?,
            ["l", ref indices @ ..] if indices.len() >= 2 => self.element(line, Kind::Line, indices)?,
            ["p", ref indices @ ..] if !indices.is_empty() => {
                indices.chunks(1).try_for_each(|index| self.element(line, Kind::Line, index))?
            }
            ["f" | "l" | "p", ..] => bail!("{} has too few vertices", excerpt(text.as_bytes())),
            [keyword, ..] if COSMETIC.contains(&keyword) => {}
            [keyword, ..] if keyword.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                draft.skip(&self.layer, "curves, surfaces and other unknown OBJ statements");
            }
            _ => bail!("{} is not an OBJ statement", excerpt(text.as_bytes())),
        }
        Ok(())
    }

    fn element(&mut self, line: u64, kind: Kind, indices: &[&str]) -> Result<()> {
        let resolve = |word: &&str| {
            let number = match word.split('/').next().and_then(|index| index.parse::<isize>().ok()) {
                Some(back @ ..0) => (self.vertices.len() + 1).checked_add_signed(back),
                index => index.map(isize::unsigned_abs),
            };
            number
                .filter(|&number| number > 0)
                .ok_or_else(|| anyhow!("{} is not the index of a vertex", excerpt(word.as_bytes())))
        };
        let vertices = indices.iter().map(resolve).collect::<Result<_>>()?;
        self.elements.push(Element { line, layer: self.layer.clone(), kind, vertices });
        Ok(())
    }
}
