//! Finds what the wrong answers share.
//!
//! Each case gets its `traits`, and a wrong answer its `symptom`. The `profile` counts those, and keeps a few wrong
//! cases as each `lead`. A `pattern` is found from the counts, and must also hold of what the leads turned up.

pub mod lead;
pub mod pattern;
pub mod profile;
pub mod symptom;
pub mod traits;
