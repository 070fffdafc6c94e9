//! Convex hulls in the plane, and polygons of few corners that hold them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bounds::Bounds;
use crate::Segment;
use crate::array::Mapped;
use crate::predicate::turn;

pub(super) type Point = [f64; 2];

/// The corners, counterclockwise, by Andrew's monotone chain.
pub(crate) fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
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
    corners
}

pub(super) fn edges(polygon: &[Point]) -> impl Iterator<Item = Segment<f64, 2>> {
    let ends = polygon.iter().skip(1).chain(polygon.first());
    polygon.iter().zip(ends).map(|(&a, &b)| Segment { a, b })
}

/// A few points whose hull holds a chain of a hull's corners. The sharp ones are kept.
pub(super) fn cover_of(chain: &[Point]) -> Vec<Point> {
    let is_sharp = |i: usize| {
        let [along, out] = Frame::of(Segment { a: chain[i], b: chain[i - 1] }).local(chain[i + 1]);
        -along <= out.abs()
    };
    let last = chain.len() - 1;
    let mut cover = vec![chain[0]];
    let mut start = 0;
    for end in (1..=last).filter(|&i| i == last || is_sharp(i)) {
        match &chain[start..=end] {
            few if few.len() <= 5 => cover.extend(few),
            curve => cover.extend(cover_of_curve(curve)),
        }
        start = end;
    }
    cover
}

/// A rectangle on the chord is as thin as the curve is flat. Floats propose it, and exact tests
/// accept it.
fn cover_of_curve(chain: &[Point]) -> Vec<Point> {
    let bounds = Bounds::around(chain);
    let chord = Segment { a: chain[0], b: chain[chain.len() - 1] };
    let holds_the_chain = |polygon: &Vec<Point>| {
        polygon.len() > 2 && edges(polygon).all(|edge| chain.iter().all(|&p| turn(edge.a, edge.b, p).is_ge()))
    };
    rectangle_on(chord, chain, &bounds)
        .map(|rectangle| convex_hull([chord.a, chord.b].into_iter().chain(rectangle).collect()))
        .filter(holds_the_chain)
        .unwrap_or_else(|| bounds.corners([0, 1]).collect())
}

fn rectangle_on(chord: Segment<f64, 2>, chain: &[Point], bounds: &Bounds<2>) -> Option<[Point; 4]> {
    let frame = Frame::of(chord);
    let Bounds { low, high } =
        chain.iter().map(|&p| Bounds::of_point(frame.local(p))).fold(Bounds::EMPTY, Bounds::union);
    // Room for rounding. Too little only makes the rectangle fail its test.
    let largest = bounds.low.iter().chain(&bounds.high).fold(0.0, |largest, x| x.abs().max(largest));
    let room = 8.0 * f64::EPSILON * largest;
    let (start, end, height) = (low[0] - room, high[0] + room, high[1] + room);
    let corners = [[start, 0.0], [start, height], [end, height], [end, 0.0]].mapped(|p| frame.global(p));
    corners.as_flattened().iter().all(|x| x.is_finite()).then_some(corners)
}

/// Rough coordinates along an edge from its start, and out to its right. They hold at any exponent.
struct Frame {
    origin: Point,
    unit: Point,
}

impl Frame {
    fn of(Segment { a, b }: Segment<f64, 2>) -> Self {
        let along = [b[0] - a[0], b[1] - a[1]];
        let size = along[0].abs().max(along[1].abs());
        let [x, y] = along.mapped(|component| component / size);
        let stretch = libm::sqrt(x * x + y * y);
        Self { origin: a, unit: [x / stretch, y / stretch] }
    }

    fn local(&self, p: Point) -> Point {
        let ([x, y], [cos, sin]) = ([p[0] - self.origin[0], p[1] - self.origin[1]], self.unit);
        [x * cos + y * sin, x * sin - y * cos]
    }

    fn global(&self, [along, out]: Point) -> Point {
        let [cos, sin] = self.unit;
        [self.origin[0] + (along * cos + out * sin), self.origin[1] + (along * sin - out * cos)]
    }
}
