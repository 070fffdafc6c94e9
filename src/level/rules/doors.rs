//! Opens each door whose key the agent can reach, until no more will open.

use alloc::string::String;
use alloc::vec::Vec;

use super::reach;
use crate::Error;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::stand_in::stand_in;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::{LayerId, ShapeId};
use crate::level::report::door::Hindrance;
use crate::level::settings::lock::Lock;
use crate::level::{Door, Role, Rules};
use crate::plane::{Position, RationalPoint, Walls, WidestPaths};
use crate::sorting::sorted_set;
use crate::words::listed;

/// A scene's doors, once all are open that can be.
pub(crate) struct Doors<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    /// One for each lock of the rules.
    locks: Vec<Fitted>,
    /// Sorted.
    pub open: Vec<LayerId>,
}

/// What a lock stands for in one scene.
struct Fitted {
    doors: Vec<LayerId>,
    keys: Vec<ShapeId>,
    is_turned: bool,
}

impl<'a> Doors<'a> {
    /// Also gives the walls that are left, which know what covers the `located` shapes.
    pub fn unlock(
        scene: &'a Scene<'a>,
        rules: &'a Rules,
        located: &[ShapeId],
    ) -> Result<(Self, Walls2d), Error> {
        let mut doors = Self { scene, rules, locks: fitted(scene, &rules.locks), open: Vec::new() };
        let mut walls_2d = Walls2d::of(scene, &doors.open, located)?;
        loop {
            let open_before = doors.open.len();
            for lock in doors.with_a_key_in_reach(&walls_2d.walls) {
                doors.locks[lock].is_turned = true;
                doors.open = doors.with_open(&doors.locks[lock]);
            }
            if doors.open.len() == open_before {
                return Ok((doors, walls_2d));
            }
            walls_2d = Walls2d::of(scene, &doors.open, located)?;
        }
    }

    fn with_open(&self, lock: &Fitted) -> Vec<LayerId> {
        sorted_set([&self.open[..], &lock.doors].concat())
    }

    fn is_shut(&self, lock: &Fitted) -> bool {
        lock.doors.iter().any(|door| self.open.binary_search(door).is_err())
    }

    fn is_opened(&self, lock: &Fitted) -> bool {
        lock.is_turned || !(lock.doors.is_empty() || self.is_shut(lock))
    }

    /// The numbers of the locks that are still shut, and whose key the agent can get to.
    fn with_a_key_in_reach(&self, walls: &Walls) -> Vec<usize> {
        let shut = self.locks.iter().enumerate().filter(|(_, lock)| !self.is_opened(lock));
        let keys: Vec<(usize, ShapeId)> =
            shut.flat_map(|(number, lock)| lock.keys.iter().map(move |&key| (number, key))).collect();
        let Some(start) =
            reach::start(self.scene).filter(|_| self.scene.dimensions() == 2 && !keys.is_empty())
        else {
            return Vec::new();
        };
        if walls.all.len() == 0 {
            return Vec::new();
        }
        let point = |shape| stand_in(self.scene, walls, shape);
        let start = point(start);
        let start = Position::of(walls, &start);
        let points: Vec<RationalPoint> = keys.iter().map(|&(_, key)| point(key)).collect();
        let mut found: Vec<(usize, Position)> = (keys.iter().zip(&points))
            .map(|(&(lock, _), point)| (lock, Position::of(walls, point)))
            .filter(|(_, key)| start.region.is_some() && key.region == start.region)
            .collect();
        if self.rules.radius.is_some() && !found.is_empty() {
            let radius = AgentRadius::new(self.rules.radius.as_ref(), self.scene.grid);
            let ways = WidestPaths::new(walls, start, found.iter().map(|&(_, key)| key), radius.rounded());
            found.retain(|&(_, key)| ways.to(key).radius().is_some_and(|widest| radius.fits(widest)));
        }
        sorted_set(found.into_iter().map(|(lock, _)| lock).collect())
    }

    /// Tries each door that stays shut, to see which keys lie behind it.
    pub fn explained(&self) -> Result<Vec<Door>, Error> {
        let mut hindrances: Vec<Option<Hindrance>> = (self.locks.iter())
            .map(|lock| {
                self.is_shut(lock).then_some(if lock.keys.is_empty() {
                    Hindrance::NoKey
                } else {
                    Hindrance::OutOfReach
                })
            })
            .collect();
        let has_lost_keys = hindrances.contains(&Some(Hindrance::OutOfReach));
        for (number, tried) in
            self.locks.iter().enumerate().filter(|(_, lock)| has_lost_keys && self.is_shut(lock))
        {
            let walls_2d = Walls2d::of(self.scene, &self.with_open(tried), &[])?;
            for lock in self.with_a_key_in_reach(&walls_2d.walls) {
                match &mut hindrances[lock] {
                    Some(hindrance) if self.locks[lock].doors == tried.doors => {
                        *hindrance = Hindrance::BehindItsOwn
                    }
                    Some(hindrance @ Hindrance::OutOfReach) => {
                        *hindrance = Hindrance::Behind(self.rules.locks[number].door.text.clone());
                    }
                    _ => {}
                }
            }
        }
        let door = |((given, lock), hindrance): ((&Lock, &Fitted), Option<Hindrance>)| Door {
            door: given.door.text.clone(),
            key: given.key.text.clone(),
            is_opened: self.is_opened(lock),
            hindrance,
        };
        Ok(self.rules.locks.iter().zip(&self.locks).zip(hindrances).map(door).collect())
    }

    pub fn warning(&self) -> Option<String> {
        let store = self.scene.store;
        let posts = door_shapes(self.scene).filter(|&shape| store.is_point(shape));
        let names = listed(posts.map(|shape| format!("{} {}", store.layer_name(shape), store.id(shape))), 5);
        (!names.is_empty()).then(|| format!("doors that are only a point block no more than a post: {names}"))
    }
}

fn door_shapes(scene: &Scene) -> impl Iterator<Item = ShapeId> {
    scene.shapes().filter(|&shape| scene.layer_use(shape).role == Some(Role::Door))
}

fn fitted(scene: &Scene, locks: &[Lock]) -> Vec<Fitted> {
    if locks.is_empty() {
        return Vec::new();
    }
    let store = scene.store;
    let locks: Vec<Lock> = locks.iter().map(|lock| lock.resolved(store.layers.values())).collect();
    let doors = sorted_set(door_shapes(scene).map(|shape| store.shapes[shape].layer).collect());
    let keys: Vec<ShapeId> = scene.shapes_of(Role::Key).collect();
    let fit = |lock: &Lock| Fitted {
        doors: doors.iter().copied().filter(|&door| lock.fits(&store.layers[door], &locks)).collect(),
        keys: keys.iter().copied().filter(|&key| lock.key.selects(store.label(key))).collect(),
        is_turned: false,
    };
    locks.iter().map(fit).collect()
}
