//! Cuts a polygon into convex pieces along diagonals.
//!
//! This is in floats. A wrong cut can make a route longer, but it loses no gate and parts no two pieces.

use alloc::vec::Vec;

use crate::interrupt::checkpoint;
use crate::plane::vector::Vector;
use crate::scalar::pow2;

/// A corner that bends inwards by less than this angle is left alone. It lengthens no way noticeably.
const LEAST_BEND: f64 = pow2(-16);

/// One of a polygon whose inside is on the left. The polygon may touch itself.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vector,
    /// What the edge from here to the next corner is, unless it is a wall.
    pub opening: Option<Opening>,
    /// Whether, if the outline turns straight back here, it goes round the tip of a wall and not into a sharp wedge.
    pub may_be_tip: bool,
    /// Whether no diagonal was found for it.
    pub is_settled: bool,
}

/// An edge that two pieces share. They know it by the same value.
#[derive(Clone, Copy)]
pub(super) struct Opening(pub u32);

/// Gives each piece to `take`. Each diagonal is a new opening.
pub(super) fn cut_up(
    polygon: Vec<Corner>,
    new_opening: &mut dyn FnMut([Vector; 2]) -> Opening,
    take: &mut dyn FnMut(&[Corner]),
) {
    let mut pending = Vec::new();
    let mut next = Some(polygon);
    while let Some(mut polygon) = next.take().or_else(|| pending.pop()) {
        checkpoint();
        let Some([first, last]) = diagonal(&mut polygon) else {
            take(&polygon);
            continue;
        };
        let opening = Some(new_opening([polygon[first].at, polygon[last].at]));
        (polygon[first].may_be_tip, polygon[last].may_be_tip) = (false, false);
        let mut piece = polygon[first..=last].to_vec();
        piece[last - first].opening = opening;
        polygon[first].opening = opening;
        polygon.drain(first + 1..last);
        pending.push(piece);
        next = Some(polygon);
    }
}

/// The ends of a diagonal from a corner that bends inwards, the lower first.
fn diagonal(polygon: &mut [Corner]) -> Option<[usize; 2]> {
    let count = polygon.len();
    // From the middle on, so that a long curve is halved each time.
    for from in (count / 2..count).chain(0..count / 2).filter(|_| count > 3) {
        if polygon[from].is_settled {
            continue;
        }
        let [arriving, leaving] = edges_at(polygon, from);
        if bends_inwards(polygon[from], [arriving, leaving])
            && let Some(to) = corner_in_sight(polygon, from, (arriving - leaving).unit())
            && (2..count - 1).contains(&to.abs_diff(from))
        {
            return Some([from.min(to), from.max(to)]);
        }
        polygon[from].is_settled = true;
    }
    None
}

fn bends_inwards(corner: Corner, [arriving, leaving]: [Vector; 2]) -> bool {
    let is_tip = corner.may_be_tip && arriving.dot(leaving) < 0.0;
    arriving.cross(leaving) < if is_tip { LEAST_BEND } else { -LEAST_BEND }
}

/// The directions of the edges that arrive at a corner and leave it.
fn edges_at(polygon: &[Corner], corner: usize) -> [Vector; 2] {
    let [before, here, after] =
        [polygon.len() - 1, 0, 1].map(|step| polygon[(corner + step) % polygon.len()].at);
    [(here - before).unit(), (after - here).unit()]
}

/// Of the corners that can be seen from one, that whose direction is nearest to `ahead`.
fn corner_in_sight(polygon: &[Corner], from: usize, ahead: Vector) -> Option<usize> {
    let origin = polygon[from].at;
    let seen = || polygon.iter().map(|corner| corner.at - origin);
    let mut hit: Option<(f64, [Vector; 2])> = None;
    for (a, b) in seen().zip(seen().skip(1).chain(seen().take(1))) {
        let (right, left) = (ahead.cross(a), ahead.cross(b));
        if right <= 0.0 && left > 0.0 {
            let distance = a.towards(b, right / (right - left)).dot(ahead);
            if distance > 0.0 && hit.is_none_or(|(least, _)| distance < least) {
                hit = Some((distance, [a, b]));
            }
        }
    }
    // The ends of the edge ahead are in sight, unless a corner in their triangle is nearer to the ray.
    let (_, [a, b]) = hit?;
    let along = (b - a).unit();
    let mut best: Option<((f64, f64), usize)> = None;
    for (corner, p) in seen().enumerate() {
        if p.dot(ahead) > 0.0 && (p == a || p == b || along.cross(p - a) >= 0.0) {
            let merit = (-p.cross(ahead).abs() / p.dot(ahead), -p.largest());
            if best.is_none_or(|(most, _)| merit > most) && opens_towards(polygon, corner, p * -1.0) {
                best = Some((merit, corner));
            }
        }
    }
    best.map(|(_, corner)| corner)
}

/// Where the polygon touches itself, this tells the corners at one point apart.
fn opens_towards(polygon: &[Corner], corner: usize, direction: Vector) -> bool {
    let [arriving, leaving] = edges_at(polygon, corner);
    let [is_left_of_first, is_left_of_second] = [arriving, leaving].map(|edge| edge.cross(direction) >= 0.0);
    match bends_inwards(polygon[corner], [arriving, leaving]) {
        true => is_left_of_first || is_left_of_second,
        false => is_left_of_first && is_left_of_second,
    }
}
