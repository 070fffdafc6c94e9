//! What the benchmarks share: inputs, peer libraries and timing.

pub mod peers;
pub mod timing;
pub mod workload;
