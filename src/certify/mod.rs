//! Judges a claimed answer against the exact one.

pub(crate) mod answer;
mod any_query;
mod cause;
mod certificate;
mod diagnosis;
mod exact_error;
mod functions;
mod hazards;
mod interval;
mod judge;
mod miss;
mod pair_error;
pub(crate) mod ruling;
mod tolerance;

pub use any_query::FloatFrom;
pub use cause::Cause;
pub use certificate::Certificate;
pub use functions::{
    AnswerCertificate, certify_closest, certify_closest_pair, certify_segments, certify_squared,
    certify_within,
};
pub use judge::{certify, certify_textbook};
pub use tolerance::{Tolerance, Verdict};
