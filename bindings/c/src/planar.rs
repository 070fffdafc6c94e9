//! How points turn and how segments meet, in 2D.

use segdist::{Intersection, Orientation, Segment};

use crate::pointers::Output;
use crate::status::{SegdistStatus, guarded};

/// Which way three points turn, with y pointing up. Its value is the sign of their cross product.
#[repr(i32)]
pub enum SegdistOrientation {
    /// A right turn.
    Clockwise = -1,
    /// One line passes through all three.
    Collinear = 0,
    /// A left turn.
    Counterclockwise = 1,
}

/// How two segments meet. Only disjoint is 0.
#[repr(i32)]
pub enum SegdistIntersection {
    /// They have no point in common.
    Disjoint = 0,
    /// They have one point in common, and it is an end of at least one of them.
    Touching = 1,
    /// They have one point in common, strictly inside both.
    Crossing = 2,
    /// They have a stretch of some length in common.
    Overlapping = 3,
}

impl From<Orientation> for SegdistOrientation {
    fn from(orientation: Orientation) -> Self {
        match orientation {
            Orientation::Clockwise => Self::Clockwise,
            Orientation::Collinear => Self::Collinear,
            Orientation::Counterclockwise => Self::Counterclockwise,
        }
    }
}

impl From<Intersection> for SegdistIntersection {
    fn from(intersection: Intersection) -> Self {
        match intersection {
            Intersection::Disjoint => Self::Disjoint,
            Intersection::Touching => Self::Touching,
            Intersection::Crossing => Self::Crossing,
            Intersection::Overlapping => Self::Overlapping,
        }
    }
}

macro_rules! export {
    ($type:ty: $orientation:ident, $intersection:ident) => {
        /// Writes which way the 2D points `a`, `b` and `c` turn, exactly.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $orientation(
            a: *const $type,
            b: *const $type,
            c: *const $type,
            out: *mut SegdistOrientation,
        ) -> SegdistStatus {
            // SAFETY: the header's contract is that each pointer reaches the values that this function names.
            guarded(|| unsafe {
                let [a, b, c] = points!([a, b, c]: [$type; 2]);
                Output::new("out", out, 1)?.set(0, segdist::orientation::<$type>(a, b, c)?.into());
                Ok(())
            })
        }

        /// Writes how the 2D segments from `a` to `b` and from `c` to `d` meet, exactly.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $intersection(
            a: *const $type,
            b: *const $type,
            c: *const $type,
            d: *const $type,
            out: *mut SegdistIntersection,
        ) -> SegdistStatus {
            // SAFETY: the header's contract is that each pointer reaches the values that this function names.
            guarded(|| unsafe {
                let [a, b, c, d] = points!([a, b, c, d]: [$type; 2]);
                let found = segdist::intersection(Segment { a, b }, Segment { a: c, b: d })?;
                Output::new("out", out, 1)?.set(0, found.into());
                Ok(())
            })
        }
    };
}

export!(f32: segdist_orientation_f32, segdist_intersection_f32);
export!(f64: segdist_orientation_f64, segdist_intersection_f64);
export!(i64: segdist_orientation_i64, segdist_intersection_i64);
