//! Names places, for tables and CSV.

use crate::level::{Finding, Place};
use crate::text::Spelling;

/// A place's layer and id, and its part if it has one.
pub fn shape(place: &Place) -> String {
    let part = place.part().map_or(String::new(), |part| format!(", part {part}"));
    format!("[{}, {}{part}]", place.layer(), place.id())
}

pub fn message(finding: &Finding) -> String {
    finding.describe(Spelling::Flag)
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
