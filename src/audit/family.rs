//! The names of the input families.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::named;

/// A kind of query, from ordinary to extreme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Game-sized coordinates.
    Uniform,
    /// Small integers.
    Lattice,
    /// A small scene far from the origin.
    FarOrigin,
    /// A point interpolated along the segment and rounded.
    NearLine,
    /// A point exactly on the segment.
    OnLine,
    /// A point whose t is next to 0 or 1.
    NearEnd,
    /// A segment from a few ulps long.
    ShortSegment,
    /// An enormous segment that passes close by.
    LongSegment,
    /// A zero-length segment.
    Degenerate,
    /// Coordinates whose squares overflow.
    Huge,
    /// Coordinates whose squares underflow.
    Tiny,
    /// Every coordinate has its own exponent.
    MixedExponent,
    /// The true distance is halfway between two floats. No `i32` distance can be.
    Tie,
    /// The true distance is almost halfway between two floats.
    NearTie,
    /// Next to 0, to the limits of `i32` and `i64`, and to where floats stop holding every integer.
    IntegerExtremes,
    /// A few ulps from 0, the subnormal boundary, the largest float, or the edge of a filter's
    /// exponent window.
    UlpSteps,
    /// A scene of a [`World`](super::World), which takes the place of the other families.
    World,
}

impl Family {
    /// Every family that a generator can be given. Later releases may add more.
    pub const ALL: &'static [Self] = &[
        Self::Uniform,
        Self::Lattice,
        Self::FarOrigin,
        Self::NearLine,
        Self::OnLine,
        Self::NearEnd,
        Self::ShortSegment,
        Self::LongSegment,
        Self::Degenerate,
        Self::Huge,
        Self::Tiny,
        Self::MixedExponent,
        Self::Tie,
        Self::NearTie,
        Self::IntegerExtremes,
        Self::UlpSteps,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Lattice => "lattice",
            Self::FarOrigin => "far_origin",
            Self::NearLine => "near_line",
            Self::OnLine => "on_line",
            Self::NearEnd => "near_end",
            Self::ShortSegment => "short_segment",
            Self::LongSegment => "long_segment",
            Self::Degenerate => "degenerate",
            Self::Huge => "huge",
            Self::Tiny => "tiny",
            Self::MixedExponent => "mixed_exponent",
            Self::Tie => "tie",
            Self::NearTie => "near_tie",
            Self::IntegerExtremes => "integer_extremes",
            Self::UlpSteps => "ulp_steps",
            Self::World => "world",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = Error;

    /// Reads a name such as `far_origin`, in any letter case and with `-` or `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        named("family", Self::ALL, text)
    }
}
