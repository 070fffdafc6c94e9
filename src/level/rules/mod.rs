//! The rules, one to a file.

mod clearance;
mod crossing;
mod gap;
mod minimum;
mod near_miss;
mod passage;
mod run;
mod short_edge;
mod survival;

pub(super) use minimum::minimum_clearance;
pub(super) use run::run;
pub(super) use survival::Stored;
