//! Chooses the SIMD level that a calculation runs at.

use fearless_simd::Level;

/// The best SIMD level: detected at run time with `std`, fixed at compile time without.
#[inline(always)]
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Evaluates an expression with `$simd` as the proof of a level.
///
/// Every level is another copy to compile, so x86 gets just two: with FMA and without.
#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
macro_rules! at_level {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        match (level.as_avx2().filter(|_| !cfg!(disable_dispatch_avx2)), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            (None, Some($simd)) => $body,
            #[cfg(test)]
            (None, None) => {
                let $simd = fearless_simd::Fallback::new();
                $body
            }
            #[cfg(not(test))]
            (None, None) => unreachable!("the target has SSE2"),
        }
    }};
}

#[cfg(not(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2")))]
macro_rules! at_level {
    ($level:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($level, $simd => $body)
    };
}

/// [`at_level`] for work that fills whole vectors, and so gains from AVX-512.
macro_rules! at_widest_level {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), not(disable_dispatch_avx512)))]
            fearless_simd::Level::Avx512($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            level => $crate::simd::at_level!(level, $simd => $body),
        }
    };
}

pub(crate) use at_level;
pub(crate) use at_widest_level;
