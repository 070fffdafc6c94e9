//! Rows as programs print them: one list of rows, or a list or string on each line.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Number;

use super::arrays::ArrayRows;
use super::builder::{cells_of, role_of};
use super::captions::skip_stray;
use super::lines::numbered_lines;
use super::tokens::{CLOSERS, OPENERS, QUOTES, Token, Tokens};
use crate::level::Rules;
use crate::level::model::label::symbol_value;
use crate::level::read::draft::Draft;
use crate::level::read::node::{Node, Value, Visit};
use crate::text::number;

/// How far into a file its first list may start.
const SAMPLED_BYTES: usize = 4096;

const LIST_MARKS: &str = "[]{}(),";

/// Where the first list or string is, if the text is printed rows and not a picture in characters.
pub fn start(text: &str, rules: &Rules) -> Option<usize> {
    let is_one_string = |row: &str| {
        let row = row.trim().trim_end_matches(',');
        let mut tokens = Tokens { text: row, position: 0 };
        matches!(tokens.next(), Ok(Token::Quoted(inside)) if !inside.is_empty()) && tokens.rest().is_empty()
    };
    let mut rows = text.split(['\n', '\r', '\u{1a}']).filter(|row| !row.trim().is_empty());
    let has_no_role = |symbol: char| role_of(symbol, rules).is_none();
    let is_one_list = |row: &str| {
        row.trim_start().starts_with(OPENERS) && row.trim_end().trim_end_matches(',').ends_with(CLOSERS)
    };
    let has_free_brackets = || text.trim_start().chars().take(1).all(has_no_role);
    let is_empty_list = text.trim_start().starts_with(OPENERS)
        && text.chars().all(|c| c.is_whitespace() || LIST_MARKS.contains(c))
        && LIST_MARKS.chars().all(has_no_role);
    if is_empty_list
        || (rows.clone().all(is_one_list) && has_free_brackets())
        || (QUOTES.into_iter().all(has_no_role) && rows.all(is_one_string))
    {
        return Some(0);
    }
    let sample = text.char_indices().take_while(|&(position, _)| position < SAMPLED_BYTES);
    // A bracket that has a role is a cell, unless the cells are in strings.
    let starts_with_string =
        text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with(QUOTES);
    let mut openers = sample.filter(|&(_, c)| OPENERS.contains(&c) && (has_no_role(c) || starts_with_string));
    openers.find(|&(position, _)| opens_rows(Tokens { text, position })).map(|(position, _)| position)
}

fn opens_rows(mut tokens: Tokens) -> bool {
    let before = tokens.text[..tokens.position].rsplit(['\n', '\r']).next().unwrap_or_default();
    let is_declared = before.trim_end().ends_with(['=', ':', '(', '!', ']']);
    if !is_declared && !before.trim().is_empty() {
        return false;
    }
    // Enough for the first cells, however long a comment or word is.
    tokens.text =
        tokens.text.char_indices().nth(4 * SAMPLED_BYTES).map_or(tokens.text, |(end, _)| &tokens.text[..end]);
    let mut depth = 0;
    loop {
        match next_value(&mut tokens) {
            Ok(Token::Open) => depth += 1,
            Ok(Token::Quoted(_)) => return true,
            Ok(Token::Bare(word)) if is_wrapper(word, &tokens) => return true,
            Ok(Token::Bare(word)) => {
                let is_value = symbol_value(word).is_some();
                let has_comma = tokens.rest().starts_with(',')
                    && (word.chars().all(char::is_alphanumeric) || cells_of(word).count() == 1);
                let goes_on = matches!(tokens.next(), Ok(Token::Bare(_)));
                return if depth > 1 {
                    is_value || has_comma
                } else {
                    !is_declared && goes_on && (is_value || has_comma)
                };
            }
            // A string that is longer than the sample.
            Err(_) => return tokens.text.len() >= 4 * SAMPLED_BYTES,
            Ok(Token::Close | Token::End) => return false,
        }
    }
}

