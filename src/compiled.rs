//! Lets a public generic function call a copy of its body that was compiled in this crate.
//!
//! Generic code is otherwise compiled by the crate that calls it, with that crate's settings. A
//! game that optimises only its dependencies would get it unoptimised, and rebuild it on every edit.

use core::any::Any;

/// Gives a pointer to a generic function, from a static for each choice of the listed parameters.
///
/// ```text
/// compiled!([T: Scalar, D] measure::<T, D>, fn([T; D]) -> f64)(p)
/// ```
///
/// Each arm shadows a parameter with one of its values. Statics are never generic, so this crate
/// compiles them all, and the linker keeps those that are used.
macro_rules! compiled {
    ([$($parameters:tt)*] $function:expr, $signature:ty) => {
        $crate::compiled::typed::<$signature>($crate::compiled::choose!([$($parameters)*] $function, $signature))
    };
}

macro_rules! choose {
    ([] $function:expr, $signature:ty) => {{
        static ENTRY: $signature = $function;
        &ENTRY as &dyn core::any::Any
    }};
    ([$type:ident: Scalar $(, $($rest:tt)*)?] $($entry:tt)*) => {
        match <$type as $crate::scalar::Repr>::DIGITS {
            24 => { type $type = f32; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
            31 => { type $type = i32; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
            53 => { type $type = f64; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
            _ => { type $type = i64; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
        }
    };
    ([$type:ident: Float $(, $($rest:tt)*)?] $($entry:tt)*) => {
        match <$type as $crate::scalar::Repr>::DIGITS {
            24 => { type $type = f32; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
            _ => { type $type = f64; $crate::compiled::choose!([$($($rest)*)?] $($entry)*) }
        }
    };
    ([$dimension:ident] $($entry:tt)*) => {
        match const { $crate::segment::require_dimension::<$dimension>(); $dimension } {
            2 => { const $dimension: usize = 2; $crate::compiled::choose!([] $($entry)*) }
            _ => { const $dimension: usize = 3; $crate::compiled::choose!([] $($entry)*) }
        }
    };
}

pub(crate) use {choose, compiled};

/// Recovers an entry's type. An optimised build removes the test.
#[inline(always)]
pub(crate) fn typed<F: Copy + 'static>(entry: &dyn Any) -> F {
    match entry.downcast_ref() {
        Some(&function) => function,
        None => unreachable!("every scalar and dimension has an entry"),
    }
}
