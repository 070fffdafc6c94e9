//! What was skipped, guessed or may surprise. Doubts, warnings and notes are all views of these.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::label::Label;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Remark {
    pub text: String,
    /// None if it is about the whole file.
    pub layer: Option<Label>,
    /// Otherwise it is a note.
    pub is_warning: bool,
    /// Present if it could turn a pass into a failure.
    pub risk: Option<Risk>,
}

/// What may be wrong, with what the user can do about it. There, `{missing}` stands for the files that are missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    /// A shape is missing or misplaced, which matters to every rule.
    Shape(&'static str),
    /// Something may block more than it was read to, which matters to the rules that move an agent.
    Wall(&'static str),
    /// The same, for a point or line whose size was ignored. Giving its layer a thickness settles that.
    Size,
}

impl Remark {
    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), layer: None, is_warning: false, risk: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::note(text) }
    }

    pub fn on(self, layer: &Label) -> Self {
        Self { layer: Some(layer.clone()), ..self }
    }

    pub fn risking(self, risk: impl Into<Option<Risk>>) -> Self {
        Self { risk: risk.into(), ..self }
    }
}

/// How often each remark applies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks(BTreeMap<Remark, u64>);

#[cfg_attr(not(feature = "read"), expect(dead_code))]
impl Remarks {
    /// Past so many entries, remarks are no longer kept by layer, which bounds their memory.
    const MAX_BY_LAYER: usize = 10_000;

    pub fn count(&mut self, mut remark: Remark) {
        remark.layer.take_if(|_| self.0.len() >= Self::MAX_BY_LAYER);
        *self.0.entry(remark).or_default() += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Remark> {
        self.0.keys()
    }

    /// Each text among those that are `wanted`, with its count over all layers.
    pub fn totals(&self, wanted: &dyn Fn(&Remark) -> bool) -> Vec<(&str, u64)> {
        let mut totals = Vec::<(&str, u64)>::new();
        for (remark, count) in self.0.iter().filter(|(remark, _)| wanted(remark)) {
            match totals.last_mut() {
                Some((last, total)) if *last == remark.text => *total += count,
                _ => totals.push((&remark.text, *count)),
            }
        }
        totals
    }
}
