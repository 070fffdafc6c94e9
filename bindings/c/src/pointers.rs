//! The caller's memory. Values are copied in and out, so they may be unaligned or overlap.

use std::ops::Range;

use crate::status::{Failure, Outcome, SegdistStatus};

fn require_array<X>(name: &str, pointer: *const X, count: usize) -> Outcome {
    if pointer.is_null() && count > 0 {
        return Err(Failure { status: SegdistStatus::NullPointer, message: format!("{name} is null") });
    }
    match std::alloc::Layout::array::<X>(count) {
        Ok(_) => Ok(()),
        Err(_) => Err(Failure::invalid(format!("{name} can't have {count} values: no array is that long"))),
    }
}

/// Something that this library made, such as an index.
///
/// # Safety
///
/// Unless it is null, `pointer` must be such an object, which isn't freed while this is used.
pub unsafe fn object<'a, X>(name: &str, pointer: *const X) -> Outcome<&'a X> {
    require_array(name, pointer, 1)?;
    // SAFETY: the caller promised.
    Ok(unsafe { &*pointer })
}

/// Values to read.
#[derive(Clone, Copy)]
pub struct Input<X> {
    start: *const X,
    pub count: usize,
}

impl<X: Copy> Input<X> {
    /// # Safety
    ///
    /// Unless it is null, `start` must reach `count` values of `X` for as long as this is used.
    pub unsafe fn new<Any>(name: &str, start: *const Any, count: usize) -> Outcome<Self> {
        require_array(name, start.cast::<X>(), count)?;
        Ok(Self { start: start.cast(), count })
    }

    pub fn at(self, index: usize) -> X {
        assert!(index < self.count);
        // SAFETY: `new` was promised that many values.
        unsafe { self.start.add(index).read_unaligned() }
    }

    pub fn iter(self) -> impl Iterator<Item = X> {
        (0..self.count).map(move |index| self.at(index))
    }

    /// The addresses of the values from an index on.
    pub fn addresses_from(self, index: usize) -> Range<usize> {
        self.start.wrapping_add(index).addr()..self.start.wrapping_add(self.count).addr()
    }
}

/// Room for results.
pub struct Output<X> {
    start: *mut X,
    count: usize,
}

impl<X> Output<X> {
    /// # Safety
    ///
    /// Unless it is null, `start` must have room for `count` values for as long as this is used.
    pub unsafe fn new(name: &str, start: *mut X, count: usize) -> Outcome<Self> {
        require_array(name, start, count)?;
        Ok(Self { start, count })
    }

    /// The addresses of the first `count` results.
    pub fn addresses_to(&self, count: usize) -> Range<usize> {
        self.start.addr()..self.start.wrapping_add(count).addr()
    }

    /// Writes as many values as there is room for.
    pub fn fill(&self, values: impl IntoIterator<Item = X>) {
        (0..self.count).zip(values).for_each(|(index, value)| self.set(index, value));
    }

    pub fn set(&self, index: usize, value: X) {
        assert!(index < self.count);
        // SAFETY: `new` was promised room for that many values.
        unsafe { self.start.add(index).write_unaligned(value) }
    }
}
