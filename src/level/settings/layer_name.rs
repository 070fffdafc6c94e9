//! A layer, or a range of them, as a setting names it.

use alloc::string::String;
use core::ops::RangeInclusive;

use crate::level::model::label::Label;

#[derive(Clone, Debug)]
pub(crate) struct LayerName {
    pub text: String,
    /// Present for `LO..HI`.
    range: Option<Range>,
}

#[derive(Clone, Debug)]
enum Range {
    Numbers(RangeInclusive<f64>),
    Colours(ColourRange),
}

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// The colours whose channels each lie between those of two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColourRange(pub [Colour; 2]);

impl ColourRange {
    pub fn holds(self, colour: Colour) -> bool {
        let Self([first, second]) = self;
        (0..3).all(|i| (first[i].min(second[i])..=first[i].max(second[i])).contains(&colour[i]))
    }
}

/// Reads `#rrggbb`.
pub(crate) fn colour_named(name: &str) -> Option<Colour> {
    let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

impl LayerName {
    pub fn new(text: &str) -> Self {
        let ends = text.split_once("..").filter(|(_, high)| !high.starts_with('.'));
        let range = ends.and_then(|(low, high)| match colour_named(low).zip(colour_named(high)) {
            Some(colours) => Some(Range::Colours(ColourRange(colours.into()))),
            None => Some(Range::Numbers(low.parse().ok()?..=high.parse().ok()?)),
        });
        Self { text: text.into(), range }
    }

    /// Whether it is a range that holds a layer's name.
    pub fn spans(&self, own: &str) -> bool {
        match &self.range {
            Some(Range::Numbers(range)) => own.parse().is_ok_and(|number| range.contains(&number)),
            Some(Range::Colours(range)) => colour_named(own).is_some_and(|colour| range.holds(colour)),
            None => false,
        }
    }

    #[cfg(feature = "read")]
    pub fn colours(&self) -> Option<ColourRange> {
        if let Some(Range::Colours(range)) = self.range { Some(range) } else { None }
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
