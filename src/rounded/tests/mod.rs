//! Tests that need to see inside: SIMD levels, stages and error bounds.

mod allocation;
mod bounds;
mod crowds;
mod hard_cases;
mod hard_pairs;
mod levels;
mod pairs;
mod soak;
mod stages;

use std::vec::Vec;

use fearless_simd::Level;

use crate::Scalar;
use crate::audit::{Family, Generator, Query};

pub(crate) fn sample<T: Scalar, const D: usize>(family: Family, count: u64) -> Vec<Query<T, D>> {
    let generator = Generator::default().with_families(&[family]).unwrap();
    (0..count).map(|case| generator.query(2, case)).collect()
}

/// Every level that this CPU can run, the fallback included.
pub(crate) fn levels() -> Vec<Level> {
    let best = crate::simd::best_level();
    #[allow(unused_mut, reason = "only x86 has more levels")]
    let mut levels = std::vec![best, Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        levels.extend(best.as_sse2().map(Level::Sse2));
    }
    levels
}
