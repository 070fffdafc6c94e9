//! `outside`: with no floor, an agent can walk round the outside of a maze.

use alloc::vec::Vec;
use core::f64::consts::TAU;

use super::inquiry::{Change, Inquiry, Reading};
use crate::index::{Bounds, convex_hull};
use crate::level::{DoubtKind, Length, Role};
use crate::words::number;

/// An agent's disc is stood for by a regular polygon with this many corners.
const DISC_CORNERS: u32 = 32;
/// Its corners are this many radii out. That is more than 1 / cos(π/32) = 1.0049, so it holds the disc.
const CORNER_REACH: f64 = 1.0 + 1.0 / 128.0;

/// Keeps the agent in the convex hull of the walls, and of itself at the start, the goals and the keys.
pub(super) fn reading(inquiry: &mut Inquiry) -> Option<Reading> {
    let reach = inquiry.report.reach().filter(|_| inquiry.signs.is_start_unbounded)?;
    let corners = |role| inquiry.shapes_of(role).flat_map(|shape| inquiry.store.planar_corners(shape));
    let places = reach.goals().iter().map(|goal| goal.place()).chain([reach.start()]);
    let stops = places.map(|place| [place.point()[0], place.point()[1]]).chain(corners(Role::Key)).collect();

    // With no radius, the disc is wide enough to be no crack. The sliver that it adds along a wall is one.
    let radius = inquiry.rules.radius.as_ref().map(Length::value).filter(|&radius| radius > 0.0);
    let step = inquiry.rules.grid.map_or(0.0, |grid| 1.0 / grid.scale() as f64);
    let radius = radius.unwrap_or(0.75 * inquiry.crack_width);
    let mut points: Vec<[f64; 2]> = corners(Role::Solid).chain(corners(Role::Floor)).collect();
    let walls = Bounds::around(&points);
    let stops = hull_or_point(stops);
    for stop in &stops {
        points.extend(
            (0..DISC_CORNERS).map(|corner| corner_of_disc(*stop, CORNER_REACH * radius + step, corner)),
        );
    }
    let is_finite = points.as_flattened().iter().all(|x| x.is_finite());

    let mut suggested = walls;
    for stop in stops.into_iter().map(Bounds::of_point) {
        let is_inside =
            (0..2).all(|axis| walls.low[axis] < stop.low[axis] && stop.low[axis] < walls.high[axis]);
        suggested = suggested.union(if is_inside { stop } else { whole_numbers_around(stop.grown(radius)) });
    }
    let numbers: Vec<_> = suggested.low.into_iter().chain(suggested.high).map(number).collect();
    let message = format!(
        "the pass rests on a way round the outside of the walls, and no floor says where the level ends; \
         add one, or give its rectangle as in {}",
        inquiry.spelling.with_numbers("bounds", &numbers)
    );
    // A hull that overflows is refused, and so is a doubt.
    let hull = if is_finite { convex_hull(points) } else { points };
    Some(Reading { kind: DoubtKind::Outside, message, change: Change::Limit(hull) })
}

fn hull_or_point(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let first = points[0];
    Some(convex_hull(points)).filter(|hull| !hull.is_empty()).unwrap_or_else(|| [first].into())
}

/// It is rounded away from the centre.
fn corner_of_disc(centre: [f64; 2], radius: f64, corner: u32) -> [f64; 2] {
    let (sin, cos) = libm::sincos(TAU * f64::from(corner) / f64::from(DISC_CORNERS));
    [(centre[0], cos), (centre[1], sin)]
        .map(|(x, way)| if way < 0.0 { (x + radius * way).next_down() } else { (x + radius * way).next_up() })
}

fn whole_numbers_around(Bounds { low, high }: Bounds<2>) -> Bounds<2> {
    Bounds { low: low.map(libm::floor), high: high.map(libm::ceil) }
}
