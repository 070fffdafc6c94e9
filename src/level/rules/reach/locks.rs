//! What the rules' locks stand for in one scene.

use alloc::vec::Vec;

use super::stops::markers;
use crate::level::Role;
use crate::level::geometry::scene::Scene;
use crate::level::model::store::{LayerId, ShapeId};
use crate::level::settings::lock::Lock;
use crate::sorting::sorted_set;

pub(super) struct Fitted {
    pub doors: Vec<LayerId>,
    pub keys: Vec<ShapeId>,
}

impl Fitted {
    /// One for each of the locks.
    pub fn all(scene: &Scene, locks: &[Lock]) -> Vec<Self> {
        if locks.is_empty() {
            return Vec::new();
        }
        let store = scene.store;
        let locks: Vec<Lock> = locks.iter().map(|lock| lock.resolved(store.layers.values())).collect();
        let doors = sorted_set(door_shapes(scene).map(|shape| store.shapes[shape].layer).collect());
        let keys: Vec<ShapeId> =
            markers(scene).filter(|&shape| scene.role(shape) == Some(Role::Key)).collect();
        let fit = |lock: &Lock| Self {
            doors: doors.iter().copied().filter(|&door| lock.fits(&store.layers[door], &locks)).collect(),
            keys: keys.iter().copied().filter(|&key| lock.key.selects(store.label(key))).collect(),
        };
        locks.iter().map(fit).collect()
    }

    /// The doors that are `open`, and its own. Such lists are sorted.
    pub fn opened_beside(&self, open: &[LayerId]) -> Vec<LayerId> {
        sorted_set([open, &self.doors].concat())
    }

    pub fn is_shut(&self, open: &[LayerId]) -> bool {
        self.doors.iter().any(|door| open.binary_search(door).is_err())
    }
}

pub(super) fn door_shapes(scene: &Scene) -> impl Iterator<Item = ShapeId> {
    scene.shapes().filter(|&shape| scene.layer_use(shape).role == Some(Role::Door))
}
