//! The wording that every format of `check` shares.

use segdist::level::{Finding, Rule};

pub fn severity(rule: Rule) -> &'static str {
    if rule.is_error() { "error" } else { "warning" }
}

pub fn message(finding: &Finding) -> String {
    let doubt = ", but only within rounding of the threshold; pass --scale to say what the decimals mean";
    format!("{}{}", finding.message(), if finding.is_within_rounding() { doubt } else { "" })
}
