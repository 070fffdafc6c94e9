//! Lets a binding give up a long job, as on Ctrl-C. The job ends at its next checkpoint.

#[cfg(feature = "read")]
pub(crate) mod worker;

/// Unwinds if this thread's job was given up. The long loops pass one.
#[inline(always)]
pub(crate) fn checkpoint() {
    #[cfg(feature = "read")]
    worker::checkpoint();
}
