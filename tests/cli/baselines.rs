//! Accepting the findings of an earlier report.

use serde_json::{Value, json};

use crate::stored::{DOOR_RULES, stored};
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

/// How many findings of a level are accepted after a change. A report without causes, as 0.1.0 wrote
/// it, must accept as many.
#[track_caller]
fn accepted_after([level, flags]: [&str; 2], [new_level, new_flags]: [&str; 2]) -> Value {
    let desk = Desk::with("level.txt", level);
    let report = desk.run(&format!("check level.txt {flags} --format json")).exits(1).out;
    let [with_causes, without] =
        [report.clone(), report.replace("\"cause\":", "\"unread\":")].map(|report| {
            desk.write("known.json", report);
            desk.write("level.txt", level);
            assert_eq!(desk.check(&format!("level.txt {flags} --baseline known.json"))["passed"], true);
            desk.write("level.txt", new_level);
            desk.check(&format!("level.txt {new_flags} --baseline known.json"))["accepted"].take()
        });
    assert_eq!(with_causes, without);
    with_causes
}

#[test]
fn a_finding_of_another_cause_is_new() {
    let reach = "--tiles --start S --goal E --radius 0.75";
    let near_a_wall = ".......\n.S.....\n.......\n......E\n.......\n.......\n";
    let sealed = "....#..\n.S..#..\n....#..\n....#.E\n....#..\n....#..\n";
    assert_eq!(accepted_after([near_a_wall, reach], [sealed, reach]), 0);

    let door = "--tiles --start S --goal E --door D=K";
    assert_eq!(accepted_after(["S.DE.K.\n", door], ["S.DE..K\n", door]), 1);
    assert_eq!(accepted_after(["S.DE.K.\n", door], ["S.DE.#K\n", door]), 0);

    let level = |wall: &str| format!("layer,id,wkt\nwall,1,\"POLYGON(({wall}))\"\nspawn,1,POINT(0 1)\n");
    let [touching, inside] = [level("0 0,2 0,2 2,0 2,0 0"), level("-1 0,2 0,2 2,-1 2,-1 0")];
    assert_eq!(accepted_after([&touching, "--radius 1"], [&inside, "--radius 1"]), 0);
}

#[test]
fn a_worse_finding_is_new_and_a_milder_one_is_not() {
    let connected = "--tiles --connected";
    let [small, large] = [".....#.###\n", ".....#...#\n"];
    assert_eq!(accepted_after([small, connected], [large, connected]), 0);
    assert_eq!(accepted_after([large, connected], [small, connected]), 1);

    let neck = "....#....\n....#....\n.........\n....#....\n....#....\n";
    let [narrow, wide] =
        ["0.51", "1.4"].map(|radius| format!("--tiles --start-at 2,2.5 --goal-at 7,2.5 --radius {radius}"));
    assert_eq!(accepted_after([neck, &narrow], [neck, &wide]), 0);
    assert_eq!(accepted_after([neck, &wide], [neck, &narrow]), 1);

    let reach = "--tiles --start S --goal E";
    let [thin, thick] = ["S..#..E\n", "S.##..E\n"];
    assert_eq!(accepted_after([thin, reach], [thick, reach]), 0);
    assert_eq!(accepted_after([thick, reach], [thin, reach]), 1);
}

#[test]
fn a_stored_baseline_with_a_door_and_pockets_accepts_nothing_worse() {
    let level = stored("check_v1_doors.txt");
    let desk = Desk::with("check_v1_doors.txt", &level);
    desk.write("known.json", stored("check_v1_doors.json"));
    let check = format!("check check_v1_doors.txt {DOOR_RULES} --baseline known.json");
    // That release didn't look for pockets at a radius, so the room behind the narrow gap is new.
    let out = desk.run(&check).exits(1).out;
    assert!(
        out.contains("0 unreachable, 1 pocket; 5 more accepted") && out.contains("area 32 can't be reached"),
        "{out}"
    );
    assert!(
        desk.run(&check.replace("0.75", "0.8")).exits(1).err.contains("worse now, or have another cause: 3")
    );
}

#[test]
fn the_entry_of_one_file_is_a_baseline() {
    let desk = desk();
    desk.write("entry.json", desk.check(&format!("cave.txt {FLAGS}")).to_string());
    desk.run(&format!("check cave.txt {FLAGS} --baseline entry.json")).exits(0);
}

#[test]
fn a_report_that_knows_less_never_replaces_its_baseline() {
    let desk = desk();
    desk.write("other.txt", "S#E\n");
    desk.run(&format!("check cave.txt other.txt {FLAGS} --format json --output known.json")).exits(1);
    let before = desk.read("known.json");
    let refuses = |arguments: &str, words: &str| {
        desk.run(&format!("check {arguments} --baseline known.json --format json --output ./known.json"))
            .refuses(&["the baseline was not replaced", words]);
        assert_eq!(desk.read("known.json"), before);
    };
    refuses(&format!("cave.txt {FLAGS}"), "other.txt, which was not listed");
    refuses(
        "cave.txt other.txt --tiles --connected",
        "unreachable findings of cave.txt, and that rule did not run",
    );
    desk.write("other.txt", "S#E#E#E\n");
    refuses(&format!("cave.txt other.txt {FLAGS} --max-findings 1"), "pass --max-findings");
    desk.write("other.txt", "");
    refuses(&format!("cave.txt other.txt {FLAGS}"), "other.txt, which could not be checked");
}
