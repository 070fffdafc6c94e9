//! The native half of the Python package. The Python half gives it rows of one type and length.

mod arrays;
mod audit;
mod casts;
mod certify;
mod float_mode;
mod index;
mod level;
mod measure;
mod plain;
mod plain_measure;
mod planar;
mod shapes;
mod signals;
mod space;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        audit::{Audited, audit, merge_audits, plan_replay},
        casts::{cast, move_among, plain_cast, plain_cast_among, plain_slide},
        certify::{certify, plain_certify},
        index::Index,
        level::{CheckedLevel, check},
        measure::{
            closest_pair, distance, exact_project, exact_segment_distance_squared, pair_details, project,
            segment_distance, within,
        },
        plain_measure::{
            plain_closest_pair, plain_distance, plain_exact_project, plain_exact_segment_distance_squared,
            plain_pair_details, plain_project, plain_segment_distance, plain_within,
        },
        planar::{intersection, orientation, plain_intersection, plain_orientation},
        shapes::{
            plain_point_in_polygon, plain_polyline_distance, plain_signed_distance, point_in_polygon,
            polyline_distance, signed_distance,
        },
        space::Space,
    };

    #[pymodule_export]
    const MAX_CELLS: u64 = segdist::internal::MAX_CELLS;

    /// Whether the calling thread rounds to nearest and keeps subnormals. If not, every other call raises.
    #[pyo3::pyfunction]
    fn thread_is_sound() -> bool {
        segdist::thread_is_sound()
    }

    /// Spells out control characters.
    #[pyo3::pyfunction]
    fn for_terminal(text: &str) -> String {
        segdist::internal::for_terminal(text)
    }
}
