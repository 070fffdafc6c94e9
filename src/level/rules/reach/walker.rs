//! An agent at the start, among one set of walls. It finds the point of a goal or key to make for, and the widest way there.

use core::cell::{Cell, OnceCell};

use super::stops::Stop;
use crate::index::Bounds;
use crate::level::geometry::marker::Marker;
use crate::level::geometry::rim::{Rim, Score};
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::{AgentRadius, Threshold, in_scene};
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::report::finding::Reason;
use crate::level::rules::way::{ChokeTree, Way};
use crate::level::{Length, Rules};
use crate::number::{Number, Ratio};
use crate::plane::{Position, RationalPoint, ReachedArea, WidestPaths};
use crate::scalar::pow2;
use crate::words::to_digits;

/// For so many goals that are too near a wall, it is tried whether the agent could touch them.
const GOALS_ADVISED: usize = 20;
/// If no place is near enough for the agent, places for smaller ones are sought.
/// Each is as large as the widest radius that the search for the one before has seen, times these. The first is a hair
/// larger, so that it has room where it stands and a bottleneck before that place is what gets the blame.
const SMALLER_AGENTS: [f64; 4] = [1.0 + HAIR, 0.9375, 0.875, 0.5];
const HAIR: f64 = pow2(-48);

pub(super) struct Walker<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    walls_2d: &'a Walls2d,
    start: &'a Stop,
    radius: &'a AgentRadius,
    ways: WidestPaths<'a>,
    chokes: OnceCell<ChokeTree>,
    goals_advised: Cell<usize>,
}

impl<'a> Walker<'a> {
    /// It can be asked about these `stops`.
    pub fn new(
        scene: &'a Scene<'a>,
        rules: &'a Rules,
        walls_2d: &'a Walls2d,
        radius: &'a AgentRadius,
        start: &'a Stop,
        stops: &[Stop],
    ) -> Self {
        let walls = &walls_2d.walls;
        let room = |stop: &Stop| match rules.within.is_none() && Marker::is_point(scene, stop.shape) {
            true => stop.position(walls).room(),
            false => f64::INFINITY,
        };
        let goal_room = stops.iter().map(room).fold(0.0, f64::max);
        let ways = WidestPaths::new(walls, start.position(walls), goal_room, radius.rounded(), &|room| {
            radius.fits(room)
        });
        Self {
            scene,
            rules,
            walls_2d,
            start,
            radius,
            ways,
            chokes: OnceCell::new(),
            goals_advised: Cell::new(0),
        }
    }

    /// Moves a stop to a point that the agent gets to, or else to one that the largest agent does.
    ///
    /// If doors are open that take an agent of `at_most` some radius, no point is chosen that only a larger one reaches from.
    pub fn settle(&self, stop: &mut Stop, at_most: Option<f64>) {
        if self.rules.within.is_none() && Marker::is_point(self.scene, stop.shape) {
            return;
        }
        let mut best = (self.score_at(&stop.point), stop.point.clone());
        if best.0.is_enough {
            return;
        }
        let marker = Marker::of(self.scene, stop.shape);
        let mut offer = |point: RationalPoint| {
            let score = self.score_at(&point);
            // A point in open space has a barrier to report.
            let is_open = |point| Position::of(&self.walls_2d.walls, point).region.is_some();
            if score > best.0 || (score == best.0 && !is_open(&best.1) && is_open(&point)) {
                best = (score, point);
            }
        };
        if let Some(within) = &self.rules.within {
            self.seek_nearby(&marker, &in_scene(within, self.scene.grid), at_most)
                .into_iter()
                .for_each(&mut offer);
        }
        self.seek(&marker, Ratio::of(0)).into_iter().for_each(offer);
        *stop = Stop::at(&self.walls_2d.walls, stop.shape, best.1);
    }

    /// A place from which the rim of the largest agent that gets there, or of this one, is `within` reach of a marker.
    fn seek_nearby(&self, marker: &Marker, within: &Ratio, at_most: Option<f64>) -> Option<RationalPoint> {
        let mut smaller = at_most;
        for share in SMALLER_AGENTS.into_iter().chain([0.0]) {
            let radius = smaller.map_or_else(|| self.exact_radius(), Ratio::of);
            let point = self.seek(marker, radius.plus(within))?;
            let score = self.score_at(&point);
            if score.radius == 0.0
                || smaller.map_or(score.is_enough, |smaller| (1.0 + HAIR) * score.radius >= smaller)
            {
                return Some(point);
            }
            smaller = Some(share * score.radius);
        }
        None
    }

