//! `unreachable`: a goal that no agent of the radius can get to from the start.

use alloc::string::String;
use alloc::vec::Vec;

use super::cut_off::{Target, Unreached, fitting_radius};
use super::violation::{Emit, Violation, ViolationKey};
use super::wording::narrow_way;
use crate::handle::PerHandle;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::stand_in::stand_in;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::report::reach::{Goal, Reach};
use crate::level::settings::procedure::Detail;
use crate::level::{Length, Rules};
use crate::plane::{
    Barriers, Constraint, Position, RationalPoint, ReachedArea, RegionId, Regions, WallId, Walls, WidestPath,
    WidestPaths,
};

/// The start is to blame for a goal whose region is this many times as large as its own.
const POCKET_RATIO: f64 = 4.0;

pub(super) fn start(scene: &Scene) -> Option<ShapeId> {
    let ranked = scene.shapes().filter_map(|shape| Some((scene.layer_use(shape).start_rank?, shape)));
    ranked.min().map(|(_, start)| start)
}

/// The start, and then the goals in file order.
pub(super) fn start_and_goals(scene: &Scene) -> Vec<ShapeId> {
    let Some(start) = start(scene) else { return Vec::new() };
    let is_goal = |&shape: &ShapeId| {
        let layer_use = scene.layer_use(shape);
        shape != start && (layer_use.is_goal || layer_use.start_rank.is_some())
    };
    [start].into_iter().chain(scene.shapes().filter(is_goal)).collect()
}

/// The start or a goal, where it stands.
struct Stop {
    shape: ShapeId,
    point: RationalPoint,
    nearest: WallId,
}

impl Stop {
    fn of(scene: &Scene, walls: &Walls, shape: ShapeId) -> Self {
        let point = stand_in(scene, walls, shape);
        Self { shape, nearest: Position::of(walls, &point).wall, point }
    }

    fn position<'a>(&'a self, walls: &'a Walls) -> Position<'a> {
        Position::beside(walls, &self.point, self.nearest)
    }

    fn site(&self, scene: &Scene) -> Site {
        let first = scene.vertices_of(self.shape).next().expect("a shape has a vertex");
        Site::at(Piece::new([first; 2], self.shape), &self.point)
    }
}

/// A [`Reach`] without its names, which take several times the memory.
pub(super) struct Outcome {
    start: Stop,
    goals: Vec<Stop>,
    /// For each goal, the widest radius and whether that is enough.
    widest: Vec<(f64, bool)>,
    radius: Option<f64>,
    area: ReachedArea,
    /// As in [`Signs`](super::run::Signs).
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
        let goal =
            |(stop, (widest_radius, is_reachable))| Goal { place: place(stop), widest_radius, is_reachable };
        let goals = self.goals.iter().zip(self.widest).map(goal).collect();
        Reach { start: place(&self.start), goals, radius: self.radius, area: self.area }
    }
}

/// There must be a start and a wall. With no radius, only goals that have no way are violations.
pub(super) fn run(
    scene: &Scene,
    walls_2d: &Walls2d,
    shapes: &[ShapeId],
    rules: &Rules,
    detail: Detail,
    emit: Emit,
) -> Outcome {
    let walls = &walls_2d.walls;
    let length = rules.radius.as_ref();
    let radius = AgentRadius::new(length, scene.grid);
    let start = Stop::of(scene, walls, shapes[0]);
    let goals: Vec<Stop> = shapes[1..].iter().map(|&shape| Stop::of(scene, walls, shape)).collect();
    let positions = || goals.iter().map(|goal| goal.position(walls));
    let seals = seals(scene, walls_2d, start.position(walls), positions());
    let ways = WidestPaths::new(walls, start.position(walls), positions(), radius.rounded());

    let mut widest = Vec::with_capacity(goals.len());
    let mut narrowest: Option<(f64, &Stop, WidestPath)> = None;
    for (goal, position) in goals.iter().zip(positions()) {
        let way = ways.to(position);
        let exact = way.radius();
        let widest_radius = exact.map_or(0.0, |exact| exact.in_world(scene.grid));
        let is_reachable = exact.is_some_and(|exact| radius.fits(exact));
        if !is_reachable {
            let seal = position
                .region
                .and_then(|region| seals.binary_search_by_key(&region, |seal| seal.region).ok());
            let seal = seal.map(|position| &seals[position]);
            let unreached = Unreached {
                goal: goal.site(scene),
                others: Vec::new(),
                widest_radius,
                fitting_radius: exact.and_then(|exact| fitting_radius(exact, widest_radius, scene.grid)),
                start_area: seal.and_then(|seal| seal.start_area),
            };
            let share = exact.map_or(0.0, |exact| exact.rounded() / radius.rounded());
            let (reason, between) = explain(
                walls_2d,
                &way,
                [&start.site(scene), &unreached.goal],
                unreached.start_area.is_some(),
            );
            let violation = Violation::between(reason, share, between)
                .cutting_off(Target::Goal(unreached), seal.map(|seal| seal.barrier.clone()));
            emit(violation, &[ViolationKey::Agent(goal.shape)]);
        } else if radius.rounded() == 0.0 && narrowest.is_none_or(|(least, ..)| widest_radius < least) {
            narrowest = Some((widest_radius, goal, way));
        }
        widest.push((widest_radius, is_reachable));
    }
    let mut area = match detail {
        Detail::Picture => ways.area(|room| radius.fits(room)),
        Detail::Text | Detail::Verdict => ReachedArea::default(),
    };
    area.outlines = scene.outlines_in_world(area.outlines);
    let narrowest = narrowest.map(|(least, goal, way)| {
        let (_, between) = explain(walls_2d, &way, [&start.site(scene), &goal.site(scene)], false);
        (
            least,
            narrow_way(
                &goal.site(scene).place(scene, [0.0; 3]),
                between.map(|site| site.place(scene, [0.0; 3])),
                least,
            ),
        )
    });
    let is_start_unbounded = walls.unbounded.is_some() && start.position(walls).region == walls.unbounded;
    Outcome { start, goals, widest, radius: length.map(Length::value), area, is_start_unbounded, narrowest }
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

fn explain(
    walls_2d: &Walls2d,
    way: &WidestPath,
    [start, goal]: [&Site; 2],
    is_start_shut_in: bool,
) -> (Reason, [Site; 2]) {
    let is_zero = way.separation.is_zero();
    let (reason, from) = match way.constraint {
        Constraint::Start if is_zero => (Reason::StartOnWall, start.clone()),
        Constraint::Goal if is_zero => (Reason::GoalOnWall, goal.clone()),
        Constraint::Start => (Reason::StartTooTight, start.clone()),
        Constraint::Goal => (Reason::GoalTooTight, goal.clone()),
        Constraint::StartShut => (Reason::StartShut, start.clone()),
        Constraint::GoalShut => (Reason::GoalShut, goal.clone()),
        Constraint::Sealed if is_start_shut_in => (Reason::StartSealed, goal.clone()),
        Constraint::Sealed => (Reason::Sealed, goal.clone()),
        Constraint::Bottleneck(wall) => {
            let reason = if is_zero { Reason::Pinched } else { Reason::Bottleneck };
            (reason, Site::at(walls_2d.edge(wall), way.separation.from))
        }
    };
    (reason, [from, Site::at(walls_2d.edge(way.wall), &way.separation.foot())])
}
