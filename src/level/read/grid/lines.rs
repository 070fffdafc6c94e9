//! The lines of a text, with their numbers.

use crate::Error;
use crate::level::model::limits::require_room;

/// A line's number and its text.
pub type Line<'a> = (usize, &'a str);

/// Lines end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let mut lines = Vec::new();
    for line in text.trim_end_matches(['\n', '\r', '\u{1a}']).split('\n') {
        for line in line.trim_end_matches('\r').split('\r') {
            lines.push((lines.len() + 1, line));
            require_room(lines.len())?;
        }
    }
    Ok(lines)
}
