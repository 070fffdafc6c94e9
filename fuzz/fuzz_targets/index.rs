//! The index against brute force.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::index(bytes));
