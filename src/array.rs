//! Makes and maps small arrays of `Copy` values.
//!
//! The standard `from_fn` and `map` must drop a half-made array, which takes them some ten functions for each
//! closure. Code that is compiled for every scalar and dimension uses these, which take one or two.

/// As [`core::array::from_fn`]. `N` can't be 0.
#[inline]
pub(crate) fn from_fn<T: Copy, const N: usize>(mut value_at: impl FnMut(usize) -> T) -> [T; N] {
    // With one call, the closure is as easy to inline as it can be.
    let (mut values, mut i) = (None, 0);
    while i < N {
        let value = value_at(i);
        match &mut values {
            None => values = Some([value; N]),
            Some(values) => values[i] = value,
        }
        i += 1;
    }
    let Some(values) = values else { unreachable!() };
    values
}

pub(crate) trait Mapped<T, const N: usize> {
    /// As an array's `map`. `N` can't be 0.
    fn mapped<U: Copy>(self, change: impl FnMut(T) -> U) -> [U; N];
}

impl<T: Copy, const N: usize> Mapped<T, N> for [T; N] {
    #[inline]
    fn mapped<U: Copy>(self, mut change: impl FnMut(T) -> U) -> [U; N] {
        from_fn(|i| change(self[i]))
    }
}
