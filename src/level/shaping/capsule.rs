//! Polygons of 64 sides for discs, and for segments with a radius.
//!
//! A regular one whose vertices are R from its centre has sides that are R cos(π/64) = 0.998795 R from it. So with
//! R = 1.00125 it holds the unit disc with 0.004% to spare, and with R = 0.99995 it lies inside by as much. That is far more
//! than the rounding of a sine or a product. Both are within 0.13% of the circle.
//!
//! Along the axes nothing is spared. The outer one has its four sides there moved in to touch the circle, which leaves
//! their neighbours 2 × 10⁻⁷ clear of it. The inner one has those four vertices on the circle.

use alloc::vec::Vec;
use core::f64::consts::PI;

use crate::number::sum_rounded_up;

const SIDES: usize = 64;
const QUARTER: usize = SIDES / 4;

/// The vertices of a capsule's polygon.
pub(super) const VERTICES: usize = SIDES + 2;

/// How a polygon lies to the true shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fit {
    Around,
    Within,
}

impl Fit {
    /// The polygon for the unit disc, counterclockwise from the x axis.
    pub fn unit_polygon(self) -> [[f64; 2]; SIDES] {
        core::array::from_fn(|number| {
            let (step, along) =
                ((number % QUARTER) as f64, |step: f64| libm::sin(step * 2.0 * PI / SIDES as f64));
            let [x, y] = match self {
                Self::Around => {
                    [QUARTER as f64 - step - 0.5, step + 0.5].map(|step| (1.00125 * along(step)).min(1.0))
                }
                Self::Within if step == 0.0 => [1.0, 0.0],
                Self::Within => [QUARTER as f64 - step, step].map(|step| 0.99995 * along(step)),
            };
            [[x, y], [-y, x], [-x, -y], [y, -x]][number / QUARTER]
        })
    }
}

/// The polygon for a disc of one radius, which is swept along segments.
pub(super) struct Pen {
    fit: Fit,
    unit: [[f64; 2]; SIDES],
}

impl Pen {
    pub fn new(fit: Fit) -> Self {
        Self { fit, unit: fit.unit_polygon() }
    }

    /// Each vertex, with the number of the end that it is beside. If coordinates `are_whole`, so are those of the vertices.
    ///
    /// Every coordinate is rounded away from its end for a polygon around, and towards it for one within. In each quadrant
    /// the outline is monotonic, so it only grows or only shrinks.
    pub fn stroke(&self, ends: [[f64; 2]; 2], radius: f64, are_whole: bool) -> Vec<([f64; 2], usize)> {
        let vertex = |number: usize, end: usize| {
            let unit = self.unit[number % SIDES];
            ([0, 1].map(|axis| self.moved(ends[end][axis], unit[axis], radius, are_whole)), end)
        };
        if ends[0] == ends[1] {
            return (0..SIDES).map(|number| vertex(number, 0)).collect();
        }
        let first = self.rightmost(ends);
        let half = |from: usize, end: usize| (from..=from + SIDES / 2).map(move |number| vertex(number, end));
        half(first, 1).chain(half(first + SIDES / 2, 0)).collect()
    }

    /// The vertex that lies farthest to the right of a segment. Signs choose the quadrant exactly. Within it, a near tie
    /// may go either way, since there is room to spare.
    fn rightmost(&self, [a, b]: [[f64; 2]; 2]) -> usize {
        let scale = if (0..2).all(|axis| (b[axis] - a[axis]).is_finite()) { 1.0 } else { 0.5 };
        let right = [scale * b[1] - scale * a[1], scale * a[0] - scale * b[0]];
        let largest = right[0].abs().max(right[1].abs());
        let is_in_quadrant =
            |&number: &usize| (0..2).all(|i| self.unit[number][i] * right[i].signum() >= 0.0);
        let reach = |number: usize| (0..2).map(|i| self.unit[number][i] * (right[i] / largest)).sum::<f64>();
        (0..SIDES).filter(is_in_quadrant).max_by(|&x, &y| reach(x).total_cmp(&reach(y))).unwrap_or(0)
    }

    /// centre + unit × radius, rounded to the safe side.
    fn moved(&self, centre: f64, unit: f64, radius: f64, is_whole: bool) -> f64 {
        // A subnormal product may be off by more than there is to spare.
        let offset = match (unit.abs() * radius, self.fit) {
            (exact, _) if unit == 0.0 || unit.abs() == 1.0 => exact,
            (product, Fit::Around) => product.next_up().min(radius),
            (product, Fit::Within) => product.next_down().max(0.0),
        };
        let upwards = if (unit > 0.0) == (self.fit == Fit::Around) { 1.0 } else { -1.0 };
        let sum = sum_rounded_up(upwards * centre, upwards * offset.copysign(unit));
        upwards * if is_whole { libm::ceil(sum) } else { sum }
    }
}
