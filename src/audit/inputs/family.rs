//! The names of the input families.

use std::str::FromStr;

use crate::Error;
use crate::words::{named, named_enum};

named_enum! {
    /// A kind of query, from ordinary to extreme.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Family {
        /// Game-sized coordinates.
        Uniform = "uniform",
        /// Small integers.
        Lattice = "lattice",
        /// A small scene far from the origin.
        FarOrigin = "far_origin",
        /// A point interpolated along the segment and rounded.
        NearLine = "near_line",
        /// A point exactly on the segment, and now and then at an end.
        OnLine = "on_line",
        /// A point whose t is next to 0 or 1.
        NearEnd = "near_end",
        /// A segment from a few ulps long.
        ShortSegment = "short_segment",
        /// An enormous segment that passes close by.
        LongSegment = "long_segment",
        /// A zero-length segment.
        Degenerate = "degenerate",
        /// Coordinates whose squares overflow.
        Huge = "huge",
        /// Coordinates whose squares underflow.
        Tiny = "tiny",
        /// Every coordinate has its own exponent.
        MixedExponent = "mixed_exponent",
        /// The true distance is halfway between two floats. No `i32` distance can be.
        Tie = "tie",
        /// The true distance is almost halfway between two floats.
        NearTie = "near_tie",
        /// Next to 0, to the limits of `i32` and `i64`, and to where floats stop holding every integer.
        IntegerExtremes = "integer_extremes",
        /// A few ulps from 0, the subnormal boundary, the largest float, or the edge of a filter's
        /// exponent window.
        UlpSteps = "ulp_steps",
        /// A scene of a [`World`](crate::audit::World), which takes the place of the other families.
        World = "world",
        /// A row of a query file, which also takes the place of the others.
        Replay = "replay",
    }
}

impl Family {
    /// Every family that a generator can be given. Later releases may add more.
    pub const ALL: &'static [Self] = Self::VARIANTS.split_at(Self::World as usize).0;
}

impl FromStr for Family {
    type Err = Error;

    /// Reads a name such as `far_origin`, in any letter case and with `-` or `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        named("family", Self::ALL, text)
    }
}
