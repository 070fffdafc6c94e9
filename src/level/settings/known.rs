//! What makes a finding the same as one that a baseline lists.

use alloc::string::String;
use alloc::vec::Vec;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KnownFinding {
    pub rule: String,
    pub places: [KnownPlace; 2],
    /// Reports from before findings had a goal accept any.
    pub goal: Option<KnownPlace>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KnownPlace {
    layer: String,
    id: String,
    part: Option<usize>,
    bits: Vec<u64>,
}

impl KnownPlace {
    pub fn new(layer: &str, id: &str, part: Option<usize>, point: &[f64]) -> Self {
        // Adding zero turns −0 into +0.
        Self {
            layer: layer.into(),
            id: id.into(),
            part,
            bits: point.iter().map(|x| (x + 0.0).to_bits()).collect(),
        }
    }
}
