//! What to check: the rules that are on, their thresholds, and the roles of layers.

pub mod doubt_kind;
pub mod known;
pub mod layer_name;
pub mod layer_roles;
pub mod layer_use;
pub mod length;
pub mod lock;
mod markers;
pub mod procedure;
pub mod rule;
pub mod rules;
