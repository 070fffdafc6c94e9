//! Grids of characters or numbers, and reach on them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::tile_grid(bytes));
