//! File readers. They use nothing else from the binary, so that fuzz targets can include them.

mod cells;
mod header;
pub mod level;
mod marks;
pub mod number;
pub mod queries;
mod table;
mod text;

pub use text::{excerpt, require_size, whole_text};
