//! What a campaign counted. Every count merges exactly, so threads and shards don't change a report.

pub mod by_distance;
pub mod conclusions;
pub mod example;
pub mod report;
pub mod tally;
