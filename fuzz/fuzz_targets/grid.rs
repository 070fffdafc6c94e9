//! Snapping, and results on a grid.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::grid(bytes));
