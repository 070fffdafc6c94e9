//! Nothing of the user's is lost, and nothing of ours is left behind.

use std::fs::{self, File};

use crate::{Desk, Run};

pub const QUERIES: &str = "px,py,ax,ay,bx,by\n3,4,0,0,0,0\n";
pub const RESULT: &str = "row,distance,region,t,cx,cy\n1,5.0,degenerate,0.0,0.0,0.0\n";
const LEVEL: &str = r#"{"type":"Point","coordinates":[1,2]}"#;

impl Desk {
    pub fn listing(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn a_run_that_judged_nothing_writes_nothing() {
    let desk = Desk::with("keep.csv", "old");
    desk.write("keep.json", "old");
    for command in ["./typo", if cfg!(windows) { "cmd /c exit 1" } else { "false" }] {
        desk.run(&format!("audit --save keep.csv --output keep.json --svg new.svg -- {command}")).exits(2);
    }
    desk.run("check typo.json --output keep.json").refuses(&["typo.json"]);
    assert_eq!(desk.listing(), ["keep.csv", "keep.json"]);
    assert_eq!([desk.read("keep.csv"), desk.read("keep.json")], ["old", "old"]);
}

#[test]
fn an_input_is_never_replaced_whatever_names_it() {
    let files = [("in.csv", QUERIES), ("ad.sh", "sed 's/.*/0/'"), ("a.json", LEVEL), ("b.json", LEVEL)];
    let desk = Desk::new();
    files.iter().for_each(|(name, content)| desk.write(name, content));
    fs::hard_link(desk.path("in.csv"), desk.path("hard.csv")).unwrap();
    for (arguments, stdin) in [
        ("distance - --output in.csv", "in.csv"),
        ("distance - --output hard.csv", "in.csv"),
        ("check - --svg a.json", "a.json"),
        ("distance in.csv --output hard.csv", "b.json"),
        ("distance in.csv --output ./in.csv", "b.json"),
        ("audit --save ad.sh -- sh ad.sh", "b.json"),
        ("audit --svg in.csv", "b.json"),
        ("check --svg a.json b.json", "in.csv"),
        ("check --output a.json b.json", "in.csv"),
    ] {
        let run = desk.command(arguments).stdin(File::open(desk.path(stdin)).unwrap()).output().unwrap();
        Run::from(run).refuses(&["choose another name"]);
        assert!(files.iter().all(|(name, content)| desk.read(name) == *content), "{arguments}");
    }
}

#[test]
fn our_own_results_are_replaced() {
    let desk = Desk::with("a.csv", "layer,x,y\nwall,0,0\nspawn,0,1\n");
    for format in ["csv", "json", "table", "csv"] {
        desk.run(&format!("check a.csv --radius 2 --format {format} --output out --svg picture")).exits(1);
    }
    assert!(desk.read("out").starts_with("file,rule"));
    desk.run("check a.csv --svg pictures/").exits(0);
    assert!(desk.read("pictures/a.svg").starts_with("<svg"));
}

#[test]
fn an_open_log_is_appended_to() {
    let desk = Desk::with("in.csv", QUERIES);
    desk.write("log", "earlier\n");
    let log = File::options().append(true).open(desk.path("log")).unwrap();
    Run::from(desk.command("distance in.csv --format csv --output log").stdout(log).output().unwrap())
        .exits(0);
    assert_eq!(desk.read("log"), format!("earlier\n{RESULT}"));
}

#[test]
fn a_read_only_file_is_kept() {
    let desk = Desk::with("in.csv", QUERIES);
    desk.write("out.csv", "old");
    let mut permissions = fs::metadata(desk.path("out.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("out.csv"), permissions).unwrap();
    desk.run("distance in.csv --output out.csv").refuses(&["out.csv", "read-only"]);
    assert_eq!(desk.read("out.csv"), "old");
}
