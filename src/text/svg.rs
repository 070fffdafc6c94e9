//! Writes SVG. The text of labels and tips is escaped here, so users' names stay text.

use alloc::string::{String, ToString};
use core::fmt::{Arguments, Display, Write};

use super::escape::for_terminal;

pub const BOLD: &str = r#"font-weight="bold""#;
#[cfg(feature = "audit")]
pub const CENTRED: &str = r#"text-anchor="middle""#;
pub const FLUSH_RIGHT: &str = r#"text-anchor="end""#;

/// A document that is being written. `style` is always further attributes, in the program's own words.
pub struct Svg(String);

impl Svg {
    /// A white page.
    pub fn new(width: f64, height: f64) -> Self {
        let mut svg = Self(String::new());
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let style = r##"font-family="sans-serif" font-size="12" fill="#222" stroke-linejoin="round""##;
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>"#);
        svg.rect([0.0; 2], [width, height], r##"fill="#fff""##);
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

fn escaped(text: impl Display) -> String {
    for_terminal(&text.to_string()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
