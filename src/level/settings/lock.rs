//! A layer of doors, and the layer of the keys that open them.

use super::layer_name::LayerName;
use crate::level::model::label::Label;

#[derive(Clone, Debug)]
pub(crate) struct Lock {
    pub door: LayerName,
    pub key: LayerName,
}

impl Lock {
    pub fn resolved(&self, labels: &[Label]) -> Self {
        let mut lock = self.clone();
        lock.door.resolve(labels);
        lock.key.resolve(labels);
        lock
    }

    /// Whether it is one of the locks that name a layer most closely.
    pub fn fits(&self, door: &Label, all: &[Self]) -> bool {
        let remoteness = |lock: &Self| lock.door.remoteness_from(door);
        remoteness(self).is_some() && remoteness(self) == all.iter().filter_map(remoteness).min()
    }
}
