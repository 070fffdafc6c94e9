//! Runs uniform batches, for `race.mjs` to time. WebAssembly has no clock of its own.

use std::hint::black_box;

use segdist::{Segment, distances};

/// The same as in `race.mjs`. The rounds are enough to make the setup negligible.
const QUERIES: usize = 65_536;
const ROUNDS: usize = 100;

fn main() {
    let mut state = 1u64;
    let mut point = || {
        [(); 2].map(|()| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state as i64 as f64 / i64::MAX as f64 * 1000.0
        })
    };
    let (points, segments): (Vec<_>, Vec<_>) =
        (0..QUERIES).map(|_| (point(), Segment::new(point(), point()))).unzip();
    let mut out = vec![0.0; QUERIES];
    for _ in 0..ROUNDS {
        distances(black_box(&points), &segments, black_box(&mut out)).unwrap();
    }
}
