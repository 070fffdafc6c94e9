//! Measurements from a point to a polyline or a polygon.

use segdist::{Location, Scalar};

use crate::pointers::{Input, Output};
use crate::queries::SegdistNearest;
use crate::status::{Failure, Outcome, SegdistStatus, guarded};

/// Where a point is in a polygon. Only outside is 0.
#[repr(i32)]
pub enum SegdistLocation {
    /// Outside the outer ring, or in a hole.
    Outside = 0,
    /// Exactly on a ring.
    Boundary = 1,
    /// Inside the outer ring and in no hole.
    Inside = 2,
}

impl From<Location> for SegdistLocation {
    fn from(location: Location) -> Self {
        match location {
            Location::Outside => Self::Outside,
            Location::Boundary => Self::Boundary,
            Location::Inside => Self::Inside,
        }
    }
}

fn on_polyline<T: Scalar, const D: usize>(
    [p]: [[T; D]; 1],
    vertices: Input<[T; D]>,
) -> Outcome<SegdistNearest> {
    Ok(segdist::closest_on_polyline(p, &vertices.iter().collect::<Vec<_>>())?.into())
}

/// # Safety
///
/// As [`Input::new`], for `ring_count` sizes and as many vertices as those add up to.
unsafe fn rings<T: Copy>(
    vertices: *const T,
    ring_sizes: *const usize,
    ring_count: usize,
) -> Outcome<Vec<Vec<[T; 2]>>> {
    // SAFETY: the caller promised.
    let sizes = unsafe { Input::<usize>::new("ring_sizes", ring_sizes, ring_count)? };
    let total = sizes.iter().try_fold(0, usize::checked_add);
    let total = total.ok_or_else(|| Failure::invalid("ring_sizes add up to more than any array holds"))?;
    // SAFETY: the caller promised.
    let mut vertices = unsafe { Input::new("vertices", vertices, total)? }.iter();
    Ok(sizes.iter().map(|size| vertices.by_ref().take(size).collect()).collect())
}

macro_rules! export {
    ($type:ty => $float:ty: $polyline_distance:ident, $signed_distance:ident, $point_in_polygon:ident) => {
        /// Writes the segment of a polyline that is nearest to `p`. Segment i joins vertices i and i + 1, and
        /// no ring is closed.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $polyline_distance(
            dimensions: i32,
            p: *const $type,
            vertices: *const $type,
            vertex_count: usize,
            out: *mut SegdistNearest,
        ) -> SegdistStatus {
            answer!(dimensions, [p]: $type, out, on_polyline, Input::new("vertices", vertices, vertex_count)?)
        }

        /// Writes the correctly rounded distance from the 2D point `p` to the nearest ring of a polygon,
        /// which is negative inside. `vertices` has the outer ring and then the holes, and `ring_sizes` the
        /// number of vertices in each. A ring may run either way, and needn't repeat its first vertex.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $signed_distance(
            p: *const $type,
            vertices: *const $type,
            ring_sizes: *const usize,
            ring_count: usize,
            out: *mut $float,
        ) -> SegdistStatus {
            // SAFETY: the header's contract is that each pointer reaches the values that this function names.
            guarded(|| unsafe {
                let ([p], rings) = (points!([p]: [$type; 2]), rings(vertices, ring_sizes, ring_count)?);
                Output::new("out", out, 1)?.set(0, segdist::signed_distance(p, &rings)?);
                Ok(())
            })
        }

        /// Writes where the 2D point `p` is, exactly, in a polygon that is given as for a signed distance.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $point_in_polygon(
            p: *const $type,
            vertices: *const $type,
            ring_sizes: *const usize,
            ring_count: usize,
            out: *mut SegdistLocation,
        ) -> SegdistStatus {
            // SAFETY: the header's contract is that each pointer reaches the values that this function names.
            guarded(|| unsafe {
                let ([p], rings) = (points!([p]: [$type; 2]), rings(vertices, ring_sizes, ring_count)?);
                Output::new("out", out, 1)?.set(0, segdist::point_in_polygon(p, &rings)?.into());
                Ok(())
            })
        }
    };
}

export!(f32 => f32: segdist_polyline_distance_f32, segdist_signed_distance_f32, segdist_point_in_polygon_f32);
export!(f64 => f64: segdist_polyline_distance_f64, segdist_signed_distance_f64, segdist_point_in_polygon_f64);
export!(i64 => f64: segdist_polyline_distance_i64, segdist_signed_distance_i64, segdist_point_in_polygon_i64);
