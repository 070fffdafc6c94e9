//! Verdicts, and the tolerances that separate them.

use core::str::FromStr;

use crate::scalar::{U, pow2};
use crate::words::{named, named_enum};
use crate::{Error, Float};

/// More than the share of a normal, correctly rounded distance by which it is off.
const TRUTH_ERROR: f64 = 4.0 * U;

/// The share of a relative limit that a claim can use up without roundings putting it in doubt.
const SAFE_SHARE: f64 = 0.5;

named_enum! {
    /// How a claim compares with the true distance.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Verdict {
        /// The claim is the correctly rounded distance.
        Correct = "correct",
        /// The claim is not correct, but within a tolerance.
        Close = "close",
        /// The claim is outside every tolerance.
        Wrong = "wrong",
    }
}

impl FromStr for Verdict {
    type Err = Error;

    /// Reads a name as it is printed, in any letter case.
    fn from_str(text: &str) -> Result<Self, Error> {
        named("verdict", &Verdict::VARIANTS, text)
    }
}

/// What separates [`Verdict::Close`] from [`Verdict::Wrong`]. Meeting any one limit is enough.
///
/// With no limit set, a claim is close within a relative 2⁻²⁶ for `f64` or 2⁻¹² for `f32`.
///
/// ```
/// let tolerance = segdist::Tolerance::default().with_max_ulps(4).with_max_abs(1e-9)?;
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub(crate) ulps: Option<u64>,
    pub(crate) relative: Option<f64>,
    pub(crate) absolute: Option<f64>,
}

impl Tolerance {
    /// The absolute limit, if there is no other.
    #[cfg(any(feature = "audit", test))]
    pub(crate) fn only_absolute(&self) -> Option<f64> {
        self.absolute.filter(|_| self.ulps.is_none() && self.relative.is_none())
    }

    /// Accepts claims at most this many floats from the correctly rounded distance.
    #[must_use]
    pub fn with_max_ulps(self, ulps: u64) -> Self {
        Self { ulps: Some(ulps), ..self }
    }

    /// Accepts claims whose error is at most this share of the true distance.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if `share` is negative, NaN or infinite.
    pub fn with_max_rel(self, share: f64) -> Result<Self, Error> {
        Ok(Self { relative: Some(limit(share, "a relative")?), ..self })
    }

    /// Accepts claims whose error is at most this distance.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if `error` is negative, NaN or infinite.
    pub fn with_max_abs(self, error: f64) -> Result<Self, Error> {
        Ok(Self { absolute: Some(limit(error, "an absolute")?), ..self })
    }

    /// The limits that a front end was given. An error has its name for the one at fault.
    #[cfg(feature = "read")]
    pub(crate) fn of_limits(
        (ulps, relative, absolute): (Option<u64>, Option<f64>, Option<f64>),
        [relative_name, absolute_name]: [&str; 2],
    ) -> Result<Self, Error> {
        let mut tolerance = Self::default();
        if let Some(ulps) = ulps {
            tolerance = tolerance.with_max_ulps(ulps);
        }
        if let Some(share) = relative {
            tolerance = tolerance.with_max_rel(share).map_err(|error| error.at(relative_name.into()))?;
        }
        if let Some(distance) = absolute {
            tolerance = tolerance.with_max_abs(distance).map_err(|error| error.at(absolute_name.into()))?;
        }
        Ok(tolerance)
    }

    /// The limit in ulps, if one was set.
    pub fn max_ulps(&self) -> Option<u64> {
        self.ulps
    }

    /// The relative limit, if one was set. The default that applies when no limit is set doesn't count.
    pub fn max_rel(&self) -> Option<f64> {
        self.relative
    }

    /// The absolute limit, if one was set.
    pub fn max_abs(&self) -> Option<f64> {
        self.absolute
    }

    /// The relative limit for claims with so many bits of precision, if there is one.
    #[inline]
    pub(crate) fn relative_limit(&self, digits: i32) -> Option<f64> {
        match (self.ulps, self.relative, self.absolute) {
            (None, None, None) => Some(pow2(-(digits / 2))),
            _ => self.relative,
        }
    }

    /// Whether a distance in `F` is surely close: the usual case, tested without a branch.
    #[inline]
    pub(super) fn is_well_within<F: Float>(&self, claim: f64, truth: f64) -> bool {
        let relative = self.relative_limit(F::DIGITS).unwrap_or(0.0);
        // In this window nothing overflows, and a limit that underflows is below the left side.
        ((claim - truth).abs() + TRUTH_ERROR * truth < SAFE_SHARE * relative * truth)
            & (claim >= 0.0)
            & (truth >= pow2(-900))
            & (truth <= pow2(F::GREATEST_EXPONENT))
            & (relative <= 1.0)
    }
}

fn limit(value: f64, kind: &str) -> Result<f64, Error> {
    if value.is_finite() && value >= 0.0 {
        Ok(value)
    } else {
        Err(Error::invalid(format!("{kind} tolerance must be finite and not negative, but is {value:?}")))
    }
}
