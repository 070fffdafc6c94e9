//! Runs a formula on each number type in turn, until one is certain.

/// Evaluates an expression of type `Option<_>` with `$n` standing for each number type in turn,
/// cheapest first, and gives the first answer. Only the last type can allocate. It is
/// [`Long`](super::Long), unless another exact type is named.
macro_rules! decide {
    ($n:ident => $formula:expr) => {
        $crate::number::decide!($n up to Long => $formula)
    };
    ($n:ident up to $exact:ident => $formula:expr) => {
        $crate::number::attempt!(Ball, $n => $formula).unwrap_or_else(|| {
            $crate::number::rarely(|| {
                $crate::number::shortcut!(Small, $n => $formula)
                    .or_else(|| $crate::number::shortcut!(WideBall, $n => $formula))
                    .unwrap_or_else(|| $crate::number::certain($crate::number::attempt!($exact, $n => $formula)))
            })
        })
    };
}

/// [`decide`] for a formula that is known to be too close to zero for floats.
macro_rules! decide_near_zero {
    ($n:ident => $formula:expr) => {
        $crate::number::shortcut!(Small, $n => $formula)
            .unwrap_or_else(|| $crate::number::certain($crate::number::attempt!(Long, $n => $formula)))
    };
}

macro_rules! attempt {
    ($type:ident, $n:ident => $formula:expr) => {{
        type $n = $crate::number::$type;
        $formula
    }};
}

/// An attempt that only saves time, so the smallest build leaves it out.
macro_rules! shortcut {
    ($($attempt:tt)*) => {
        if cfg!(segdist_small_code) { None } else { $crate::number::attempt!($($attempt)*) }
    };
}

pub(crate) use attempt;
pub(crate) use decide;
pub(crate) use decide_near_zero;
pub(crate) use shortcut;

/// Keeps a rare path out of its caller's code.
#[cold]
#[inline(never)]
pub(crate) fn rarely<R>(path: impl FnOnce() -> R) -> R {
    path()
}

/// Unwraps a formula that ran on big integers.
pub(crate) fn certain<R>(answer: Option<R>) -> R {
    answer.expect("big integers always know their sign")
}
