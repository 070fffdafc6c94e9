//! Finds the rows of a maze of wall bits. Such files often go on with an entry, an exit and a solution.

use super::captions::skip_stray;
use super::layout::Layout;
use super::lines::Line;
use crate::level::model::remark::{Remark, Risk};
use crate::level::read::draft::Draft;

const DELIMITERS: [char; 4] = [',', ';', '\t', ' '];

/// The first block of lines that are rows of a maze, and how they part into cells.
pub fn rows_among<'a>(lines: &'a [Line<'a>], draft: &mut Draft) -> (&'a [Line<'a>], Layout) {
    let is_blank = |(_, line): &Line| line.trim().is_empty();
    let is_row = |line: &Line| {
        !is_blank(line)
            && line.1.chars().all(|c| c.is_ascii_hexdigit() || c == '.' || DELIMITERS.contains(&c))
    };
    let first = lines.iter().position(is_row).unwrap_or(0);
    let end = lines[first..].iter().position(is_blank).map_or(lines.len(), |count| first + count);
    let others = lines[..first].iter().chain(&lines[end..]).filter(|line| !is_blank(line));
    others.for_each(|&line| skip_stray(line, draft));

    let row = lines.get(first).map_or("", |(_, row)| row.trim());
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter));
    // The entry and the exit are pairs.
    let is_pair = |line: &str| line.trim().split(DELIMITERS).filter(|cell| !cell.is_empty()).count() == 2;
    if let Some((line, _)) = lines[end..].iter().filter(|line| is_row(line) && !is_pair(line.1)).nth(1) {
        let text = format!(
            "files in which only the first maze was read, though line {line} may be a row of another"
        );
        draft.remark(Remark::warning(text).risking(Risk::Shape("keep one maze to a file")));
    }
    let layout = delimiter.map_or(Layout::Characters, |delimiter| Layout::Delimited {
        delimiter,
        has_terminator: row.ends_with(delimiter),
    });
    (&lines[first..end], layout)
}
