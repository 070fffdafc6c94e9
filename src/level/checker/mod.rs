//! Checks a level from its file to its verdict, the same for Rust, the command line and the bindings.

pub mod baseline;
pub mod checked;
pub mod json;
mod migration;
pub mod settings;
mod space;
pub mod summary;
pub mod values;

use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;

use baseline::Baseline;
use checked::{Checked, full_name};

use super::doubts::check;
use super::model::store::Store;
use super::read::Levels;
use super::settings::procedure::Procedure;
use super::{Level, LevelFile, Plane, Reader, Report, Rules};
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
    pub(crate) baseline: Option<Baseline>,
    pub(crate) procedure: Procedure<'static>,
}

impl Checker {
    /// Checks by `rules` what `reader` reads. They replace any rules that the reader has.
    pub fn new(rules: Rules, reader: Reader) -> Self {
        Self {
            reader: Reader { rules, ..reader },
            plane: None,
            deny_warnings: false,
            baseline: None,
            procedure: Procedure::default(),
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

    /// [Accepts](super::Report::accepted) the findings of an earlier JSON report, of any release.
    ///
    /// Each accepts one finding with the same file, rule, places, goal and cause, if it is no worse. A
    /// level that isn't opened by its path counts as the report's only file. The entry of one file is a
    /// report too.
    ///
    /// # Errors
    ///
    /// [`Error::At`] if it is no report of a check, or lists only some of its findings.
    ///
    /// ```
    /// let checker = segdist::level::Checker::from_json(r#"{"tiles": true, "connected": true}"#)?;
    /// let report = checker.read("..#.".as_bytes())?.to_json("cave");
    /// let checker = checker.with_baseline(report.as_bytes())?;
    /// assert!(checker.read("..#.".as_bytes())?.passed() && !checker.read("..#.#.".as_bytes())?.passed());
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn with_baseline(self, mut report: impl Read) -> Result<Self, Error> {
        let baseline = Baseline::read(&mut report, self.procedure.spelling)
            .map_err(|error| error.at("the baseline".into()))?;
        Ok(Self { baseline: Some(baseline), ..self })
    }

    /// Checks the file at `path`. The tilesets, templates and levels that it names are opened from its
    /// folder, wherever they lead, unless the reader [supplies them](Reader::with_linked_files).
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Checked, Error> {
        let name = path.as_ref().display().to_string();
        self.examine(self.open_with_links(path.as_ref(), |_| {})?.into_only()?, Some(&name))?.unless_refused()
    }

    /// Checks a level from any source of bytes.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`] and [`check`](Self::check).
    pub fn read(&self, source: impl Read) -> Result<Checked, Error> {
        self.examine(self.reader.read(source)?, None)?.unless_refused()
    }

    /// Checks a level that was built in code. The plane applies only if it is 3D.
    ///
    /// # Errors
    ///
    /// As [`Level::check`]. Also [`Error::InvalidSetting`] if the level is 3D and there is no plane,
    /// so that reach, pockets or every rule that is on can't run.
    pub fn check<const D: usize>(&self, level: Level<D>) -> Result<Checked, Error> {
        self.check_store(level.store)
    }

    fn check_store(&self, store: Store) -> Result<Checked, Error> {
        let store = match self.plane {
            Some(plane) if store.dimensions == 3 => store.projected(plane.axes()),
            _ => store,
        };
        self.judge(store, Vec::new(), None)?.unless_refused()
    }

    /// `on_link` sees the path of each file that the level names.
    pub(crate) fn open_with_links(
        &self,
        path: &Path,
        on_link: impl Fn(&Path) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Result<Levels, Error> {
        if self.reader.links.is_some() {
            return self.reader.open_path(path);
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
        reader.open_path(path)
    }

    /// `name` is that of the whole file. The result may have a [`refusal`](Checked::refusal).
    pub(crate) fn examine(&self, file: LevelFile, name: Option<&str>) -> Result<Checked, Error> {
        let (warnings, notes) = (file.warnings(&self.reader.rules), file.notes(&self.reader.rules));
        let level = file.name().map(String::from);
        let name = name.map(|name| full_name(name, level.as_deref()));
        let store = match self.plane {
            None if file.is_spatial() => file.into_space().store,
            plane => file.into_plane(plane.unwrap_or(Plane::Xy))?.store,
        };
        let mut checked = self.judge(store, warnings, name.as_deref())?;
        checked.notes.splice(..0, notes);
        Ok(Checked { level, ..checked })
    }

    fn judge(&self, store: Store, mut warnings: Vec<String>, name: Option<&str>) -> Result<Checked, Error> {
        let (rules, spelling) = (&self.reader.rules, self.procedure.spelling);
        let known = self.baseline.as_ref().map(|baseline| baseline.findings_of(name)).transpose()?;
        let procedure = Procedure { known: known.flatten(), ..self.procedure };
        let mut report = check(&store, rules, &procedure)?;
        let advice = spelling.advice(Hint::ChoosePlane);
        let not_run = |rule| format!("the {rule} rule was not run: it needs a plane, so {advice}");
        warnings.extend(report.warnings().iter().cloned().chain(report.not_run().iter().map(not_run)));
        report.is_denied = self.deny_warnings && !(warnings.is_empty() && report.counts.total() == 0);
        let lacking_layers = rules.lacking_layers(store.layers.values());
        Ok(Checked {
            level: None,
            warnings,
            notes: notes(
                &report,
                &lacking_layers,
                known.map(|known| known.map(|known| known.findings.len())),
            ),
            lacking_layers,
            has_baseline: known.is_some(),
            report,
            #[cfg(feature = "draw")]
            store,
            spelling,
        })
    }
}

/// `known` is present if there is a baseline, and has its number of findings if it lists the file.
fn notes(report: &Report, lacking_layers: &[String], known: Option<Option<usize>>) -> Vec<String> {
    let mut notes = Vec::new();
    if report.layer_uses.iter().any(|layer_use| layer_use.is_too_small) {
        notes.push("the start or a goal lies outside the map, so its edge is no wall".into());
    }
    for name in lacking_layers {
        if let Some(other) = report.layer_in_other_case(name) {
            notes.push(format!(
                "there is no optional layer {name:?}, but there is a layer {other:?} with no role"
            ));
        }
    }
    if report.changed_findings > 0 {
        let count = report.changed_findings;
        notes.push(format!("findings of the baseline that are worse now, or have another cause: {count}"));
    }
    let still_there = report.accepted().len() + report.changed_findings;
    match known {
        Some(Some(known)) if known > still_there => {
            notes.push(format!("findings of the baseline that are gone: {}", known - still_there));
        }
        Some(None) if report.counts.total() > 0 => {
            notes.push("the baseline has no file of this path, so it accepts nothing here".into());
        }
        _ => {}
    }
    notes
}
