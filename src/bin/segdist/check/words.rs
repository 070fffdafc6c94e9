//! The wording that every format of `check` shares.

use segdist::level::{Finding, Place, Rule};

pub fn severity(rule: Rule) -> &'static str {
    if rule.is_error() { "error" } else { "warning" }
}

pub fn message(finding: &Finding) -> String {
    let doubt = ", but only within rounding of the threshold; pass --scale to say what the decimals mean";
    format!("{}{}", finding.message(), if finding.is_within_rounding() { doubt } else { "" })
}

/// A place's layer and id, and its part if it has one.
pub fn shape(place: &Place) -> String {
    let part = place.part().map_or(String::new(), |part| format!(", part {part}"));
    format!("[{}, {}{part}]", place.layer(), place.id())
}

/// A message for CSV, which has no columns for parts.
pub fn message_with_parts(finding: &Finding) -> String {
    match finding.measurement().places() {
        [from, to] if from.part().or(to.part()).is_some() => {
            format!("{}, from {} to {}", message(finding), shape(from), shape(to))
        }
        _ => message(finding),
    }
}
