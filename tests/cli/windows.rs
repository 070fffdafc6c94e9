//! What Windows does in its own way: letter case, wildcards, batch files and jobs.

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::outputs::QUERIES;
use crate::{Desk, Run, each};

/// Answers one query with 0, which is right for the family `on_line`.
const ONE_CASE: &str = "audit --family on_line --cases 1 --format json";

#[test]
fn names_that_differ_in_letter_case_are_one_file() {
    let desk = Desk::with("Data.csv", QUERIES);
    desk.run("distance Data.csv --output data.csv").refuses(&["choose another name"]);
    desk.run("audit --cases 10 --save New.csv --output new.csv").refuses(&["choose another name"]);
    assert_eq!((desk.listing(), desk.read("Data.csv")), (vec!["Data.csv".into()], QUERIES.into()));
    desk.run("distance Data.csv --output NUL").exits(0);
}

#[test]
fn wildcards_are_expanded_in_lists_of_files_only() {
    let desk = Desk::new();
    fs::create_dir(desk.path("seeds[1]")).unwrap();
    for name in ["seeds[1]/a.txt", "seeds[1]/B.TXT", "seeds[1]/c.csv"] {
        desk.write(name, "*.*\n");
    }
    for pattern in ["seeds[1]/*.txt", r"seeds[1]\?.txt"] {
        let files = desk.run(&format!("check {pattern} --tiles --solid * --format json")).exits(0).json();
        assert_eq!(each(&files["files"], "file"), json!([r"seeds[1]\B.TXT", r"seeds[1]\a.txt"]));
    }
    desk.run("check *.tmx").refuses(&["*.tmx", "no file matches"]);

    for shard in ["1", "2"] {
        desk.run(&format!("audit --cases 10 --shard {shard}/2 --format json --output shard-{shard}.json"));
    }
    assert_eq!(desk.run("audit --merge shard-*.json --format json --exit-zero").exits(0).json()["cases"], 10);
}

#[test]
fn a_batch_file_is_found_on_the_path_and_never_replaced() {
    let desk = Desk::new();
    fs::create_dir(desk.path("tools")).unwrap();
    // As with `npx`, a shell script of the same name lies beside it.
    desk.write("tools/zero", "#!/bin/sh\n");
    desk.write("tools/zero.cmd", "@echo 0\r\n");
    let run = |flags: &str| {
        let mut command = desk.command(&format!("{ONE_CASE} {flags} -- zero"));
        Run::from(command.env("PATH", desk.path("tools")).output().unwrap())
    };
    assert_eq!(run("").exits(0).json()["correct"], 1);
    run("--save tools/zero.cmd").refuses(&["choose another name"]);
}

#[test]
fn a_stopped_program_takes_its_children_with_it() {
    // The child prints a note, which is no answer. Then it works for hours, with a file open.
    let child = format!("\"{}\" audit --exponents 0..5000 --cases 9999999999", env!("CARGO_BIN_EXE_segdist"));
    let desk = Desk::with("subject.cmd", format!("@{child} < held 2>&1\r\n"));
    desk.write("held", "");
    // A survivor would hold our pipes too, so there are none.
    let mut command = desk.command(&format!("{ONE_CASE} -- ./subject.cmd"));
    let log = File::create(desk.path("log")).unwrap();
    assert_eq!(command.stdout(Stdio::null()).stderr(log).status().unwrap().code(), Some(2));
    assert!(desk.read("log").contains("note: --exponents"), "{}", desk.read("log"));

    // Windows ends a job in its own time.
    let is_free = |_| {
        thread::sleep(Duration::from_millis(100));
        File::options().write(true).share_mode(0).open(desk.path("held")).is_ok()
    };
    assert!((0..600).any(is_free));
}

#[test]
fn being_killed_leaves_no_file_behind() {
    let desk = Desk::new();
    let mut child = desk.command("distance - --output out.csv").stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // More than a pipe holds, so the results are under way when this returns.
    stdin.write_all("3,4,0,0,0,0\n".repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(desk.listing(), [""; 0]);
}
