//! What the bodies of the exported functions share.

/// Runs the body of a function, with `D` as its number of dimensions.
macro_rules! in_dimensions {
    ($dimensions:ident => $body:expr) => {
        // SAFETY: the header's contract is that each pointer reaches the values that its function names.
        $crate::status::guarded(|| unsafe {
            match $dimensions {
                2 => {
                    const D: usize = 2;
                    $body
                }
                3 => {
                    const D: usize = 3;
                    $body
                }
                other => {
                    Err($crate::status::Failure::invalid(format!("dimensions must be 2 or 3, not {other}")))
                }
            }
        })
    };
}

/// Reads some points, each named as its argument is.
macro_rules! points {
    ([$($point:ident),+]: [$type:ty; $length:expr]) => {
        [$($crate::pointers::Input::<[$type; $length]>::new(stringify!($point), $point, 1)?.at(0)),+]
    };
}

/// Reads some points, and writes the answer to `out`.
macro_rules! answer {
    ($dimensions:ident, [$($point:ident),+]: $type:ty, $out:ident, $query:path $(, $extra:expr)*) => {
        in_dimensions!($dimensions => {
            let points = points!([$($point),+]: [$type; D]);
            $crate::pointers::Output::new("out", $out, 1)?.set(0, $query(points $(, $extra)*)?);
            Ok(())
        })
    };
}

/// Runs the body of a function, with the index in its own type.
macro_rules! with_index {
    ($index:ident, $dimensions:ident, $type:ty => $body:block) => {
        in_dimensions!($dimensions => {
            let $index = $crate::pointers::object("index", $index)?.typed::<$type, D>()?;
            $body
            Ok(())
        })
    };
}
