//! Levels made of cells. Neighbouring cells are joined, so that checks cost only their outline.

mod outline;
mod sheet;
mod symbols;

#[cfg(feature = "read")]
pub(super) use {
    sheet::{Sheet, SheetLayer, add_bounds},
    symbols::Symbols,
};
