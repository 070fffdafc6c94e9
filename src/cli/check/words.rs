//! Words findings, for tables and CSV.

use crate::level::Finding;
use crate::level::checker::summary::shape;
use crate::text::Spelling;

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
