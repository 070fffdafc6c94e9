//! An index of any type and dimension, and the functions that take no coordinates.

use std::any::{Any, type_name};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use segdist::{Scalar, SegmentIndex};

use crate::pointers::{Output, object};
use crate::status::{Failure, Outcome, SegdistStatus, guarded};

/// Segments that answer queries exactly. They are numbered in the order given, and keep their numbers.
/// Every call must have the type and dimensions that it was made with. Threads can share it.
pub struct SegdistIndex(Box<dyn AnyIndex>);

trait AnyIndex: Any + Send + Sync {
    fn kind(&self) -> String;
    fn count(&self) -> usize;
    fn remove(&self, number: usize) -> bool;
}

pub struct Shared<T, const D: usize>(RwLock<SegmentIndex<T, D>>);

impl<T, const D: usize> Shared<T, D> {
    pub fn read(&self) -> RwLockReadGuard<'_, SegmentIndex<T, D>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, SegmentIndex<T, D>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn kind<T, const D: usize>() -> String {
    format!("{} in {D}D", type_name::<T>())
}

impl<T: Scalar, const D: usize> AnyIndex for Shared<T, D> {
    fn kind(&self) -> String {
        kind::<T, D>()
    }

    fn count(&self) -> usize {
        self.read().len()
    }

    fn remove(&self, number: usize) -> bool {
        self.write().remove(number).is_some()
    }
}

impl SegdistIndex {
    pub fn boxed<T: Scalar, const D: usize>(index: SegmentIndex<T, D>) -> *mut Self {
        Box::into_raw(Box::new(Self(Box::new(Shared(RwLock::new(index))))))
    }

    pub fn typed<T: Scalar, const D: usize>(&self) -> Outcome<&Shared<T, D>> {
        let refusal = || {
            Failure::invalid(format!("the index is {}, but the call is {}", self.0.kind(), kind::<T, D>()))
        };
        (&*self.0 as &dyn Any).downcast_ref().ok_or_else(refusal)
    }
}

/// Looks up a number that C gave.
pub fn numbered<X>(number: u64, find: impl FnOnce(usize) -> Option<X>) -> Outcome<X> {
    let found = usize::try_from(number).ok().and_then(find);
    found.ok_or_else(|| Failure::invalid(format!("the index has no segment {number}")))
}

/// Writes how many segments an index has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_index_count(index: *const SegdistIndex, out: *mut usize) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        Output::new("out", out, 1)?.set(0, object("index", index)?.0.count());
        Ok(())
    })
}

/// Takes out a segment, or fails if there is none with this number. The number is never given again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_index_remove(index: *mut SegdistIndex, number: u64) -> SegdistStatus {
    guarded(|| {
        // SAFETY: the header's contract is that each pointer reaches the values that this function names.
        let index = unsafe { object("index", index)? };
        numbered(number, |number| index.0.remove(number).then_some(()))
    })
}

/// Frees an index that no other thread is using. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_index_free(index: *mut SegdistIndex) {
    if !index.is_null() {
        // SAFETY: it came from `into_raw`.
        drop(unsafe { Box::from_raw(index) });
    }
}
