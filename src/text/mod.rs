//! Tables, numbers, escaping and the wording of hints, for the readers, the pictures and the front ends.

#[cfg(feature = "read")]
mod decode;
#[cfg(any(feature = "read", feature = "draw"))]
mod escape;
#[cfg(feature = "read")]
pub mod lines;
#[cfg(feature = "read")]
pub mod number;
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only front ends choose a spelling"))]
mod spelling;
#[cfg(feature = "draw")]
pub mod svg;
#[cfg(feature = "read")]
pub mod table;

#[cfg(feature = "draw")]
pub use escape::rough;
pub use spelling::Spelling;
#[cfg(feature = "read")]
pub use {
    decode::{Decoder, Encoding},
    escape::{for_json, for_terminal},
    lines::excerpt,
};
