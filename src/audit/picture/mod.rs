//! Draws a report as SVG.

mod error_plot;
mod heat_map;
mod trait_bars;

use super::Report;
use super::wording::words::headline;

impl Report {
    /// Draws the report as an SVG document: the failure rate by trait if the formula is at fault, or else
    /// in a world the errors by distance from the origin, and among the families the rate by exponent.
    ///
    /// ```
    /// use segdist::audit::{Campaign, audit};
    ///
    /// let report = audit::<f32, f32, 2>(&Campaign::new(100), segdist::float::distance)?;
    /// assert!(report.draw("the textbook in f32").starts_with("<svg"));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn draw(&self, title: &str) -> String {
        let opening = self.0.opening();
        match (&self.0.profile, &self.0.world) {
            (Some(profile), _) if opening.blames_nothing_else => {
                trait_bars::draw(profile, &opening.text, title)
            }
            (Some(profile), Some(_)) if opening.blames_the_formula => {
                trait_bars::draw(profile, &opening.text, title)
            }
            (_, Some(world)) => {
                let heading = headline(world).filter(|_| self.is_complete()).unwrap_or(opening.text);
                error_plot::draw(world, &heading, title)
            }
            (_, None) => heat_map::draw(self, title),
        }
    }
}
