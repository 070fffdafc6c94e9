//! The crate's one error type.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

/// Why a call has no answer. Messages may change between releases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A coordinate is NaN or infinite.
    #[non_exhaustive]
    NonFinite {
        /// Which argument, in words.
        point: &'static str,
        /// 0 for x, 1 for y, 2 for z.
        axis: usize,
    },
    /// A coordinate times the grid's scale doesn't fit in `i64`.
    #[non_exhaustive]
    GridOverflow {
        /// The coordinate.
        value: f64,
        /// 0 for x, 1 for y, 2 for z.
        axis: usize,
        /// The grid's scale.
        scale: u64,
    },
    /// The slices of a batch differ in length.
    #[non_exhaustive]
    LengthMismatch {
        /// The number of points.
        expected: usize,
        /// The length of the slice that differs.
        found: usize,
    },
    /// A setting is out of range, such as a scale of 0 or a negative tolerance.
    #[non_exhaustive]
    InvalidSetting {
        /// What is wrong and what is allowed.
        reason: String,
        /// The setting that may mend it.
        hint: Option<Hint>,
    },
    /// There is nothing to measure, so any answer would look like a pass.
    #[non_exhaustive]
    Empty {
        /// What is missing.
        reason: String,
        /// The setting that may mend it.
        hint: Option<Hint>,
    },
    /// A file can't be read, or isn't sound.
    #[non_exhaustive]
    Unreadable {
        /// The place in the file, and the cause.
        reason: String,
        /// What kind of cause that is.
        kind: ReadFailure,
        /// The setting that may mend it.
        hint: Option<Hint>,
    },
    /// One item of a collection is at fault.
    #[non_exhaustive]
    At {
        /// The item, in words, such as `segment 12`.
        place: String,
        /// What is wrong with it.
        error: Box<Error>,
    },
}

/// The kind of an [`Error::Unreadable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadFailure {
    /// There is no such file.
    NotFound,
    /// Its bytes couldn't be had, as for want of permission.
    Io,
    /// It is in no format that is read.
    UnknownFormat,
    /// It, or a file that it names, breaks the rules of its format.
    Malformed,
    /// It is past a limit on size or nesting.
    TooLarge,
}

/// A change of settings that may mend an [`Error`]. The command line words it as a flag, and Python
/// as a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// The file may be a grid, which needs `Reader::with_tiles`.
    ReadTiles,
    /// Tile layers were skipped. Give one a role, with `Rules::with_role`.
    NameTileLayer,
    /// Some bytes didn't decode, so the file may need `Reader::with_encoding`.
    ChooseEncoding,
    /// The level is 3D, and a rule needs `Checker::with_plane`.
    ChoosePlane,
    /// The level is 2D already, and needs no plane.
    OmitPlane,
    /// The level lacks a layer that a setting names. `Rules::with_optional` allows that.
    MakeOptional,
    /// A layer's name looks like a point, which needs `Rules::with_start_at` or `Rules::with_goal_at`.
    GivePoint,
    /// The file has several levels, and needs `Reader::with_level`.
    ChooseLevel,
    /// Several members of a JSON object may be the grid, which needs `Reader::with_member`.
    ChooseMember,
}

impl Error {
    /// The setting that may mend it, if there is one. The message leaves that out.
    pub fn hint(&self) -> Option<Hint> {
        match self {
            Self::InvalidSetting { hint, .. } | Self::Empty { hint, .. } | Self::Unreadable { hint, .. } => {
                *hint
            }
            Self::At { error, .. } => error.hint(),
            _ => None,
        }
    }

    pub(crate) fn invalid(reason: impl Into<String>) -> Self {
        Self::InvalidSetting { reason: reason.into(), hint: None }
    }

    pub(crate) fn empty(reason: impl Into<String>) -> Self {
        Self::Empty { reason: reason.into(), hint: None }
    }

    #[cfg(feature = "index")]
    pub(crate) fn too_large(reason: String) -> Self {
        Self::Unreadable { reason, kind: ReadFailure::TooLarge, hint: None }
    }

    pub(crate) fn at(self, place: String) -> Self {
        Self::At { place, error: Box::new(self) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NonFinite { point, axis } => {
                let axis = ["x", "y", "z"].get(*axis).unwrap_or(&"a");
                write!(f, "the {axis} coordinate of {point} is NaN or infinite")
            }
            Self::GridOverflow { value, scale, .. } => write!(
                f,
                "{value:?} times the scale {scale} overflows the grid's 64-bit integers; use a smaller scale"
            ),
            Self::LengthMismatch { expected, found } => {
                write!(f, "a batch of {expected} points needs slices of that length, but one has {found}")
            }
            Self::InvalidSetting { reason, .. }
            | Self::Empty { reason, .. }
            | Self::Unreadable { reason, .. } => f.write_str(reason),
            Self::At { place, error } => write!(f, "{place}: {error}"),
        }
    }
}

impl core::error::Error for Error {}
