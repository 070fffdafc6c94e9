//! Reads, checks and draws one file.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::args::stem;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Guard, Output, is_standard, name_of};
use crate::cli::text::describe;
use crate::level::checker::json::FileEntry;
use crate::level::{Checked, Checker, LevelFile};
use crate::text::Spelling;

/// Where a level is drawn, and when.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub path: &'a Path,
    pub only_if_failed: bool,
}

pub struct FileResult {
    pub name: String,
    pub outcome: Outcome,
    pub checked: Result<Checked, String>,
}

impl FileResult {
    pub fn of(checker: &Checker, guard: &Arc<Guard>, path: &Path, picture: Option<Picture>) -> Self {
        let checked = check_file(checker, guard, path, picture).map_err(|error| describe(&error));
        let outcome = match &checked {
            Ok(checked) if checked.refusal().is_none() => Outcome::failed_if(!checked.passed()),
            _ => Outcome::BadInput,
        };
        Self { name: name_of(path), outcome, checked }
    }

    /// Why the file is bad input, if it is.
    pub fn fault(&self) -> Option<String> {
        match &self.checked {
            Ok(checked) => checked.refusal().map(|refusal| Spelling::Flag.describe(&refusal)),
            Err(error) => Some(error.clone()),
        }
    }

    pub fn entry(&self) -> FileEntry<'_> {
        match &self.checked {
            Ok(checked) => checked.entry(&self.name),
            Err(error) => FileEntry {
                fields: json!({ "file": self.name, "passed": false, "error": error }),
                checked: None,
            },
        }
    }
}

fn read(checker: &Checker, guard: Arc<Guard>, path: &Path) -> Result<LevelFile> {
    if is_standard(path) {
        return Ok(checker.reader.clone().with_default_layer(&stem(path)).read(io::stdin())?);
    }
    Ok(checker.open_with_links(path, move |linked| guard.add_input(linked))?)
}

fn check_file(
    checker: &Checker,
    guard: &Arc<Guard>,
    path: &Path,
    picture: Option<Picture>,
) -> Result<Checked> {
    let mut checked = checker.examine(read(checker, guard.clone(), path)?, Some(&name_of(path)))?;
    if let Some(picture) = picture.filter(|picture| !(picture.only_if_failed && checked.passed())) {
        guard.verify()?;
        let mut file = Output::create(Some(picture.path))?;
        write!(file, "{}", checked.draw(&name_of(path)))?;
        file.finish()?;
    }
    // The results of all files are kept, and their shapes needn't be.
    checked.store = Default::default();
    Ok(checked)
}
