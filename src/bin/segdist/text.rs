//! Writes numbers, and keeps users' text as text in each kind of output.

use std::fmt::{self, Display};

use segdist::Float;

fn is_unprintable(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_text || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out control characters.
pub fn for_terminal(text: &str) -> String {
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Quotes a cell if it needs it, and keeps a spreadsheet from taking it for a formula.
pub fn for_csv(text: &str) -> String {
    let text = for_terminal(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text };
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

pub fn for_svg(text: &str) -> String {
    for_terminal(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A float in shortest round-trip form.
#[derive(Clone, Copy)]
pub struct Shortest<F>(pub F);

impl<F: Float> Display for Shortest<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wide, mut buffer): (f64, _) = (self.0.into(), ryu::Buffer::new());
        f.pad(if size_of::<F>() == 4 { buffer.format(wide as f32) } else { buffer.format(wide) })
    }
}

/// A float for JSON, which has no numbers for the non-finite ones.
pub fn json_float(value: f64) -> serde_json::Value {
    if value.is_finite() { value.into() } else { Shortest(value).to_string().into() }
}

/// Three significant digits, for a picture.
pub fn rough(value: f64) -> String {
    Shortest(format!("{value:.2e}").parse().unwrap_or(value)).to_string()
}
