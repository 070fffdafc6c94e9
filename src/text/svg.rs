//! Writes SVG. The text of labels and tips is escaped here, so users' names stay text.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Arguments, Display, Write};

use super::escape::for_terminal;

pub const BOLD: &str = r#"font-weight="bold""#;
#[cfg(feature = "audit")]
pub const CENTRED: &str = r#"text-anchor="middle""#;
pub const FLUSH_RIGHT: &str = r#"text-anchor="end""#;

const TITLE_SIZE: f64 = 16.0;
const TITLE_LEADING: f64 = 20.0;
const TITLE_MARGIN: f64 = 16.0;

/// A document that is being written. `style` is always further attributes, in the program's own words.
pub struct Svg(String);

impl Svg {
    /// A white page.
    #[cfg(feature = "audit")]
    pub fn new(width: f64, height: f64) -> Self {
        Self::with_headroom(width, height, 0.0)
    }

    /// A white page with a title above y = 32. The page grows upwards for a title of several lines.
    pub fn titled(width: f64, height: f64, title: &str) -> Self {
        let lines = wrapped(&for_terminal(title), (width - 2.0 * TITLE_MARGIN) / TITLE_SIZE);
        let headroom = TITLE_LEADING * (lines.len() - 1) as f64;
        let mut svg = Self::with_headroom(width, height, headroom);
        for (index, line) in lines.iter().enumerate() {
            let y = 26.0 - headroom + TITLE_LEADING * index as f64;
            svg.text([TITLE_MARGIN, y], &format!(r#"font-size="{TITLE_SIZE}" {BOLD}"#), line);
        }
        svg
    }

    fn with_headroom(width: f64, height: f64, headroom: f64) -> Self {
        let mut svg = Self(String::new());
        let (top, height) = (0.0 - headroom, height + headroom);
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 {top} {width} {height}""#);
        let style = r##"font-family="sans-serif" font-size="12" fill="#222" stroke-linejoin="round""##;
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>"#);
        svg.rect([0.0, top], [width, height], r##"fill="#fff""##);
        svg
    }

    /// Lets `write!` add markup, which can't fail.
    pub fn write_fmt(&mut self, markup: Arguments) {
        let _ = self.0.write_fmt(markup);
    }

    pub fn text(&mut self, [x, y]: [f64; 2], style: &str, text: impl Display) {
        writeln!(self, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text));
    }

    pub fn rect(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], style: &str) {
        writeln!(self, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#);
    }

    pub fn circle(&mut self, [x, y]: [f64; 2], radius: f64, style: &str) {
        writeln!(self, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#);
    }

    pub fn path(&mut self, path: &str, style: &str) {
        if !path.is_empty() {
            writeln!(self, r#"<path d="{path}" {style}/>"#);
        }
    }

    /// Shows `tip` while the pointer is over what `draw` adds.
    pub fn with_tip(&mut self, tip: impl Display, draw: impl FnOnce(&mut Self)) {
        write!(self, "<g><title>{}</title>", escaped(tip));
        draw(self);
        write!(self, "</g>");
    }

    /// The bytes so far.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes back what was added since it had this length.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

pub fn filled(colour: &str) -> String {
    format!(r#"fill="{colour}""#)
}

pub fn stroked(colour: &str, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width:.1}""#)
}

pub fn round_stroked(colour: &str, width: f64) -> String {
    format!(r#"{} stroke-linecap="round""#, stroked(colour, width))
}

/// Cuts bold text into lines of at most so many ems. A path has no spaces to break at.
fn wrapped(text: &str, ems: f64) -> Vec<String> {
    // Those of DejaVu Sans Bold, the widest of the usual fonts, rounded up.
    let width = |character: char| match character {
        'i' | 'j' | 'l' | 'f' | 'r' | 't' | '.' | ',' | '-' | '_' | '/' | '\\' | ' ' => 0.5,
        'a'..='k' | 'n'..='v' | 'x'..='z' | '0'..='9' => 0.72,
        _ => 1.11,
    };
    let mut lines = Vec::new();
    let (mut line, mut used) = (String::new(), 0.0);
    for character in text.chars() {
        if used + width(character) > ems {
            lines.push(core::mem::take(&mut line));
            used = 0.0;
        }
        line.push(character);
        used += width(character);
    }
    lines.push(line);
    lines
}

fn escaped(text: impl Display) -> String {
    for_terminal(&text.to_string()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
