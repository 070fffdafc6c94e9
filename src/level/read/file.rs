//! A level as a file gave it, before its dimension is chosen.

use std::collections::BTreeMap;

use crate::level::model::label::Label;
use crate::level::{Level, Rules};
use crate::{Error, Hint};

/// The two axes that are kept when a level is flattened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plane {
    /// Drops z, if there is one.
    Xy,
    /// Drops y.
    Xz,
    /// Drops x.
    Yz,
}

impl Plane {
    /// The axes, with 0 for x, 1 for y and 2 for z.
    pub fn axes(self) -> [usize; 2] {
        match self {
            Self::Xy => [0, 1],
            Self::Xz => [0, 2],
            Self::Yz => [1, 2],
        }
    }
}

/// What a [`Reader`](super::Reader) read: a level, and what was skipped or assumed.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub(super) level: Level<3>,
    pub(super) corners_with_z: usize,
    pub(super) warnings: Remarks,
    pub(super) notes: Remarks,
    pub(crate) with_skipped_tiles: Option<WithSkippedTiles>,
}

/// The level as strict rules would have read it, or why they would refuse it.
pub(crate) type WithSkippedTiles = Result<Level<2>, Error>;

/// How often each remark applies, to each layer or to the whole file.
#[derive(Clone, Debug, Default)]
pub(super) struct Remarks(BTreeMap<(String, Option<Label>), u64>);

impl Remarks {
    /// Past so many entries, remarks are no longer kept by layer, which bounds their memory.
    const MAX_BY_LAYER: usize = 10_000;

    pub fn count(&mut self, layer: Option<&Label>, text: String) {
        let layer = layer.filter(|_| self.0.len() < Self::MAX_BY_LAYER).cloned();
        *self.0.entry((text, layer)).or_default() += 1;
    }

    fn totals(&self, rules: &Rules) -> Vec<(&str, u64)> {
        let mut totals = Vec::<(&str, u64)>::new();
        for ((text, layer), count) in &self.0 {
            if layer.as_ref().is_none_or(|layer| rules.checks(layer)) {
                match totals.last_mut() {
                    Some((last, total)) if last == text => *total += count,
                    _ => totals.push((text, *count)),
                }
            }
        }
        totals
    }
}

impl LevelFile {
    pub(super) fn empty() -> Self {
        let (warnings, notes) = Default::default();
        Self { level: Level::new(), corners_with_z: 0, warnings, notes, with_skipped_tiles: None }
    }

    /// Whether any vertex has a z.
    pub fn is_spatial(&self) -> bool {
        self.corners_with_z > 0
    }

    /// What was skipped or assumed on the layers that `rules` check, in words and with counts.
    /// A check can't find faults in what was skipped.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let mut totals = self.warnings.totals(rules);
        let without_z = self.level.store.corner_count() - self.corners_with_z;
        if self.is_spatial() && without_z > 0 {
            totals.push(("vertices without z were put at z = 0", without_z as u64));
        }
        totals.iter().map(|(warning, count)| format!("{warning}: {count}")).collect()
    }

    /// What was read as documented on the layers that `rules` check, but may come as a surprise.
    pub fn notes(&self, rules: &Rules) -> Vec<String> {
        let counted = |(note, count): (&str, u64)| {
            if count > 1 { format!("{note} ({count} times)") } else { note.into() }
        };
        self.notes.totals(rules).into_iter().map(counted).collect()
    }

    /// The level in 2D. For a file with no z, that is [`Plane::Xy`].
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if the plane needs a z and the file has none.
    pub fn into_plane(self, plane: Plane) -> Result<Level<2>, Error> {
        if plane != Plane::Xy && !self.is_spatial() {
            let reason = "the level has no z, so that plane would flatten it to a line".into();
            return Err(Error::InvalidSetting { reason, hint: Some(Hint::OmitPlane) });
        }
        Ok(Level { store: self.level.store.projected(plane.axes()) })
    }

    /// The level in 3D, with z = 0 wherever the file has none.
    pub fn into_space(self) -> Level<3> {
        self.level
    }
}
