//! The bodies of the fuzz targets, compiled once for all of them.

#[path = "../../tests/reference/answer_checks.rs"]
mod answer_checks;
#[path = "../../tests/reference/cast_checks.rs"]
mod cast_checks;
#[path = "../../tests/reference/checks.rs"]
mod checks;
pub mod hunt;
#[path = "../../tests/reference/level_checks.rs"]
mod level_checks;
pub mod levels;
pub mod readers;
#[path = "../../tests/reference/mod.rs"]
mod reference;
#[path = "../../tests/reference/route_checks.rs"]
mod route_checks;
pub mod soundness;
