//! The functions of an index that take coordinates, once for each type of them.

use std::ptr;

use segdist::{Scalar, Segment, SegmentIndex};

use crate::index::{SegdistIndex, numbered};
use crate::pointers::{Input, Output};
use crate::queries::SegdistNearest;
use crate::status::{Outcome, SegdistStatus};

fn built<T: Scalar, const D: usize>(segments: Input<[[T; D]; 2]>) -> Outcome<SegmentIndex<T, D>> {
    match segments.count {
        0 => Ok(SegmentIndex::empty()),
        _ => Ok(SegmentIndex::new(segments.iter().map(|[a, b]| Segment { a, b }))?),
    }
}

macro_rules! export {
    ($type:ty: $new:ident, $insert:ident, $get:ident, $nearest:ident, $k_nearest:ident,
        $within:ident, $any_within:ident) => {
        /// Makes an index of some segments, for you to pass to `segdist_index_free`. With none, it is empty,
        /// and nothing is within any radius. If the call fails, `out` gets null.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $new(
            dimensions: i32,
            segments: *const $type,
            segment_count: usize,
            out: *mut *mut SegdistIndex,
        ) -> SegdistStatus {
            // SAFETY: the header's contract is that each pointer reaches the values that this function names.
            let _ = unsafe { Output::new("out", out, 1) }.map(|out| out.set(0, ptr::null_mut()));
            in_dimensions!(dimensions => {
                let out = Output::new("out", out, 1)?;
                out.set(0, SegdistIndex::boxed(built::<$type, D>(Input::new("segments", segments, segment_count)?)?));
                Ok(())
            })
        }

        /// Adds the segment from `a` to `b`, and writes its number.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $insert(
            index: *mut SegdistIndex,
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            out: *mut u64,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let ([a, b], out) = (points!([a, b]: [$type; D]), Output::new("out", out, 1)?);
                out.set(0, index.write().insert(Segment { a, b })? as u64);
            })
        }

        /// Writes a segment's start and then its end, or fails if there is none with this number.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $get(
            index: *const SegdistIndex,
            dimensions: i32,
            number: u64,
            out: *mut $type,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let Segment { a, b } = numbered(number, |number| index.read().get(number))?;
                Output::new("out", out.cast(), 1)?.set(0, [a, b]);
            })
        }

        /// Writes the segment that is nearest to the one from `a` to `b`. For a point, pass it as both.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $nearest(
            index: *const SegdistIndex,
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            out: *mut SegdistNearest,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let [a, b] = points!([a, b]: [$type; D]);
                Output::new("out", out, 1)?.set(0, index.read().closest_to_segment(Segment { a, b })?.into());
            })
        }

        /// Writes the `k` segments that are nearest to `p`, in order, or all if there are fewer. `count` gets
        /// how many that is.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $k_nearest(
            index: *const SegdistIndex,
            dimensions: i32,
            p: *const $type,
            out: *mut SegdistNearest,
            k: usize,
            count: *mut usize,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let ([p], out) = (points!([p]: [$type; D]), Output::new("out", out, k)?);
                let found = index.read().k_closest(p, k)?;
                Output::new("count", count, 1)?.set(0, found.len());
                out.fill(found.into_iter().map(Into::into));
            })
        }

        /// Finds the segments that are at most `radius` from the one from `a` to `b`. `count` gets how many
        /// there are, and `out` the lowest `capacity` of their numbers, in rising order.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $within(
            index: *const SegdistIndex,
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            radius: f64,
            out: *mut u64,
            capacity: usize,
            count: *mut usize,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let ([a, b], out) = (points!([a, b]: [$type; D]), Output::new("out", out, capacity)?);
                let found = index.read().within_segment(Segment { a, b }, radius)?;
                Output::new("count", count, 1)?.set(0, found.len());
                out.fill(found.into_iter().map(|number| number as u64));
            })
        }

        /// Writes whether any segment is at most `radius` from the one from `a` to `b`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $any_within(
            index: *const SegdistIndex,
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            radius: f64,
            out: *mut bool,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let [a, b] = points!([a, b]: [$type; D]);
                Output::new("out", out, 1)?.set(0, index.read().any_within_segment(Segment { a, b }, radius)?);
            })
        }
    };
}

export!(f32: segdist_index_new_f32, segdist_index_insert_f32, segdist_index_get_f32,
    segdist_index_nearest_f32, segdist_index_k_nearest_f32, segdist_index_within_f32,
    segdist_index_any_within_f32);
export!(f64: segdist_index_new_f64, segdist_index_insert_f64, segdist_index_get_f64,
    segdist_index_nearest_f64, segdist_index_k_nearest_f64, segdist_index_within_f64,
    segdist_index_any_within_f64);
export!(i64: segdist_index_new_i64, segdist_index_insert_i64, segdist_index_get_i64,
    segdist_index_nearest_i64, segdist_index_k_nearest_i64, segdist_index_within_i64,
    segdist_index_any_within_i64);
