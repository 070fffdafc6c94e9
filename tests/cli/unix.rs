//! Signals, links and descriptors, which only Unix has in this form.

use std::io::Write;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::outputs::{QUERIES, RESULT};
use crate::{Desk, Run};

impl Desk {
    /// Runs a line of shell, in which `$S` is the binary.
    fn shell(&self, line: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("S", env!("CARGO_BIN_EXE_segdist")).current_dir(self.0.path());
        Run::from(shell.output().unwrap())
    }
}

#[test]
fn an_input_is_never_replaced_through_a_link_a_descriptor_or_a_script() {
    let files = [("in.csv", QUERIES), ("ad.sh", "sed 's/.*/0/'")];
    let desk = Desk::new();
    files.iter().for_each(|(name, content)| desk.write(name, content));
    symlink("in.csv", desk.path("soft.csv")).unwrap();
    for line in [
        "$S certify /dev/stdin --output in.csv < in.csv",
        "$S distance in.csv --output soft.csv",
        "$S audit --output ./ad.sh -- sh -c 'exec sh ad.sh;'",
    ] {
        desk.shell(line).refuses(&["choose another name"]);
        assert!(files.iter().all(|(name, content)| desk.read(name) == *content), "{line}");
    }
}

#[test]
fn a_link_is_followed() {
    let desk = Desk::with("in.csv", QUERIES);
    symlink("new.csv", desk.path("link")).unwrap();
    desk.run("distance in.csv --format csv --output link").exits(0);
    assert_eq!(desk.read("new.csv"), RESULT);
}

#[test]
fn an_open_descriptor_is_appended_to() {
    for (target, redirection) in
        [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/3", "3>>"), ("link", "4>>")]
    {
        let desk = Desk::with("in.csv", QUERIES);
        desk.write("log", "earlier\n");
        symlink("/dev/fd/4", desk.path("link")).unwrap();
        desk.shell(&format!("$S distance in.csv --format csv --output {target} {redirection} log")).exits(0);
        assert_eq!(desk.read("log"), format!("earlier\n{RESULT}"), "{target}");
    }
    let desk = Desk::with("in.csv", QUERIES);
    desk.shell("(echo a; $S distance in.csv --format csv --output /dev/stdout; echo z) > log").exits(0);
    assert_eq!(desk.read("log"), format!("a\n{RESULT}z\n"));
}

#[test]
fn a_signal_leaves_no_file_behind() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let desk = Desk::new();
        let mut child = desk.command("distance - --output out.csv").stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // More than a pipe holds, so the results are under way when this returns.
        stdin.write_all("3,4,0,0,0,0\n".repeat(20_000).as_bytes()).unwrap();
        desk.shell(&format!("kill -{name} {}", child.id())).exits(0);
        // A shell's background jobs ignore Ctrl-C, and pass that on. A bad row ends the run then.
        let _ = stdin.write_all(b"bad\n");
        let status = child.wait().unwrap();
        assert!(status.signal() == Some(number) || (name == "INT" && status.code() == Some(2)));
        assert_eq!(desk.listing(), [""; 0]);
    }
}

#[test]
fn a_stopped_program_takes_its_children_with_it() {
    // Each run leaves a child, which would speak through descriptor 3 if it lived on.
    let child = "(sleep 20; echo survivor >&3) < /dev/null > /dev/null 2>&1 &";
    for (ending, code) in [("kill -INT $PPID", 130), ("kill -TERM $PPID", 143), (":", 2)] {
        let script = format!("{child} if [ -e once ]; then {ending}; sleep 60; fi; : > once; sed 's/.*/0/'");
        let desk = Desk::with("subject.sh", script);
        let audit = "$S audit --family on_line --threads 1 --timeout 2 --format json --output report.json";
        let run = desk.shell(&format!("{audit} -- sh subject.sh 3>&1; exit $?")).exits(code);
        assert_eq!(run.out, "");
        assert_eq!(desk.listing(), ["once", "report.json", "subject.sh"]);
        assert!(desk.read("report.json").contains("\"complete\":false"));
    }
}
