//! A scene's doors, once all are open that the agent can open, and why the others stay shut.

use alloc::string::String;
use alloc::vec::Vec;

use super::locks::{Fitted, door_shapes};
use super::stops::{start, start_point};
use super::unlocking::{History, Turn, Unlocking};
use crate::Error;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::{LayerId, ShapeId};
use crate::level::report::door::Hindrance;
use crate::level::{Door, Rules};
use crate::words::listed;

pub(crate) struct Doors<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    /// One for each lock of the rules.
    locks: Vec<Fitted>,
    /// Sorted.
    pub open: Vec<LayerId>,
    pub history: History,
}

impl<'a> Doors<'a> {
    /// Also gives the walls that are left, which know what covers the `located` shapes. The history follows the `goals`.
    pub fn unlock(
        scene: &'a Scene<'a>,
        rules: &'a Rules,
        located: &[ShapeId],
        goals: &[ShapeId],
    ) -> Result<(Self, Walls2d), Error> {
        let locks = Fitted::all(scene, &rules.locks);
        let shut = Walls2d::of(scene, &[], located)?;
        let has_keys = scene.dimensions() == 2
            && shut.walls.all.len() > 0
            && locks.iter().any(|lock| !lock.keys.is_empty());
        let start = has_keys.then(|| start(scene).zip(start_point(scene, &shut.walls, rules))).flatten();
        let (history, walls_2d) = match start {
            Some(start) => Unlocking::new(scene, rules, &locks, start, goals).run(shut, located)?,
            None => (History::default(), shut),
        };
        Ok((Self { scene, rules, locks, open: history.open_at(usize::MAX), history }, walls_2d))
    }

    /// The number of the lock whose key opened this one's doors, if they are all open.
    fn opener(&self, number: usize) -> Option<usize> {
        let (lock, turns) = (&self.locks[number], &self.history.turns);
        let opens_its_doors = |turn: &&Turn| {
            !lock.is_shut(&self.open) && turn.doors.iter().any(|door| lock.doors.contains(door))
        };
        turns
            .iter()
            .find(|turn| turn.lock == number)
            .or_else(|| turns.iter().find(opens_its_doors))
            .map(|turn| turn.lock)
    }

    /// Tries each door that stays shut, to see which keys lie behind it.
    fn hindrances(&self) -> Result<Vec<Option<Hindrance>>, Error> {
        let shut: Vec<usize> =
            (0..self.locks.len()).filter(|&lock| self.locks[lock].is_shut(&self.open)).collect();
        let mut hindrances = vec![None; self.locks.len()];
        for &lock in &shut {
            hindrances[lock] =
                Some(if self.locks[lock].keys.is_empty() { Hindrance::NoKey } else { Hindrance::OutOfReach });
        }
        let start = start(self.scene).zip(self.history.start.clone());
        let Some(start) = start.filter(|_| hindrances.contains(&Some(Hindrance::OutOfReach))) else {
            return Ok(hindrances);
        };
        let radius = AgentRadius::new(self.rules.radius.as_ref(), self.scene.grid);
        let mut unlocking = Unlocking::new(self.scene, self.rules, &self.locks, start, &[]);
        for &tried in &shut {
            let walls_2d = Walls2d::of(self.scene, &self.locks[tried].opened_beside(&self.open), &[])?;
            for key in unlocking.survey(&walls_2d, &shut).iter().filter(|key| key.way.admits(&radius)) {
                match &mut hindrances[key.lock] {
                    Some(hindrance) if self.locks[key.lock].doors == self.locks[tried].doors => {
                        *hindrance = Hindrance::BehindItsOwn
                    }
                    Some(hindrance @ Hindrance::OutOfReach) => {
                        *hindrance = Hindrance::Behind(self.rules.locks[tried].door.text.clone());
                    }
                    _ => {}
                }
            }
        }
        Ok(hindrances)
    }

    pub fn explained(&self) -> Result<Vec<Door>, Error> {
        let given = &self.rules.locks;
        let door = |(number, hindrance): (usize, Option<Hindrance>)| Door {
            door: given[number].door.text.clone(),
            key: given[number].key.text.clone(),
            opened_by: self.opener(number).map(|opener| given[opener].key.text.clone()),
            hindrance,
        };
        Ok(self.hindrances()?.into_iter().enumerate().map(door).collect())
    }

    pub fn warning(&self) -> Option<String> {
        let store = self.scene.store;
        let posts = door_shapes(self.scene).filter(|&shape| store.is_point(shape));
        let names = listed(posts.map(|shape| format!("{} {}", store.layer_name(shape), store.id(shape))), 5);
        (!names.is_empty()).then(|| format!("doors that are only a point block no more than a post: {names}"))
    }
}
