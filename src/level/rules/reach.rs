//! `unreachable`: a goal that no agent of the radius can get to from the start.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::cut_off::{Target, Unreached, fitting_radius};
use super::violation::{Emit, Violation, ViolationKey};
use crate::Scalar;
use crate::level::Length;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::stand_in::stand_in;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::report::reach::{Goal, Reach};
use crate::plane::{
    Barriers, Constraint, Position, RationalPoint, RegionId, Regions, Separation, WidestPath, WidestPaths,
};

/// The start is to blame for a goal whose region is this many times as large as its own.
const POCKET_RATIO: f64 = 4.0;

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
    let sites: Vec<Site> = shapes.iter().map(|&shape| stand_in(scene, &walls_2d.walls, shape)).collect();
    let points: Vec<RationalPoint> = sites.iter().map(|site| site.ends[0].clone()).collect();
    let fits = |separation: Separation| radius.is_none_or(|radius| !is_below(separation, radius));
    let seals = seals(scene, walls_2d, &points);

    WidestPaths::with(&walls_2d.walls, &points[0], &points[1..], |ways| {
        let mut goals = Vec::new();
        for ((goal, way), seal) in sites[1..].iter().zip(ways.to_goals()).zip(seals) {
            let exact = way.radius();
            let widest_radius = exact.map_or(0.0, |exact| scene.length_in_world(exact.exact_squared()));
            let is_reachable = exact.is_some_and(fits);
            if !is_reachable {
                let unreached = Unreached {
                    goal: goal.clone(),
                    others: Vec::new(),
                    widest_radius,
                    fitting_radius: exact.and_then(|exact| fitting_radius(exact, widest_radius, scene.grid)),
                    start_area: seal.as_ref().and_then(|seal| seal.start_area),
                };
                let share = radius.zip(exact).map_or(0.0, |(limit, exact)| exact.rounded() / limit.rounded);
                let (reason, between) = explain(walls_2d, &way, &sites[0], &unreached);
                let violation = Violation::between(reason, share, between)
                    .cutting_off(Target::Goal(unreached), seal.map(|seal| seal.barrier));
                emit(violation, &[ViolationKey::Agent(goal.piece.shape)]);
            }
            goals.push(Goal { place: goal.place(scene, [0.0; 3]), widest_radius, is_reachable });
        }
        let mut area = ways.area(fits);
        area.outlines = scene.outlines_in_world(area.outlines);
        Reach { start: sites[0].place(scene, [0.0; 3]), goals, radius: length.map(Length::value), area }
    })
}

/// What parts the start's region from another.
#[derive(Clone)]
struct Seal {
    barrier: [Site; 2],
    /// The area of the start's region, if that is the one that is shut in.
    start_area: Option<f64>,
}

/// The seal of each goal that is in another region than the start, which is the first point.
fn seals<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    walls_2d: &Walls2d,
    points: &[RationalPoint],
) -> Vec<Option<Seal>> {
    let region = |point| Position::of(&walls_2d.walls, point).region;
    let of_goals: Vec<Option<RegionId>> = points[1..].iter().map(region).collect();
    let mut goals_in = BTreeMap::<RegionId, usize>::new();
    of_goals.iter().flatten().for_each(|&region| *goals_in.entry(region).or_default() += 1);
    let Some(start) = region(&points[0]).filter(|start| goals_in.keys().any(|other| other != start)) else {
        return vec![None; of_goals.len()];
    };
    let goals_with_start = goals_in.remove(&start).unwrap_or(0);

    let regions = Regions::of(&walls_2d.walls);
    let is_door = |wall| walls_2d.is_door(scene, wall);
    let barriers = Barriers::leaving(&regions, start, &is_door);
    let area = |region| regions.area(region).map(|area| scene.area_in_world(&area));
    let start_area = area(start);
    let seal = |(region, goals): (RegionId, usize)| {
        let is_shut_in = |&own: &f64| {
            goals >= goals_with_start && area(region).is_none_or(|other| other >= POCKET_RATIO * own)
        };
        let barrier = walls_2d.barrier_sites(&barriers.to(region));
        (region, Seal { barrier, start_area: start_area.filter(is_shut_in) })
    };
    let seals: BTreeMap<RegionId, Seal> = goals_in.into_iter().map(seal).collect();
    of_goals.into_iter().map(|region| seals.get(&region?).cloned()).collect()
}

fn explain(walls_2d: &Walls2d, way: &WidestPath, start: &Site, unreached: &Unreached) -> (Reason, [Site; 2]) {
    let goal = &unreached.goal;
    let is_zero = way.separation.is_zero();
    let (reason, from) = match way.constraint {
        Constraint::Start if is_zero => (Reason::StartOnWall, start.clone()),
        Constraint::Goal if is_zero => (Reason::GoalOnWall, goal.clone()),
        Constraint::Start => (Reason::StartTooTight, start.clone()),
        Constraint::Goal => (Reason::GoalTooTight, goal.clone()),
        Constraint::StartShut => (Reason::StartShut, start.clone()),
        Constraint::GoalShut => (Reason::GoalShut, goal.clone()),
        Constraint::Sealed if unreached.start_area.is_some() => (Reason::StartSealed, goal.clone()),
        Constraint::Sealed => (Reason::Sealed, goal.clone()),
        Constraint::Bottleneck(wall) => {
            let reason = if is_zero { Reason::Pinched } else { Reason::Bottleneck };
            (reason, Site::at(walls_2d.edge(wall), way.separation.from))
        }
    };
    (reason, [from, Site::at(walls_2d.edge(way.wall), &way.separation.foot())])
}
