//! LDtk projects, with the files of their levels.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::ldtk(bytes));
