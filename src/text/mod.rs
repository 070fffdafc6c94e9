//! Tables, numbers and escaping, shared by the level readers, the binary and the fuzz targets.
//!
//! This is not a stable interface.

mod escape;

pub use escape::{for_svg, for_terminal, rough};

#[cfg(feature = "read")]
mod cells;
#[cfg(feature = "read")]
mod decode;
#[cfg(feature = "read")]
mod header;
#[cfg(feature = "read")]
pub(crate) mod lines;
#[cfg(feature = "read")]
mod marks;
#[cfg(feature = "read")]
pub(crate) mod names;
#[cfg(feature = "read")]
pub mod number;
#[cfg(feature = "read")]
pub(crate) mod schema;
#[cfg(feature = "read")]
pub(crate) mod table;

#[cfg(feature = "read")]
pub use {
    decode::{Encoding, require_size, whole_text},
    lines::excerpt,
};
