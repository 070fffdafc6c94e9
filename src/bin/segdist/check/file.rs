//! Reads, checks and draws one file.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use segdist::level::{Level, Plane, Report, Rule, Rules};

use super::args::CheckArgs;
use crate::outcome::Outcome;
use crate::output::{Output, is_standard, name_of};

pub struct FileResult {
    pub name: String,
    pub outcome: Outcome,
    pub checked: Result<Checked, String>,
}

/// A level that was read and checked.
pub struct Checked {
    pub report: Report,
    pub warnings: Vec<String>,
}

impl FileResult {
    pub fn of(args: &CheckArgs, rules: &Rules, path: &Path, picture: Option<&Path>) -> Self {
        let checked = check_file(args, rules, path, picture).map_err(|error| format!("{error:#}"));
        let outcome = checked.as_ref().map_or(Outcome::BadInput, |checked| checked.outcome(args));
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

fn check_file(args: &CheckArgs, rules: &Rules, path: &Path, picture: Option<&Path>) -> Result<Checked> {
    let reader = args.reader(path);
    let file = if is_standard(path) { reader.read(io::stdin())? } else { reader.open(path)? };
    let mut warnings = file.warnings(rules);
    let report = if file.is_spatial() && args.plane().is_none() {
        check_level(&file.into_space(), rules, path, picture)?
    } else {
        let level = file.into_plane(args.plane().unwrap_or(Plane::Xy)).context("--plane")?;
        check_level(&level, rules, path, picture)?
    };
    warnings.extend_from_slice(report.warnings());
    for rule in report.not_run() {
        warnings.push(format!("the {rule} rule was not run: it needs a plane, so pass --plane xy, xz or yz"));
    }
    Ok(Checked { report, warnings })
}

fn check_level<const D: usize>(
    level: &Level<D>,
    rules: &Rules,
    path: &Path,
    picture: Option<&Path>,
) -> Result<Report> {
    let report = level.check(rules)?;
    if picture.is_some() {
        let mut file = Output::create(picture)?;
        write!(file, "{}", level.draw(&report, &name_of(path)))?;
        file.finish()?;
    }
    Ok(report)
}
