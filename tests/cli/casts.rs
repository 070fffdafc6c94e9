//! `--function cast`, in `certify` and `audit`.

use serde_json::json;

use crate::{Desk, each};

const HEADER: &str = "px,py,qx,qy,ax,ay,bx,by,radius,claimed\n";
/// The disc touches the wall at t = 0.475, and would be 0.5 deep at t = 0.5.
const THROUGH: &str = "0,0,20,0,10,-5,10,5,0.5";

#[test]
fn claimed_times_are_judged_by_how_far_the_disc_is_off() {
    let claims = ["None", "0.475", "0.4749", "0.5", "0.525", "-1"];
    let rows = claims.map(|claim| format!("{THROUGH},{claim}\n")).concat() + "0,0,2,0,10,-5,10,5,0.5,null\n";
    // The first row has a word in it, and is still no header.
    for file in [format!("{HEADER}{rows}"), rows] {
        let run = Desk::with("casts.csv", file)
            .run("certify casts.csv --function cast --max-abs 0.01 --format json");
        let rows = run.exits(1).json()["rows"].take();
        assert_eq!(
            each(&rows, "verdict"),
            json!(["wrong", "correct", "close", "wrong", "wrong", "wrong", "correct"])
        );
        assert_eq!([&rows[0]["expected"], &rows[6]["expected"]], [&json!(0.475), &json!("none")]);
        for (row, error) in [(0, 0.5), (2, 0.002), (3, 0.5), (4, 0.5), (5, 20.0)] {
            assert!((rows[row]["error_bound"].as_f64().unwrap() / error - 1.0).abs() < 1e-9, "{rows}");
        }
    }
}

#[test]
fn a_cast_with_no_one_right_answer_is_refused_by_its_row() {
    for (row, words) in
        [("9.75,0,20,0,10,-5,10,5,0.5,0", "overlaps"), ("0,0,20,0,10,-5,10,5,0,0.5", "radius is 0")]
    {
        let desk = Desk::with("casts.csv", format!("{HEADER}{THROUGH},0.475\n{row}\n"));
        desk.run("certify casts.csv --function cast").refuses(&["casts.csv", "row 2", words]);
        desk.run("audit --replay casts.csv --function cast").refuses(&["row 2", words]);
    }
    let desk = Desk::with("casts.csv", format!("{HEADER}0,0,20,0,10,-5,10,5,1,none\n"));
    desk.run("certify casts.csv").refuses(&["--function cast"]);
    for command in ["certify casts.csv", "audit", "generate"] {
        desk.run(&format!("{command} --function cast --type i64")).refuses(&["f32 or f64"]);
    }
}

#[test]
#[cfg(unix)]
fn an_audit_of_casts_is_saved_replayed_and_merged() {
    let desk = Desk::with("never.sh", "sed 's/.*/none/'");
    let audit = "audit --function cast --type f32 --world 100 --max-abs 0.001 --cases 200";
    let whole = desk.run(&format!("{audit} --save wrong.csv --format json -- sh never.sh")).exits(1).json();
    assert_eq!(whole["counterexamples"][0]["claimed"], "none");
    desk.run("certify wrong.csv").exits(1);
    desk.run("audit --replay wrong.csv -- sh never.sh").exits(1);
    desk.run("audit --replay wrong.csv").exits(0);
    for shard in [1, 2] {
        desk.run(&format!("{audit} --shard {shard}/2 --format json --output {shard}.json -- sh never.sh"))
            .exits(1);
    }
    let merged = desk.run("audit --merge 1.json 2.json --format json").exits(1).json();
    assert_eq!([&merged["counterexamples"], &merged["wrong"]], [&whole["counterexamples"], &whole["wrong"]]);
    desk.run("audit --cases 9 -- sh never.sh").refuses(&["--function cast"]);
}
