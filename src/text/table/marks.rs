//! Decides whether `1,234` and `1.234` can be read as decimals, from the rest of their file.

use anyhow::{Result, bail};

#[derive(Default)]
struct Evidence {
    /// Some number can only be using this mark for decimals.
    is_decimal: bool,
    /// The first number in which it could be separating thousands, with its place.
    doubtful: Option<String>,
}

#[derive(Default)]
pub struct Marks {
    point: Evidence,
    comma: Evidence,
}

impl Marks {
    /// Takes the text of a number that has been read.
    #[inline]
    pub fn note(&mut self, text: &str, place: impl FnOnce() -> String) -> Result<()> {
        let Some(position) = text.bytes().position(|byte| matches!(byte, b'.' | b',')) else { return Ok(()) };
        let evidence = if text.as_bytes()[position] == b'.' { &mut self.point } else { &mut self.comma };
        if !could_be_thousands(&text[..position], &text[position + 1..]) {
            evidence.is_decimal = true;
        } else if evidence.doubtful.is_none() {
            evidence.doubtful = Some(format!("{}: {text:?}", place()));
        }
        for (own, other) in [(&self.point, &self.comma), (&self.comma, &self.point)] {
            if let Some(number) = own.doubtful.as_ref().filter(|_| other.is_decimal) {
                bail!(
                    "{number} is ambiguous, because other numbers use the other decimal mark; use one mark, and no thousands separators"
                );
            }
        }
        Ok(())
    }

    /// At the end of the file, refuses a mark that is unusual for it and was never shown to be decimal.
    pub fn finish(&self, delimiter: u8) -> Result<()> {
        match if delimiter == b';' { &self.point } else { &self.comma } {
            Evidence { is_decimal: false, doubtful: Some(number) } => {
                bail!(
                    "{number} could be a decimal or a number of thousands; add a fourth decimal place, or drop the separator"
                )
            }
            _ => Ok(()),
        }
    }
}

fn could_be_thousands(before: &str, after: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let after = after.trim_end_matches(|c: char| c.is_whitespace() || c == '\'');
    if after.len() != 3 {
        return false;
    }
    let before = before.trim_start_matches(|c: char| !c.is_ascii_digit());
    is_digits(after) && is_digits(before) && (1..=3).contains(&before.len()) && !before.starts_with('0')
}
