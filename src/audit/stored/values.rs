//! Names and numbers in a stored report.

use anyhow::{Result, anyhow};
use serde_json::value::RawValue;

use crate::audit::Family;
use crate::text::excerpt;
use crate::words::named;

pub fn family_named(name: &str) -> Result<Family> {
    Ok(named("family", &Family::VARIANTS, name)?)
}

/// A number, or true or false. It keeps its text, so that `f32` and `i64` values pass through unchanged.
pub fn store_value(text: &str) -> Result<Box<RawValue>> {
    let is_special = text.parse::<f64>().is_ok_and(|number| !number.is_finite());
    Ok(RawValue::from_string(if is_special { format!("\"{text}\"") } else { text.into() })?)
}

pub fn load_number(value: &RawValue) -> Result<String> {
    let text = value.get().trim_matches('"');
    text.parse::<f64>()
        .map(|_| text.into())
        .map_err(|_| anyhow!("{} is not a number", excerpt(text.as_bytes())))
}
