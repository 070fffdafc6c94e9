//! The route from the start to a goal, by the keys to the doors that it goes through.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::locks::door_shapes;
use super::unlocking::History;
use crate::level::Route;
use crate::level::geometry::routing::Path;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::LayerId;
use crate::plane::{RationalPoint, Router, Vector};
use crate::sorting::sorted_set;

/// The walls are kept for so many sets of open doors.
const STAGES_KEPT: usize = 4;

pub(super) struct Routes<'a> {
    scene: &'a Scene<'a>,
    radius: &'a AgentRadius,
    start: &'a RationalPoint,
    history: &'a History,
    /// The walls with all the doors open that can be, those doors, and its router once that is needed.
    last: (&'a Walls2d, Vec<LayerId>, Option<Router>),
    /// The same for other sets of open doors, the latest first.
    others: Vec<(Walls2d, Vec<LayerId>, Router)>,
    /// For a turn of a key, the turns that the way to that key takes.
    turns_before: BTreeMap<usize, Option<Vec<usize>>>,
    /// The way from the last but one key of some turns to the last.
    legs: BTreeMap<Vec<usize>, Option<Path>>,
}

impl<'a> Routes<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        walls_2d: &'a Walls2d,
        radius: &'a AgentRadius,
        start: &'a RationalPoint,
        history: &'a History,
    ) -> Self {
        let last = (walls_2d, history.open_at(usize::MAX), None);
        Self {
            scene,
            radius,
            start,
            history,
            last,
            others: Vec::new(),
            turns_before: BTreeMap::new(),
            legs: BTreeMap::new(),
        }
    }

    /// To a goal that the agent first gets to at this stage.
    pub fn to(&mut self, goal: &RationalPoint, stage: usize) -> Option<Route> {
        let (history, turns) = (self.history, self.turns_for(goal, stage)?);
        let (mut paths, mut here, mut open) = (Vec::new(), self.start, Vec::new());
        for (count, turn) in (1..).zip(turns.iter().map(|&turn| &history.turns[turn])) {
            if !self.legs.contains_key(&turns[..count]) {
                let leg = self.path([here, &turn.key], &open);
                self.legs.insert(turns[..count].into(), leg);
            }
            paths.push(self.legs[&turns[..count]].clone()?);
            (here, open) = (&turn.key, sorted_set([&open[..], &turn.doors].concat()));
        }
        paths.push(self.path([here, goal], &open)?);
        let mut points = Vec::new();
        for path in paths {
            points.pop();
            points.extend(path.in_world(self.scene.grid));
        }
        Some(Route { points })
    }

    /// The turns of keys that the way to a point takes, in order. They are those of the doors that a route there comes
    /// near, and of the doors on the ways to their keys.
    fn turns_for(&mut self, target: &RationalPoint, stage: usize) -> Option<Vec<usize>> {
        let mut pending = self.turns_at_doors(target, stage)?;
        let mut turns = Vec::new();
        while let Some(turn) = pending.pop() {
            if turns.contains(&turn) {
                continue;
            }
            turns.push(turn);
            if !self.turns_before.contains_key(&turn) {
                let before =
                    self.turns_at_doors(&self.history.turns[turn].key, self.history.turns[turn].stage);
                self.turns_before.insert(turn, before);
            }
            pending.extend(self.turns_before[&turn].as_deref()?);
        }
        Some(sorted_set(turns))
    }

    /// For each door that a route from the start would not be clear of, the turn that opens it with the nearest key.
    fn turns_at_doors(&mut self, target: &RationalPoint, stage: usize) -> Option<Vec<usize>> {
        let (scene, history) = (self.scene, self.history);
        let open = history.open_at(stage);
        if open.is_empty() {
            return Some(Vec::new());
        }
        let path = self.path([self.start, target], &open)?;
        let in_the_way = door_shapes(scene).filter(|&door| {
            let edges = || scene.pieces(door).map(|piece| piece.ends.map(|end| scene.in_plane(end)));
            open.contains(&scene.store.shapes[door].layer)
                && edges().any(|edge| !path.is_clear_of(&edge, self.radius))
        });
        let distance = |turn: &usize| {
            (Vector::of(history.turns[*turn].key.rounded()) - Vector::of(self.start.rounded())).length()
        };
        let opener = |door: LayerId| {
            let opens = |&turn: &usize| {
                history.turns[turn].stage < stage && history.turns[turn].doors.contains(&door)
            };
            (0..history.turns.len()).filter(opens).min_by(|x, y| distance(x).total_cmp(&distance(y)))
        };
        in_the_way.map(|door| opener(scene.store.shapes[door].layer)).collect()
    }

    fn path(&mut self, ends: [&RationalPoint; 2], open: &[LayerId]) -> Option<Path> {
        let (last_walls, last_doors, last_router) = &mut self.last;
        let (walls_2d, router) = if last_doors == open {
            (*last_walls, &*last_router.get_or_insert_with(|| Router::of(&last_walls.walls)))
        } else {
            if self.others.iter().all(|(_, doors, _)| doors != open) {
                let walls_2d = Walls2d::of(self.scene, open, &[]).ok()?;
                let router = Router::of(&walls_2d.walls);
                self.others.truncate(STAGES_KEPT - 1);
                self.others.insert(0, (walls_2d, open.into(), router));
            }
            self.others
                .iter()
                .find(|(_, doors, _)| doors == open)
                .map(|(walls_2d, _, router)| (walls_2d, router))?
        };
        Path::between(router, &walls_2d.walls, ends, self.radius, self.scene.grid)
    }
}
