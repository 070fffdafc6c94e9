//! The measuring functions, once for each type of coordinate.

use crate::batches::Batch;
use crate::pointers::{Input, Output};
use crate::queries::{
    self, SegdistCertificate, SegdistClosestPair, SegdistOffset, SegdistProjection, SegdistTolerance,
};
use crate::status::{Outcome, SegdistStatus};

/// # Safety
///
/// As [`Input::new`], for both arrays.
unsafe fn batch<T: segdist::Scalar<Float: Default>, const D: usize>(
    points: *const T,
    point_count: usize,
    segments: *const T,
    segment_count: usize,
) -> Outcome<Batch<T, D>> {
    // SAFETY: the caller promised.
    unsafe {
        Batch::new(
            Input::new("points", points, point_count)?,
            Input::new("segments", segments, segment_count)?,
        )
    }
}

macro_rules! export {
    ($type:ty => $float:ty: $distance:ident, $project:ident, $within:ident, $segment_distance:ident,
        $closest_pair:ident, $offset:ident, $certify:ident, $distances:ident, $within_each:ident) => {
        /// Writes the correctly rounded distance from the point `p` to the segment from `a` to `b`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $distance(
            dimensions: i32,
            p: *const $type,
            a: *const $type,
            b: *const $type,
            out: *mut $float,
        ) -> SegdistStatus {
            answer!(dimensions, [p, a, b]: $type, out, queries::distance)
        }

        /// Projects `p` onto the segment. The region is exact, and each number correctly rounded.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $project(
            dimensions: i32,
            p: *const $type,
            a: *const $type,
            b: *const $type,
            out: *mut SegdistProjection,
        ) -> SegdistStatus {
            answer!(dimensions, [p, a, b]: $type, out, queries::project)
        }

        /// Writes whether the exact distance from `p` to the segment is at most `radius`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $within(
            dimensions: i32,
            p: *const $type,
            a: *const $type,
            b: *const $type,
            radius: $float,
            out: *mut bool,
        ) -> SegdistStatus {
            answer!(dimensions, [p, a, b]: $type, out, queries::within, radius)
        }

        /// Writes the correctly rounded distance between the segments from `a` to `b` and from `c` to `d`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $segment_distance(
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            c: *const $type,
            d: *const $type,
            out: *mut $float,
        ) -> SegdistStatus {
            answer!(dimensions, [a, b, c, d]: $type, out, queries::segment_distance)
        }

        /// Writes the closest points of the segments from `a` to `b` and from `c` to `d`, as for the contact
        /// of two capsules.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $closest_pair(
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            c: *const $type,
            d: *const $type,
            out: *mut SegdistClosestPair,
        ) -> SegdistStatus {
            answer!(dimensions, [a, b, c, d]: $type, out, queries::closest_pair)
        }

        /// Writes the vector between those points, which far from the origin is more than their difference shows. For a
        /// point against a segment, pass it as both `a` and `b`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $offset(
            dimensions: i32,
            a: *const $type,
            b: *const $type,
            c: *const $type,
            d: *const $type,
            out: *mut SegdistOffset,
        ) -> SegdistStatus {
            answer!(dimensions, [a, b, c, d]: $type, out, queries::offset)
        }

        /// Judges `claim` as the distance from `p` to the segment.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $certify(
            dimensions: i32,
            p: *const $type,
            a: *const $type,
            b: *const $type,
            claim: $float,
            tolerance: SegdistTolerance,
            out: *mut SegdistCertificate,
        ) -> SegdistStatus {
            answer!(dimensions, [p, a, b]: $type, out, queries::certify, claim, tolerance)
        }

        /// Writes the distance from each point to the segment at the same index. If either count is 1,
        /// that one pairs with each of the others. A query that isn't finite gets NaN and fails the
        /// call, but the rest are still written. `out` may be either input, but is refused if it lies
        /// where a result would replace a query that is still to be read.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $distances(
            dimensions: i32,
            points: *const $type,
            point_count: usize,
            segments: *const $type,
            segment_count: usize,
            out: *mut $float,
        ) -> SegdistStatus {
            in_dimensions!(dimensions => {
                let batch = batch::<$type, D>(points, point_count, segments, segment_count)?;
                batch.distances(Output::new("out", out, batch.count)?)
            })
        }

        /// A radius test for each query, paired as for distances. A query that isn't finite gets true,
        /// so that it never looks clear, and fails the call.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $within_each(
            dimensions: i32,
            points: *const $type,
            point_count: usize,
            segments: *const $type,
            segment_count: usize,
            radius: $float,
            out: *mut bool,
        ) -> SegdistStatus {
            in_dimensions!(dimensions => {
                let batch = batch::<$type, D>(points, point_count, segments, segment_count)?;
                batch.within(radius, Output::new("out", out, batch.count)?)
            })
        }
    };
}

export!(f32 => f32: segdist_distance_f32, segdist_project_f32, segdist_within_f32,
    segdist_segment_distance_f32, segdist_closest_pair_f32, segdist_offset_f32,
    segdist_certify_f32, segdist_distances_f32, segdist_within_each_f32);
export!(f64 => f64: segdist_distance_f64, segdist_project_f64, segdist_within_f64,
    segdist_segment_distance_f64, segdist_closest_pair_f64, segdist_offset_f64,
    segdist_certify_f64, segdist_distances_f64, segdist_within_each_f64);
export!(i64 => f64: segdist_distance_i64, segdist_project_i64, segdist_within_i64,
    segdist_segment_distance_i64, segdist_closest_pair_i64, segdist_offset_i64,
    segdist_certify_i64, segdist_distances_i64, segdist_within_each_i64);
