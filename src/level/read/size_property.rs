//! Properties that give a point or a line a size, which the rules don't see.

use super::node::Value;
use crate::level::model::store::{ShapeId, Store};

/// A name may hold one of the first four, as in `radius_m`. The last two may only describe a line.
const NAMES: [&str; 6] = ["radius", "diameter", "thickness", "width", "r", "size"];
const ALWAYS_MATTER: usize = 4;

#[derive(Clone, Copy)]
pub struct SizeProperty(u8);

impl SizeProperty {
    pub fn of(name: &str, value: &Value) -> Option<Self> {
        let holds = |word: &str| {
            name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        // A stroke's width only says how to draw it.
        let matches = |(i, word): (usize, &&str)| {
            name.eq_ignore_ascii_case(word) || (i < ALWAYS_MATTER && holds(word) && !holds("stroke"))
        };
        let position = NAMES.iter().enumerate().position(matches)?;
        value.number().is_ok_and(|size| size > 0.0).then_some(Self(position as u8))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// Whether it may be part of a shape, which then lacks it.
    pub fn is_lost_on(self, store: &Store, shape: ShapeId) -> bool {
        !store.shapes[shape].is_polygon && (usize::from(self.0) < ALWAYS_MATTER || store.is_point(shape))
    }
}
