//! `unreachable`: a goal that no agent of the radius can get to from the start.

use alloc::vec::Vec;

use super::unreached::Unreached;
use super::violation::{Emit, Violation, ViolationKey};
use crate::Scalar;
use crate::level::Length;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::{Scene, planar};
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::report::reach::{Goal, Reach};
use crate::plane::{Constraint, RationalPoint, Separation, WidestPath, WidestPaths};
use crate::scalar::{greater, lesser};

pub(super) fn start<T: Scalar, const D: usize>(scene: &Scene<T, D>) -> Option<ShapeId> {
    let ranked = scene.shapes().filter_map(|shape| Some((scene.layer_use(shape).start_rank?, shape)));
    ranked.min().map(|(_, start)| start)
}

/// The start, and then the goals in file order.
pub(super) fn start_and_goals<T: Scalar, const D: usize>(scene: &Scene<T, D>) -> Vec<ShapeId> {
    let Some(start) = start(scene) else { return Vec::new() };
    let is_goal = |&shape: &ShapeId| {
        let layer_use = scene.layer_use(shape);
        shape != start && (layer_use.is_goal || layer_use.start_rank.is_some())
    };
    [start].into_iter().chain(scene.shapes().filter(is_goal)).collect()
}

/// There must be a start and a wall. With no radius, only goals that have no way are violations.
pub(super) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls_2d: &Walls2d,
    shapes: &[ShapeId],
    length: Option<&Length>,
    emit: Emit,
) -> Reach {
    let limit = length.map(|length| Threshold::new(length, scene.grid));
    let radius = limit.as_ref();
    let sites: Vec<Site> = shapes.iter().map(|&shape| centre(scene, shape)).collect();
    let points: Vec<RationalPoint> = sites.iter().map(|site| site.ends[0].clone()).collect();
    let place = |site: &Site| scene.place(site.piece, site.ends[0].coordinates(), [0.0; 3]);
    let fits = |separation: Separation| radius.is_none_or(|radius| !is_below(separation, radius));

    WidestPaths::with(&walls_2d.walls, &points[0], &points[1..], |ways| {
        let mut goals = Vec::new();
        for (goal, way) in sites[1..].iter().zip(ways.to_goals()) {
            let widest_radius =
                way.radius().map_or(0.0, |separation| scene.length_in_world(separation.exact_squared()));
            let is_reachable = way.radius().is_some_and(fits);
            if !is_reachable {
                let unreached = Unreached::new(goal.piece.shape, way.radius(), widest_radius, scene.grid);
                let share = radius
                    .zip(way.radius())
                    .map_or(0.0, |(limit, separation)| separation.rounded() / limit.rounded);
                let violation = explain(walls_2d, &way, &sites[0], goal, share).with_unreached(unreached);
                emit(violation, &[ViolationKey::Agent(goal.piece.shape)]);
            }
            goals.push(Goal { place: place(goal), widest_radius, is_reachable });
        }
        let mut area = ways.area(fits);
        if let Some(grid) = scene.grid {
            area.outlines.iter_mut().flatten().flatten().for_each(|x| *x /= grid.scale() as f64);
        }
        Reach { start: place(&sites[0]), goals, radius: length.map(Length::value), area }
    })
}

/// The centre of a shape's bounding box, exactly.
fn centre<T: Scalar, const D: usize>(scene: &Scene<T, D>, shape: ShapeId) -> Site {
    let first = scene.vertices_of(shape).next().expect("a shape has a vertex");
    let mut low = planar(scene.at(first));
    let mut high = low;
    for p in scene.vertices_of(shape).map(|vertex| scene.at(vertex)) {
        for axis in 0..2 {
            low[axis] = lesser(p[axis], low[axis]);
            high[axis] = greater(p[axis], high[axis]);
        }
    }
    Site::at(Piece::new([first; 2], shape), &RationalPoint::at(low).halfway_to(&RationalPoint::at(high)))
}

fn explain(walls_2d: &Walls2d, way: &WidestPath, start: &Site, goal: &Site, share: f64) -> Violation {
    let (reason, from) = match way.constraint {
        Constraint::Start => (Reason::StartTooTight, start.clone()),
        Constraint::Goal => (Reason::GoalTooTight, goal.clone()),
        Constraint::StartShut => (Reason::StartShut, start.clone()),
        Constraint::GoalShut => (Reason::GoalShut, goal.clone()),
        Constraint::Sealed => (Reason::Sealed, goal.clone()),
        Constraint::Bottleneck(wall) => {
            let reason = if way.separation.is_zero() { Reason::Pinched } else { Reason::Bottleneck };
            (reason, Site::at(walls_2d.edge(wall), way.separation.from))
        }
    };
    Violation::between(reason, share, [from, Site::at(walls_2d.edge(way.wall), &way.separation.foot())])
}
