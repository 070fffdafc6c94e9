//! Reads, checks and draws one file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use segdist::level::{Level, LevelFile, Plane, Reader, Report, Rule, Rules};

use super::args::{CheckArgs, stem};
use crate::outcome::Outcome;
use crate::output::{Guard, Output, is_standard, name_of};
use crate::text::describe;

/// What all the files are checked with.
pub struct Job<'a> {
    pub args: &'a CheckArgs,
    pub rules: Rules,
    pub reader: Reader,
    pub guard: Arc<Guard>,
}

pub struct FileResult {
    pub name: String,
    pub outcome: Outcome,
    pub checked: Result<Checked, String>,
}

/// A level that was read and checked.
pub struct Checked {
    pub report: Report,
    pub warnings: Vec<String>,
    /// They never fail a file.
    pub notes: Vec<String>,
}

impl FileResult {
    pub fn of(job: &Job, path: &Path, picture: Option<&Path>) -> Self {
        let checked = job.check_file(path, picture).map_err(|error| with_advice(describe(&error)));
        let outcome = checked.as_ref().map_or(Outcome::BadInput, |checked| checked.outcome(job.args));
        Self { name: name_of(path), outcome, checked }
    }

    /// Why the file is bad input, if it is.
    pub fn fault(&self) -> Option<&str> {
        self.checked.as_ref().map_or_else(|error| Some(&error[..]), |checked| checked.refusal())
    }
}

impl Checked {
    /// Why a 3D level counts as bad input, if passing would say nothing of what was asked.
    fn refusal(&self) -> Option<&'static str> {
        if self.report.not_run().contains(&Rule::Unreachable) {
            Some("reach was not checked, because the level is 3D; pass --plane")
        } else if !self.report.not_run().is_empty() && self.report.counts().next().is_none() {
            Some("no rule was run, because the level is 3D; pass --plane")
        } else {
            None
        }
    }

    fn outcome(&self, args: &CheckArgs) -> Outcome {
        if self.refusal().is_some() {
            return Outcome::BadInput;
        }
        let has_findings =
            self.report.counts().any(|(rule, count)| count > 0 && (rule.is_error() || args.deny_warnings));
        Outcome::failed_if(has_findings || (args.deny_warnings && !self.warnings.is_empty()))
    }
}

impl Job<'_> {
    fn read(&self, path: &Path) -> Result<LevelFile> {
        let reader = self.reader.clone().with_default_layer(&stem(path));
        if is_standard(path) {
            return Ok(reader.read(io::stdin())?);
        }
        let folder = path.parent().unwrap_or(path).to_owned();
        let guard = self.guard.clone();
        let reader = reader.with_linked_files(move |name| {
            let linked = folder.join(name);
            // Opening a pipe or a device could wait for ever.
            if !fs::metadata(&linked)?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            guard.add_input(&linked);
            File::open(linked)
        });
        Ok(reader.open(path)?)
    }

    fn check_file(&self, path: &Path, picture: Option<&Path>) -> Result<Checked> {
        let file = self.read(path)?;
        let mut warnings = file.warnings(&self.rules);
        let mut notes = file.notes(&self.rules);
        let report = if file.is_spatial() && self.args.plane().is_none() {
            self.check_level(&file.into_space(), path, picture)?
        } else {
            let level = file.into_plane(self.args.plane().unwrap_or(Plane::Xy)).context("--plane")?;
            self.check_level(&level, path, picture)?
        };
        warnings.extend_from_slice(report.warnings());
        for rule in report.not_run() {
            warnings
                .push(format!("the {rule} rule was not run: it needs a plane, so pass --plane xy, xz or yz"));
        }
        notes.extend(layers_without_role(&report).filter(|_| self.args.needs_roles()));
        Ok(Checked { report, warnings, notes })
    }

    fn check_level<const D: usize>(
        &self,
        level: &Level<D>,
        path: &Path,
        picture: Option<&Path>,
    ) -> Result<Report> {
        let report = level.check(&self.rules)?;
        if picture.is_some() {
            self.guard.verify()?;
            let mut file = Output::create(picture)?;
            write!(file, "{}", level.draw(&report, &name_of(path)))?;
            file.finish()?;
        }
        Ok(report)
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
