//! The OBJ reader, and the rules on what it reads.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::mesh(bytes));
