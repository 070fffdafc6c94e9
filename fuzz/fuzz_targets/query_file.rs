//! The query-file reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::readers::query_file(bytes));
