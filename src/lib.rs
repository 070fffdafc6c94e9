//! Correctly rounded, certified point-to-segment distance.
//!
//! The textbook formula fails silently on extreme exponents, far origins and near-degenerate
//! segments. segdist computes the distance twice, in fast floating point and exactly, and
//! certifies the float with the exact result.
//!
//! ```
//! use segdist::{Segment, certify, distance, exact, float};
//!
//! let wall = Segment::new([0.0, 0.0], [1e16, 1e16]);
//! let p = [5e15, 5e15 + 1.0];
//!
//! let fast = float::distance(p, wall);
//! assert!(!certify(p, wall, fast)?.is_correctly_rounded());
//! assert_eq!(exact::project(p, wall)?.distance_squared().to_string(), "1/2");
//! assert_eq!(distance(p, wall), 0.7071067811865476);
//! # Ok::<(), segdist::Error>(())
//! ```
//!
//! Coordinates are `f32`, `f64`, `i32` or `i64`, in 2 or 3 dimensions. A point is anything that
//! converts to an array: tuples, and glam, mint or geo-types values. For a NaN or infinite
//! coordinate, functions that return a bare float return NaN, comparisons return `None`, and the
//! rest return an [`Error`].
//!
//! [`distance`], [`distances`], [`project`], [`segment_distance`], [`closest_pair`], [`cast()`] and the
//! `cmp_` functions never allocate, unless one `f64` coordinate is over 2²⁰⁰ times another that isn't zero.
//!
//! | To | Use |
//! |---|---|
//! | measure | [`distance`], [`project`], [`distances`], [`segment_distance`], [`nearest_segment`] |
//! | decide | [`cmp_distance`], [`radius_tests`], [`cmp_distances`], [`intersection`], [`point_in_polygon`] |
//! | move a disc or cast a ray | [`cast()`] |
//! | judge a float | [`certify()`], [`certify_textbook`], [`Grid::certify`] |
//! | judge other answers | [`certify_squared`], [`certify_closest`], [`certify_within`], [`certify_segments`], [`certify_closest_pair`], [`certify_intersects`], [`certify_cast`] |
//! | measure to a polygon | [`signed_distance`] |
//! | get fractions | [`exact`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | SIMD chosen at run time. Without it the crate is `no_std` with `alloc`. |
//! | `serde` | `Serialize` and `Deserialize` for [`Segment`] |
//! | `index` | `SegmentIndex`, and the `level` module |
//! | `read`, `draw` | `index`, with level files and pictures of levels |
//! | `audit` | the `audit` module: input families and campaigns |
//! | `proptest`, `arbitrary` | the families as strategies and as `Arbitrary` values |
//! | `cli` | the `segdist` binary |

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[macro_use]
extern crate alloc;

mod array;
#[cfg(any(feature = "audit", test))]
pub mod audit;
mod cast;
mod certify;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compiled;
mod error;
pub mod exact;
pub mod float;
mod grid;
#[cfg(feature = "index")]
mod handle;
#[cfg(feature = "index")]
mod index;
#[cfg(feature = "read")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "index")]
mod interrupt;
#[cfg(feature = "index")]
pub mod level;
mod number;
#[cfg(feature = "index")]
mod plane;
mod predicate;
#[cfg(test)]
#[path = "../tests/reference/mod.rs"]
mod reference;
mod rounded;
mod scalar;
mod segment;
mod simd;
#[cfg(any(feature = "audit", feature = "index", test))]
mod sorting;
mod soundness;
#[cfg(feature = "index")]
mod text;
#[cfg(any(feature = "audit", test))]
mod threads;
mod words;

pub use cast::{Hit, cast};
pub use certify::{
    AnswerCertificate, Cause, Certificate, FloatFrom, Tolerance, Verdict, certify, certify_cast,
    certify_closest, certify_closest_pair, certify_intersects, certify_segments, certify_squared,
    certify_textbook, certify_within,
};
pub use error::{Error, Hint, ReadFailure};
pub use grid::{Grid, Rounding};
#[cfg(feature = "index")]
pub use index::SegmentIndex;
pub use num_bigint;
pub use num_rational;
pub use predicate::{
    Intersection, Location, Orientation, cmp_distance, cmp_distances, cmp_segment_distance, intersection,
    orientation, point_in_polygon, radius_tests, radius_tests_from_point, radius_tests_to_segment,
};
pub use rounded::{
    Closest, ClosestPair, Nearest, closest_on_polyline, closest_on_segments, closest_pair, distance,
    distances, distances_from_point, distances_to_segment, nearest_segment, polyline_distance, project,
    segment_distance, signed_distance,
};
pub use scalar::{Float, Scalar};
pub use segment::{Projection, Region, Segment};
pub use soundness::thread_is_sound;

/// Runs the code in the README and the manual as doctests.
#[cfg(all(doctest, feature = "audit", feature = "draw", feature = "read"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/casts.md")]
struct Manual;
