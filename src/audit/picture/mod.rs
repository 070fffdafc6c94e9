//! Draws a report as SVG.

mod error_plot;
mod heat_map;

use std::fmt::Error;

use super::Report;

/// For the `segdist` binary and the bindings. Not a stable interface.
#[doc(hidden)]
impl Report {
    /// A world's errors by distance, or else a heat map. `limit` is the absolute tolerance.
    pub fn draw(&self, limit: Option<f64>, title: &str) -> Result<String, Error> {
        match &self.0.world {
            Some(world) => error_plot::draw(world, limit, title),
            None => heat_map::draw(self, title),
        }
    }
}
