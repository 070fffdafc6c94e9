//! Checks a level from its file to its verdict, the same for the `segdist` binary and the bindings.
//!
//! This is not a stable interface.

mod checked;
mod json;
mod settings;

use std::fs::{self, File};
use std::io;
use std::panic::RefUnwindSafe;
use std::path::Path;

pub use checked::{AnyLevel, Checked, message, severity};
pub use json::{document, json_float};
pub use settings::kept_offset;

pub use super::read::MAX_CELLS;
use super::{LevelFile, Plane, Reader, Report, Rules};
use crate::Error;

/// What levels are read and checked with.
#[derive(Clone, Debug)]
pub struct Job {
    pub rules: Rules,
    pub reader: Reader,
    pub plane: Option<Plane>,
    pub deny_warnings: bool,
}

impl Job {
    /// Reads a file, and the tilesets and templates beside it. `on_link` sees the path of each.
    pub fn open(
        &self,
        path: &Path,
        on_link: impl Fn(&Path) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Result<LevelFile, Error> {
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

    pub fn check_file(&self, file: LevelFile) -> Result<(AnyLevel, Checked), Error> {
        let (mut warnings, mut notes) = (file.warnings(&self.rules), file.notes(&self.rules));
        let level = if file.is_spatial() && self.plane.is_none() {
            AnyLevel::Spatial(file.into_space())
        } else {
            let flat = file.into_plane(self.plane.unwrap_or(Plane::Xy));
            AnyLevel::Planar(flat.map_err(|error| error.at("--plane".into()))?)
        };
        let report = match &level {
            AnyLevel::Planar(level) => level.check(&self.rules)?,
            AnyLevel::Spatial(level) => level.check(&self.rules)?,
        };
        warnings.extend_from_slice(report.warnings());
        for rule in report.not_run() {
            warnings
                .push(format!("the {rule} rule was not run: it needs a plane, so pass --plane xy, xz or yz"));
        }
        let needs_roles = self.rules.radius.is_some() || self.rules.min_gap.is_some() || self.rules.reach;
        notes.extend(layers_without_role(&report).filter(|_| needs_roles));
        Ok((level, Checked { report, warnings, notes, deny_warnings: self.deny_warnings }))
    }
}

fn layers_without_role(report: &Report) -> Option<String> {
    const SHOWN: usize = 30;
    let idle = report.layers().iter().filter(|layer| layer.role().is_none());
    let names: Vec<String> = idle.clone().take(SHOWN).map(|layer| format!("{:?}", layer.name())).collect();
    let more = if idle.count() > SHOWN { ", …" } else { "" };
    (!names.is_empty())
        .then(|| format!("these layers have no role, so they block nothing: {}{more}", names.join(", ")))
}
