//! Text that holds several levels.

use serde_json::{Value, json};

use crate::{Desk, each};

const ENDS: &str = "--tiles --start S --goal E";
const GOOD: &str = "#####\n#S.E#\n#####\n";
const SEALED: &str = "######\n#S#.E#\n######\n";

fn files(text: &str, flags: &str) -> Value {
    let run = Desk::with("set", text).run(&format!("check set --format json {flags}"));
    run.json()["files"].take()
}

#[test]
fn empty_lines_and_captions_part_levels() {
    for parting in [
        "\n",
        "\n\n\n",
        "  \n",
        "; 12\n",
        "\n; a #1 puzzle\n\n",
        "Level 2\n",
        "Title: Two\nAuthor: Nobody\n",
        "2\n",
        "---\n",
    ] {
        for line_end in ["\n", "\r\n"] {
            let files = files(
                &format!("{parting}{GOOD}{parting}{SEALED}{parting}{GOOD}").replace('\n', line_end),
                ENDS,
            );
            assert_eq!(each(&files, "file"), json!(["set#1", "set#2", "set#3"]), "{parting:?}");
            assert_eq!(each(&files, "verdict"), json!(["passed", "failed", "passed"]), "{parting:?}");
            assert_eq!(
                (&files[2]["reach"]["start"]["cell"], &files[2]["warnings"]),
                (&json!([1, 1]), &json!([]))
            );
        }
    }
    let numbers = files(
        "2,0,13\n99,99,99\n0,0,1\n\nmap two\n2,1,13\n",
        "--tiles --start 2 --goal 13 --solid 1 --open 99",
    );
    assert_eq!(each(&numbers, "verdict"), json!(["passed", "failed"]));
}

#[test]
fn one_level_is_not_parted() {
    for (text, verdict) in
        [("S.E.\nwall\nS.E.\n", "undecided"), ("S.E\n~~~\nS.E\n", "undecided"), ("S..\n\n..E\n", "failed")]
    {
        let files = files(text, ENDS);
        assert_eq!((each(&files, "file"), &files[0]["verdict"]), (json!(["set"]), &json!(verdict)), "{text}");
    }
}

#[test]
fn a_bad_level_stops_no_other() {
    let desk = Desk::with("set", format!("{GOOD}\n#.E#\n\n{GOOD}\nS\u{1}E\n"));
    let run = desk
        .run(&format!("check set {ENDS} --open ~"))
        .refuses(&["set#2: no layer named \"S\"", "set#4: line 11"]);
    assert!(run.out.contains("set#3: passed") && run.out.contains("2 of 4 levels failed"));
}

#[test]
fn a_level_can_be_picked() {
    let desk = Desk::with("set", format!("{GOOD}\n{SEALED}"));
    assert!(desk.run(&format!("check set {ENDS} --level 1")).exits(0).out.starts_with("set#1: passed"));
    desk.run(&format!("check set {ENDS} --level 2")).exits(1);
    desk.run(&format!("check set {ENDS} --level 3")).refuses(&["no level \"3\"; the levels are 1, 2"]);
    Desk::with("one", GOOD).run(&format!("check one {ENDS} --level 2")).refuses(&["read as one level"]);
}

#[test]
fn each_level_has_its_own_picture_and_baseline() {
    let desk = Desk::with("set.txt", format!("{GOOD}\n{SEALED}"));
    desk.run(&format!("check set.txt {ENDS} --svg all.svg")).refuses(&["2 levels", "--svg needs a folder"]);
    desk.run(&format!("check set.txt {ENDS} --svg second.svg --level 2")).exits(1);
    desk.run(&format!("check set.txt {ENDS} --svg drawn/")).exits(1);
    assert_eq!(desk.read("drawn/set#2.svg"), desk.read("second.svg"));
    desk.run(&format!("check set.txt {ENDS} --svg drawn/ --svg-only-failed")).exits(1);
    assert!(!desk.path("drawn/set#1.svg").exists() && desk.path("drawn/set#2.svg").exists());

    desk.run(&format!("check set.txt {ENDS} --format json --output known.json")).exits(1);
    desk.run(&format!("check set.txt {ENDS} --baseline known.json")).exits(0);
    desk.write("set.txt", format!("{SEALED}\n{GOOD}"));
    desk.run(&format!("check set.txt {ENDS} --baseline known.json")).exits(1);
}

#[test]
fn a_thousand_levels_pass_and_too_many_are_refused() {
    let run = Desk::with("set", format!("{GOOD}\n").repeat(1000)).run(&format!("check set {ENDS} --quiet"));
    assert_eq!(run.exits(0).out.trim(), "0 of 1000 levels failed");
    Desk::with("set", "SE\n\n".repeat(100_001))
        .run(&format!("check set {ENDS}"))
        .refuses(&["limit of 100000"]);
}
