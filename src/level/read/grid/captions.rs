//! Tells the lines around a grid from its rows: titles, sizes, seeds, rules and legends.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::builder::{cells_of, role_of};
use super::layout::{DELIMITERS, split};
use super::lines::Line;
use crate::level::model::remark::Remark;
use crate::level::read::draft::Draft;
use crate::level::read::format::not_read;
use crate::level::{Role, Rules};
use crate::text::excerpt;

/// How many lines show what is usual in a grid, and how much of each.
const SAMPLED_LINES: usize = 200;
const SAMPLED_CELLS: usize = 1000;

/// More captions than this, and than rows, make a document.
const MAX_CAPTIONS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Caption {
    Certain,
    Likely,
}

/// What most lines of a file have in common.
struct Usual<'a> {
    rules: &'a Rules,
    symbols: HashSet<char>,
    /// The width of most lines, if they agree.
    width: Option<usize>,
    /// Whether rare symbols are strewn over many lines, as items and creatures are.
    is_varied: bool,
}

fn sampled<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> + Clone {
    lines.iter().copied().step_by(1 + lines.len() / SAMPLED_LINES).filter(|(_, row)| !row.trim().is_empty())
}

fn start_of(row: &str) -> &str {
    row.char_indices().nth(SAMPLED_CELLS).map_or(row, |(end, _)| &row[..end])
}

impl<'a> Usual<'a> {
    fn of(lines: &[Line], rules: &'a Rules) -> Self {
        let mut symbols = HashMap::<char, usize>::new();
        let mut widths = HashMap::<usize, usize>::new();
        for (_, row) in sampled(lines) {
            *widths.entry(cells_of(row).count()).or_default() += 1;
            for symbol in start_of(row).chars().collect::<HashSet<char>>() {
                *symbols.entry(symbol).or_default() += 1;
            }
        }
        let half = sampled(lines).count() / 2;
        let usual = Self {
            rules,
            is_varied: false,
            symbols: symbols
                .into_iter()
                .filter_map(|(symbol, count)| (count > half).then_some(symbol))
                .collect(),
            width: widths.into_iter().find_map(|(width, count)| (count > half).then_some(width)),
        };
        let has_foreign = |(_, row): &Line| start_of(row).chars().any(|symbol| usual.is_foreign(symbol));
        Self { is_varied: 3 * sampled(lines).filter(has_foreign).count() > sampled(lines).count(), ..usual }
    }

    fn is_foreign(&self, symbol: char) -> bool {
        symbol != '.' && !self.symbols.contains(&symbol) && role_of(symbol, self.rules).is_none()
    }

    fn caption(&self, row: &str) -> Option<Caption> {
        let is_out_of_line = self.width.is_some_and(|width| cells_of(row).count() != width);
        let text = start_of(row).trim();
        let marks = || cells_of(text).filter(|c| !c.is_whitespace());
        let foreign: Vec<char> = marks().filter(|&c| self.is_foreign(c)).collect();
        let is_mostly_foreign = 2 * foreign.len() >= marks().count();

        let parts_numbers = |c: char| c.is_whitespace() || "x×,;".contains(c);
        let is_numbers = text.starts_with(|c: char| c.is_ascii_digit())
            && text.ends_with(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || parts_numbers(c));
        let is_width = |number: &str| self.width.is_some_and(|width| number.trim().parse() == Ok(width));
        let gives_width = text.split_once(parts_numbers).is_some_and(|(x, y)| is_width(x) || is_width(y));
        let has_foreign_separator = text.chars().any(|c| parts_numbers(c) && self.is_foreign(c));
        let is_size = is_numbers && (has_foreign_separator || (gives_width && is_mostly_foreign));
        let has_words = has_word(text, self.rules) && !foreign.is_empty();
        let has_figure = foreign.iter().any(char::is_ascii_digit)
            && (is_numbers && foreign.iter().any(|&c| c != foreign[0]) || text.contains([' ', ':', '=']));
        let is_rule = ['-', '=', '_', '`'].into_iter().any(|stroke| marks().all(|c| c == stroke));
        let is_text = has_words || has_figure || is_rule;

        if is_out_of_line && (is_size || (is_mostly_foreign && is_text)) {
            Some(Caption::Certain)
        } else if is_out_of_line {
            (is_mostly_foreign || has_words || is_numbers).then_some(Caption::Likely)
        } else {
            // Taken for a row, a caption has symbols with no role, and a pass that needs them says so.
            let has_wall = marks().any(|symbol| role_of(symbol, self.rules) == Some(Role::Solid));
            let lacks_delimiter = DELIMITERS.iter().any(|&c| self.symbols.contains(&c) && !row.contains(c));
            let has_foreign_space = text.contains(' ') && self.is_foreign(' ');
            let stands_out = lacks_delimiter || has_foreign_space || !(has_wall || self.is_varied);
            let is_title = is_mostly_foreign && has_words && stands_out;
            (is_size || is_title).then_some(Caption::Likely)
        }
    }

