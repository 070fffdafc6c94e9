//! Checks a level from its file to its verdict, the same for Rust, the command line and the bindings.

mod assumptions;
pub mod checked;
pub mod json;
pub mod settings;
pub mod values;

use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;

use assumptions::assumed_open;
use checked::Checked;

use super::read::WithSkippedTiles;
use super::{Level, LevelFile, Plane, Reader, Rules};
use crate::text::Spelling;
use crate::{Error, Hint};

/// Reads and checks levels as `segdist check` does.
///
/// ```
/// use segdist::level::{Checker, Reader, Rules};
///
/// let checker = Checker::new(Rules::default().with_start("S").with_goal("E"), Reader::new().with_tiles());
/// let checked = checker.read("S#E\n...\n".as_bytes())?;
/// assert!(checked.passed() && checked.to_json("seed 7").contains("\"widest_radius\":0.5"));
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    /// It holds the rules.
    pub(crate) reader: Reader,
    plane: Option<Plane>,
    deny_warnings: bool,
    spelling: Spelling,
}

impl Checker {
    /// Checks by `rules` what `reader` reads. They replace any rules that the reader has.
    pub fn new(rules: Rules, reader: Reader) -> Self {
        Self {
            reader: Reader { rules, keeps_skipped_tiles: true, ..reader },
            plane: None,
            deny_warnings: false,
            spelling: Spelling::Member,
        }
    }

    /// Projects 3D levels onto a plane.
    #[must_use]
    pub fn with_plane(self, plane: Plane) -> Self {
        Self { plane: Some(plane), ..self }
    }

    /// Fails a level on every warning: findings, skipped content and rules that were not run.
    #[must_use]
    pub fn with_deny_warnings(self) -> Self {
        Self { deny_warnings: true, ..self }
    }

    /// Checks the file at `path`. The tilesets and templates that it names are opened from its
    /// folder, wherever they lead, unless the reader [supplies them](Reader::with_linked_files).
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Checked, Error> {
        self.examine(self.open_with_links(path.as_ref(), |_| {})?)?.accepted()
    }

    /// Checks a level from any source of bytes.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`] and [`check`](Self::check).
    pub fn read(&self, source: impl Read) -> Result<Checked, Error> {
        self.examine(self.reader.read(source)?)?.accepted()
    }

    /// Checks a level that was built in code. The plane applies only if it is 3D.
    ///
    /// # Errors
    ///
    /// As [`Level::check`]. Also [`Error::InvalidSetting`] if the level is 3D and there is no plane,
    /// so that reach, pockets or every rule that is on can't run.
    pub fn check<const D: usize>(&self, level: Level<D>) -> Result<Checked, Error> {
        match self.plane {
            Some(plane) if D == 3 => {
                self.judge(Level::<2> { store: level.store.projected(plane.axes()) }, Vec::new(), None)
            }
            _ => self.judge(level, Vec::new(), None),
        }?
        .accepted()
    }

    /// `on_link` sees the path of each tileset and template.
    pub(crate) fn open_with_links(
        &self,
        path: &Path,
        on_link: impl Fn(&Path) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Result<LevelFile, Error> {
        if self.reader.links.is_some() {
            return self.reader.open(path);
        }
        let folder = path.parent().unwrap_or(path).to_path_buf();
        let reader = self.reader.clone().with_linked_files(move |name| {
            let linked = folder.join(name);
            // Opening a pipe or a device could wait for ever.
            if !fs::metadata(&linked)?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            on_link(&linked);
            File::open(linked)
        });
        reader.open(path)
    }

    /// The result may have a [`refusal`](Checked::refusal).
    pub(crate) fn examine(&self, mut file: LevelFile) -> Result<Checked, Error> {
        let (warnings, notes) = (file.warnings(&self.reader.rules), file.notes(&self.reader.rules));
        let with_skipped_tiles = file.with_skipped_tiles.take();
        let mut checked = match self.plane {
            None if file.is_spatial() => self.judge(file.into_space(), warnings, None),
            plane => self.judge(file.into_plane(plane.unwrap_or(Plane::Xy))?, warnings, with_skipped_tiles),
        }?;
        checked.notes.splice(..0, notes);
        Ok(checked)
    }

    fn judge<const D: usize>(
        &self,
        level: Level<D>,
        mut warnings: Vec<String>,
        with_skipped_tiles: Option<WithSkippedTiles>,
    ) -> Result<Checked, Error> {
        let Self { reader: Reader { rules, .. }, deny_warnings, spelling, .. } = self;
        let report = level.check(rules)?;
        let advice = spelling.advice(Hint::ChoosePlane);
        let not_run = |rule| format!("the {rule} rule was not run: it needs a plane, so {advice}");
        warnings.extend(report.warnings().iter().cloned().chain(report.not_run().iter().map(not_run)));
        let assumed_open = match report.passes_with(&warnings, *deny_warnings) {
            true => assumed_open(&level, &report, with_skipped_tiles, rules, *deny_warnings),
            false => Vec::new(),
        };
        let leaves_the_map = report.layer_uses.iter().any(|layer_use| layer_use.is_too_small);
        let note =
            "the start or a goal lies outside the map, so its edge is no wall and a way may lead round";
        Ok(Checked {
            warnings,
            notes: leaves_the_map.then(|| note.into()).into_iter().collect(),
            assumed_open,
            report,
            #[cfg(feature = "draw")]
            store: level.store,
            deny_warnings: *deny_warnings,
            spelling: *spelling,
        })
    }
}
