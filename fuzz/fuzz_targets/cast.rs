//! Casts against the reference, on one segment and among many.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::cast(bytes));
