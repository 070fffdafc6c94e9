//! The properties that give a point or a line a size.

use super::node::Value;

/// A name may hold one of the first four, as in `radius_m`. The last two may only describe a line.
const NAMES: [&str; 6] = ["radius", "diameter", "thickness", "width", "r", "size"];
const ALWAYS_MATTER: usize = 4;

/// The names that give a thickness.
const READ: [&str; 3] = ["radius", "thickness", "width"];

/// What the properties of a shape have said. A size is 0 if it wasn't given.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    radius: f64,
    thickness: f64,
    width: f64,
    /// The first of the names that any property is like.
    suspect: Option<u8>,
}

/// What becomes of a point's or a line's size.
pub enum Thickness {
    /// The property's name, and the radius that it gives.
    Read(&'static str, f64),
    /// A property like this name may be part of the shape, but doesn't say how.
    Unclear(&'static str),
}

impl Sizes {
    pub fn take(&mut self, name: &str, value: &Value) {
        let Some(position) = position_of(name) else { return };
        let size = match value.number() {
            Ok(size) if size > 0.0 => size,
            _ if is_garbled(name, value) => 0.0,
            _ => return,
        };
        let own = |known: &str| if name.eq_ignore_ascii_case(known) { size } else { 0.0 };
        let [radius, thickness, width] = READ.map(own);
        *self = self.or(Self { radius, thickness, width, suspect: Some(position as u8) });
    }

    pub fn may_be_in(name: &str) -> bool {
        position_of(name).is_some()
    }

    /// Takes those that it lacks from others.
    pub fn or(self, others: Self) -> Self {
        let first = |own: f64, other: f64| if own > 0.0 { own } else { other };
        Self {
            radius: first(self.radius, others.radius),
            thickness: first(self.thickness, others.thickness),
            width: first(self.width, others.width),
            suspect: self.suspect.into_iter().chain(others.suspect).min(),
        }
    }

    pub fn thickness(self, is_point: bool) -> Option<Thickness> {
        let readings =
            [("radius", self.radius), ("thickness", 0.5 * self.thickness), ("width", 0.5 * self.width)];
        let readings = if is_point { &readings[..1] } else { &readings[1..] };
        let read = readings.iter().find(|(_, radius)| *radius > 0.0);
        let suspect = self.suspect.map(usize::from).filter(|&suspect| is_point || suspect < ALWAYS_MATTER);
        read.map(|&(name, radius)| Thickness::Read(name, radius))
            .or(suspect.map(|suspect| Thickness::Unclear(NAMES[suspect])))
    }
}

/// Whether a property would give a thickness, but is neither a length nor missing.
pub fn is_garbled(name: &str, value: &Value) -> bool {
    READ.iter().any(|known| name.eq_ignore_ascii_case(known))
        && value.number().map_or_else(|_| value.text().is_some_and(|text| !is_null(text)), |size| size < 0.0)
}

/// How databases and data frames write a missing value.
pub fn is_null(cell: &str) -> bool {
    ["", "null", "none", "na", "nan", "\\N"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn position_of(name: &str) -> Option<usize> {
    let holds = |word: &str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    // A stroke's width only says how to draw it.
    let matches = |(i, word): (usize, &&str)| {
        name.eq_ignore_ascii_case(word) || (i < ALWAYS_MATTER && holds(word) && !holds("stroke"))
    };
    NAMES.iter().enumerate().position(matches)
}
