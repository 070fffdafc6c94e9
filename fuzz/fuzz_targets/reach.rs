//! Walls, clearance and widest radii against the plain method.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::levels::reach(bytes));
