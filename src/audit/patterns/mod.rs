//! Finds what the wrong answers share.
//!
//! Each case gets its `traits`, and a wrong answer its `symptom`. Together they make its `kind`. The `profile` counts
//! the kinds, and keeps a few wrong cases, each as a `lead`. A `pattern` is found from the counts, and must also hold
//! of the fresh cases that the leads turned up.

pub mod kind;
pub mod lead;
pub mod pattern;
pub mod profile;
pub mod symptom;
pub mod traits;
