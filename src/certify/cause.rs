//! The reasons that a claim can be incorrect.

use core::fmt;
use core::str::FromStr;

use crate::Error;
use crate::words::{named, named_enum};

named_enum! {
    /// The likely reason that a claim isn't correct. It may change between releases.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Cause {
        /// An intermediate value was too large for the float type.
        Overflow = "overflow",
        /// An intermediate value was too small for the float type.
        Underflow = "underflow",
        /// Nearly equal values were subtracted, leaving mostly their rounding errors.
        Cancellation = "cancellation",
        /// A coordinate changed when it was cast to the float type.
        Cast = "cast",
        /// Snapping to the grid moved the distance.
        Snapping = "snapping",
        /// Ordinary rounding errors added up to a few ulps.
        Rounding = "rounding",
        /// No hazard of the textbook steps accounts for the error.
        Unexplained = "unexplained",
        /// A short segment was taken for one of its ends, as after a test like `length² < ε`.
        EpsilonGuard = "epsilon_guard",
    }
}

impl Cause {
    /// Ends a certificate's sentence.
    pub(super) fn explain(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unexplained => write!(f, ". It is {self}: {}.", self.explanation()),
            _ => write!(f, ". The likely cause is {self}: {}.", self.explanation()),
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::Overflow => "an intermediate value was too large for the float type",
            Self::Underflow => "an intermediate value was too small for the float type",
            Self::Cancellation => {
                "the coordinates are far larger than the distance, so subtracting them lost its digits"
            }
            Self::Cast => "the float type can't hold the coordinates",
            Self::Snapping => "moving the points onto the grid changed the distance",
            Self::Rounding => "ordinary rounding errors added up",
            Self::Unexplained => "no float hazard accounts for the error, so check the formula",
            Self::EpsilonGuard => {
                "a short segment was taken for one of its ends, so test its length against 0"
            }
        }
    }
}

impl FromStr for Cause {
    type Err = Error;

    /// Reads a name such as `epsilon_guard`, in any letter case and with `-` or `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        named("cause", &Self::VARIANTS, text)
    }
}
