//! Lengths in world units.

use core::str::FromStr;

use num_bigint::BigInt;

use crate::Error;
use crate::number::{Dyadic, Fraction, Number};

/// A threshold in world units, which remembers its decimal text.
///
/// Without a grid it stands for the nearest `f64`, as the coordinates do. With one, it stands for
/// the decimal itself: `0.3` at scale 1000 is exactly 300.
///
/// ```
/// use segdist::level::Length;
///
/// assert_eq!("0.3".parse::<Length>()?.value(), Length::new(0.3)?.value());
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Length {
    value: f64,
    pub(crate) decimal: Fraction<Dyadic>,
}

impl Length {
    /// The shortest decimal that rounds to `value`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if it is negative, NaN or infinite.
    pub fn new(value: f64) -> Result<Self, Error> {
        format!("{:e}", value + 0.0).parse()
    }

    /// The nearest `f64`.
    pub fn value(&self) -> f64 {
        self.value
    }
}

impl FromStr for Length {
    type Err = Error;

    /// Reads a non-negative decimal such as `0.05` or `1e-3`, within the range of `f64`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let value = text.parse::<f64>().ok().filter(|x| x.is_finite() && *x >= 0.0)?.abs();
            let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
            let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
            let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
            if value == 0.0 {
                return (digits == BigInt::ZERO)
                    .then(|| Self { value, decimal: Fraction::whole(Dyadic::of(0)) });
            }
            let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
            let power = |exponent: i32| BigInt::from(10).pow(exponent.max(0).unsigned_abs());
            let numerator = Dyadic::integer(digits * power(exponent));
            let denominator = Dyadic::integer(power(-exponent));
            Some(Self { value, decimal: Fraction { numerator, denominator } })
        };
        read().ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a length; write a decimal of 0 or more, such as 0.05"))
        })
    }
}
