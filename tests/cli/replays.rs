//! Saved counterexamples as a regression test.

use serde_json::json;

use crate::Desk;
use crate::stored::stored;

const WORLD: &str = "audit --world 1e6 --cases 400";

fn saved(flags: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("{WORLD} {flags} --save saved.csv")).exits(1);
    desk
}

#[test]
fn a_passing_audit_keeps_the_file() {
    let desk = saved("--type f32 --max-abs 0.001");
    let before = desk.read("saved.csv");
    let run = desk.run(&format!("{WORLD} --max-abs 0.001 --save saved.csv")).exits(0);
    assert!(run.err.contains("saved.csv: note: there are no counterexamples"), "{}", run.err);
    assert_eq!(desk.read("saved.csv"), before);
}

#[test]
fn the_file_gives_its_type_function_and_tolerance_unless_flags_do() {
    for function in ["distance", "squared", "closest", "within", "segments", "closest-pair"] {
        let flags = format!("--type f32 --function {function} --max-abs 1e-6");
        let desk = saved(&flags);
        for command in ["audit --format json --replay saved.csv", "certify --format json saved.csv"] {
            let told = desk.run(&format!("{command} {flags}")).exits(1).json();
            assert_eq!(desk.run(command).exits(1).json(), told, "{command} {flags}");
            desk.run(&format!("{command} --max-abs 1e9")).exits(0);
        }
        let settings = |flags: &str| {
            desk.run(&format!("audit --replay saved.csv --format json --exit-zero {flags}")).json()["settings"].take()
        };
        assert_eq!(settings("--type f64")["type"], "f64");
        let other = settings("--max-ulps 1");
        assert_eq!([&other["max_ulps"], &other["max_abs"]], [&json!("1"), &json!(null)]);
    }
}

#[test]
fn the_record_survives_a_spreadsheet_and_is_never_misread() {
    let desk = saved("--type f32 --max-abs 0.001");
    let text = desk.read("saved.csv");
    let (record, rows) = text.split_once('\n').unwrap();
    assert_eq!(record, "# segdist-settings: type=f32 function=distance max_abs=0.001");
    for edited in [
        format!("\u{feff}{record},,,,,,,\r\n{rows}"),
        format!("\"{record}\";;;;;;;\n{}", rows.replace(',', ";")),
        format!("# The boss fight\n\n{text}"),
        format!("{text}{text}"),
    ] {
        desk.write("edited.csv", &edited);
        assert!(desk.run("audit --replay edited.csv").exits(1).out.contains("f32, 2D"), "{edited}");
    }

    desk.write("edited.csv", text.replace("f32", "f16"));
    desk.run("audit --replay edited.csv").refuses(&["edited.csv", "type=f16"]);
    desk.write("joined.csv", text.replace("f32", "f64") + &text);
    desk.run("certify joined.csv").refuses(&[&format!("line {}:", text.lines().count() + 1), "another type"]);
    desk.run("certify joined.csv --type f32").exits(1);
}

#[test]
fn counterexamples_without_a_record_never_pass_in_the_wrong_type() {
    let desk = Desk::with("single.csv", stored("counterexamples_v1_world.csv"));
    desk.run("audit --replay single.csv --max-abs 0.001").refuses(&["look like f32", "--type"]);
    desk.run("audit --replay single.csv --max-abs 0.001 --type f32").exits(1);
    desk.run("audit --replay single.csv --max-abs 0.001 --type f64").exits(0);
    desk.write("whole.csv", stored("counterexamples_v1_within.csv"));
    desk.run("certify whole.csv --function within --max-abs 1e9").refuses(&["look like i64"]);
    desk.write("double.csv", stored("counterexamples_v1.csv"));
    desk.run("audit --replay double.csv --max-abs 9").exits(0);
}

#[test]
fn a_replay_that_is_saved_is_shrunk() {
    let row = "789123.06,-891537.4,789120.44,-891540.1,789131.7,-891533.56";
    let desk = Desk::with("raw.csv", format!("px,py,ax,ay,bx,by\n{row}\n"));
    let replay = "audit --replay raw.csv --type f32 --max-abs 0.001";
    assert!(desk.run(replay).exits(1).out.contains("p = (789123.06, -891537.4)"));
    desk.run(&format!("{replay} --save short.csv")).exits(1);
    let saved = desk.read("short.csv");
    let numbers: Vec<f64> =
        saved.lines().nth(2).unwrap().split(',').take(6).map(|cell| cell.parse().unwrap()).collect();
    assert!(numbers.iter().all(|x| x.fract() == 0.0 && x.abs() < 2e6), "{saved}");
    desk.run("audit --replay short.csv").exits(1);
}

#[test]
fn claims_of_whether_segments_meet_are_certified() {
    let desk = Desk::with(
        "pairs.csv",
        "ax,ay,bx,by,cx,cy,dx,dy,claimed\n0,0,4,0,2,0,2,5,false\n0,0,4,0,2,0.5,2,5,true\n0,0,4,0,2,-3,2,5,TRUE\n",
    );
    let rows = desk
        .run("certify pairs.csv --function intersects --max-abs 0.5 --format json")
        .exits(1)
        .json()["rows"]
        .take();
    assert_eq!(crate::each(&rows, "verdict"), json!(["wrong", "close", "correct"]));
    assert_eq!(crate::each(&rows, "expected"), json!([true, false, true]));
    desk.run("certify pairs.csv").refuses(&["intersects"]);
}
