//! How many findings each rule has.

use crate::level::Rule;

/// None for a rule that didn't run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counts([Option<u64>; Rule::VARIANTS.len()]);

impl Counts {
    pub fn add(&mut self, rule: Rule, count: u64) {
        *self.0[rule as usize].get_or_insert(0) += count;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Rule, u64)> {
        Rule::VARIANTS.iter().filter_map(|&rule| Some((rule, self.0[rule as usize]?)))
    }

    pub fn total(&self) -> u64 {
        self.0.iter().flatten().sum()
    }
}
