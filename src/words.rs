//! Names and lists in messages.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::Error;

/// Defines an enum whose variants each have a name, which it prints as. `VARIANTS` lists them.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $enum:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        pub enum $enum {
            $($(#[$doc])* $variant,)*
        }

        impl $enum {
            #[allow(dead_code, reason = "not every enum is parsed or listed")]
            pub(crate) const VARIANTS: [Self; [$($name),*].len()] = [$(Self::$variant),*];
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }
    };
}

pub(crate) use named_enum;

/// The choice that prints as `text`, in any letter case and with `-` for `_`.
pub(crate) fn named<X: Copy + Display>(kind: &str, choices: &[X], text: &str) -> Result<X, Error> {
    let names: Vec<String> = choices.iter().map(X::to_string).collect();
    let wanted = text.replace('-', "_");
    match names.iter().position(|name| name.eq_ignore_ascii_case(&wanted)) {
        Some(position) => Ok(choices[position]),
        None => Err(Error::invalid(format!("there is no {kind} {text:?}; choose from {}", names.join(", ")))),
    }
}

/// The first few items between commas, and how many more there are.
#[cfg(feature = "index")]
pub(crate) fn listed(mut items: impl Iterator<Item = String>, shown: usize) -> String {
    let first = items.by_ref().take(shown).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        rest => format!("{first} and {rest} more"),
    }
}

/// A value rounded to so many significant digits, unless that would overflow.
#[cfg(any(feature = "index", feature = "audit", test))]
pub(crate) fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().ok().filter(|x: &f64| x.is_finite()).unwrap_or(value)
}

/// The shortest decimal, with no point if it is whole.
#[cfg(feature = "index")]
pub(crate) fn number(value: f64) -> String {
    format!("{:?}", value + 0.0).trim_end_matches(".0").into()
}
