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

    /// How far it is from naming just this layer, if it selects it. A name is nearer than a range, and
    /// the layer's own than its group's.
    pub fn remoteness_from(&self, label: &Label) -> Option<(usize, bool)> {
        label.tiers().enumerate().find_map(|(tier, names)| {
            let is_named = names.iter().any(|own| label.is_same_name(own, &self.text));
            (is_named || names.iter().any(|own| self.spans(own))).then_some((tier, !is_named))
        })
    }

    /// Whether two settings name the same thing. One letter may be a grid's symbol, whose case counts.
    pub fn is_same(&self, other: &str) -> bool {
        self.text == other
            || (other.chars().nth(1).is_some() && Label::plain("").is_same_name(&self.text, other))
    }

    pub fn looks_like_a_point(&self) -> bool {
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        self.text.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
    }

    /// It is no range if a layer has that very name.
    pub fn resolve(&mut self, labels: &[Label]) {
        self.range.take_if(|_| labels.iter().any(|label| label.answers_to(&self.text)));
    }
}
