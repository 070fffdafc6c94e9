//! The tokens of lists as programs print them, in JSON, Python, NumPy, C and the like.

use std::borrow::Cow;

use anyhow::{Context, Result};

use crate::text::excerpt;

pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];
pub const QUOTES: [char; 2] = ['"', '\''];

#[derive(PartialEq)]
pub enum Token<'a> {
    Open,
    Close,
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    End,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    pub text: &'a str,
    pub position: usize,
}

impl<'a> Tokens<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// The number of the line that a position is on.
    pub fn line_at(&self, position: usize) -> usize {
        let before = &self.text[..position];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }

    pub fn skip_line(&mut self) -> &'a str {
        let line = self.rest().split(['\n', '\r']).next().unwrap_or_default();
        self.position += line.len();
        line
    }

    /// Passes blanks, separators and comments.
    pub fn skip_filling(&mut self) {
        loop {
            let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || ",;\u{1a}".contains(c));
            self.position = self.text.len() - rest.len();
            // A `#` may be a cell too, but then its row ends on the same line.
            let ends_no_row = || {
                rest.chars()
                    .find(|c| CLOSERS.contains(c) || "\n\r".contains(*c))
                    .is_none_or(char::is_whitespace)
            };
            if rest.starts_with("//") || ((rest.starts_with('#') || rest.starts_with("--")) && ends_no_row())
            {
                self.skip_line();
            } else if let Some(comment) = rest.strip_prefix("/*") {
                self.position += comment.find("*/").map_or(rest.len(), |end| end + 4);
            } else {
                return;
            }
        }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_filling();
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Ok(Token::End) };
        if QUOTES.contains(&first) {
            return self.quoted(first).map(Token::Quoted);
        }
        let ends_word = |c: char| {
            c.is_whitespace()
                || c == ','
                || OPENERS.contains(&c)
                || CLOSERS.contains(&c)
                || QUOTES.contains(&c)
        };
        let length = rest.find(ends_word).unwrap_or(rest.len());
        self.position += length.max(1);
        Ok(match length {
            0 if OPENERS.contains(&first) => Token::Open,
            0 => Token::Close,
            _ => Token::Bare(&rest[..length]),
        })
    }

    fn quoted(&mut self, quote: char) -> Result<Cow<'a, str>> {
        let inside = &self.rest()[1..];
        let mut is_escaped = false;
        let is_end = |c: char| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = c == '\\' && !was_escaped;
            c == '\n' || (c == quote && !was_escaped)
        };
        let end = inside.find(is_end).filter(|&end| inside[end..].starts_with(quote));
        let inside = &inside[..end.context("a string doesn't end on its line")?];
        self.position += inside.len() + 2;
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        // JSON's escapes are those of the other languages, but for these.
        let as_json = |part: &str| {
            part.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"").replace("\\x", "\\u00")
        };
        let parts: Vec<String> = inside.split("\\\\").map(as_json).collect();
        let text: Option<String> = serde_json::from_str(&format!("\"{}\"", parts.join("\\\\"))).ok();
        text.map(Cow::Owned).with_context(|| format!("{} has an unknown escape", excerpt(inside.as_bytes())))
    }
}
