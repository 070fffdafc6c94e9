//! Asks another program for distances, one process for each batch.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use segdist::audit::Query;
use segdist::text::excerpt;
use segdist::text::number::{self, Number};

use super::group::Group;
use crate::input::Coordinate;
use crate::signals::Delay;
use crate::text::Shortest;

/// Room for any `f64` in plain decimal.
const MAX_LINE_BYTES: u64 = 4096;

/// How often to look up from waiting.
const POLL: Duration = Duration::from_millis(20);

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    delay: &'a Delay,
    /// What runs that ended well have left running, such as a server for later runs.
    survivors: Mutex<Vec<Group>>,
}

/// The answers that arrived, and a message if the program misbehaved.
pub struct Reply<F> {
    pub answers: Vec<F>,
    pub failure: Option<String>,
}

enum Failure {
    Start(io::Error),
    Crash(ExitStatus),
    Hang,
    Junk(Vec<u8>),
    TooFew,
    TooMany,
    Interrupted,
}

/// An `f32` is written as the `f64` that equals it, so that it reads back the same as either.
fn query_line<T: Coordinate, const D: usize>(query: &Query<T, D>) -> String {
    let text = |x: &T| {
        if size_of::<T>() == 4 { Shortest::<f64>(x.to_float().into()).to_string() } else { format!("{x:?}") }
    };
    [query.p, query.segment.a, query.segment.b].as_flattened().iter().map(text).collect::<Vec<_>>().join(" ")
        + "\n"
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration, delay: &'a Delay) -> Self {
        Self { command, timeout, delay, survivors: Mutex::default() }
    }

    pub fn kill_survivors(self) {
        self.survivors.into_inner().into_iter().flatten().for_each(Group::kill);
    }

    pub fn ask<T: Coordinate, const D: usize>(
        &self,
        first_case: Option<u64>,
        queries: &[Query<T, D>],
    ) -> Reply<T::Float> {
        let lines: Vec<String> = queries.iter().map(query_line).collect();
        let mut answers = Vec::new();
        let Err(failure) = self.exchange(&lines, &mut answers, true) else {
            return Reply { answers, failure: None };
        };
        let mut reached = answers.len();
        let problem = match failure {
            Failure::Interrupted => return Reply { answers, failure: None },
            Failure::Start(error) => {
                return Reply {
                    answers,
                    failure: Some(format!("can't start {:?}: {error}", self.command[0])),
                };
            }
            Failure::Crash(status) => {
                reached = self.find_crash::<T::Float>(&lines, reached);
                format!("crashed ({status})")
            }
            Failure::Hang if reached == lines.len() => {
                format!("answered, but timed out after {:?} without exiting", self.timeout)
            }
            Failure::Hang => format!("timed out: it gave no answer for {:?} (see --timeout)", self.timeout),
            Failure::Junk(line) => format!("printed {}, which is not a number", excerpt(line.trim_ascii())),
            Failure::TooFew => format!(
                "printed too few lines, {reached} for {} queries, so answers may be out of step",
                lines.len()
            ),
            Failure::TooMany => {
                format!("printed too many lines for {} queries, so answers may be out of step", lines.len())
            }
        };
        let reached = reached.min(lines.len() - 1);
        let case =
            first_case.map_or("while shrinking".into(), |first| format!("case {}", first + reached as u64));
        let query = lines[reached].trim_end();
        let name = &self.command[0];
        let number = reached + 1;
        Reply {
            answers,
            failure: Some(format!(
                "{name:?} {problem}; it had reached query {number} of its batch ({case}): {query}"
            )),
        }
    }

    /// A crash loses buffered answers, so the first unanswered query may be innocent. This finds
    /// the last query of the shortest input that still crashes.
    fn find_crash<F: Number>(&self, lines: &[String], answered: usize) -> usize {
        let mut survives = answered;
        let mut crashes = lines.len();
        while survives + 1 < crashes {
            let middle = survives.midpoint(crashes);
            match self.exchange::<F>(&lines[..middle], &mut Vec::new(), false) {
                Ok(()) => survives = middle,
                Err(Failure::Crash(_)) => crashes = middle,
                Err(_) => return answered,
            }
        }
        survives
    }

    fn exchange<F: Number>(
        &self,
        lines: &[String],
        answers: &mut Vec<F>,
        show_stderr: bool,
    ) -> Result<(), Failure> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(if show_stderr { Stdio::piped() } else { Stdio::null() });
        let (mut child, group) = Group::spawn(&mut command).map_err(Failure::Start)?;
        // Each pipe gets a thread, so a program that reads all its input first can't deadlock us.
        // None is joined, since a grandchild could hold its pipe open for ever.
        let stdin = child.stdin.take();
        let stdout = child.stdout.take();
        let stderr = child.stderr.take();
        let input = lines.concat();
        let (line_sender, received) = mpsc::sync_channel(1024);
        let (stderr_open, stderr_closed) = mpsc::channel::<()>();
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        thread::spawn(move || {
            let _held_until_the_end = stderr_open;
            stderr.map(|mut stderr| io::copy(&mut stderr, &mut io::stderr()))
        });
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout?);
            loop {
                let mut line = Vec::new();
                stdout
                    .by_ref()
                    .take(MAX_LINE_BYTES)
                    .read_until(b'\n', &mut line)
                    .ok()
                    .filter(|&length| length > 0)?;
                if line_sender.send(line).is_err() {
                    return Some(());
                }
            }
        });

        let outcome = self.collect(&mut child, &received, lines.len(), answers);
        if outcome.is_err() {
            group.kill();
        } else if let Ok(mut survivors) = self.survivors.lock() {
            survivors.push(group);
            survivors.retain(Group::is_alive);
        }
        let _ = (child.kill(), child.wait(), stderr_closed.recv_timeout(10 * POLL));
        if outcome.is_err() {
            // A signal may reach the program too, and kill it just before our own handler runs.
            thread::sleep(POLL);
        }
        if self.delay.has_signal() { Err(Failure::Interrupted) } else { outcome }
    }

    fn collect<F: Number>(
        &self,
        child: &mut Child,
        received: &Receiver<Vec<u8>>,
        expected: usize,
        answers: &mut Vec<F>,
    ) -> Result<(), Failure> {
        let accept =
            |line: Vec<u8>, answers: &mut Vec<F>| match number::any(String::from_utf8_lossy(&line).trim()) {
                _ if answers.len() == expected => {
                    if line.trim_ascii().is_empty() {
                        Ok(())
                    } else {
                        Err(Failure::TooMany)
                    }
                }
                Ok(answer) if (line.len() as u64) < MAX_LINE_BYTES => {
                    answers.push(answer);
                    Ok(())
                }
                _ => Err(Failure::Junk(line)),
            };
        let mut last_answer = (Instant::now(), 0);
        let mut unfinished = None;
        loop {
            match received.recv_timeout(POLL) {
                // A crash can cut a number short, so a last line without its end has to wait.
                Ok(line) if !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE_BYTES => {
                    unfinished = Some(line)
                }
                Ok(line) => accept(line, answers)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match child.try_wait().map_err(Failure::Start)? {
                    Some(status) if status.success() => break,
                    Some(status) => return Err(Failure::Crash(status)),
                    None => thread::sleep(POLL / 20),
                },
            }
            if self.delay.has_signal() {
                return Err(Failure::Interrupted);
            } else if answers.len() > last_answer.1 {
                last_answer = (Instant::now(), answers.len());
            } else if last_answer.0.elapsed() > self.timeout {
                return Err(Failure::Hang);
            }
        }
        unfinished.map_or(Ok(()), |line| accept(line, answers))?;
        if answers.len() == expected { Ok(()) } else { Err(Failure::TooFew) }
    }
}
