//! Decides when to stop waiting for a program.

use std::time::{Duration, Instant};

use super::answers::Failure;
use crate::cli::signals::Delay;

/// How often to look up from waiting.
pub const POLL: Duration = Duration::from_millis(20);

pub struct Watchdog<'a> {
    timeout: Duration,
    delay: &'a Delay,
    progress: u64,
    since: Instant,
}

impl<'a> Watchdog<'a> {
    pub fn new(timeout: Duration, delay: &'a Delay) -> Self {
        Self { timeout, delay, progress: 0, since: Instant::now() }
    }

    /// Fails on a signal, or if `progress` has stopped growing for too long.
    pub fn check(&mut self, progress: u64) -> Result<(), Failure> {
        if self.delay.has_signal() {
            return Err(Failure::Interrupted);
        } else if progress > self.progress {
            self.progress = progress;
            self.since = Instant::now();
        } else if self.since.elapsed() > self.timeout {
            return Err(Failure::Hang);
        }
        Ok(())
    }
}
