//! The binary, run as a user runs it.

mod advice;
mod assumptions;
mod audit;
mod baselines;
mod batches;
mod casts;
mod check;
mod collections;
#[cfg(unix)]
mod functions;
mod goals;
mod grid_sources;
mod grids;
mod ldtk;
mod level_files;
mod misreads;
mod outputs;
mod pictures;
mod queries;
mod query_files;
mod replays;
mod settings;
mod shaping;
mod stored;
mod tiled;
mod tiled_keys;
#[cfg(unix)]
mod unix;
mod verdicts;
#[cfg(windows)]
mod windows;
mod worlds;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// A scratch folder to run commands in.
struct Desk(tempfile::TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, content);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_segdist"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        // Under load, Wine now and then fails to start a process, with this code.
        const INTERNAL_ERROR: i32 = 1359;
        let attempt = || self.command(arguments).output();
        let output = attempt().or_else(|error| {
            if error.raw_os_error() == Some(INTERNAL_ERROR) { attempt() } else { Err(error) }
        });
        Run::from(output.unwrap())
    }

    /// Checks one file, which must be read, and gives its part of the JSON.
    #[track_caller]
    fn check(&self, arguments: &str) -> Value {
        self.run(&format!("check --format json --exit-zero {arguments}")).exits(0).json()["files"][0].take()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Asserts exit 2, with a message that has all of these parts.
    #[track_caller]
    fn refuses(self, parts: &[&str]) -> Self {
        assert!(
            self.code == 2 && parts.iter().all(|part| self.err.contains(part)),
            "exit {}, wanted {parts:?} in: {}",
            self.code,
            self.err
        );
        self
    }

    fn json(&self) -> Value {
        let document: Value = serde_json::from_str(&self.out).unwrap();
        assert_eq!(document["version"], 1);
        document
    }
}

/// Checks a level that is given as text.
#[track_caller]
fn check(content: impl AsRef<[u8]>, flags: &str) -> Value {
    Desk::with("level.txt", content).check(&format!("level.txt {flags}"))
}

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Whether the only finding is that an agent is inside a solid.
fn is_inside_solid(file: &Value) -> bool {
    matches!(&file["findings"].as_array().unwrap()[..], [only] if only["message"].as_str().unwrap().contains("inside"))
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::new();
    let script = desk.run("completions bash").exits(0).out;
    for command in ["distance", "certify", "audit", "generate", "check", "completions"] {
        assert!(
            desk.run(&format!("{command} --help")).exits(0).out.contains("Example")
                && script.contains(command)
        );
    }
}
