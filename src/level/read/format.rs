//! Tells the formats apart.

use super::source::Source;
use super::wkt;
use crate::{Error, Hint, ReadFailure};

/// The first words that an OBJ file can have.
const OBJ_GEOMETRY: [&str; 5] = ["v", "f", "l", "o", "g"];
pub const OBJ_COSMETICS: [&str; 8] = ["vt", "vn", "vp", "s", "usemtl", "mtllib", "usemap", "maplib"];

pub const GLTF: &str = "it is glTF; export it as OBJ";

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

/// Whether text is in another of the formats that are read, and starts as no grid plausibly does.
pub fn is_surely_shapes(source: &Source) -> bool {
    let start = source.start();
    let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
    // C puts its strings in braces too.
    let has_member = |rest: &str| {
        let after_name = rest.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        after_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
    };
    let is_vertex = |line: &&str| {
        let numbers = line.strip_prefix("v ").unwrap_or_default().split_whitespace();
        numbers.filter(|word| word.parse::<f64>().is_ok()).count() >= 3
    };
    object.is_some_and(has_member)
        || start.starts_with("<?xml")
        || start.starts_with("<map")
        || wkt::recognise(source.past_comments())
        || (Syntax::of(source) == Syntax::Obj && start.lines().filter(is_vertex).count() >= 3)
}

/// What text is, if it starts as the files of another format do.
pub fn foreign_format(start: &str) -> Option<&'static str> {
    let formats = [
        ("[gd_scene", "it is a Godot scene"),
        ("[gd_resource", "it is a Godot resource"),
        ("%YAML", "it is YAML, as Unity's scenes are"),
    ];
    let is_svg = ["<svg", "<?xml", "<!"].iter().any(|sign| start.starts_with(sign))
        && start
            .split('<')
            .find(|tag| tag.starts_with(char::is_alphabetic))
            .is_some_and(|tag| tag.starts_with("svg"));
    let svg = is_svg.then_some("it is SVG; export its shapes as GeoJSON or WKT, or draw it as a PNG");
    formats.into_iter().find(|(sign, _)| start.starts_with(sign)).map(|(_, name)| name).or(svg)
}

/// What a file is, if its first four bytes are those of a format that isn't read.
pub fn binary_format(start: &[u8]) -> Option<&'static str> {
    let formats: [(&[u8], _); 5] = [
        (b"GIF8", "it is a GIF; save it as a PNG"),
        (b"\xff\xd8\xff", "it is a JPEG, whose colours are not exact; draw it as a PNG"),
        (b"\x93NUM", "it is a NumPy array; write it with savetxt"),
        (b"glTF", GLTF),
        (b"PK\x03\x04", "it is a ZIP archive, as .npz and .xlsx files are; unpack it, or save it as text"),
    ];
    formats.into_iter().find(|(sign, _)| start.starts_with(sign)).map(|(_, name)| name)
}

/// For a file that no setting would make readable.
pub fn not_read(sign: &str) -> Error {
    Error::Unreadable { reason: reason(Some(sign)), kind: ReadFailure::UnknownFormat, hint: None }
}

pub fn unknown_format(sign: Option<&str>) -> anyhow::Error {
    Error::Unreadable { reason: reason(sign), kind: ReadFailure::UnknownFormat, hint: Some(Hint::ReadTiles) }
        .into()
}

fn reason(sign: Option<&str>) -> String {
    let sign = sign.map_or(String::new(), |sign| format!(" ({sign})"));
    format!(
        "not a level format that segdist reads{sign}. It reads GeoJSON, WKT, Tiled maps in TMX or JSON, LDtk, OBJ, \
         Moving AI maps, CSV with columns ax,ay[,az],bx,by[,bz] or x,y[,z] or wkt, and grids in text, \
         JSON or PNG if told to read tiles"
    )
}
