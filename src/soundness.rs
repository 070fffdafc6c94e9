//! Asks whether this thread's floating point is in the mode that every result relies on.

use core::hint::black_box;

/// Whether the calling thread rounds to nearest and keeps subnormals.
///
/// Audio and physics code often sets its threads to flush subnormals to zero. On such a thread no
/// result of this crate is guaranteed. The mode belongs to the thread and can change, so ask on the
/// thread that will measure, once the engine has set it up.
///
/// ```
/// assert!(segdist::thread_is_sound());
/// ```
#[inline(never)]
pub fn thread_is_sound() -> bool {
    // `black_box` keeps the compiler from doing these sums itself, in the default mode.
    let sum_bits = |x: f64, y: f64| black_box(black_box(x) + black_box(y)).to_bits();
    let least = f64::from_bits(1);
    // This is zero if either inputs or results are flushed.
    let keeps_subnormals = sum_bits(least, least) == 2;
    let (one, ulp) = (1f64.to_bits(), f64::EPSILON);
    let rounds_to_nearest = sum_bits(1.0, 0.25 * ulp) == one && sum_bits(1.0, 0.75 * ulp) == one + 1;
    keeps_subnormals && rounds_to_nearest
}
