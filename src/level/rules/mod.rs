//! The rules, one to a file. `check` assembles a report from what `run` finds.

mod acceptance;
mod check;
mod clearance;
mod cracks;
mod crossing;
mod cut_off;
mod doors;
mod gap;
mod minimum;
mod near_miss;
mod pocket;
mod reach;
mod run;
mod short_edge;
mod survival;
mod traversal;
mod violation;
mod wording;
mod worst;

pub(super) use doors::Doors;
pub(super) use run::NO_WALLS;
