//! Distance and projection against the reference, on raw bits and on the families.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::distance(bytes));
