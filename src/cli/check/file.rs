//! Reads, checks and draws one file.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::args::stem;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Guard, Output, is_standard, name_of};
use crate::cli::text::describe;
use crate::level::LevelFile;
use crate::level::job::{Checked, Job};

pub struct FileResult {
    pub name: String,
    pub outcome: Outcome,
    pub checked: Result<Checked, String>,
}

impl FileResult {
    pub fn of(job: &Job, guard: &Arc<Guard>, path: &Path, picture: Option<&Path>) -> Self {
        let checked = check_file(job, guard, path, picture).map_err(|error| with_advice(describe(&error)));
        let outcome = match &checked {
            Ok(checked) if checked.refusal().is_none() => Outcome::failed_if(!checked.passed()),
            _ => Outcome::BadInput,
        };
        Self { name: name_of(path), outcome, checked }
    }

    /// Why the file is bad input, if it is.
    pub fn fault(&self) -> Option<&str> {
        self.checked.as_ref().map_or_else(|error| Some(&error[..]), |checked| checked.refusal())
    }

    pub fn to_json(&self) -> Value {
        match &self.checked {
            Ok(checked) => checked.to_json(&self.name),
            Err(error) => json!({ "file": self.name, "passed": false, "error": error }),
        }
    }
}

fn read(job: &Job, guard: Arc<Guard>, path: &Path) -> Result<LevelFile> {
    if is_standard(path) {
        return Ok(job.reader.clone().with_default_layer(&stem(path)).read(io::stdin())?);
    }
    Ok(job.open(path, move |linked| guard.add_input(linked))?)
}

fn check_file(job: &Job, guard: &Arc<Guard>, path: &Path, picture: Option<&Path>) -> Result<Checked> {
    let (level, checked) = job.check_file(read(job, guard.clone(), path)?)?;
    if picture.is_some() {
        guard.verify()?;
        let mut file = Output::create(picture)?;
        write!(file, "{}", level.draw(&checked.report, &name_of(path)))?;
        file.finish()?;
    }
    Ok(checked)
}

/// The library knows no flags, so its messages get them here.
fn with_advice(message: String) -> String {
    if message.contains("if told to read tiles") {
        message + " (--tiles)"
    } else if message.starts_with("there is no geometry") && message.contains("skipped tile layers") {
        message + "; name a tile layer with --solid, --floor or --layer"
    } else {
        message
    }
}
