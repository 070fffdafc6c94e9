//! The rules, one to a file.

mod clearance;
mod crossing;
mod gap;
mod minimum;
mod near_miss;
mod reach;
mod run;
mod short_edge;
mod survival;
mod traversal;

pub(super) use minimum::minimum_clearance;
pub(super) use run::{run, wanted};
pub(super) use survival::Stored;
