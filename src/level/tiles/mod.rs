//! Levels made of cells. Neighbouring cells are joined, so that checks cost only their outline.

mod lattice;
mod outline;
mod sheet;
mod symbols;

pub(super) use lattice::Patch;
#[cfg(feature = "read")]
pub(super) use {
    lattice::{Lattice, Run},
    sheet::{Sheet, SheetLayer, add_bounds},
    symbols::Symbols,
};
