//! Judges a claimed distance against the exact one.

mod cause;
mod certificate;
mod judge;
mod subject;
mod tolerance;

pub use cause::Cause;
pub use certificate::Certificate;
pub use judge::{certify, certify_textbook};
pub use subject::FloatFrom;
pub use tolerance::{Tolerance, Verdict};
