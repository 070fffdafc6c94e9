//! Draws each shape as a path, for as long as they fit.

use alloc::string::String;
use alloc::vec::Vec;

use super::canvas::{Canvas, Rings};
use super::reach::REACHED;
use super::view::View;
use crate::level::Reach;
use crate::text::svg::{Svg, filled, round_stroked, stroked};

/// This keeps the overview's longest attribute under the 10 MB that XML parsers take.
const BYTES_PER_PIXEL: f64 = 20.0;
/// What is reached, but nearer to a wall than the agent's centre can be.
const MARGIN: &str = "#dcefd2";

pub struct Paths<'a> {
    svg: &'a mut Svg,
    view: &'a View,
    /// The length of the document past which the paths are too many.
    limit: usize,
}

impl<'a> Paths<'a> {
    /// Says whether what `draw` adds fits. If not, the document is left as it was.
    pub fn try_on(svg: &'a mut Svg, view: &'a View, draw: impl FnOnce(&mut Self)) -> bool {
        let start = svg.len();
        let limit = start + (BYTES_PER_PIXEL * view.size[0] * view.size[1]) as usize;
        let mut paths = Self { svg, view, limit };
        draw(&mut paths);
        let fits = paths.has_room("");
        if !fits {
            paths.svg.truncate(start);
        }
        fits
    }

    fn has_room(&self, more: &str) -> bool {
        self.svg.len() + more.len() <= self.limit
    }

    /// One path of all the items. It stops once they are too many.
    fn path_of<T>(&self, mut items: impl Iterator<Item = T>, trace: impl Fn(&mut String, T)) -> String {
        let mut path = String::new();
        while self.has_room(&path)
            && let Some(item) = items.next()
        {
            trace(&mut path, item);
        }
        path
    }
}

impl Canvas for Paths<'_> {
    fn fill<'a>(&mut self, mut polygons: impl Iterator<Item = Rings<'a>>, colour: &'static str) {
        // The thin stroke closes the seams that smoothing leaves between neighbours.
        writeln!(self.svg, r#"<g fill="{colour}" fill-rule="evenodd" stroke="{colour}">"#);
        while self.has_room("")
            && let Some(rings) = polygons.next()
        {
            let area = self.path_of(rings.into_iter(), |path, ring| self.view.trace(path, ring, true));
            self.svg.path(&area, "");
        }
        writeln!(self.svg, "</g>");
    }

    fn lines<'a>(&mut self, lines: impl Iterator<Item = [&'a [f64]; 2]>, colour: &'static str, width: f64) {
        let path = self.path_of(lines, |path, ends| self.view.trace(path, ends, false));
        self.svg.path(&path, &round_stroked(colour, width));
    }

    fn dots<'a>(&mut self, points: impl Iterator<Item = &'a [f64]>, colour: &'static str, width: f64) {
        let places = points.filter_map(|point| self.view.place(point));
        let path = self.path_of(places, |path, [x, y]| *path += &format!("M{x:.1} {y:.1}h0.1"));
        self.svg.path(&path, &round_stroked(colour, width));
    }

    fn shade(&mut self, reach: &Reach) {
        let view = self.view;
        // Detail below half a pixel would only swell the file.
        let coarse = |outline: &Vec<[f64; 2]>| {
            let mut points = outline.clone();
            points.dedup_by(|next, last| (0..2).all(|i| view.pixels((next[i] - last[i]).abs()) < 0.5));
            points
        };
        let outlines = || reach.area.outlines.iter().map(coarse);
        let mut area =
            self.path_of(outlines(), |path, ring| view.trace(path, ring.iter().map(|p| &p[..]), true));
        let edges = self.path_of(outlines(), |path, ring| {
            for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                view.trace(path, [&from[..], to], false);
            }
        });
        let [x, y] = view.corner;
        let [width, height] = view.size;
        if reach.area.is_unbounded {
            area += &format!("M{x} {y}L{0} {y}L{0} {1}L{x} {1}Z", x + width, y + height);
        }
        if area.is_empty() {
            return;
        }
        let clip = format!("reached-{x}-{y}");
        let margin = view.pixels(2.0 * reach.radius.unwrap_or(0.0)).min(2.0 * width);
        writeln!(self.svg, r#"<clipPath id="{clip}"><path d="{area}" clip-rule="evenodd"/></clipPath>"#);
        writeln!(self.svg, r#"<g clip-path="url(#{clip})" stroke-linecap="round">"#);
        self.svg.rect(view.corner, view.size, &filled(REACHED));
        self.svg.path(&edges, &stroked(MARGIN, margin));
        writeln!(self.svg, "</g>");
    }
}
