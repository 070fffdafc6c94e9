//! The caller's memory. Values are copied in and out, so they may be unaligned or overlap.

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

    pub fn set(&self, index: usize, value: X) {
        assert!(index < self.count);
        // SAFETY: `new` was promised room for that many values.
        unsafe { self.start.add(index).write_unaligned(value) }
    }
}
