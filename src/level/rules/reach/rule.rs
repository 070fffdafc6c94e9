//! Gives each goal its widest radius, and reports those that the agent doesn't get to.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::routes::Routes;
use super::stops::Stop;
use super::unlocking::History;
use super::walker::Walker;
use crate::handle::PerHandle;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::report::reach::{Goal, Reach};
use crate::level::rules::cut_off::{Target, Unreached};
use crate::level::rules::violation::{Emit, Violation, ViolationKey};
use crate::level::rules::way::Way;
use crate::level::rules::wording::narrow_way;
use crate::level::settings::procedure::Detail;
use crate::level::{Length, Route, Rules};
use crate::plane::{Barriers, Position, ReachedArea, RegionId, Regions};
use crate::sorting::sort_by_key;

/// The start is to blame for a goal whose region is this many times as large as its own.
const POCKET_RATIO: f64 = 4.0;

/// A [`Reach`] without its names, which take several times the memory.
pub(crate) struct Outcome {
    start: Stop,
    goals: Vec<Stop>,
    /// For each goal, the widest radius and whether that is enough.
    widest: Vec<(f64, bool)>,
    /// For each goal, if routes were asked for.
    routes: Option<Vec<Option<Box<Route>>>>,
    radius: Option<f64>,
    area: ReachedArea,
    /// As in [`Signs`](crate::level::rules::Signs).
    pub is_start_unbounded: bool,
    pub narrowest: Option<(f64, String)>,
}

impl Outcome {
    /// The goals that can be reached.
    pub fn reached(&self) -> impl Iterator<Item = ShapeId> {
        self.goals.iter().zip(&self.widest).filter(|(_, (_, fits))| *fits).map(|(goal, _)| goal.shape)
    }

    pub fn named(self, scene: &Scene) -> Reach {
        let mut layer_names = PerHandle::filled(scene.store.layers.len(), None);
        let mut place = |stop: &Stop| {
            let mut place = stop.site(scene).place(scene, [0.0; 3]);
            place.layer =
                layer_names[scene.store.shapes[stop.shape].layer].get_or_insert(place.layer).clone();
            place
        };
        let has_routes = self.routes.is_some();
        let mut routes = self.routes.into_iter().flatten();
        let goal = |(stop, (widest_radius, is_reachable))| Goal {
            place: place(stop),
            widest_radius,
            is_reachable,
            route: routes.next().flatten(),
        };
        let goals = self.goals.iter().zip(self.widest).map(goal).collect();
        Reach { start: place(&self.start), goals, radius: self.radius, has_routes, area: self.area }
    }
}

