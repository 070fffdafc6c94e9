//! A level as a file gave it, before its dimension is chosen.

use crate::level::model::remark::{Remark, Risk};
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
    pub(super) name: Option<String>,
}

const WITHOUT_Z: &str = "vertices without z were put at z = 0";

impl LevelFile {
    /// Its identifier in an LDtk project, or its number from 1 in a text of several levels. Otherwise none.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether any vertex has a z.
    pub fn is_spatial(&self) -> bool {
        self.corners_with_z > 0
    }

    /// What was skipped or assumed on the layers that `rules` check, in words and with counts.
    /// One that could hide a failure becomes a [doubt](crate::level::Report::doubts) when the level is checked.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let mut totals = self.totals(rules, true);
        totals.extend(self.corners_without_z().map(|count| (WITHOUT_Z, count as u64)));
        totals.iter().map(|(warning, count)| format!("{warning}: {count}")).collect()
    }

    /// What was read as documented on the layers that `rules` check, but may come as a surprise.
    pub fn notes(&self, rules: &Rules) -> Vec<String> {
        let counted = |(note, count): (&str, u64)| {
            if count > 1 { format!("{note} ({count} times)") } else { note.into() }
        };
        self.totals(rules, false).into_iter().map(counted).collect()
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
        let level = if plane == Plane::Xy { self.level } else { self.into_space() };
        Ok(Level { store: level.store.projected(plane.axes()) })
    }

    /// The level in 3D, with z = 0 wherever the file has none.
    pub fn into_space(mut self) -> Level<3> {
        if self.corners_without_z().is_some() {
            let remark = Remark::warning(WITHOUT_Z).risking(Risk::Shape("give every vertex a z"));
            self.level.store.provenance.remarks.count(remark);
        }
        self.level
    }

    /// Their number, if others have one.
    fn corners_without_z(&self) -> Option<usize> {
        Some(self.level.store.corner_count() - self.corners_with_z)
            .filter(|&count| self.is_spatial() && count > 0)
    }

    fn totals(&self, rules: &Rules, are_warnings: bool) -> Vec<(&str, u64)> {
        self.level
            .store
            .provenance
            .remarks
            .totals(&|remark| remark.is_warning == are_warnings && rules.heeds(remark))
    }
}
