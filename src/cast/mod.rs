//! Moves a disc or a sphere in a straight line, and finds when it first hits a segment.
//!
//! The points within r of a segment form a capsule: a ball round each end, and a cylinder between them. The centre
//! enters each at the lesser root of a quadratic in t.
//!
//! 1. `sweep` rules out most segments in plain floats, and says exactly whether any other is hit.
//! 2. `filter` guesses the root, and proves that it is near the guess, in the `working` precision.
//! 3. Where it can't, `exactly` finds the part that is hit, and compares the root of its `quadratic` by signs.
//! 4. Either gives an `impact`, whose true `place` is then rounded to a float that is clear.
//!
//! `docs/error-bounds.md` derives every bound.

mod exactly;
mod filter;
mod impact;
mod place;
mod quadratic;
mod single;
mod sweep;
#[cfg(test)]
mod tests;
mod working;

pub use impact::Hit;
pub use single::cast;
pub(crate) use sweep::Sweep;
#[cfg(feature = "index")]
pub(crate) use {
    impact::{Impact, normal_error},
    place::{Place, unit},
    single::impact_on,
    sweep::norm,
};
