//! What a panel's shapes are drawn on.

use alloc::vec::Vec;

use crate::level::Reach;

/// The rings of a polygon, in the world.
pub type Rings<'a> = Vec<Vec<&'a [f64]>>;

/// Later calls cover earlier ones. Widths are in pixels.
pub trait Canvas {
    /// Each polygon by the even-odd rule.
    fn fill<'a>(&mut self, polygons: impl Iterator<Item = Rings<'a>>, colour: &'static str);
    fn lines<'a>(&mut self, lines: impl Iterator<Item = [&'a [f64]; 2]>, colour: &'static str, width: f64);
    fn dots<'a>(&mut self, points: impl Iterator<Item = &'a [f64]>, colour: &'static str, width: f64);
    /// Where the agent can go.
    fn shade(&mut self, reach: &Reach);
}
