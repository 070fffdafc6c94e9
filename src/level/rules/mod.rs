//! The rules, one to a file. `check` assembles a report from what `run` finds.

mod check;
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
mod unreached;
mod violation;
mod widest;
