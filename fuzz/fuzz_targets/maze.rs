//! Mazes of wall bits, and grids in the members of JSON objects.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::maze(bytes));
