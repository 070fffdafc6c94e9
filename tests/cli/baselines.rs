//! Accepting the findings of an earlier report.

use serde_json::json;

use crate::stored::stored;
use crate::{Desk, each};

const FLAGS: &str = "--tiles --start S --goal E --connected";

/// A level with two goals in one pocket, and its report.
fn desk() -> Desk {
    let desk = Desk::with("cave.txt", "S...#EE\n");
    desk.run(&format!("check cave.txt {FLAGS} --format json --output known.json")).exits(1);
    desk
}

#[test]
fn known_findings_pass_and_a_new_one_fails() {
    let desk = desk();
    let check = format!("check cave.txt {FLAGS} --baseline known.json");
    let run = desk.run(&format!("{check} --deny-warnings")).exits(0);
    assert!(run.out.contains("0 unreachable, 0 pocket; 3 more accepted") && !run.out.contains("error"));
    assert_eq!(run.err, "");
    assert_eq!(desk.run(&format!("{check} --format csv")).exits(0).out.lines().count(), 1);

    desk.write("cave.txt", "S...#EE#E\n");
    let file = desk.check(&format!("cave.txt {FLAGS} --baseline known.json"));
    assert_eq!((&file["accepted"], &file["counts"]), (&json!(3), &json!({"unreachable": 1, "pocket": 1})));
    assert_eq!(each(&file["findings"], "accepted"), json!([null, null, true, true, true]));
    assert_eq!(desk.run(&check).exits(1).out.matches("error").count(), 2);
    assert_eq!(
        desk.check(&format!("cave.txt {FLAGS} --baseline known.json --max-findings 0"))["accepted"],
        3
    );
}

#[test]
fn a_new_report_can_replace_its_baseline_but_a_table_cannot() {
    let desk = desk();
    desk.write("cave.txt", "S...#EE#E\n");
    let check = format!("check cave.txt {FLAGS} --baseline known.json");
    desk.run(&format!("{check} --output known.json")).refuses(&["known.json"]);
    desk.run(&format!("{check} --output known.json --format json")).exits(1);
    desk.run(&check).exits(0);

    desk.write("cave.txt", "S....EE\n");
    assert!(desk.run(&check).exits(0).err.contains("findings of the baseline that are gone: 5"));
}

#[test]
fn a_finding_is_accepted_only_in_its_own_file() {
    let desk = desk();
    desk.write("other.txt", desk.read("cave.txt"));
    let run =
        desk.run(&format!("check ./cave.txt other.txt {FLAGS} --baseline known.json --format json")).exits(1);
    assert_eq!(each(&run.json()["files"], "passed"), json!([true, false]));
    assert!(run.err.contains("other.txt: note: the baseline has no file of this path"), "{}", run.err);
}

#[test]
fn an_entry_accepts_one_finding_and_only_for_its_own_goal() {
    // Both goals are past the same neck.
    let desk = Desk::with("cave.txt", "..#..\n.....\n..#..\n");
    let flags = "cave.txt --tiles --start-at 1,1.5 --goal-at 4,1 --radius 0.75";
    let mut report = desk.run(&format!("check {flags} --format json")).exits(1).json();
    desk.write("known.json", report.to_string());
    let other_goal = flags.replace("4,1", "4,2");
    assert_eq!(desk.check(&format!("{other_goal} --baseline known.json"))["accepted"], 0);

    report["files"][0]["findings"][0].as_object_mut().unwrap().remove("goal");
    desk.write("known.json", report.to_string());
    let both = desk.check(&format!("{other_goal} --goal-at 4,1 --baseline known.json"));
    assert_eq!((&both["accepted"], &both["counts"]), (&json!(1), &json!({"unreachable": 1})));
}

#[test]
fn a_report_of_the_first_release_is_a_baseline() {
    let desk = Desk::with("check_v1_level.geojson", stored("check_v1_level.geojson"));
    let report = stored("check_v1.json");
    let as_powershell_saves: Vec<u8> =
        format!("\u{feff}{report}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [report.as_bytes(), &as_powershell_saves] {
        desk.write("known.json", bytes);
        let rules = "--radius 0.5 --reach --near-miss 0.3 --min-gap 1 --crossings --deny-warnings";
        let file = desk.check(&format!("check_v1_level.geojson {rules} --baseline known.json"));
        assert_eq!((&file["passed"], &file["accepted"]), (&json!(true), &json!(23)));
    }
}

#[test]
fn what_storing_breaks_can_be_accepted() {
    let desk = Desk::with("level.csv", "layer,x,y\nwall,0,0\nwall,0.1,0\nspawn,0.45,0\n");
    let check = "check level.csv --radius 0.25 --survive 1";
    desk.run(&format!("{check} --format json --output known.json")).exits(1);
    assert!(desk.run(&format!("{check} --baseline known.json")).exits(0).out.contains("2 more accepted"));
}

#[test]
fn a_baseline_that_is_not_whole_is_refused() {
    let desk = desk();
    let whole = desk.read("known.json");
    let capped = desk.run(&format!("check cave.txt {FLAGS} --format json --max-findings 2")).out;
    for (text, words) in [
        (&*capped, "only 2 of the 3 findings of \"cave.txt\"; write it again with --max-findings 3"),
        (&whole[..200], "not the whole JSON report"),
        ("", "not the whole JSON report"),
        ("cave.txt: FAILED", "line 1"),
        (&stored("report_v1.json"), "missing field `files`"),
        (&whole.replace("\"version\":1", "\"version\":2"), "version 2"),
    ] {
        desk.write("bad.json", text);
        desk.run(&format!("check cave.txt {FLAGS} --baseline bad.json"))
            .refuses(&["baseline bad.json", words]);
    }
    desk.run(&format!("check cave.txt {FLAGS} --baseline absent.json")).refuses(&["baseline absent.json"]);
}
