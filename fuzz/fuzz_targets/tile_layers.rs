//! Tile layers, with the tilesets and templates that a map names.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::linked_files(bytes));
