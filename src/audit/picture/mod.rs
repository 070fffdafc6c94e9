//! Draws a report as SVG.

mod error_plot;
mod heat_map;

use super::Report;

impl Report {
    /// Draws the report as an SVG document: in a world the errors by distance from the origin, and
    /// otherwise the failure rate by family and exponent.
    ///
    /// ```
    /// use segdist::audit::{Campaign, audit};
    ///
    /// let report = audit::<f32, f32, 2>(&Campaign::new(100), segdist::float::distance)?;
    /// assert!(report.draw("the textbook in f32").starts_with("<svg"));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn draw(&self, title: &str) -> String {
        match &self.0.world {
            Some(world) => error_plot::draw(world, title),
            None => heat_map::draw(self, title),
        }
    }
}
