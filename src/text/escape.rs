//! Text for people to see: users' own stays text, and numbers stay short.

use alloc::string::{String, ToString};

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

/// Escapes the same characters in JSON of one line, which leaves some of them as they are.
#[cfg(feature = "read")]
pub fn for_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_unprintable(c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}

/// Three significant digits.
#[cfg(feature = "draw")]
pub fn rough(value: f64) -> String {
    format!("{:?}", crate::words::to_digits(value, 3))
}
