//! Makes the cases of a campaign.
//!
//! A `generator` draws from a `family`, whose geometry is in `shapes`, or a `scene` from a `world`. Then it adds
//! any other `arguments`. For proptest and fuzzers there are `adapters`. To test what a report would say of a wrong
//! case, there are its `variants`.

pub mod adapters;
pub mod arguments;
pub mod family;
#[cfg(feature = "arbitrary")]
pub mod fuzzed;
pub mod generator;
pub mod random;
pub mod scene;
#[cfg(feature = "read")]
pub mod settings;
pub mod shapes;
pub mod special;
pub mod variants;
pub mod world;
