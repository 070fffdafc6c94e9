//! The point that a start stands for, and the first that is tried for a goal or key.
//!
//! The search in a polygon is in floats, and only proposes points. Whether one is inside the polygon
//! and in open space is decided exactly.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::area::Area;
use super::marker::Marker;
use super::points::with_points;
use super::rim::{Rim, Score};
use super::scene::Scene;
use super::threshold::AgentRadius;
use crate::index::Bounds;
use crate::level::model::store::ShapeId;
use crate::number::{Number, Ratio};
use crate::plane::{Position, RationalPoint, Walls};
use crate::scalar::{greater, lesser, pow2};
use crate::{Location, Scalar, Segment, distance};

/// The search ends once no point can have this many times the room of the best, unless only such a point may do.
const WORTH_SEEKING: f64 = 1.0 + 1.0 / 16.0;
/// Or else after so many boxes.
const MAX_BOXES: usize = 8192;
/// In a polygon that is too thin for that, a point is tried just inside so many corners.
const CORNERS_TRIED: usize = 64;

/// A point of the marker that starts with `shape`: the centre of its bounding box if the agent fits there, or else one that
/// is about as far from walls as any. The scene must be 2D, and have a wall.
pub(crate) fn stand_in(scene: &Scene, walls: &Walls, shape: ShapeId, radius: &AgentRadius) -> RationalPoint {
    let vertices = || scene.store.marker(shape).flat_map(|shape| scene.vertices_of(shape));
    let centre = with_points!(scene, 2, points => centre(vertices().map(|vertex| points.at(vertex))));
    if Marker::is_point(scene, shape) {
        return centre;
    }
    let marker = Marker::of(scene, shape);
    let score = |position: Position| Score {
        is_enough: position.region.is_some() && radius.fits(position.separation),
        radius: position.room(),
    };
    let has_centre = marker.holds(&centre);
    let score_at = |point: &RationalPoint| score(Position::of(walls, point));
    if has_centre && score_at(&centre).is_enough {
        return centre;
    }
    let inner = marker.areas.iter().filter_map(|area| Search::run(walls, &**area, radius.rounded()));
    let inner = inner.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, point)| point);
    if let Some(point) = inner.clone().filter(|point| score_at(point).is_enough) {
        return point;
    }
    // A line has no inside to search, and a polygon's may be too thin to hold a float or a step.
    let on_outline = Rim::of(&marker, Ratio::of(0)).map(|rim| rim.best(walls, &score, radius.rounded()));
    let in_corner = |edges: &[[RationalPoint; 2]]| {
        let [first, second] = [0, 1].map(|i| edges[i][0].halfway_to(&edges[i][1]));
        first.halfway_to(&second)
    };
    let in_corners =
        marker.edges.windows(2).take(CORNERS_TRIED).map(in_corner).filter(|point| marker.holds(point));
    // Of equals the first counts, so a polygon that has no open point is shut even if its outline is a wall.
    let candidates =
        has_centre.then_some(centre).into_iter().chain(inner).chain(on_outline).chain(in_corners);
    let best = candidates.reduce(|best, next| if score_at(&next) > score_at(&best) { next } else { best });
    best.expect("there is a candidate")
}

/// The distance to the nearest wall, which is negative outside open space.
fn room_at(walls: &Walls, point: &RationalPoint) -> f64 {
    let Position { separation, region, .. } = Position::of(walls, point);
    if region.is_some() { separation.rounded() } else { -separation.rounded() }
}

fn centre<T: Scalar>(points: impl Iterator<Item = [T; 2]>) -> RationalPoint {
    let union = |[low, high]: [[T; 2]; 2], [p, _]: [[T; 2]; 2]| {
        [[0, 1].map(|i| lesser(p[i], low[i])), [0, 1].map(|i| greater(p[i], high[i]))]
    };
    let [low, high] = points.map(|p| [p, p]).reduce(union).expect("a shape has a vertex");
    RationalPoint::at(low).halfway_to(&RationalPoint::at(high))
}

/// Halves the box that could hold the most room, again and again.
struct Search<'a> {
    walls: &'a Walls,
    area: &'a dyn Area,
    best: Option<(f64, RationalPoint)>,
    boxes: Vec<Bounds<2>>,
    /// The bits of the most room that a box could hold, which isn't negative, and the box.
    pending: BinaryHeap<(u64, usize)>,
}

impl<'a> Search<'a> {
    /// A point strictly inside the polygon, and its room. None if the polygon has no inside.
    fn run(walls: &'a Walls, area: &'a dyn Area, needed: f64) -> Option<(f64, RationalPoint)> {
        let mut search = Self { walls, area, best: None, boxes: Vec::new(), pending: BinaryHeap::new() };
        search.visit(area.bounds());
        while let Some((most, index)) = search.pending.pop() {
            let most = f64::from_bits(most);
            let is_near_enough = |&(room, _): &(f64, _)| {
                most <= WORTH_SEEKING * room.max(0.0) && !(room < needed && needed <= most)
            };
            if search.best.as_ref().is_some_and(is_near_enough) || search.boxes.len() >= MAX_BOXES {
                break;
            }
            let whole = search.boxes[index];
            let [axis, _] = whole.widest_axes();
            let [mut lower, mut upper] = [whole; 2];
            lower.high[axis] = whole.centre()[axis];
            upper.low[axis] = whole.centre()[axis];
            search.visit(lower);
            search.visit(upper);
        }
        search.best
    }

    fn visit(&mut self, bounds: Bounds<2>) {
        let centre = bounds.centre();
        let radius = distance(centre, Segment::point(bounds.high));
        let room = room_at(self.walls, &RationalPoint::at(centre));
        if !self.offer(centre) {
            let Some(nearest) = self.area.nearest_on_outline(centre) else { return };
            let gap = distance(centre, Segment::point(nearest));
            if gap > radius {
                return;
            }
            // Few centres fall in a thin polygon, so this steps just across its outline.
            let across = |share: f64| [0, 1].map(|i| nearest[i] + (nearest[i] - centre[i]) * share);
            [-2, -10, -20, -30].into_iter().any(|exponent| self.offer(across(pow2(exponent))));
        }
        self.pending.push((greater(room + radius, 0.0).to_bits(), self.boxes.len()));
        self.boxes.push(bounds);
    }

    /// Says whether the point is inside the polygon. On a grid it is first moved to a step.
    fn offer(&mut self, p: [f64; 2]) -> bool {
        let point = p.iter().all(|x| x.is_finite()).then(|| self.area.held(p));
        let Some(point) = point.filter(|point| self.area.locate(point) == Location::Inside) else {
            return false;
        };
        let room = room_at(self.walls, &point);
        if self.best.as_ref().is_none_or(|(most, _)| room > *most) {
            self.best = Some((room, point));
        }
        true
    }
}