    /// About the best point that is no farther than this from a marker. None if such points may overflow.
    fn seek(&self, marker: &Marker, distance: Ratio) -> Option<RationalPoint> {
        let limit = Threshold::of_fraction(distance.clone());
        if marker.is_within(&self.start.point, &limit) {
            return Some(self.start.point.clone());
        }
        let scoring = |position: Position| self.score(position);
        let found = Rim::of(marker, distance)?.best(&self.walls_2d.walls, &scoring, self.radius.rounded());
        // A report has floats, so a float that does as well is a better witness.
        let [xs, ys] = found.rounded().map(|x| [x, x.next_down(), x.next_up()]);
        let floats =
            xs.into_iter().flat_map(|x| ys.map(|y| [x, y])).filter(|p| p.iter().all(|x| x.is_finite()));
        let is_enough = self.score_at(&found).is_enough;
        let will_do = |point: &RationalPoint| {
            marker.is_within(point, &limit) && self.score_at(point).is_enough == is_enough
        };
        Some(floats.map(RationalPoint::of_f64).find(will_do).unwrap_or(found))
    }

    fn exact_radius(&self) -> Ratio {
        self.rules.radius.as_ref().map_or(Ratio::of(0), |radius| in_scene(radius, self.scene.grid))
    }

    fn score(&self, position: Position) -> Score {
        let widest = self.ways.to(position).radius();
        Score {
            is_enough: widest.is_some_and(|widest| self.radius.fits(widest)),
            radius: widest.map_or(0.0, |widest| widest.rounded()),
        }
    }

    fn score_at(&self, point: &RationalPoint) -> Score {
        self.score(Position::of(&self.walls_2d.walls, point))
    }

    pub fn way_to(&self, stop: &Stop) -> Way {
        let position = stop.position(&self.walls_2d.walls);
        let ends = [self.start, stop].map(|end| end.piece(self.scene));
        let mut way = Way::of(self.walls_2d, self.ways.to(position), ends);
        if !way.admits(self.radius) {
            let tree = || self.chokes.get_or_init(|| ChokeTree::of(self.walls_2d, &self.ways)).clone();
            way.chokepoints.0.extend(self.ways.last_choke(position).map(|last| (tree(), last)));
            let is_by_a_wall =
                matches!(way.reason, Reason::GoalTooTight | Reason::GoalOnWall | Reason::GoalShut);
            if is_by_a_wall && self.rules.within.is_none() && self.goals_advised.get() < GOALS_ADVISED {
                self.goals_advised.set(self.goals_advised.get() + 1);
                way.within = self.short_reach(&Marker::of(self.scene, stop.shape));
            }
        }
        way
    }

    /// A small distance, in world units, within which the agent's rim gets to a marker.
    fn short_reach(&self, marker: &Marker) -> Option<f64> {
        let corners = marker.edges.iter().flatten().map(RationalPoint::bounds);
        let size = corners.fold(Bounds::EMPTY, Bounds::union).extent();
        let small = if self.radius.rounded() > 0.0 { self.radius.rounded() / 4.0 } else { size / 16.0 };
        let small = to_digits(small / self.scene.grid.map_or(1.0, |grid| grid.scale() as f64), 1);
        let is_reached = |within: &Length| {
            let distance = self.exact_radius().plus(&in_scene(within, self.scene.grid));
            Rim::of(marker, distance).is_some_and(|rim| {
                rim.has_enough(&self.walls_2d.walls, &|position| self.score(position), self.radius.rounded())
            })
        };
        [0.0, small]
            .into_iter()
            .filter_map(|within| Length::new(within).ok())
            .find(is_reached)
            .map(|within| within.value())
    }

    /// What the agent reaches, in world units.
    pub fn area(&self) -> ReachedArea {
        let area = self.ways.area(&|room| self.radius.fits(room));
        ReachedArea { outlines: self.scene.outlines_in_world(area.outlines), ..area }
    }
}
