//! Judges a claimed answer against the exact one.

pub(crate) mod answer;
mod cause;
mod certificate;
mod diagnosis;
mod exact_error;
mod functions;
mod hazards;
mod judge;
mod miss;
pub(crate) mod ruling;
mod span;
mod subject;
pub(crate) mod tolerance;

pub use cause::Cause;
pub use certificate::Certificate;
pub use functions::{AnswerCertificate, certify_closest, certify_segments, certify_squared, certify_within};
pub use judge::{certify, certify_textbook};
pub use subject::FloatFrom;
pub use tolerance::{Tolerance, Verdict};
