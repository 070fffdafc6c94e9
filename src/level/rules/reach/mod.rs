//! `unreachable`: a goal that no agent of the radius can get to from the start.
//!
//! 1. A `walker` finds the widest way to each of the `stops`, among one set of walls.
//! 2. `unlocking` does so again each time that keys turn some of the `locks`, and `doors` says what came of each.
//! 3. `rule` reports each goal that isn't reached, and `routes` leads to the others.

mod doors;
mod locks;
mod routes;
mod rule;
mod stops;
mod unlocking;
mod walker;

pub(crate) use doors::Doors;
pub(super) use rule::{Outcome, run};
pub(super) use stops::{start, start_and_goals, start_point};
pub(super) use unlocking::History;
