//! Asks another program for answers, one process for each batch.

mod answers;
mod files;
mod group;
mod pipes;
mod watchdog;

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use answers::{AnswerFormat, Answers, Failure};
use anyhow::{Result, bail};
use files::{Files, PLACEHOLDERS};
use group::ProcessGroup;
use watchdog::{POLL, Watchdog};

use super::args::AuditArgs;
use crate::audit::stored::ScalarType;
use crate::certify::answer::Answer;
use crate::cli::signals::Delay;

pub struct Program<'a> {
    command: &'a [OsString],
    executable: OsString,
    format: AnswerFormat,
    uses_files: bool,
    timeout: Duration,
    delay: &'a Delay,
    /// What runs that ended well have left running, such as a server for later runs.
    survivors: Mutex<Vec<ProcessGroup>>,
}

/// The answers that arrived, and a message if the program misbehaved.
pub struct Reply {
    pub answers: Vec<Answer>,
    pub failure: Option<String>,
}

/// Windows finds only an `.exe` by itself, but `npx` and the like are batch files.
fn executable(name: &OsString) -> OsString {
    let is_batch = |end: &OsStr| end.eq_ignore_ascii_case("cmd") || end.eq_ignore_ascii_case("bat");
    match which::which(name) {
        Ok(found) if cfg!(windows) && found.extension().is_some_and(is_batch) => found.into(),
        _ => name.clone(),
    }
}

impl<'a> Program<'a> {
    pub fn new(args: &'a AuditArgs, delay: &'a Delay) -> Result<Self> {
        let format = AnswerFormat {
            returns: args.cases.function().returns(),
            dimensions: args.cases.dim.into(),
            is_single: args.cases.scalar() == ScalarType::F32,
        };
        let program = Self {
            command: &args.command,
            executable: executable(&args.command[0]),
            format,
            uses_files: args.via_files,
            timeout: args.timeout,
            delay,
            survivors: Mutex::default(),
        };
        match PLACEHOLDERS.into_iter().find(|name| !program.mentions(name)) {
            Some(name) if args.via_files => {
                bail!(
                    "--via-files needs {name} in the command, to stand for that file's name; in PowerShell, put it in quotes"
                )
            }
            _ => Ok(program),
        }
    }

    fn mentions(&self, name: &str) -> bool {
        self.command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(name)))
    }

    pub fn kill_survivors(self) {
        self.survivors.into_inner().into_iter().flatten().for_each(ProcessGroup::kill);
    }

    pub fn ask(&self, first_case: Option<u64>, lines: &[String]) -> Reply {
        let mut answers = Answers::new(self.format, lines.len());
        let outcome = self.exchange(lines, &mut answers, true);
        let failure =
            outcome.err().and_then(|failure| self.describe(failure, first_case, lines, answers.list.len()));
        Reply { answers: answers.list, failure }
    }

    /// None for an interruption, which is no fault of the program's.
    fn describe(
        &self,
        failure: Failure,
        first_case: Option<u64>,
        lines: &[String],
        mut reached: usize,
    ) -> Option<String> {
        let name = &self.command[0];
        let printed = if self.uses_files { "wrote" } else { "printed" };
        let count = lines.len();
        let problem = match failure {
            Failure::Interrupted => return None,
            Failure::Start(error) => return Some(format!("can't start {name:?}: {error}")),
            Failure::NoFile(error) => return Some(format!("{name:?} left no file at {{answers}}: {error}")),
            Failure::Crash(status) => {
                reached = self.find_crash(lines, reached);
                format!("crashed ({status})")
            }
            Failure::Hang if reached == count => {
                format!("answered, but timed out after {:?} without exiting", self.timeout)
            }
            Failure::Hang => format!("timed out: it gave no answer for {:?} (see --timeout)", self.timeout),
            Failure::Junk(complaint) => format!("{printed} {complaint}"),
            Failure::TooFew => {
                format!(
                    "{printed} too few lines, {reached} for {count} queries, so answers may be out of step"
                )
            }
            Failure::TooMany => {
                format!("{printed} too many lines for {count} queries, so answers may be out of step")
            }
        };
        let reached = reached.min(count - 1);
        let case = first_case
            .map_or("made from a wrong case".into(), |first| format!("case {}", first + reached as u64));
        let query = lines[reached].trim_end();
        let number = reached + 1;
        let lacks_flag = !self.uses_files && PLACEHOLDERS.iter().any(|name| self.mentions(name));
        let advice = if lacks_flag { "; to have the names of files filled in, pass --via-files" } else { "" };
        Some(format!(
            "{name:?} {problem}; it had reached query {number} of its batch ({case}): {query}{advice}"
        ))
    }

    /// A crash loses buffered answers, so the first unanswered query may be innocent. This finds
    /// the last query of the shortest input that still crashes.
    fn find_crash(&self, lines: &[String], answered: usize) -> usize {
        let mut survives = answered;
        let mut crashes = lines.len();
        while survives + 1 < crashes {
            let middle = survives.midpoint(crashes);
            match self.exchange(&lines[..middle], &mut Answers::new(self.format, middle), false) {
                Ok(()) => survives = middle,
                Err(Failure::Crash(_)) => crashes = middle,
                Err(_) => return answered,
            }
        }
        survives
    }

    fn exchange(&self, lines: &[String], answers: &mut Answers, show_stderr: bool) -> Result<(), Failure> {
        let files = self.uses_files.then(|| Files::create(lines)).transpose().map_err(Failure::Start)?;
        let word = |word: &OsString| files.as_ref().map_or_else(|| word.clone(), |files| files.fill_in(word));
        let pipe_if = |is_used: bool| if is_used { Stdio::piped() } else { Stdio::null() };
        let mut command = Command::new(&self.executable);
        command
            .args(self.command[1..].iter().map(word))
            .stdin(pipe_if(files.is_none()))
            .stdout(pipe_if(files.is_none()))
            .stderr(pipe_if(show_stderr));
        let (mut group, (stdin, stdout, stderr)) = ProcessGroup::spawn(command).map_err(Failure::Start)?;
        let (stderr_open, stderr_closed) = mpsc::channel::<()>();
        thread::spawn(move || {
            let _held_until_the_end = stderr_open;
            stderr.map(|mut stderr| io::copy(&mut stderr, &mut io::stderr()))
        });

        let watchdog = Watchdog::new(self.timeout, self.delay);
        let outcome = match &files {
            Some(files) => files.read(files.wait(&mut group, watchdog), answers),
            None => pipes::converse(&mut group, (stdin, stdout), lines.concat(), answers, watchdog),
        };
        if outcome.is_err() {
            group.kill();
        } else if let Ok(mut survivors) = self.survivors.lock() {
            survivors.push(group);
            survivors.retain(ProcessGroup::is_alive);
        }
        let _ = stderr_closed.recv_timeout(10 * POLL);
        if outcome.is_err() {
            // A signal may reach the program too, and kill it just before our own handler runs.
            thread::sleep(POLL);
        }
        if self.delay.has_signal() { Err(Failure::Interrupted) } else { outcome }
    }
}
