//! Parts a text that holds many grids, as collections of puzzles do.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::builder::{cells_of, role_of, symbol};
use super::captions::has_word;
use super::layout::{DELIMITERS, Layout, split};
use super::lines::Line;
use crate::level::Rules;
use crate::level::model::label::{CellShape, Label, Origin};

/// How many lines show which symbols are usual, and how many blocks show whether they have starts.
const SAMPLED: usize = 200;
/// How much of a line shows whether it is a caption.
const SAMPLED_CELLS: usize = 200;

/// The lines of each level. None unless there are several blocks of rows, and most have a start.
pub fn levels_among(lines: &[Line], rules: &Rules) -> Option<Vec<Range<usize>>> {
    if rules.starts.is_empty() {
        return None;
    }
    let (mut blocks, mut partings) = (Vec::<Range<usize>>::new(), Partings::new(lines, rules));
    for line in (0..lines.len()).filter(|&line| !partings.has(line)) {
        match blocks.last_mut() {
            Some(block) if block.end == line => block.end += 1,
            _ => blocks.push(line..line + 1),
        }
    }
    let sample = Some(&blocks[..blocks.len().min(SAMPLED)]).filter(|sample| sample.len() > 1)?;
    let started = sample.iter().filter(|&block| has_start(&lines[block.clone()], rules)).count();
    (started > 1 && 2 * started > sample.len()).then_some(blocks)
}

fn has_start(rows: &[Line], rules: &Rules) -> bool {
    let is_start = |symbol: String| {
        let label = Label::new(&symbol, Origin::Symbol(CellShape::Area));
        rules.starts.iter().any(|start| start.selects(&label))
    };
    match Layout::of(rows, rules) {
        Layout::Characters => {
            let symbols: HashSet<char> = rows.iter().flat_map(|(_, row)| row.chars()).collect();
            symbols.into_iter().map(String::from).any(is_start)
        }
        Layout::Delimited { delimiter, .. } => {
            let cells: HashSet<&str> = rows.iter().flat_map(|(_, row)| split(row, delimiter)).collect();
            cells.into_iter().filter_map(|cell| symbol(cell).ok()).any(is_start)
        }
    }
}

/// The empty lines and the captions.
struct Partings<'a> {
    lines: &'a [Line<'a>],
    rules: &'a Rules,
    /// Whether a character has a role, or is in most lines.
    is_familiar: HashMap<char, bool>,
}

impl<'a> Partings<'a> {
    fn new(lines: &'a [Line<'a>], rules: &'a Rules) -> Self {
        let sample = || lines.iter().filter(|(_, line)| !line.trim().is_empty()).take(SAMPLED);
        let mut counts = HashMap::<char, usize>::new();
        for character in
            sample().flat_map(|(_, line)| line.chars().take(SAMPLED_CELLS).collect::<HashSet<char>>())
        {
            *counts.entry(character).or_default() += 1;
        }
        let half = sample().count() / 2;
        let usual = counts.into_iter().filter(|&(_, count)| count > half).map(|(character, _)| character);
        Self { lines, rules, is_familiar: usual.chain(['.']).map(|character| (character, true)).collect() }
    }

    /// A line that is as wide as those above and below it is a row, whatever it holds.
    fn has(&mut self, number: usize) -> bool {
        let (line, rules) = (self.lines[number].1, self.rules);
        if !self.is_mostly_unfamiliar(line) {
            return false;
        }
        let beside =
            [number.wrapping_sub(1), number + 1].into_iter().filter_map(|other| self.lines.get(other));
        let as_wide = beside.filter(|(_, other)| cells_of(other).count() == cells_of(line).count()).count();
        let text = line.trim();
        let cells = || text.split(|c| c == ' ' || DELIMITERS.contains(&c)).filter(|cell| !cell.is_empty());
        let is_row_of_numbers = cells().count() > 2 && cells().all(|cell| cell.parse::<f64>().is_ok());
        let is_rule = text.chars().all(|c| "-=_".contains(c));
        let is_figure = as_wide == 0 && (is_rule || text.contains(|c: char| c.is_ascii_digit()));
        let is_caption = (text.starts_with(';') || has_word(text, rules) || is_figure) && !is_row_of_numbers;
        line.is_empty() || (as_wide < 2 && (text.is_empty() || is_caption))
    }

    fn is_mostly_unfamiliar(&mut self, line: &str) -> bool {
        let (marks, rules) = (cells_of(line).filter(|c| !c.is_whitespace()).take(SAMPLED_CELLS), self.rules);
        let is_familiar =
            |&mark: &char| *self.is_familiar.entry(mark).or_insert_with(|| role_of(mark, rules).is_some());
        2 * marks.clone().filter(is_familiar).count() <= marks.count()
    }
}
