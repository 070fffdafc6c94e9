//! The bodies of the fuzz targets, compiled once for all of them.

#[path = "../../tests/reference/checks.rs"]
mod checks;
pub mod hunt;
#[allow(dead_code, unused_imports, reason = "the binary uses the rest")]
#[path = "../../src/bin/segdist/read/mod.rs"]
mod read;
pub mod readers;
#[path = "../../tests/reference/mod.rs"]
mod reference;
pub mod soundness;
