//! A program and the processes that it starts, which are stopped together.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// It leads a process group.
#[cfg(unix)]
pub struct ProcessGroup(std::process::Child);

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        let mut child = std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        Ok((Self(child), pipes))
    }

    /// How the program itself ended, if it has.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }

    pub fn is_alive(&self) -> bool {
        rustix::process::test_kill_process_group(rustix::process::Pid::from_child(&self.0)).is_ok()
    }

    pub fn kill(mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = (kill_process_group(Pid::from_child(&self.0), Signal::KILL), self.0.kill(), self.0.wait());
    }
}

/// It runs in a job object.
#[cfg(windows)]
pub struct ProcessGroup(Box<dyn process_wrap::std::ChildWrapper>);

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<(Self, Pipes)> {
        use process_wrap::std::{CommandWrap, JobObject};
        let mut job = CommandWrap::from(command).wrap(JobObject).spawn()?;
        let pipes = (job.stdin().take(), job.stdout().take(), job.stderr().take());
        Ok((Self(job), pipes))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }

    /// A job's handle never comes to stand for another, so it is safe to keep.
    pub fn is_alive(&self) -> bool {
        true
    }

    pub fn kill(mut self) {
        let _ = (self.0.start_kill(), self.0.inner_mut().wait());
    }
}
