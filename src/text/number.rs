//! Numbers as people and programs write them.

use crate::Scalar;

/// Why text isn't a usable number, as the end of a sentence about it.
pub type Fault = &'static str;

const NOT_A_NUMBER: Fault = "is not a number";

/// A scalar that can be read from text, with a single rounding.
pub trait FromText: Scalar + Default + std::str::FromStr {
    const OUT_OF_RANGE: Fault;

    /// Reads text that `tidy` has cleaned.
    fn from_tidy(text: &str) -> Result<Self, Fault>;
    fn is_finite(self) -> bool;
}

macro_rules! float {
    ($type:ty, $out_of_range:literal) => {
        impl FromText for $type {
            const OUT_OF_RANGE: Fault = $out_of_range;

            fn from_tidy(text: &str) -> Result<Self, Fault> {
                if is_hex(text) {
                    hex(text).map(|x| x as Self)
                } else {
                    text.parse().map_err(|_| NOT_A_NUMBER)
                }
            }

            fn is_finite(self) -> bool {
                self.is_finite()
            }
        }
    };
}
float!(f32, "overflows f32");
float!(f64, "overflows f64");

impl FromText for i64 {
    const OUT_OF_RANGE: Fault = "overflows i64";

    /// Also takes whole numbers written as `5.0` or `1e3`, without passing through a float.
    fn from_tidy(text: &str) -> Result<Self, Fault> {
        const FRACTION: Fault = "is not a whole number, which i64 needs";
        let approximate = f64::from_tidy(text)?;
        if !approximate.is_finite() {
            return Err(non_finite::<Self>(text));
        }
        if is_hex(text) {
            let whole = Self::try_from(approximate as i128).map_err(|_| Self::OUT_OF_RANGE);
            return if approximate.fract() == 0.0 { whole } else { Err(FRACTION) };
        }
        let (significand, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let digits = format!("{whole}{fraction}");
        let significant = digits.trim_end_matches('0');
        if significant.trim_start_matches(['+', '-']).is_empty() {
            return Ok(0);
        }
        let shift = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
        let zeros = exponent
            .parse::<i64>()
            .ok()
            .and_then(|exponent| u32::try_from(exponent.checked_add(shift)?).ok());
        let power = 10i64.checked_pow(zeros.ok_or(FRACTION)?);
        significant
            .parse::<Self>()
            .ok()
            .zip(power)
            .and_then(|(x, power)| x.checked_mul(power))
            .ok_or(Self::OUT_OF_RANGE)
    }

    fn is_finite(self) -> bool {
        true
    }
}

fn is_hex(text: &str) -> bool {
    text.trim_start_matches(['+', '-']).starts_with("0x")
}

fn hex(text: &str) -> Result<f64, Fault> {
    let with_exponent = if text.contains('p') { text.to_owned() } else { format!("{text}p0") };
    // The parser's exponent arithmetic is only safe for exponents of ordinary length.
    let is_ordinary = with_exponent.split_once('p').is_some_and(|(_, exponent)| exponent.len() <= 6);
    let value = is_ordinary.then(|| hexf_parse::parse_hexf64(&with_exponent, false).ok());
    value.flatten().ok_or("is not a hex float that f64 holds exactly")
}

/// Rewrites a number the way Rust reads it. A comma counts as a decimal mark.
fn tidy(text: &str) -> String {
    let bare = text.trim_matches(|c: char| c.is_whitespace() || "'\"=\u{feff}\u{200b}".contains(c));
    let text =
        bare.to_lowercase().replace(['\u{2212}', '\u{2013}'], "-").replace('∞', "inf").replace(',', ".");
    let magnitude = text.trim_start_matches(['+', '-']);
    // The spellings of C runtimes.
    if ["nan(", "1.#ind", "1.#qnan", "1.#snan"].iter().any(|start| magnitude.starts_with(start)) {
        return "nan".into();
    }
    if magnitude.starts_with("1.#inf") {
        return format!("{}inf", &text[..text.len() - magnitude.len()]);
    }
    let may_have_suffix = !is_hex(&text) || text.contains('p');
    match text.strip_suffix(['f', 'd']) {
        Some(number) if may_have_suffix && number.ends_with(|c: char| c.is_ascii_digit() || c == '.') => {
            number.into()
        }
        _ => text,
    }
}

fn non_finite<T: FromText>(text: &str) -> Fault {
    match tidy(text) {
        text if text.contains("nan") => "is NaN, but coordinates must be finite",
        text if text.contains("inf") => "is infinite, but coordinates must be finite",
        _ => T::OUT_OF_RANGE,
    }
}

/// Reads any number, NaN and infinities included.
#[inline]
pub fn any<T: FromText>(text: &str) -> Result<T, Fault> {
    text.parse().or_else(|_| T::from_tidy(&tidy(text)))
}

/// Reads a coordinate.
#[inline]
pub fn finite<T: FromText>(text: &str) -> Result<T, Fault> {
    any(text).and_then(|value: T| if value.is_finite() { Ok(value) } else { Err(non_finite::<T>(text)) })
}

/// Reads a coordinate of a format that programs write, where a comma is never a decimal mark.
#[inline]
pub fn finite_without_comma(text: &str) -> Result<f64, Fault> {
    if text.contains(',') { Err("has a comma, which numbers in this format never do") } else { finite(text) }
}

/// Reads the outcome of a test.
#[cfg(feature = "audit")]
pub fn flag(text: &str) -> Result<bool, Fault> {
    match (&*tidy(text), any::<f64>(text)) {
        ("true", _) | (_, Ok(1.0)) => Ok(true),
        ("false", _) | (_, Ok(0.0)) => Ok(false),
        _ => Err("is none of true, false, 1 and 0"),
    }
}

/// A float for JSON, which has no numbers for the non-finite ones.
pub fn json_float(value: f64) -> serde_json::Value {
    if value.is_finite() { value.into() } else { value.to_string().into() }
}
