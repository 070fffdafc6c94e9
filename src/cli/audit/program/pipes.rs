//! Queries on a program's stdin, and answers on its stdout.

use std::io::{BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::answers::{Answers, Failure, next_line};
use super::group::ProcessGroup;
use super::watchdog::{POLL, Watchdog};

pub fn converse(
    group: &mut ProcessGroup,
    (stdin, stdout): (Option<ChildStdin>, Option<ChildStdout>),
    input: String,
    answers: &mut Answers,
    mut watchdog: Watchdog,
) -> Result<(), Failure> {
    // Each pipe gets a thread, so a program that reads all its input first can't deadlock us.
    // None is joined, since a grandchild could hold its pipe open for ever.
    let (sender, received) = mpsc::sync_channel(1024);
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    thread::spawn(move || {
        let mut stdout = BufReader::new(stdout?);
        std::iter::from_fn(|| next_line(&mut stdout)).try_for_each(|line| sender.send(line)).ok()
    });

    loop {
        match received.recv_timeout(POLL) {
            Ok(line) => answers.take(line)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match group.try_wait().map_err(Failure::Start)? {
                Some(status) if status.success() => return answers.finish(),
                Some(status) => return Err(Failure::Crash(status)),
                None => thread::sleep(POLL / 20),
            },
        }
        watchdog.check(answers.list.len() as u64)?;
    }
}
