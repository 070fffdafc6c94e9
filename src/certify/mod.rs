//! Judges a claimed answer against the exact one.
//!
//! 1. `judge` takes the claim of a distance, and `functions` any other. Each rounds the truth correctly.
//! 2. A `ruling` holds the claim, the truth and the query, in one type for every scalar and dimension.
//! 3. Its verdict sets the error against a `tolerance`. `miss` holds that error in an `interval`. Where that can't
//!    decide, `exact_error`, `pair_error`, `cast_error` and `meeting` do.
//! 4. For a wrong claim, `diagnosis` picks a likely `cause` among the `hazards`.

pub(crate) mod answer;
mod any_query;
mod cast_error;
mod cause;
mod certificate;
mod diagnosis;
mod exact_error;
mod functions;
mod hazards;
mod interval;
mod judge;
pub(crate) mod meeting;
mod miss;
mod pair_error;
pub(crate) mod ruling;
mod tolerance;

pub use any_query::FloatFrom;
pub use cause::Cause;
pub use certificate::Certificate;
#[cfg(any(feature = "audit", test))]
pub(crate) use functions::require_clear_start;
pub use functions::{
    AnswerCertificate, certify_cast, certify_closest, certify_closest_pair, certify_intersects,
    certify_segments, certify_squared, certify_within,
};
pub use judge::{certify, certify_textbook};
pub use tolerance::{Tolerance, Verdict};
