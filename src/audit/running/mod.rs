//! Asks a subject about each case, judges its answers, and shrinks the wrong ones.
//!
//! `run` does that for a campaign, through an `examiner`. It then tries to `refute` what the report would say, and to
//! `shrink` its counterexamples. The cases may instead come from a file, in `replay`, or from a fuzzer, in `fuzz`.

pub mod campaign;
pub mod examiner;
#[cfg(feature = "read")]
pub mod foreign;
#[cfg(feature = "arbitrary")]
pub mod fuzz;
pub mod refute;
#[cfg(feature = "read")]
pub mod replay;
pub mod run;
pub mod shrink;
pub mod subject;
