//! Reads a program's answers, one a line.

use std::io::{self, BufRead, Read};
use std::process::ExitStatus;

use crate::audit::function::Returns;
use crate::certify::answer::{Answer, is_no_hit};
use crate::text::{excerpt, number};

/// Room for any six `f64` in plain decimal.
pub const MAX_LINE_BYTES: usize = 8192;

pub enum Failure {
    Start(io::Error),
    Crash(ExitStatus),
    Hang,
    /// A line that is no answer, and why, as the end of a sentence.
    Junk(String),
    NoFile(io::Error),
    TooFew,
    TooMany,
    Interrupted,
}

/// What an answer looks like.
#[derive(Clone, Copy)]
pub struct AnswerFormat {
    pub returns: Returns,
    pub dimensions: usize,
    pub is_single: bool,
}

impl AnswerFormat {
    fn number(self, text: &str) -> Option<f64> {
        if self.is_single { number::any::<f32>(text).ok().map(f64::from) } else { number::any(text).ok() }
    }

    /// Numbers between blanks. Engines also print a point as `(1, 2)`.
    fn numbers(self, text: &str) -> Option<Vec<f64>> {
        let words = text.split(|c: char| c.is_whitespace() || "()[]<>".contains(c));
        let words = words.map(|word| word.strip_suffix([',', ';']).unwrap_or(word));
        words.filter(|word| !word.is_empty()).map(|word| self.number(word)).collect()
    }

    fn count(self) -> usize {
        self.returns.points().len() * self.dimensions
    }

    fn parse(self, text: &str) -> Option<Answer> {
        match self.returns {
            Returns::Time if is_no_hit(text) => Some(Answer::NoHit),
            Returns::Flag => number::flag(text).ok().map(Answer::Flag),
            Returns::Point | Returns::Pair => Some(
                self.returns.answer(&self.numbers(text).filter(|numbers| numbers.len() == self.count())?),
            ),
            _ => self.number(text).map(Answer::Number),
        }
    }

    /// Says what is wrong with a line, and which flag would suit it.
    fn complaint(self, text: &str) -> String {
        let wanted = match self.returns {
            Returns::Flag => "true, false, 1 or 0".into(),
            Returns::Point | Returns::Pair => format!("{} numbers between spaces", self.count()),
            Returns::Time => "a number or none".into(),
            _ => "a number".into(),
        };
        let advice = match self.numbers(text).map(|numbers| numbers.len()) {
            _ if self.returns == Returns::Time => String::new(),
            None if is_no_hit(text) => " (for the time of a hit, pass --function cast)".into(),
            Some(count @ 2..=3) if self.returns == Returns::Point => {
                format!(" (for {count}D, pass --dim {count})")
            }
            Some(count @ (4 | 6)) if self.returns == Returns::Pair => {
                format!(" (for {0}D, pass --dim {0})", count / 2)
            }
            Some(4 | 6) => " (for a point on each of two segments, pass --function closest-pair)".into(),
            Some(1) if self.returns == Returns::Pair => " (for a distance, pass --function segments)".into(),
            Some(2..=3) => " (for a closest point, pass --function closest)".into(),
            Some(1) => " (for a distance, pass --function distance or --function squared)".into(),
            None if number::flag(text).is_ok() => { " (for a radius test, pass --function within; for whether segments meet, --function intersects)".into() },
            _ => String::new(),
        };
        format!("{}, which is not {wanted}{advice}", excerpt(text.as_bytes()))
    }
}

/// The next line, or as much of it as an answer can have.
pub fn next_line(source: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    source.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
    Some(line)
}

pub struct Answers {
    format: AnswerFormat,
    expected: usize,
    pub list: Vec<Answer>,
    /// A crash can cut a number short, so a last line without its end has to wait.
    unfinished: Option<Vec<u8>>,
}

impl Answers {
    pub fn new(format: AnswerFormat, expected: usize) -> Self {
        Self { format, expected, list: Vec::new(), unfinished: None }
    }

    pub fn take(&mut self, line: Vec<u8>) -> Result<(), Failure> {
        if line.ends_with(b"\n") || line.len() == MAX_LINE_BYTES {
            return self.accept(&line);
        }
        self.unfinished = Some(line);
        Ok(())
    }

    /// Call this once the program has ended well.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.unfinished.take().map_or(Ok(()), |line| self.accept(&line))?;
        if self.list.len() == self.expected { Ok(()) } else { Err(Failure::TooFew) }
    }

    fn accept(&mut self, line: &[u8]) -> Result<(), Failure> {
        let text = String::from_utf8_lossy(line);
        let text = text.trim();
        if self.list.len() == self.expected {
            return if text.is_empty() { Ok(()) } else { Err(Failure::TooMany) };
        }
        let answer = self.format.parse(text).filter(|_| line.len() < MAX_LINE_BYTES);
        self.list.push(answer.ok_or_else(|| Failure::Junk(self.format.complaint(text)))?);
        Ok(())
    }
}
