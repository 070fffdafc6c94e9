//! Reads one file, and checks and draws each of its levels.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::json;

use super::args::stem;
use crate::Error;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Guard, Output, is_standard, name_of, require_room_for_picture};
use crate::cli::text::describe;
use crate::level::checker::checked::full_name;
use crate::level::checker::json::FileEntry;
use crate::level::read::Levels;
use crate::level::{Checked, Checker, LevelFile};
use crate::text::Spelling;

/// Where a file's level is drawn, and when.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub path: &'a Path,
    /// Whether the user named its folder, so that there is room for more beside it.
    pub is_in_folder: bool,
    pub only_if_failed: bool,
}

impl Picture<'_> {
    fn path_for(self, level: Option<&str>) -> PathBuf {
        match level.filter(|_| self.is_in_folder) {
            Some(level) => self.path.with_file_name(full_name(&stem(self.path), Some(level)) + ".svg"),
            None => self.path.into(),
        }
    }
}

/// That of one level, or of a file that couldn't be read.
pub struct FileResult {
    pub name: String,
    /// Whether it is one of several in its file.
    pub is_among_others: bool,
    pub picture: Option<PathBuf>,
    pub outcome: Outcome,
    pub checked: Result<Checked, String>,
}

impl FileResult {
    pub fn all(checker: &Checker, guard: &Arc<Guard>, path: &Path, picture: Option<Picture>) -> Vec<Self> {
        let file_name = name_of(path);
        let levels = match read(checker, guard.clone(), path, picture) {
            Ok(levels) => levels,
            Err(error) => return vec![Self::new(file_name, false, None, Err(error))],
        };
        let is_among_others = levels.count() > 1;
        let result = |file: Result<LevelFile, (String, Error)>| {
            let level = file.as_ref().map_or_else(|(level, _)| Some(level.as_str()), LevelFile::name);
            let (name, drawn) =
                (full_name(&file_name, level), picture.map(|picture| picture.path_for(level)));
            let check = || {
                let mut checked = checker.examine(file.map_err(|(_, error)| error)?, Some(&file_name))?;
                if let Some(picture) = picture.filter(|picture| !(picture.only_if_failed && checked.passed()))
                {
                    draw(&checked, &name, guard, picture)?;
                }
                // The results of all files are kept, and their shapes needn't be.
                (checked.store, checked.report.shaped) = Default::default();
                Ok(checked)
            };
            let checked = check();
            Self::new(name, is_among_others, drawn, checked)
        };
        levels.into_files().map(result).collect()
    }

    fn new(name: String, is_among_others: bool, picture: Option<PathBuf>, checked: Result<Checked>) -> Self {
        let outcome = match &checked {
            Ok(checked) if checked.refusal().is_none() => Outcome::failed_if(!checked.passed()),
            _ => Outcome::BadInput,
        };
        Self { name, is_among_others, picture, outcome, checked: checked.map_err(|error| describe(&error)) }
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

fn read(checker: &Checker, guard: Arc<Guard>, path: &Path, picture: Option<Picture>) -> Result<Levels> {
    let levels = match is_standard(path) {
        true => checker.reader.read_named(&mut io::stdin(), &stem(path))?,
        false => checker.open_with_links(path, move |linked| guard.add_input(linked))?,
    };
    ensure!(
        levels.count() == 1 || picture.is_none_or(|picture| picture.is_in_folder),
        "the file has {} levels, so --svg needs a folder, with a final /; or choose one with --level",
        levels.count()
    );
    Ok(levels)
}

fn draw(checked: &Checked, name: &str, guard: &Guard, picture: Picture) -> Result<()> {
    guard.verify()?;
    let path = picture.path_for(checked.level.as_deref());
    // The guard knows only the paths that the arguments give.
    if path != picture.path {
        require_room_for_picture(&path)?;
    }
    let mut file = Output::create(Some(&path))?;
    write!(file, "{}", checked.draw(name))?;
    file.finish()
}
