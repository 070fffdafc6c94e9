//! Levels made of cells. Neighbouring cells are joined, so that checks cost only their outline.

mod cell_layers;
mod outline;
mod symbols;

#[cfg(feature = "read")]
pub(super) use {
    cell_layers::{CellLayerId, CellLayers, add_bounds},
    symbols::Symbols,
};
