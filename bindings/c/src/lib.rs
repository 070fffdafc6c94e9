//! segdist's C interface. It converts arguments and results, and leaves the rest to the library.

#[macro_use]
mod macros;

mod batches;
mod casts;
mod exports;
mod float_mode;
mod index;
mod index_exports;
mod level;
mod planar;
mod pointers;
mod queries;
mod shapes;
mod space;
mod status;

/// Whether the calling thread rounds to nearest and keeps subnormals. Audio and physics threads often
/// don't. There is no need to ask first: every function either works in any mode, or fails.
#[unsafe(no_mangle)]
pub extern "C" fn segdist_thread_is_sound() -> bool {
    segdist::thread_is_sound()
}
