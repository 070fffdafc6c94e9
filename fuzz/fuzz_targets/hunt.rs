//! Finds an input on which the textbook algorithm is wrong. This target is meant to fail.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::hunt::hunt(bytes));
