//! The names that people give to columns.

/// What may mark the two ends of a segment, before or after the axis, in order of preference.
pub const END_TAGS: [[&str; 2]; 15] = [
    ["a", "b"],
    ["0", "1"],
    ["1", "2"],
    ["p0", "p1"],
    ["p1", "p2"],
    ["start", "end"],
    ["begin", "end"],
    ["from", "to"],
    ["source", "target"],
    ["src", "dst"],
    ["", "1"],
    ["", "2"],
    ["", "b"],
    ["", "end"],
    ["", "to"],
];

const OTHER_TAGS: [&str; 11] = ["p", "q", "c", "d", "3", "4", "point", "pos", "min", "max", "size"];

/// `P_X` and `p.x` are both `px`.
pub fn normal_form(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| c.is_whitespace() || "_.'\"\u{feff}\u{200b}\u{fffd}".contains(c), "")
}

/// A name such as `pz(m)` or `pz[m]`, parted from its unit.
pub fn split_unit(name: &str) -> Option<(&str, &str)> {
    name.strip_suffix([')', ']'])?.split_once(['(', '['])
}

/// A column that holds one coordinate of a point, such as `ax`, `y2` or `endz`.
#[derive(Clone, Copy, PartialEq)]
pub struct CoordinateName<'a> {
    /// 0 for x, 1 for y, 2 for z.
    pub axis: usize,
    pub tag: &'a str,
}

impl<'a> CoordinateName<'a> {
    /// Reads any name that starts or ends with an axis.
    pub fn readings(name: &'a str) -> impl Iterator<Item = Self> {
        ["x", "y", "z"].into_iter().enumerate().flat_map(move |(axis, letter)| {
            let tags = name.strip_suffix(letter).into_iter().chain(name.strip_prefix(letter));
            tags.map(move |tag| Self { axis, tag: tag.trim_matches('-') })
        })
    }

    /// Reads only the usual names.
    pub fn of(name: &'a str) -> Option<Self> {
        let is_usual = |tag| END_TAGS.as_flattened().contains(&tag) || OTHER_TAGS.contains(&tag);
        Self::readings(name).find(|found| is_usual(found.tag))
    }
}

/// Whether names stand in the order that a row without a header is read in: each point's axes in
/// turn, and the two ends of a segment last.
pub fn are_in_usual_order(names: &[String], columns: &[String]) -> bool {
    let mut tags = Vec::new();
    for (name, column) in names.iter().zip(columns) {
        match (CoordinateName::of(name), CoordinateName::of(column)) {
            (None, None) => {}
            (Some(found), Some(wanted)) if found.axis == wanted.axis => tags.push(found.tag),
            _ => return false,
        }
    }
    tags.dedup();
    match tags[..] {
        [_] => true,
        [first, second] | ["" | "0" | "p0" | "p" | "q" | "c" | "point" | "pos", first, second] => {
            END_TAGS.contains(&[first, second])
        }
        _ => false,
    }
}
