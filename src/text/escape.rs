//! Text for people to see: users' own stays text, and numbers stay short.

use alloc::format;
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

/// Also spells out markup.
#[cfg(feature = "draw")]
pub fn for_svg(text: &str) -> String {
    for_terminal(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Three significant digits.
#[cfg(feature = "draw")]
pub fn rough(value: f64) -> String {
    format!("{:?}", format!("{value:.2e}").parse().unwrap_or(value))
}

/// The start of an SVG document, with a white page.
#[cfg(feature = "draw")]
pub fn svg_head(width: f64, height: f64) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    )
}
