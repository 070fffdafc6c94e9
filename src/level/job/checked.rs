//! A level that was read and checked, and the wording that every format of its results shares.

use crate::level::{Finding, Level, Report, Rule};

#[derive(Debug)]
pub enum AnyLevel {
    Planar(Level<2>),
    Spatial(Level<3>),
}

#[cfg(feature = "draw")]
impl AnyLevel {
    pub fn draw(&self, report: &Report, title: &str) -> String {
        match self {
            Self::Planar(level) => level.draw(report, title),
            Self::Spatial(level) => level.draw(report, title),
        }
    }
}

#[derive(Debug)]
pub struct Checked {
    pub report: Report,
    pub warnings: Vec<String>,
    /// They never fail a level.
    pub notes: Vec<String>,
    pub(super) deny_warnings: bool,
}

impl Checked {
    /// Why a 3D level counts as bad input, if passing would say nothing of what was asked.
    pub fn refusal(&self) -> Option<&'static str> {
        if self.report.not_run().contains(&Rule::Unreachable) {
            Some("reach was not checked, because the level is 3D; pass --plane")
        } else if !self.report.not_run().is_empty() && self.report.counts().next().is_none() {
            Some("no rule was run, because the level is 3D; pass --plane")
        } else {
            None
        }
    }

    pub fn passed(&self) -> bool {
        let has_findings =
            self.report.counts().any(|(rule, count)| count > 0 && (rule.is_error() || self.deny_warnings));
        let has_denied_warnings = self.deny_warnings && !self.warnings.is_empty();
        self.refusal().is_none() && !has_findings && !has_denied_warnings
    }
}

pub fn severity(rule: Rule) -> &'static str {
    if rule.is_error() { "error" } else { "warning" }
}

pub fn message(finding: &Finding) -> String {
    let doubt = ", but only within rounding of the threshold; pass --scale to say what the decimals mean";
    format!("{}{}", finding.message(), if finding.is_within_rounding() { doubt } else { "" })
}
