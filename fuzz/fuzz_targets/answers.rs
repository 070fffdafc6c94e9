//! Certificates for squares, closest points, radius tests and pairs of segments.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| segdist_fuzz::soundness::answers(bytes));
