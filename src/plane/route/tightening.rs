//! Pulls a certified route taut, by cutting its corners.
//!
//! The two legs at a point of the route span a triangle. They are clear, so a wall can only reach into it across the third
//! side, and the discs round the walls' ends say how far. A cut that keeps outside those discs is clear too.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::clearance::Clearance;
use crate::index::{Bounds, SearchRadius};
use crate::plane::vector::Vector;
use crate::scalar::pow2;

/// A point is moved only if that saves this share of its two legs.
const WORTH_MOVING: f64 = pow2(-11);
/// It becomes two points only if that saves this share. A curve then has a point about every 15°.
const WORTH_SPLITTING: f64 = pow2(-8);
/// A cut stops this share short of the discs, so that rounding seldom makes it fail its certificate.
const CAUTION: f64 = pow2(-10);
const MAX_PASSES: usize = 32;

#[derive(Clone, Copy)]
struct Point {
    at: Vector,
    /// Whether it couldn't be moved, and its neighbours haven't moved since.
    is_taut: bool,
}

pub(super) fn tightened(clearance: &Clearance, route: Vec<Vector>) -> Vec<Vector> {
    let length: f64 = route.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum();
    let largest = route.iter().fold(0.0, |largest, p| p.largest().max(largest));
    // With no radius, a route still keeps off the corners by more than a rounding error.
    let radius = clearance.agent.radius;
    let kept = radius + (CAUTION * radius).max(pow2(-30) * length).max(pow2(-50) * largest);
    let loose = |at| Point { at, is_taut: false };
    let mut points: Vec<Point> = route.into_iter().map(loose).collect();
    let mut obstacles = Vec::new();
    for _ in 0..MAX_PASSES {
        let mut pulled = vec![points[0]];
        let mut has_moved = false;
        for index in 1..points.len() - 1 {
            let last = pulled.len() - 1;
            let [before, at, after] = [pulled[last].at, points[index].at, points[index + 1].at];
            let cut =
                (!points[index].is_taut).then(|| cut(clearance, [before, at, after], kept, &mut obstacles));
            match cut.flatten() {
                Some(replacement) => {
                    (pulled[last].is_taut, points[index + 1].is_taut, has_moved) = (false, false, true);
                    pulled.extend(replacement.into_iter().map(loose));
                }
                None => pulled.push(Point { at, is_taut: true }),
            }
        }
        pulled.extend(points.last());
        points = pulled;
        if !has_moved {
            break;
        }
    }
    points.into_iter().map(|point| point.at).collect()
}

/// None, one or two points that take the place of the middle one, if they make the route shorter and are certified.
/// They aim to be `kept` from the walls, which is a little more than the radius.
fn cut(
    clearance: &Clearance,
    [a, b, c]: [Vector; 3],
    kept: f64,
    obstacles: &mut Vec<Vector>,
) -> Option<Vec<Vector>> {
    let length = (b - a).length() + (c - b).length();
    let can_gain = length - (c - a).length() > WORTH_MOVING * length;
    if can_gain {
        gather(clearance, [a, b, c], kept, obstacles);
    }
    if !can_gain || obstacles.is_empty() {
        return clearance.is_clear(a, c).then(Vec::new);
    }

    let slid = slide([a, b, c], obstacles, kept);
    let slid = slide([c, slid, a], obstacles, kept);
    let slid_length = (slid - a).length() + (c - slid).length();
    let [first, second] = bevel([a, slid, c], obstacles, kept);
    let bevelled_length = (first - a).length() + (second - first).length() + (c - second).length();
    let is_clear = |points: &[Vector]| points.windows(2).all(|leg| clearance.is_clear(leg[0], leg[1]));
    if slid_length - bevelled_length > WORTH_SPLITTING * length && is_clear(&[a, first, second, c]) {
        Some([first, second].into())
    } else {
        (length - slid_length > WORTH_MOVING * length && is_clear(&[a, slid, c])).then(|| [slid].into())
    }
}

/// Finds the ends of walls whose discs reach into a triangle. `kept` is a little more than their radius.
fn gather(clearance: &Clearance, [a, b, c]: [Vector; 3], kept: f64, obstacles: &mut Vec<Vector>) {
    // A disc that only touches the route from the outside is none of them.
    let reach = (clearance.agent.radius * (1.0 - pow2(-30))).max(0.25 * (kept - clearance.agent.radius));
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (from, (to - from).unit()));
    let turn = sides[0].1.cross(sides[1].1).signum();
    let depth = |side: usize, p: Vector| turn * sides[side].1.cross(p - sides[side].0);
    let reaches_in = |&p: &Vector| match depth(2, p) {
        depth_at_base if depth_at_base <= -reach => false,
        depth_at_base if depth_at_base > 0.0 && depth(0, p) > 0.0 && depth(1, p) > 0.0 => true,
        _ => p.away_from([a, c]).1 < reach,
    };
    obstacles.clear();
    // The triangle lies within half its height of the line through the middles of the legs, drawn out to their ends.
    let lift = sides[2].1.turned() * (0.5 * turn * depth(2, b));
    let is_over_base = (b - a).dot(sides[2].1) <= 0.0 && (b - c).dot(sides[2].1) >= 0.0;
    let (axis, around) = match is_over_base {
        true => ([a + lift, c + lift], lift.length()),
        false => ([a, c], b.away_from([a, c]).1),
    };
    let axis = axis.map(|end| Bounds::of_point(end.array()));
    let _ = clearance.walls.tree.probe(axis, SearchRadius::covering(around + kept), None, &mut |entry, _| {
        obstacles.extend(entry.rounded().into_iter().filter(reaches_in));
        ControlFlow::Continue(())
    });
}

/// Moves B towards C, until the leg from A touches a disc.
fn slide([a, b, c]: [Vector; 3], obstacles: &[Vector], radius: f64) -> Vector {
    let turn = (b - a).unit().cross((c - b).unit()).signum();
    let share_at = |&centre: &Vector| {
        let sine = (radius / (centre - a).length()).min(1.0);
        let ahead = (centre - a).unit();
        let tangent = ahead * libm::sqrt(1.0 - sine * sine) - ahead.turned() * (turn * sine);
        let [from_b, from_c] = [b, c].map(|end| turn * tangent.cross(end - a));
        match (from_b < 0.0, from_c > 0.0) {
            (true, true) => from_b / (from_b - from_c),
            (true, false) => 1.0,
            (false, _) => 0.0,
        }
    };
    b.towards(c, (1.0 - CAUTION) * obstacles.iter().map(share_at).fold(1.0, f64::min))
}

/// A point on each leg at B, equally far from it, such that the leg between them touches a disc.
fn bevel([a, b, c]: [Vector; 3], obstacles: &[Vector], radius: f64) -> [Vector; 2] {
    let [back, onward] = [a, c].map(|end| (end - b).unit());
    let inwards = (back + onward).unit();
    let depth =
        obstacles.iter().map(|&centre| (centre - b).dot(inwards) - radius).fold(f64::INFINITY, f64::min);
    let shorter_leg = (a - b).length().min((c - b).length());
    let along = (1.0 - CAUTION) * (depth / back.dot(inwards)).min(shorter_leg).max(0.0);
    [b + back * along, b + onward * along]
}