/// Whether a word without quotes is neither a value nor NumPy's mark for cells that it left out.
fn is_symbol(word: &str) -> bool {
    symbol_value(word).is_none()
        && number::finite_without_comma(word).is_err()
        && !["...", "…", "None", "null", "nil"].contains(&word)
}

/// NumPy writes its scalars and arrays as calls.
fn is_wrapper(word: &str, tokens: &Tokens) -> bool {
    (word.starts_with("np.") || word == "array") && tokens.rest().starts_with('(')
}

/// The next token, past a prefix such as that of `vec![` or `b'#'`.
fn next_value<'a>(tokens: &mut Tokens<'a>) -> Result<Token<'a>> {
    let token = tokens.next()?;
    let is_prefix = matches!(token, Token::Bare("vec!" | "&" | "b" | "u" | "L"))
        && (tokens.rest().starts_with(OPENERS) || tokens.rest().starts_with(QUOTES));
    if is_prefix { tokens.next() } else { Ok(token) }
}

pub fn read(text: &str, start: usize, draft: &mut Draft) -> Result<ArrayRows> {
    let declaration = text[..start].rfind(['\n', '\r']).unwrap_or(0);
    let is_code = |row: &str| {
        let mut tokens = Tokens { text: row, position: 0 };
        tokens.skip_filling();
        tokens.rest().is_empty() || row.trim_end().ends_with('=')
    };
    numbered_lines(&text[..declaration])?
        .into_iter()
        .filter(|(_, row)| !is_code(row))
        .for_each(|line| skip_stray(line, draft));

    let mut document =
        Document { list: List(Tokens { text, position: start }), has_started: false, stray: None };
    let outcome = if document.has_one_list() {
        let mut rows = None;
        let outcome = document.members(&mut |_, list| {
            if let Value::List(list) = list {
                rows = Some(ArrayRows::of(list)?);
            }
            Ok(())
        });
        outcome.and_then(|()| rows.context("there is no list"))
    } else {
        ArrayRows::of(&mut document)
    };
    let tokens = &document.list.0;
    if let Some((position, line)) = document.stray {
        skip_stray((tokens.line_at(position), line), draft);
    }
    outcome.with_context(|| format!("line {}", tokens.line_at(tokens.position)))
}

/// The lists and strings that are in no other.
#[derive(Clone)]
struct Document<'a> {
    list: List<'a>,
    has_started: bool,
    /// The first line among or after them that is neither, with its position.
    stray: Option<(usize, &'a str)>,
}

impl<'a> Document<'a> {
    /// What follows a list on its line, such as a `dtype`, is part of the statement.
    fn next_item(&mut self) -> Result<Token<'a>> {
        let tokens = &mut self.list.0;
        loop {
            let end_of_last = tokens.position;
            tokens.skip_filling();
            let start = tokens.position;
            let is_on_new_line = tokens.text[end_of_last..start].contains(['\n', '\r']);
            match next_value(tokens)? {
                Token::Close => {}
                Token::Bare(word) => {
                    tokens.position = start;
                    let line = tokens.skip_line();
                    if is_on_new_line && !word.starts_with("dtype") {
                        self.stray.get_or_insert((start, line));
                    }
                }
                Token::Open
                    if self.has_started
                        && !is_on_new_line
                        && !tokens.text[end_of_last..start].contains(',') =>
                {
                    bail!("lists stand side by side, so there is no telling the rows")
                }
                token => {
                    self.has_started = true;
                    return Ok(token);
                }
            }
        }
    }

    /// If the list is cut short or unsound, reading it will say so.
    fn has_one_list(&self) -> bool {
        let mut ahead = self.clone();
        let mut depth = usize::from(matches!(ahead.next_item(), Ok(Token::Open)));
        let is_list = depth > 0;
        while depth > 0 {
            match ahead.list.0.next() {
                Ok(Token::Open) => depth += 1,
                Ok(Token::Close) => depth -= 1,
                Ok(Token::End) | Err(_) => return true,
                Ok(_) => {}
            }
        }
        is_list && matches!(ahead.next_item(), Ok(Token::End))
    }
}

