//! Runs one job on several threads.

use std::thread;

/// Runs `work` on up to `most` threads, this one included, and waits for them. `limit` is the user's, or 0 for one per core.
pub(crate) fn on_threads(limit: usize, most: u64, work: &(dyn Fn() + Sync)) {
    let threads = if limit == 0 { thread::available_parallelism().map_or(1, usize::from) } else { limit };
    thread::scope(|scope| {
        // The work gets done even where no thread can be started.
        let helpers: Vec<_> = (1..most.min(threads as u64))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        work();
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload));
        }
    })
}