    /// How many of these lines come before the grid, and the captions among them.
    fn margin<'l>(&self, lines: impl Iterator<Item = &'l Line<'l>>) -> (usize, Vec<(Line<'l>, Caption)>) {
        let (mut count, mut captions) = (0, Vec::new());
        for &line in lines {
            if !line.1.trim().is_empty() {
                let Some(caption) = self.caption(line.1) else { break };
                captions.push((line, caption));
            }
            count += 1;
        }
        // Blank lines alone may be open ground.
        (if captions.is_empty() { 0 } else { count }, captions)
    }
}

/// Whether some letters in a row look like a word, and not like terrain.
pub fn has_word(text: &str, rules: &Rules) -> bool {
    let is_terrain =
        |&letter: &char| matches!(role_of(letter, rules), Some(Role::Solid | Role::Floor | Role::Open));
    text.split(|c: char| !c.is_alphabetic()).any(|run| {
        let letters: Vec<char> = run.chars().collect();
        letters.iter().copied().collect::<HashSet<_>>().len() >= 3
            && !letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
            && !letters.iter().all(is_terrain)
    })
}

/// The rows of a grid of characters.
pub fn without_captions<'a>(lines: &'a [Line<'a>], draft: &mut Draft) -> Result<&'a [Line<'a>]> {
    let usual = Usual::of(lines, draft.rules);
    let (above, mut captions) = usual.margin(lines.iter());
    let (below, last_captions) = usual.margin(lines[above..].iter().rev());
    captions.extend(last_captions);
    let rows = &lines[above..lines.len() - below];
    if let Some(&(first, _)) = captions.first()
        && (rows.is_empty() || captions.len() > rows.len().max(MAX_CAPTIONS))
    {
        bail!(prose(first));
    }
    captions.into_iter().for_each(|(line, caption)| skip(line, caption, draft));
    Ok(rows)
}

/// The rows of a delimited grid, less any few numbers above or below its rectangle.
pub fn without_size_lines<'a>(lines: &'a [Line<'a>], delimiter: char, draft: &mut Draft) -> &'a [Line<'a>] {
    let width = |(_, row): &Line| split(row.trim_end_matches([' ', delimiter]), delimiter).count();
    let Some(usual) = lines.get(lines.len() / 2).map(width) else { return lines };
    let is_size = |line: &&Line| {
        let is_number = |cell: &str| cell.is_empty() || cell.parse::<i128>().is_ok();
        width(line) < usual.min(4) && split(line.1, delimiter).all(is_number)
    };
    let above = lines.iter().take_while(is_size).count();
    let end = lines.len() - lines.iter().rev().take_while(is_size).count();
    let rows = &lines[above..end];
    if rows.len() < 2 || rows.len() == lines.len() || rows.iter().any(|row| width(row) != usual) {
        return lines;
    }
    lines[..above].iter().chain(&lines[end..]).for_each(|&line| skip(line, Caption::Likely, draft));
    rows
}

/// Says that a line which may hold cells was left out.
pub fn skip_stray(line: Line, draft: &mut Draft) {
    skip(line, Caption::Likely, draft);
}

fn skip((number, text): Line, caption: Caption, draft: &mut Draft) {
    let line = format!("line {number}, {}", excerpt(text.as_bytes()));
    draft.remark(match caption {
        Caption::Certain => Remark::note(format!("{line}, is no row of the grid, and was skipped")),
        Caption::Likely => Remark::warning(format!("lines skipped as a title, size or seed, namely {line}")),
    });
}

/// Refuses lines that are mostly words, unless they make a rectangle.
pub fn require_no_prose(lines: &[Line], rules: &Rules) -> Result<()> {
    let sample = sampled(lines);
    let widths = sample.clone().map(|(_, row)| cells_of(row).count());
    let is_sentence = |row: &str| start_of(row).split(' ').filter(|word| has_word(word, rules)).count() > 2;
    let is_rectangle =
        widths.clone().min() == widths.max() && !matches!(lines, [(_, only)] if is_sentence(only));
    if is_rectangle {
        return Ok(());
    }
    let mut wordy = sample.clone().filter(|(_, row)| has_word(start_of(row), rules));
    match wordy.next() {
        Some(first) if 2 * (1 + wordy.count()) > sample.count() => bail!(prose(first)),
        _ => Ok(()),
    }
}

fn prose((number, text): Line) -> crate::Error {
    not_read(&format!("it is mostly words, as on line {number}, {}", excerpt(text.as_bytes())))
}
