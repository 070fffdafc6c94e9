//! A program and the processes that it starts, which are stopped together.

use std::io;
use std::process::{Child, Command};

/// The processes of one run of a program.
#[derive(Clone, Copy)]
pub struct ProcessGroup(#[cfg(unix)] rustix::process::Pid);

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        let child = command.process_group(0).spawn()?;
        let leader = rustix::process::Pid::from_child(&child);
        Ok((child, Self(leader)))
    }

    pub fn is_alive(&self) -> bool {
        rustix::process::test_kill_process_group(self.0).is_ok()
    }

    pub fn kill(self) {
        let _ = rustix::process::kill_process_group(self.0, rustix::process::Signal::KILL);
    }
}

/// Elsewhere only the program itself can be stopped.
#[cfg(not(unix))]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self()))
    }

    pub fn is_alive(&self) -> bool {
        false
    }

    pub fn kill(self) {}
}
