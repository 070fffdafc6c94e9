//! What a released version wrote opens whole. The files in `tests/data` are never edited.

use serde_json::{Value, json};

use crate::{Desk, each};

/// The flags that `check_v1_doors.json` was written with.
pub const DOOR_RULES: &str = "--tiles --start S --goal E --door D=K --radius 0.75 --connected";

pub fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Asserts that every field of the stored document is there with its value. Others may have come.
#[track_caller]
fn assert_keeps(found: &Value, stored: &Value, path: &str) {
    match (found, stored) {
        (Value::Object(found), Value::Object(stored)) => {
            // Messages may change between releases.
            for (key, value) in stored.iter().filter(|(key, _)| *key != "message") {
                assert_keeps(found.get(key).expect(key), value, &format!("{path}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(stored)) if found.len() == stored.len() => {
            found.iter().zip(stored).for_each(|(found, stored)| assert_keeps(found, stored, path));
        }
        _ => assert_eq!(found, stored, "{path}"),
    }
}

#[test]
fn audit_reports_and_counterexamples_open_whole() {
    for (suffix, flags) in [
        ("", ""),
        ("_world", "--type f32 --max-abs 0.001"),
        ("_squared", "--function squared"),
        ("_closest", "--function closest --type f32 --max-ulps 4"),
        ("_within", "--function within --type i64"),
        ("_segments", "--function segments --max-rel 1e-6"),
        ("_closest_pair", "--function closest-pair --type f32 --max-abs 0.001"),
    ] {
        let text = stored(&format!("report_v1{suffix}.json"));
        let desk = Desk::with("report.json", &text);
        let mut report: Value = serde_json::from_str(&text).unwrap();
        // Those releases named a range for all the families where one that fails wasn't sampled.
        let corrected = [
            ("", json!(null)),
            ("_squared", json!([19, 31])),
            ("_closest", json!([4, 4])),
            ("_within", json!([30, 53])),
        ];
        if let Some((_, range)) = corrected.into_iter().find(|(own, _)| *own == suffix) {
            report["no_failure_seen"][0]["exponents"] = range;
        }
        // A report with a profile gains this field. Float hazards explain every wrong answer of that one.
        if suffix == "_closest_pair" {
            report["formula_at_fault"] = json!(false);
        }
        assert_eq!(desk.run("audit --merge report.json --format json").exits(1).json(), report);

        let saved = stored(&format!("counterexamples_v1{suffix}.csv"));
        desk.write("saved.csv", &saved);
        let replay = desk.run(&format!("certify saved.csv {flags} --format json")).exits(1).json();
        assert_eq!(replay["wrong"], saved.lines().count() - 1, "{suffix}");
        if !suffix.is_empty() {
            assert_eq!(each(&replay["rows"], "distance"), each(&report["counterexamples"], "distance"));
        }
    }
}

#[test]
fn a_check_report_keeps_every_field() {
    let desk = Desk::with("check_v1_level.geojson", stored("check_v1_level.geojson"));
    let rules = "--radius 0.5 --reach --near-miss 0.3 --min-gap 1 --crossings";
    let found = desk.run(&format!("check check_v1_level.geojson {rules} --format json")).exits(1).json();
    assert_keeps(&found, &serde_json::from_str(&stored("check_v1.json")).unwrap(), "");
}

#[test]
fn an_audit_report_keeps_its_pattern() {
    let text = stored("report_v1_pattern.json");
    let found =
        Desk::with("report.json", &text).run("audit --merge report.json --format json").exits(1).json();
    assert_eq!(found["pattern"]["traits"], json!(["zero_length"]));
    assert_keeps(&found, &serde_json::from_str(&text).unwrap(), "");
}

#[test]
fn a_check_report_with_a_door_and_pockets_keeps_every_field() {
    let desk = Desk::with("check_v1_doors.txt", stored("check_v1_doors.txt"));
    let mut found = desk.run(&format!("check check_v1_doors.txt {DOOR_RULES} --format json")).exits(1).json();
    // That release missed the room of 8 by 4 that is behind a gap of 1.
    let file = &mut found["files"][0];
    let missed = file["findings"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!(
        [&missed["rule"], &missed["area"], &file["counts"]["pocket"]],
        [&json!("pocket"), &json!(32.0), &json!(3)]
    );
    file["counts"]["pocket"] = json!(2);
    assert_keeps(&found, &serde_json::from_str(&stored("check_v1_doors.json")).unwrap(), "");
}

#[test]
fn shards_of_different_releases_do_not_merge() {
    let desk = Desk::with("old.json", stored("report_v1_closest_pair.json"));
    let flags = "--function closest-pair --type f32 --dim 3 --max-abs 0.001 --cases 160";
    desk.run(&format!("audit {flags} --format json --output new.json")).exits(1);
    desk.run("audit --merge old.json new.json").refuses(&["its segdist is", "not \"0.1.0\""]);
}
