//! The lines of a text, with their numbers.

/// A line's number and its text.
pub type Line<'a> = (usize, &'a str);

/// Lines end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let text = text.trim_end_matches(['\n', '\r', '\u{1a}']);
    (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')))
}
