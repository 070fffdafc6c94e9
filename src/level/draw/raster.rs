//! Draws a panel as pixels, which take the same room however many shapes there are.

use alloc::string::String;
use alloc::vec::Vec;

use super::canvas::{Canvas, Rings};
use super::reach::REACHED;
use super::view::{View, Xy};
use crate::level::Reach;
use crate::text::svg::{Svg, stroked};

pub struct Raster<'a> {
    view: &'a View,
    columns: usize,
    rows: usize,
    /// Row by row. An empty colour is the page's.
    pixels: Vec<&'static str>,
}

impl<'a> Raster<'a> {
    pub fn new(view: &'a View) -> Self {
        let [columns, rows] = view.size.map(|size| size as usize);
        Self { view, columns, rows, pixels: vec![""; columns * rows] }
    }

    /// Adds one path for each colour, with a stroke for each of its runs.
    pub fn write(&self, svg: &mut Svg) {
        let [left, top] = self.view.corner;
        // Each has the row and column that it has come to.
        let mut paths = Vec::<(&str, String, Option<[usize; 2]>)>::new();
        for (row, pixels) in self.pixels.chunks(self.columns).enumerate() {
            let mut column = 0;
            for run in pixels.chunk_by(|x, y| x == y) {
                let at = paths.binary_search_by_key(&run[0], |path| path.0);
                let at = at.inspect_err(|&at| paths.insert(at, (run[0], String::new(), None)));
                let (_, path, end) = &mut paths[at.unwrap_or_else(|at| at)];
                *path += &match end.filter(|end| end[0] == row) {
                    Some([_, reached]) => format!("m{} 0h{}", column - reached, run.len()),
                    None => format!("M{} {}h{}", left + column as f64, top + row as f64 + 0.5, run.len()),
                };
                column += run.len();
                *end = Some([row, column]);
            }
        }
        for (colour, path, _) in paths.into_iter().filter(|path| !path.0.is_empty()) {
            svg.path(&path, &format!(r#"{} shape-rendering="crispEdges""#, stroked(colour, 1.0)));
        }
    }

    /// A point of the page, from the panel's corner.
    fn in_panel(&self, p: Xy) -> Xy {
        [0, 1].map(|axis| p[axis] - self.view.corner[axis])
    }

    fn pixel_at(&self, p: Xy) -> usize {
        let [x, y] = self.in_panel(p);
        (y as usize).min(self.rows - 1) * self.columns + (x as usize).min(self.columns - 1)
    }

    /// Paints a square about each pixel that is marked.
    fn stamp(&mut self, is_marked: &[bool], colour: &'static str, width: f64) {
        let reach = (0.5 * width) as usize;
        let around = |at: usize, count: usize| at.saturating_sub(reach)..(at + reach + 1).min(count);
        for pixel in (0..is_marked.len()).filter(|&pixel| is_marked[pixel]) {
            for row in around(pixel / self.columns, self.rows) {
                self.pixels[row * self.columns..][around(pixel % self.columns, self.columns)].fill(colour);
            }
        }
    }

    /// Takes each place where a ring crosses the middle of a row, as the first pixel to its right.
    /// Rows here have one more place, past their last pixel.
    fn crossings(&self, ring: Vec<&[f64]>, mut take: impl FnMut(usize)) {
        let corners: Vec<Xy> = self.view.visible(ring, true).into_iter().map(|p| self.in_panel(p)).collect();
        for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [from, to] = [a[1], b[1]].map(|y| ((y + 0.5) as usize).min(self.rows));
            for row in from.min(to)..from.max(to) {
                let x = a[0] + (b[0] - a[0]) * (row as f64 + 0.5 - a[1]) / (b[1] - a[1]);
                take(row * (self.columns + 1) + ((x + 0.5) as usize).min(self.columns));
            }
        }
    }

    /// Paints the pixels that are in some polygon, or else those that are in none.
    fn paint<'b>(&mut self, polygons: impl Iterator<Item = Rings<'b>>, colour: &'static str, inside: bool) {
        let places = (self.columns + 1) * self.rows;
        // How many more polygons each place is in than the one before it.
        let mut steps = vec![0i32; places];
        let mut is_odd: Vec<Option<bool>> = vec![None; places];
        let mut crossed = Vec::new();
        for rings in polygons {
            for ring in rings {
                self.crossings(ring, |place| {
                    crossed.extend(is_odd[place].is_none().then_some(place));
                    is_odd[place] = Some(is_odd[place] != Some(true));
                });
            }
            crossed.sort_unstable();
            let turns = crossed.drain(..).filter(|&place| is_odd[place].take() == Some(true));
            turns.zip([1, -1].into_iter().cycle()).for_each(|(place, step)| steps[place] += step);
        }
        for (pixels, steps) in self.pixels.chunks_mut(self.columns).zip(steps.chunks(self.columns + 1)) {
            let mut depth = 0;
            for (pixel, step) in pixels.iter_mut().zip(steps) {
                depth += step;
                if (depth > 0) == inside {
                    *pixel = colour;
                }
            }
        }
    }
}

impl Canvas for Raster<'_> {
    fn fill<'a>(&mut self, polygons: impl Iterator<Item = Rings<'a>>, colour: &'static str) {
        self.paint(polygons, colour, true);
    }

    fn lines<'a>(&mut self, lines: impl Iterator<Item = [&'a [f64]; 2]>, colour: &'static str, width: f64) {
        let mut is_marked = vec![false; self.pixels.len()];
        for ends in lines {
            let [a, .., b] = self.view.visible(ends, false)[..] else { continue };
            let steps = (b[0] - a[0]).abs().max((b[1] - a[1]).abs()) as usize + 1;
            for share in (0..=steps).map(|step| step as f64 / steps as f64) {
                is_marked[self.pixel_at([0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])))] = true;
            }
        }
        self.stamp(&is_marked, colour, width);
    }

    fn dots<'a>(&mut self, points: impl Iterator<Item = &'a [f64]>, colour: &'static str, width: f64) {
        let mut is_marked = vec![false; self.pixels.len()];
        points.filter_map(|point| self.view.place(point)).for_each(|p| is_marked[self.pixel_at(p)] = true);
        self.stamp(&is_marked, colour, width);
    }

    fn shade(&mut self, reach: &Reach) {
        let rings = reach.area.outlines.iter().map(|ring| ring.iter().map(|p| &p[..]).collect()).collect();
        self.paint([rings].into_iter(), REACHED, !reach.area.is_unbounded);
    }
}
