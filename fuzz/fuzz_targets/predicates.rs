//! Comparisons, orientation, intersection and segment pairs.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::predicates(bytes));
