//! Certificates for arbitrary claims and tolerances.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::certificate(bytes));
