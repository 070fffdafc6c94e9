//! Reads a level for its open space.

use std::io::Read;
use std::path::Path;

use super::Checker;
use crate::level::doubts::without_role;
use crate::level::{LevelFile, Plane, Space};
use crate::words::listed;
use crate::{Error, Hint};

impl Checker {
    /// The [space](crate::level::Level::space) of the file that [`open`](Self::open) would check.
    ///
    /// # Errors
    ///
    /// As [`read_space`](Self::read_space).
    pub fn open_space(&self, path: impl AsRef<Path>) -> Result<Space, Error> {
        self.space_of(self.open_with_links(path.as_ref(), |_| {})?.into_only()?)
    }

    /// The [space](crate::level::Level::space) of a level from any source of bytes.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`](crate::level::Reader::read) and [`Level::space`](crate::level::Level::space).
    /// Also [`Error::InvalidSetting`] if the level is 3D and there is no plane.
    ///
    /// ```
    /// let checker = segdist::level::Checker::from_json(r#"{"tiles": true}"#)?;
    /// assert_eq!(checker.read_space("..#".as_bytes())?.clearance([1.75, 0.5])?, 0.25);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn read_space(&self, source: impl Read) -> Result<Space, Error> {
        self.space_of(self.reader.read(source)?)
    }

    pub(crate) fn space_of(&self, file: LevelFile) -> Result<Space, Error> {
        let rules = &self.reader.rules;
        if self.plane.is_none() && file.is_spatial() {
            let reason = "open space needs a plane, and the level is 3D".into();
            return Err(Error::InvalidSetting { reason, hint: Some(Hint::ChoosePlane) });
        }
        let mut warnings = file.warnings(rules);
        let level = file.into_plane(self.plane.unwrap_or(Plane::Xy))?;
        let mut space = level.space(rules)?;
        let unknown = without_role(&level.store, rules.layer_uses(&level.store)?.values(), rules);
        if !(unknown.is_empty() || rules.is_strict) {
            let names = listed(unknown.iter().map(|name| format!("{name:?}")), 30);
            warnings.push(format!("layers that have no role block nothing: {names}"));
        }
        space.warnings.splice(..0, warnings);
        Ok(space)
    }
}
