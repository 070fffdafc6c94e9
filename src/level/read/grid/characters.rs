//! Grids with a character for each cell, and the blanks in them that are no cells.

use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::{Context, Result};
use num_integer::Integer;

use super::builder::{GridBuilder, cells_of, is_written_ground, role_of};
use super::lines::Line;
use crate::level::Role;
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::tiles::Symbols;

/// How far to look for the symbols that a grid has.
const SAMPLED_SYMBOLS: usize = 1 << 20;

/// The most columns that one cell takes, with the spaces after it.
const MAX_PITCH: usize = 4;

const KEEP_SPACES: &str = "if the spaces are cells, give them a role";

pub fn read(lines: &[Line], symbols: Symbols, draft: &mut Draft) -> Result<()> {
    let mut rows = CharacterRows::new(lines, draft);
    if draft.wall_bits.is_some() {
        rows.rewrite(|row| row.trim().into());
    } else if role_of(' ', draft.rules).is_none() {
        rows.drop_blanks(draft);
    }
    let mut grid = GridBuilder::new(symbols, draft);
    for (line, row) in &rows.rows {
        grid.characters(row).and_then(|()| grid.end_row(draft)).with_context(|| format!("line {line}"))?;
    }
    grid.finish(draft)
}

struct CharacterRows<'a> {
    rows: Vec<(usize, Cow<'a, str>)>,
    /// Whether spaces are not what open ground is written with.
    has_written_ground: bool,
    /// Whether some other symbol could be that.
    may_have_ground: bool,
}

fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

fn width(row: &str) -> usize {
    cells_of(row).count()
}

impl<'a> CharacterRows<'a> {
    fn new(lines: &[Line<'a>], draft: &Draft) -> Self {
        let cells = lines.iter().flat_map(|(_, row)| row.chars()).take(SAMPLED_SYMBOLS);
        let symbols: HashSet<char> = cells.filter(|c| !c.is_whitespace()).collect();
        let has_written_ground =
            symbols.iter().any(|symbol| is_written_ground(&symbol.to_string(), draft.rules));
        Self {
            rows: lines.iter().map(|&(line, row)| (line, row.into())).collect(),
            has_written_ground,
            may_have_ground: has_written_ground || symbols.iter().any(|&c| role_of(c, draft.rules).is_none()),
        }
    }

    fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(|(_, row)| &**row).filter(|row| !is_blank(row))
    }

    fn first_line(&self) -> usize {
        self.rows.iter().find(|(_, row)| !is_blank(row)).map_or(1, |&(line, _)| line)
    }

    fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        self.rows.iter_mut().for_each(|(_, row)| *row = change(row).into());
    }

    /// Where spaces are the ground, a blank edge could be a way round, unless a wall shuts it off.
    fn may_reach_edge(&self, outermost: impl Fn(&str) -> Option<char>, draft: &Draft) -> bool {
        let is_open = |symbol: char| role_of(symbol, draft.rules) != Some(Role::Solid);
        !self.has_written_ground && self.filled().filter_map(outermost).any(is_open)
    }

    fn drop_blanks(&mut self, draft: &mut Draft) {
        let was_indented = self.drop_indent(draft);
        self.drop_spacing(draft);
        let was_padded = self.drop_padding(draft);
        let keeps_blank_rows = !(self.has_written_ground || was_indented || was_padded);
        let kept_width = self.filled().map(width).max();
        let is_row = |(_, row): &(usize, Cow<str>)| {
            !is_blank(row) || (keeps_blank_rows && Some(width(row)) == kept_width)
        };
        self.rows.truncate(self.rows.iter().rposition(is_row).map_or(0, |last| last + 1));
        self.rows.drain(..self.rows.iter().position(is_row).unwrap_or(0));
    }

    fn drop_indent(&mut self, draft: &mut Draft) -> bool {
        let indent_of = |row: &str| row.chars().take_while(|c| c.is_whitespace()).count();
        let Some(indent @ 1..) = self.filled().map(indent_of).min() else { return false };
        self.rewrite(|row| row.chars().skip(indent).collect());
        if self.may_reach_edge(|row| row.chars().next(), draft) {
            let line = self.first_line();
            draft.remark(Remark::warning(format!(
                "grids whose common indent, from line {line} on, was skipped; {KEEP_SPACES}"
            )));
        }
        true
    }

    fn drop_spacing(&mut self, draft: &mut Draft) {
        let mut pitch = 0;
        let columns = self.filled().flat_map(|row| cells_of(row).enumerate().filter(|&(_, c)| c != ' '));
        for (column, _) in columns {
            pitch = pitch.gcd(&column);
            if pitch == 1 {
                return;
            }
        }
        if self.has_written_ground && (2..=MAX_PITCH).contains(&pitch) {
            self.rewrite(|row| cells_of(row).step_by(pitch).collect());
        } else if pitch > 0 && pitch.is_even() && self.filled().map(width).sum::<usize>() > 4 {
            self.rewrite(|row| cells_of(row).step_by(2).collect());
            let line = self.first_line();
            draft.remark(Remark::warning(format!(
                "grids with a space after every symbol, from line {line} on, which was skipped; {KEEP_SPACES}"
            )));
        }
    }

    fn drop_padding(&mut self, draft: &mut Draft) -> bool {
        let unpadded = || self.filled().map(|row| row.trim_end_matches(' '));
        if !self.rows.iter().any(|(_, row)| row.ends_with(' ')) {
            return false;
        }
        if self.may_have_ground && unpadded().all(|row| !row.contains(' ')) {
            self.rewrite(|row| row.trim_end_matches(' ').into());
            return true;
        }
        let columns = unpadded().map(width).max().unwrap_or(0);
        let Some(&(line, _)) = self.rows.iter().find(|(_, row)| !is_blank(row) && width(row) > columns)
        else {
            return false;
        };
        if self.may_reach_edge(|row| cells_of(row).nth(columns - 1), draft) {
            draft.remark(Remark::warning(format!(
                "grids with only spaces in their last column, as on line {line}, which were skipped; {KEEP_SPACES}"
            )));
        }
        self.rewrite(|row| cells_of(row).take(columns).collect());
        true
    }
}