/// There must be a wall. `shapes` are the start and the goals, which the `history` has followed if there are keys. With no
/// radius, only goals that have no way are violations.
pub(crate) fn run(
    scene: &Scene,
    walls_2d: &Walls2d,
    shapes: &[ShapeId],
    history: &History,
    rules: &Rules,
    detail: Detail,
    emit: Emit,
) -> Outcome {
    let walls = &walls_2d.walls;
    let radius = AgentRadius::new(rules.radius.as_ref(), scene.grid);
    let attempt = |goal: usize| history.goals.get(goal).and_then(Option::as_ref);
    let stop = |shape, point: Option<&_>| match point.cloned() {
        Some(point) => Stop::at(walls, shape, point),
        None => Stop::of(scene, walls, shape, &radius),
    };
    let start = stop(shapes[0], history.start.as_ref());
    let mut goals: Vec<Stop> = (0..)
        .zip(&shapes[1..])
        .map(|(goal, &shape)| stop(shape, attempt(goal).map(|attempt| &attempt.point)))
        .collect();
    let walker = Walker::new(scene, rules, walls_2d, &radius, &start, &goals);
    for (_, stop) in (0..).zip(&mut goals).filter(|&(goal, _)| attempt(goal).is_none()) {
        walker.settle(stop, None);
    }
    let seals = seals(scene, walls_2d, start.position(walls), goals.iter().map(|goal| goal.position(walls)));

    let mut widest = Vec::with_capacity(goals.len());
    let mut narrowest: Option<(f64, &Stop, Way)> = None;
    for (number, goal) in goals.iter().enumerate() {
        let way = attempt(number).map_or_else(|| walker.way_to(goal), |attempt| attempt.way.clone());
        let widest_radius = way.radius().map_or(0.0, |exact| exact.in_world(scene.grid));
        let is_reachable = way.admits(&radius);
        if !is_reachable {
            let region = goal.position(walls).region.filter(|_| way.radius().is_none());
            let seal = region.and_then(|region| seals.binary_search_by_key(&region, |seal| seal.region).ok());
            let violation = unreached(scene, goal, way, seal.map(|seal| &seals[seal]), &radius);
            emit(violation, &[ViolationKey::Agent(goal.shape)]);
        } else if radius.rounded() == 0.0
            // A diagonal step has no width either, and is no crack.
            && way.radius().is_some_and(|widest| !widest.is_zero())
            && narrowest.as_ref().is_none_or(|(least, ..)| widest_radius < *least)
        {
            narrowest = Some((widest_radius, goal, way));
        }
        widest.push((widest_radius, is_reachable));
    }
    let narrowest = narrowest.map(|(least, goal, way)| {
        let place = |site: Site| site.place(scene, [0.0; 3]);
        (least, narrow_way(&place(goal.site(scene)), way.gap.sites().map(place), least))
    });
    let area = if detail == Detail::Picture { walker.area() } else { ReachedArea::default() };
    drop(walker);

    let routes = (rules.wants_routes && detail != Detail::Verdict).then(|| {
        let stage = |goal: usize| attempt(goal).and_then(|attempt| attempt.stage).unwrap_or(0);
        let mut reached: Vec<usize> = (0..goals.len()).filter(|&goal| widest[goal].1).collect();
        // Goals of one stage need the same walls.
        sort_by_key(&mut reached, |&goal| stage(goal));
        let (mut router, mut routes) =
            (Routes::new(scene, walls_2d, &radius, &start.point, history), vec![None; goals.len()]);
        reached
            .into_iter()
            .for_each(|goal| routes[goal] = router.to(&goals[goal].point, stage(goal)).map(Box::new));
        routes
    });
    let is_start_unbounded = walls.unbounded.is_some() && start.position(walls).region == walls.unbounded;
    let radius = rules.radius.as_ref().map(Length::value);
    Outcome { start, goals, widest, routes, radius, area, is_start_unbounded, narrowest }
}

fn unreached(scene: &Scene, goal: &Stop, way: Way, seal: Option<&Seal>, radius: &AgentRadius) -> Violation {
    let start_area = seal.and_then(|seal| seal.start_area);
    let reason =
        if way.reason == Reason::Sealed && start_area.is_some() { Reason::StartSealed } else { way.reason };
    let target = Target::Goal(Unreached { goal: goal.site(scene), others: Vec::new(), start_area });
    Violation::too_narrow(scene, reason, way, radius, target).sealed_by(seal.map(|seal| seal.barrier.clone()))
}

/// What parts the start's region from another.
struct Seal {
    region: RegionId,
    barrier: [Site; 2],
    /// The area of the start's region, if that is the one that is shut in.
    start_area: Option<f64>,
}

/// The seal of each region that has a goal, but for the start's, in order.
fn seals<'a>(
    scene: &Scene,
    walls_2d: &Walls2d,
    start: Position,
    goals: impl Iterator<Item = Position<'a>>,
) -> Vec<Seal> {
    let mut goals_in = PerHandle::filled(walls_2d.walls.region_count, 0);
    goals.filter_map(|goal| goal.region).for_each(|region| goals_in[region] += 1);
    let Some(start) = start.region else { return Vec::new() };
    let sealed: Vec<RegionId> =
        goals_in.handles().filter(|&other| other != start && goals_in[other] > 0).collect();
    if sealed.is_empty() {
        return Vec::new();
    }
    let regions = Regions::of(&walls_2d.walls);
    let is_door = |wall| walls_2d.is_door(scene, wall);
    let barriers = Barriers::leaving(&regions, start, &is_door);
    let area = |region| regions.area(region).map(|area| scene.area_in_world(&area));
    let start_area = area(start);
    let seal = |region: RegionId| {
        let is_shut_in = |&own: &f64| {
            goals_in[region] >= goals_in[start]
                && area(region).is_none_or(|other| other >= POCKET_RATIO * own)
        };
        let barrier = walls_2d.barrier_sites(&barriers.to(region));
        Seal { region, barrier, start_area: start_area.filter(is_shut_in) }
    };
    sealed.into_iter().map(seal).collect()
}
