//! The rules, one to a file. A check goes through these in order:
//!
//! 1. `check` builds the scene, and welds it.
//! 2. `survival` stores a copy, if the level must survive that.
//! 3. `survey` builds the `edges` and the walls, with the doors open that can be. `run` calls each rule, and
//!    `cracks` asks whether a weld would mend what is cut off.
//! 4. Each `violation` that no baseline takes in `acceptance` is counted. The `worst` become findings, in the
//!    words of `wording`.
//! 5. `survival` runs the rules on its copy, and `check` assembles the report.

mod acceptance;
mod check;
mod clearance;
mod cracks;
mod crossing;
mod cut_off;
mod edges;
mod gap;
mod minimum;
mod near_miss;
mod pocket;
mod reach;
mod run;
mod short_edge;
mod survey;
mod survival;
mod traversal;
mod violation;
mod way;
mod wording;
mod worst;

pub(super) use check::run_rules;
pub(super) use cracks::tolerances;
pub(super) use reach::Doors;
pub(super) use run::{NO_WALLS, Signs};