impl Node for Document<'_> {
    fn members(&mut self, visit: Visit) -> Result<()> {
        loop {
            match self.next_item()? {
                Token::End => return Ok(()),
                token => self.list.visit(token, visit)?,
            }
        }
    }
}

/// The rest of a list that has been opened. A visitor must read each list in it, or fail.
#[derive(Clone)]
struct List<'a>(Tokens<'a>);

impl<'a> List<'a> {
    fn has_member(&self) -> bool {
        let mut ahead = self.0.clone();
        matches!(ahead.next(), Ok(Token::Quoted(_))) && ahead.rest().trim_start().starts_with(':')
    }

    /// Takes the rest of a list such as `[#S.E#]`, which is one row of characters.
    fn lone_word(&mut self) -> Option<&'a str> {
        let mut ahead = self.0.clone();
        let (Ok(Token::Bare(word)), Ok(Token::Close)) = (ahead.next(), ahead.next()) else { return None };
        (cells_of(word).count() > 1 && symbol_value(word).is_none()).then(|| self.0 = ahead).map(|()| word)
    }

    fn visit(&mut self, token: Token, visit: Visit) -> Result<()> {
        match token {
            Token::Open if self.0.text[..self.0.position].ends_with('{') && self.has_member() => bail!(
                "an object is read only as plain JSON, with no comment, code fence or single quote, and never as a cell; \
                 give each cell as a number or a character"
            ),
            Token::Open => match self.lone_word() {
                Some(row) => visit("", Value::Text(row)),
                None => visit("", Value::List(self)),
            },
            Token::Close | Token::End => bail!("the list is cut short"),
            Token::Quoted(text) => visit("", Value::Text(&text)),
            Token::Bare("..." | "…") => {
                bail!("cells were left out at \"...\"; in NumPy, print the array's tolist() or use savetxt")
            }
            Token::Bare("None" | "null" | "nil") => visit("", Value::Null),
            Token::Bare(word) => {
                let value = symbol_value(word).or_else(|| number::finite_without_comma(word).ok());
                visit("", value.and_then(Number::from_f64).map_or(Value::Text(word), Value::Number))
            }
        }
    }
}

impl Node for List<'_> {
    fn members(&mut self, visit: Visit) -> Result<()> {
        let (mut count, mut usual_gap, mut is_even, mut has_symbols) = (0, None, true, false);
        loop {
            let end_of_last = self.0.position;
            self.0.skip_filling();
            let gap = &self.0.text[end_of_last..self.0.position];
            let token = next_value(&mut self.0)?;
            if token == Token::Close {
                return Ok(());
            }
            // Without quotes, a cell that is blank shows only as a wider gap.
            if count > 0 && gap.chars().all(|c| c == ' ' || c == ',') {
                is_even &= *usual_gap.get_or_insert(gap) == gap;
                has_symbols |= gap.matches(',').count() > 1;
            }
            has_symbols |=
                matches!(token, Token::Bare(word) if is_symbol(word) && !is_wrapper(word, &self.0));
            ensure!(
                is_even || !has_symbols,
                "its cells are unevenly spaced, so some may be blank; print them in quotes, or give the ground a symbol"
            );
            count += 1;
            match token {
                Token::Bare(word) if is_wrapper(word, &self.0) => {
                    self.0.next()?;
                    let wrapped = next_value(&mut self.0)?;
                    self.visit(wrapped, visit)?;
                    while !matches!(self.0.next()?, Token::Close | Token::End) {}
                }
                token => self.visit(token, visit)?,
            }
        }
    }
}
