//! Casts and slides, once for each float type.

use segdist::{Float, Hit, Segment};

use crate::index::SegdistIndex;
use crate::pointers::Output;
use crate::queries::spatial;
use crate::status::{Outcome, SegdistStatus};

/// Where a moving disc, sphere or ray first hits a segment. A `float` result is widened, which loses nothing. In 2D
/// each z is 0.
#[repr(C)]
pub struct SegdistHit {
    /// When the hit begins, from 0 to 1, correctly rounded. With no hit it is 1.
    pub t: f64,
    /// The point of the segment that is touched.
    pub contact: [f64; 3],
    /// The unit vector from there to the centre. For a ray it is normal to the segment.
    pub normal: [f64; 3],
    /// Where to put the disc: the straight move to here is exactly no hit. With no hit it is `q`.
    pub stop: [f64; 3],
    /// The segment's number, in a cast among many.
    pub index: u64,
    /// Whether anything is hit. If not, `contact`, `normal` and `index` are zeros.
    pub is_hit: bool,
}

impl SegdistHit {
    fn of<F: Float, const D: usize>(found: Option<Hit<F, D>>, q: [F; D]) -> Self {
        let miss =
            Self { t: 1.0, contact: [0.0; 3], normal: [0.0; 3], stop: spatial(q), index: 0, is_hit: false };
        found.map_or(miss, |hit| Self {
            t: hit.t().into(),
            contact: spatial(hit.contact()),
            normal: spatial(hit.normal()),
            stop: spatial(hit.stop()),
            index: hit.index() as u64,
            is_hit: true,
        })
    }
}

fn cast<F: Float, const D: usize>([p, q, a, b]: [[F; D]; 4], radius: F) -> Outcome<SegdistHit> {
    Ok(SegdistHit::of(segdist::cast(p, q, Segment { a, b }, radius)?, q))
}

macro_rules! export {
    ($type:ty: $cast:ident, $index_cast:ident, $slide:ident) => {
        /// Moves a disc from `p` to `q`, and writes when its distance from the segment from `a` to `b` first falls below
        /// `radius`. Grazing, sliding along and leaving are no hits. A radius of 0 casts a ray.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $cast(
            dimensions: i32,
            p: *const $type,
            q: *const $type,
            a: *const $type,
            b: *const $type,
            radius: $type,
            out: *mut SegdistHit,
        ) -> SegdistStatus {
            answer!(dimensions, [p, q, a, b]: $type, out, cast, radius)
        }

        /// Moves a disc from `p` to `q`, and writes its first hit on any segment. Ties go to the lowest number.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $index_cast(
            index: *const SegdistIndex,
            dimensions: i32,
            p: *const $type,
            q: *const $type,
            radius: $type,
            out: *mut SegdistHit,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let [p, q] = points!([p, q]: [$type; D]);
                Output::new("out", out, 1)?.set(0, SegdistHit::of(index.read().cast(p, q, radius)?, q));
            })
        }

        /// Moves a disc from `p` towards `q`, sliding along the segments that it hits, and writes the point where it
        /// ends. `out` may be `p`.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $slide(
            index: *const SegdistIndex,
            dimensions: i32,
            p: *const $type,
            q: *const $type,
            radius: $type,
            out: *mut $type,
        ) -> SegdistStatus {
            with_index!(index, dimensions, $type => {
                let [p, q] = points!([p, q]: [$type; D]);
                Output::new("out", out.cast(), 1)?.set(0, index.read().slide(p, q, radius)?);
            })
        }
    };
}

export!(f32: segdist_cast_f32, segdist_index_cast_f32, segdist_index_slide_f32);
export!(f64: segdist_cast_f64, segdist_index_cast_f64, segdist_index_slide_f64);
