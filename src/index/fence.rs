//! A tighter bound than a box for long slanted segments, whose boxes all overlap.
//!
//! Every line here passes through two given points and every test is exact, so there is no error
//! to bound.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bounds::Bounds;
use crate::Segment;
use crate::number::{Number, decide, dot, minor, vector};
use crate::predicate::turn;

type Point = [f64; 2];

/// A part of a hull with more corners than this is covered by its box.
const MAX_CORNERS: usize = 8;

/// The convex hull of some segments, seen along all but two axes.
pub(super) struct Hull {
    pub axes: [usize; 2],
    /// Counterclockwise.
    pub corners: Vec<Point>,
}

impl Hull {
    /// By Andrew's monotone chain.
    pub fn of(axes: [usize; 2], mut points: Vec<Point>) -> Self {
        points.sort_unstable_by(|p, q| p.partial_cmp(q).unwrap_or(Ordering::Equal));
        points.dedup();
        let mut corners: Vec<Point> = Vec::new();
        for _ in 0..2 {
            let start = corners.len();
            for &p in &points {
                while let [.., a, b] = corners[start..]
                    && turn(a, b, p).is_le()
                {
                    corners.pop();
                }
                corners.push(p);
            }
            // Each chain ends where the other starts.
            corners.pop();
            points.reverse();
        }
        Self { axes, corners }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Fence {
    axes: [usize; 2],
    /// The two longest edges of the hull. Nothing lies to their right.
    sides: [Segment<f64, 2>; 2],
    /// A few points whose own hull holds everything.
    cover: Vec<Point>,
}

impl Fence {
    /// The hull must have at least two corners.
    pub(super) fn of(hull: &Hull) -> Self {
        let count = hull.corners.len();
        let corner = |i: usize| hull.corners[i % count];
        let edge = |i: usize| Segment { a: corner(i), b: corner(i + 1) };
        let longer =
            |i: &usize, j: &usize| Bounds::of(edge(*i)).extent().total_cmp(&Bounds::of(edge(*j)).extent());
        let first = (0..count).max_by(longer).unwrap_or(0);
        let second = (first + 1..first + count).max_by(longer).unwrap_or(first);

        let mut cover = Vec::new();
        for between in [first + 1..second + 1, second + 1..first + count + 1] {
            if between.len() <= MAX_CORNERS {
                cover.extend(between.map(corner));
            } else {
                let bounds = between.map(|i| Bounds::of_point(corner(i))).fold(Bounds::EMPTY, Bounds::union);
                cover.extend(bounds.corners([0, 1]));
            }
        }
        Self { axes: hull.axes, sides: [edge(first), edge(second)], cover }
    }

    /// In 2D, points whose hull holds everything.
    pub fn cover(&self) -> &[Point] {
        &self.cover
    }

    /// The corner of a box that is farthest to the left of a side.
    fn innermost<const D: usize>(&self, side: Segment<f64, 2>, bounds: &Bounds<D>) -> Point {
        let [x, y] = self.axes;
        [
            if side.b[1] < side.a[1] { bounds.high[x] } else { bounds.low[x] },
            if side.b[0] > side.a[0] { bounds.high[y] } else { bounds.low[y] },
        ]
    }

    /// True only if a segment with an end in each box is farther than `limit` from everything.
    pub(super) fn keeps_away<const D: usize>(&self, ends: &[Bounds<D>; 2], limit: f64) -> bool {
        let is_beyond = |side: Segment<f64, 2>, p: Point| {
            turn(side.a, side.b, p).is_lt()
                && decide!(N => {
                    let along = vector::<N, f64, 2>(side.a, side.b);
                    let area = minor(&along, &vector(side.a, p), 0, 1);
                    area.squared().compare(&N::of(limit).squared().times(&dot(&along, &along)))
                })
                .is_gt()
        };
        limit.is_finite()
            && self
                .sides
                .iter()
                .any(|&side| ends.iter().all(|end| is_beyond(side, self.innermost(side, end))))
    }

    /// Roughly how far outside a point is. It only orders a search, so it may be anything.
    pub(super) fn rough_gap<const D: usize>(&self, p: [f64; D]) -> f64 {
        let [x, y] = self.axes.map(|axis| p[axis]);
        let outside = |Segment { a, b }: Segment<f64, 2>| {
            let along = [b[0] - a[0], b[1] - a[1]];
            let length = along[0].abs().max(along[1].abs());
            (x - a[0]) * (along[1] / length) - (y - a[1]) * (along[0] / length)
        };
        outside(self.sides[0]).max(outside(self.sides[1]))
    }

    /// True only if such a segment properly crosses nothing. It may touch, as spokes do at a hub.
    pub fn bars_crossing<const D: usize>(&self, ends: &[Bounds<D>; 2]) -> bool {
        let is_outside = |side: Segment<f64, 2>, end| turn(side.a, side.b, self.innermost(side, end)).is_le();
        self.sides.iter().any(|&side| ends.iter().all(|end| is_outside(side, end)))
    }
}
