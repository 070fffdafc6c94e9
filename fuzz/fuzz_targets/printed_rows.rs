//! Grids as JSON arrays, and as programs print them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::printed_rows(bytes));
