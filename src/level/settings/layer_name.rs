//! A layer, or a range of them, as a setting names it.

use alloc::string::String;
use core::ops::RangeInclusive;

use crate::level::model::label::Label;

#[derive(Clone, Debug)]
pub(crate) struct LayerName {
    pub text: String,
    /// Present for `LO..HI`.
    range: Option<RangeInclusive<f64>>,
}

impl LayerName {
    pub fn new(text: &str) -> Self {
        let ends = text.split_once("..").filter(|(_, high)| !high.starts_with('.'));
        let range = ends.and_then(|(low, high)| Some(low.parse().ok()?..=high.parse().ok()?));
        Self { text: text.into(), range }
    }

    /// Whether it is a range that holds a layer's name.
    pub fn spans(&self, own: &str) -> bool {
        self.range.as_ref().is_some_and(|range| own.parse().is_ok_and(|number| range.contains(&number)))
    }

    pub fn selects(&self, label: &Label) -> bool {
        label.answers_to(&self.text) || label.tiers().flatten().any(|own| self.spans(own))
    }

    /// It is no range if a layer has that very name.
    pub fn resolve(&mut self, labels: &[Label]) {
        self.range.take_if(|_| labels.iter().any(|label| label.answers_to(&self.text)));
    }
}
