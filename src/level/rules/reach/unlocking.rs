//! Opens doors for ever smaller agents, which gives each goal's widest radius whatever the radius of the rules.
//!
//! At each stage, the key with the widest way opens its doors. What lies behind them is only for agents that are no larger
//! than that way. The rules see the last stage that their own agent gets to.

use alloc::vec::Vec;

use super::locks::Fitted;
use super::stops::Stop;
use super::walker::Walker;
use crate::Error;
use crate::level::Rules;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::{LayerId, ShapeId};
use crate::level::rules::way::Way;
use crate::plane::RationalPoint;
use crate::sorting::sorted_set;

/// What the agent did to open doors, and what came of it. It is empty if there are no keys.
#[derive(Default)]
pub(crate) struct History {
    pub(super) start: Option<RationalPoint>,
    /// In the order of their stages.
    pub(super) turns: Vec<Turn>,
    /// For each goal, the best of all stages, unless no agent gets to it.
    pub(super) goals: Vec<Option<Attempt>>,
}

/// A key that the agent got to, among the doors that earlier stages opened.
pub(super) struct Turn {
    pub lock: usize,
    pub doors: Vec<LayerId>,
    pub key: RationalPoint,
    pub stage: usize,
}

pub(super) struct Attempt {
    pub point: RationalPoint,
    pub way: Way,
    /// The first stage at which the agent of the rules gets there.
    pub stage: Option<usize>,
}

impl History {
    /// The doors that are open at a stage.
    pub(super) fn open_at(&self, stage: usize) -> Vec<LayerId> {
        let earlier = self.turns.iter().filter(|turn| turn.stage < stage);
        sorted_set(earlier.flat_map(|turn| turn.doors.iter().copied()).collect())
    }
}

/// A key that some agent gets to.
pub(super) struct Found {
    pub lock: usize,
    point: RationalPoint,
    pub way: Way,
}

pub(super) struct Unlocking<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    radius: AgentRadius,
    locks: &'a [Fitted],
    start: (ShapeId, RationalPoint),
    goals: &'a [ShapeId],
    attempts: Vec<Option<Attempt>>,
    /// The narrowest of the ways to the keys that were used.
    limit: Option<Way>,
    stage: usize,
}

