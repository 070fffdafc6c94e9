//! Finds where a distance function breaks, how badly, and on which smallest input.
//!
//! A [`Generator`] makes queries from input [`Family`]s, or the scenes of a [`World`]. [`audit`] runs a
//! [`Campaign`] of them against a closure, so it fits in a `#[test]`. A [`Subject`] does the same for
//! squared distances, closest points, radius tests, pairs of segments and casts, and in a fuzz target.

// An audit goes through these folders in order:
//
// 1. `function` says what the audited function takes and returns, and has the textbook's version of it.
// 2. `inputs` makes the cases, or `query_file` reads them.
// 3. `running` asks the subject, has each answer certified, and shrinks the wrong ones.
// 4. `results` counts the verdicts, and `patterns` finds what the wrong answers share.
// 5. `wording`, `picture` and `stored` give the report as text, SVG and JSON.

pub(crate) mod function;
pub(crate) mod inputs;
pub(crate) mod patterns;
#[cfg(feature = "draw")]
mod picture;
#[cfg(feature = "read")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "a fuzz target reads only the rows"))]
pub(crate) mod query_file;
mod results;
pub(crate) mod running;
#[cfg(feature = "read")]
pub(crate) mod stored;
mod wording;

pub use function::case::Query;
pub use inputs::family::Family;
pub use inputs::generator::Generator;
pub use inputs::world::World;
pub use patterns::pattern::Pattern;
pub use patterns::traits::Trait;
pub use results::by_distance::{ByDistance, Moved, Octave, Remedy};
pub use results::example::Example;
pub use results::report::Report;
pub use running::campaign::Campaign;
pub use running::subject::{Subject, audit, audit_batches};
