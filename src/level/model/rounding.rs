//! How wide a crack of rounding is held to be, as a share of the largest coordinate.

use crate::scalar::pow2;

/// In `f64`.
pub(crate) const DOUBLE_ROUNDING: f64 = pow2(-48);

/// In `f32`.
pub(crate) const SINGLE_ROUNDING: f64 = pow2(-22);
