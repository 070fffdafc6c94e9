//! Arithmetic that reads the same for one double and for a vector of them, at any SIMD level.

mod dispatch;
mod double;
mod fused;
mod lanes;

pub(crate) use dispatch::{at_level, at_widest_level, best_level};
pub(crate) use double::Double;
pub(crate) use fused::{fma, multiply_add, product};
pub(crate) use lanes::{Lanes, Packed, Wide};
