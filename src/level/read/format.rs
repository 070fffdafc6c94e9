//! Tells the formats apart.

use super::source::Source;
use crate::{Error, Hint, ReadFailure};

/// The first words that an OBJ file can have.
const OBJ_GEOMETRY: [&str; 5] = ["v", "f", "l", "o", "g"];
pub const OBJ_COSMETICS: [&str; 8] = ["vt", "vn", "vp", "s", "usemtl", "mtllib", "usemap", "maplib"];

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    Xml,
    MovingAi,
    Obj,
    /// WKT or a table.
    Other,
}

impl Syntax {
    pub fn of(source: &Source) -> Self {
        let text = source.past_comments();
        let mut words = source.start().split_whitespace();
        let first_word = text.split_whitespace().next().unwrap_or_default();
        if text.trim_start_matches('[').trim_start().starts_with(['{', ']']) || is_commented_json(text) {
            Self::Json
        } else if text.starts_with('<') {
            Self::Xml
        } else if words.next().is_some_and(|word| word.eq_ignore_ascii_case("type"))
            && words.nth(1).is_some_and(|word| ["height", "width"].contains(&&*word.to_lowercase()))
        {
            Self::MovingAi
        } else if OBJ_GEOMETRY.contains(&first_word) || OBJ_COSMETICS.contains(&first_word) {
            Self::Obj
        } else {
            Self::Other
        }
    }
}

fn is_commented_json(text: &str) -> bool {
    text.starts_with("/*")
        && text.split_once("*/").is_some_and(|(_, rest)| rest.trim_start().starts_with('{'))
}

/// Whether text starts as no grid of symbols plausibly does.
pub fn is_surely_markup(start: &str) -> bool {
    let is_json = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    is_json || start.starts_with("<?xml") || start.starts_with("<map")
}

pub fn unknown_format(sign: Option<&str>) -> anyhow::Error {
    let sign = sign.map_or(String::new(), |sign| format!(" ({sign})"));
    let reason = format!(
        "not a level format that segdist reads{sign}. It reads GeoJSON, WKT, Tiled maps in TMX or JSON, OBJ, \
         Moving AI maps, CSV with columns ax,ay[,az],bx,by[,bz] or x,y[,z] or wkt, and grids of \
         characters or numbers if told to read tiles"
    );
    Error::Unreadable { reason, kind: ReadFailure::UnknownFormat, hint: Some(Hint::ReadTiles) }.into()
}