impl<'a> Unlocking<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        rules: &'a Rules,
        locks: &'a [Fitted],
        start: (ShapeId, RationalPoint),
        goals: &'a [ShapeId],
    ) -> Self {
        let radius = AgentRadius::new(rules.radius.as_ref(), scene.grid);
        let attempts = goals.iter().map(|_| None).collect();
        Self { scene, rules, radius, locks, start, goals, attempts, limit: None, stage: 0 }
    }

    /// Starts from the walls with all doors shut, and gives those that the agent of the rules is left with.
    pub fn run(mut self, mut walls_2d: Walls2d, located: &[ShapeId]) -> Result<(History, Walls2d), Error> {
        let (mut open, mut turns) = (Vec::new(), Vec::new());
        let mut pending: Vec<usize> = (0..self.locks.len()).collect();
        let mut agents_walls = None;
        loop {
            let found = self.survey(&walls_2d, &pending);
            let Some((used, is_for_agent)) = self.choose(&found) else { break };
            let before = open.len();
            open = used.iter().fold(open, |open, key| self.locks[key.lock].opened_beside(&open));
            // Any other key in reach whose doors are open now has opened them just as well.
            let is_turned =
                |key: &&Found| key.way.admits(&self.radius) && !self.locks[key.lock].is_shut(&open);
            for Found { lock, point, .. } in found.iter().filter(|_| is_for_agent).filter(is_turned) {
                turns.push(Turn {
                    lock: *lock,
                    doors: self.locks[*lock].doors.clone(),
                    key: point.clone(),
                    stage: self.stage,
                });
            }
            pending.retain(|&lock| match self.locks[lock].doors.is_empty() {
                true => {
                    !found.iter().any(|key| key.lock == lock && is_turned(&key))
                        && used.iter().all(|key| key.lock != lock)
                }
                false => self.locks[lock].is_shut(&open),
            });
            if open.len() > before {
                let last = core::mem::replace(&mut walls_2d, Walls2d::of(self.scene, &open, located)?);
                agents_walls = agents_walls.or((!is_for_agent).then_some(last));
            }
            self.stage += 1;
        }
        Ok((
            History { start: Some(self.start.1), turns, goals: self.attempts },
            agents_walls.unwrap_or(walls_2d),
        ))
    }

    /// The keys to use next, and whether the agent of the rules gets to them. None if that would change nothing.
    fn choose<'k>(&mut self, found: &'k [Found]) -> Option<(Vec<&'k Found>, bool)> {
        let widest =
            found.iter().reduce(|best, next| if next.way.is_wider_than(&best.way) { next } else { best })?;
        let is_free = self.limit.as_ref().is_some_and(|limit| widest.way.is_wider_than(limit));
        let limit = if is_free { self.limit.take()? } else { widest.way.clone() };
        let is_for_agent = limit.admits(&self.radius);
        let may_gain = |attempt: &Option<Attempt>| {
            attempt.as_ref().is_none_or(|attempt| limit.is_wider_than(&attempt.way))
        };
        let goals_may_gain = self.attempts.iter().any(may_gain);
        let is_used = |key: &&Found| match (goals_may_gain, is_for_agent) {
            (false, _) => is_for_agent && key.way.admits(&self.radius),
            (true, true) => !limit.is_wider_than(&key.way),
            // Of keys that are equally hard to get to, one is tried at a time, so that the right one is blamed.
            (true, false) => key.way.is_wider_than(&limit) || core::ptr::eq(*key, widest),
        };
        let used: Vec<&Found> = found.iter().filter(is_used).collect();
        self.limit = Some(limit);
        (!used.is_empty()).then_some((used, is_for_agent))
    }

    /// Tries the goals among these walls, and gives the keys of the `pending` locks that some agent gets to.
    pub fn survey(&mut self, walls_2d: &Walls2d, pending: &[usize]) -> Vec<Found> {
        let Self { scene, rules, ref radius, ref limit, .. } = *self;
        let walls = &walls_2d.walls;
        let keys =
            || pending.iter().flat_map(|&lock| self.locks[lock].keys.iter().map(move |&key| (lock, key)));
        if walls.all.len() == 0 || (self.goals.is_empty() && keys().next().is_none()) {
            return Vec::new();
        }
        // Once the agent has reached a point of a goal, the goal stays there.
        let goal = |(&shape, attempt): (&ShapeId, &Option<Attempt>)| match attempt {
            Some(Attempt { point, stage: Some(_), .. }) => Stop::at(walls, shape, point.clone()),
            _ => Stop::of(scene, walls, shape, radius),
        };
        let mut stops: Vec<Stop> = self.goals.iter().zip(&self.attempts).map(goal).collect();
        stops.extend(keys().map(|(_, key)| Stop::of(scene, walls, key, radius)));
        let start = Stop::at(walls, self.start.0, self.start.1.clone());
        let walker = Walker::new(scene, rules, walls_2d, radius, &start, &stops);
        let at_most = limit
            .as_ref()
            .filter(|limit| !limit.admits(radius))
            .and_then(Way::radius)
            .map(|widest| widest.rounded());
        stops.iter_mut().for_each(|stop| walker.settle(stop, at_most));

        let (goals, key_stops) = stops.split_at(self.goals.len());
        let found = |((lock, key), stop): ((usize, ShapeId), &Stop)| {
            let mut way = walker.way_to(stop);
            way.key = Some(key);
            way.radius().is_some().then(|| Found { lock, point: stop.point.clone(), way })
        };
        let found = keys().zip(key_stops).filter_map(found).collect();
        for (attempt, goal) in self.attempts.iter_mut().zip(goals) {
            let way = limited(walker.way_to(goal), limit.as_ref());
            if way.radius().is_some() && attempt.as_ref().is_none_or(|best| way.is_wider_than(&best.way)) {
                let stage =
                    attempt.as_ref().and_then(|best| best.stage).or(way.admits(radius).then_some(self.stage));
                *attempt = Some(Attempt { point: goal.point.clone(), way, stage });
            }
        }
        found
    }
}

/// The narrower of a way and the way to the key that opened it, with the chokepoints of both.
fn limited(own: Way, limit: Option<&Way>) -> Way {
    let Some(limit) = limit else { return own };
    let chokepoints = [&limit.chokepoints.0[..], &own.chokepoints.0].concat();
    let mut narrower = if limit.is_wider_than(&own) { own } else { limit.clone() };
    narrower.chokepoints.0 = chokepoints;
    narrower
}
