//! Maps world coordinates into a panel of a picture.
//!
//! SVG viewers work in `f32`, so everything is centred, scaled and clipped here first.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

pub type Xy = [f64; 2];

pub struct View {
    /// The world axes that run across and down or up the page.
    pub axes: [usize; 2],
    pub y_points_down: bool,
    pub centre: Xy,
    /// Half of the panel's width, in world units.
    pub half_width: f64,
    pub corner: Xy,
    pub size: Xy,
}

impl View {
    /// A point relative to the panel's centre, in pixels.
    fn local(&self, p: &[f64]) -> Xy {
        // Halving first avoids overflow, and the clamp leaves room for the clipping arithmetic.
        let along = |i: usize| {
            ((0.5 * p.get(self.axes[i]).unwrap_or(&0.0) - 0.5 * self.centre[i]) / self.half_width
                * self.size[0])
                .clamp(-1e150, 1e150)
        };
        [along(0), if self.y_points_down { along(1) } else { -along(1) }]
    }

    /// A length in the world, in pixels.
    pub fn pixels(&self, length: f64) -> f64 {
        0.5 * length / self.half_width * self.size[0]
    }

    fn on_page(&self, local: Xy) -> Xy {
        [0, 1].map(|i| self.corner[i] + 0.5 * self.size[i] + local[i])
    }

    /// Where a point is on the page, if it is in the panel.
    pub fn place(&self, p: &[f64]) -> Option<Xy> {
        let local = self.local(p);
        (0..2).all(|i| local[i].abs() <= 0.5 * self.size[i]).then(|| self.on_page(local))
    }

    /// Cuts a chain of points down to the panel, one side at a time.
    fn clip(&self, mut chain: Vec<Xy>, closed: bool) -> Vec<Xy> {
        for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let edge = 0.5 * self.size[axis];
            let beyond = |p: Xy| sign * p[axis] - edge;
            if chain.iter().all(|&p| beyond(p) <= 0.0) {
                continue;
            }
            let mut previous = chain.last().copied().filter(|_| closed);
            for p in core::mem::take(&mut chain) {
                if let Some(q) = previous.replace(p).filter(|&q| (beyond(q) > 0.0) != (beyond(p) > 0.0)) {
                    let (inner, outer) = if beyond(p) > 0.0 { (q, p) } else { (p, q) };
                    let t = beyond(inner) / (beyond(inner) - beyond(outer));
                    chain.push(
                        [0, 1].map(|i| {
                            if i == axis { sign * edge } else { inner[i] + t * (outer[i] - inner[i]) }
                        }),
                    );
                }
                chain.extend((beyond(p) <= 0.0).then_some(p));
            }
        }
        chain
    }

    /// The visible part of a ring, or of one segment, on the page.
    pub fn visible<'a>(&self, points: impl IntoIterator<Item = &'a [f64]>, closed: bool) -> Vec<Xy> {
        let visible = self.clip(points.into_iter().map(|p| self.local(p)).collect(), closed);
        visible.into_iter().map(|p| self.on_page(p)).collect()
    }

    /// Appends that to a path.
    pub fn trace<'a>(&self, path: &mut String, points: impl IntoIterator<Item = &'a [f64]>, closed: bool) {
        let visible = self.visible(points, closed);
        for (index, [x, y]) in visible.iter().enumerate() {
            let _ = write!(path, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
        }
        path.extend((closed && !visible.is_empty()).then_some('Z'));
    }
}
