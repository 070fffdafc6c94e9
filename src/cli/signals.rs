//! Puts off Ctrl-C and termination while they would leave files or programs behind.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Handlers {
    /// The last signal that was put off, or 0.
    received: Arc<AtomicUsize>,
    acts_at_once: Arc<AtomicBool>,
    delays: Mutex<usize>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let watch = Handlers { received: Arc::default(), acts_at_once: Arc::default(), delays: Mutex::new(0) };
    // Without a terminal we may be under `nohup`, whose choice a handler would undo.
    let hangup = HANGUP.filter(|_| io::stderr().is_terminal());
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
        // A signal that can't be watched keeps its usual effect.
        let _ = flag::register_conditional_default(signal, watch.acts_at_once.clone());
        let _ = flag::register_usize(signal, watch.received.clone(), signal as usize);
    }
    watch
});

#[cfg(unix)]
const HANGUP: Option<i32> = Some(signal_hook::consts::SIGHUP);
#[cfg(not(unix))]
const HANGUP: Option<i32> = None;

/// While one exists, a signal is only recorded. It takes effect once none is left.
pub struct Delay(());

impl Delay {
    pub fn begin() -> Self {
        let mut delays = HANDLERS.delays.lock().unwrap_or_else(PoisonError::into_inner);
        *delays += 1;
        HANDLERS.acts_at_once.store(false, SeqCst);
        Self(())
    }

    pub fn has_signal(&self) -> bool {
        HANDLERS.received.load(SeqCst) != 0
    }

    /// Ends the delay, and leaves its signal to the caller.
    pub fn take_signal(self) -> Option<Signal> {
        let signal = HANDLERS.received.swap(0, SeqCst);
        (signal != 0).then_some(Signal(signal as i32))
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = HANDLERS.delays.lock().unwrap_or_else(PoisonError::into_inner);
        *delays -= 1;
        if *delays == 0 {
            HANDLERS.acts_at_once.store(true, SeqCst);
            if let signal @ 1.. = HANDLERS.received.load(SeqCst) {
                Signal(signal as i32).take_effect();
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Signal(i32);

impl Signal {
    pub fn is_ctrl_c(self) -> bool {
        self.0 == SIGINT
    }

    /// Ends the process as the signal would have.
    pub fn take_effect(self) {
        let _ = low_level::emulate_default_handler(self.0);
    }
}
