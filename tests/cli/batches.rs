//! One command for levels that differ: optional layers, starts and goals as points, and doors.

use serde_json::json;

use crate::{Desk, check, each};

const WALLED: &str = "..#..\n..#..\n";

#[test]
fn a_file_may_lack_an_optional_layer_but_is_held_to_one_that_it_has() {
    let desk = Desk::with("dry.txt", "S.E\n");
    desk.write("wet.txt", "S~E\n");
    desk.write("rich.txt", "ES#T\n");
    let flags = "--tiles --start S --goal E --goal T --solid # --solid ~";
    desk.run(&format!("check dry.txt {flags}")).refuses(&["\"#\"", "--optional"]);
    desk.run(&format!("check dry.txt {flags} --optional # --optional ~ --optional t")).refuses(&["\"T\""]);
    let optional = "--optional # --optional ~ --optional T --format json";
    let report = desk.run(&format!("check dry.txt wet.txt rich.txt {flags} {optional}")).exits(1).json();
    assert_eq!(each(&report["files"], "passed"), json!([true, false, false]));
}

#[test]
fn only_goals_and_agents_that_are_all_optional_may_leave_nothing_to_check() {
    let desk = Desk::with("level.txt", "S.#\n");
    let run = |flags: &str| desk.run(&format!("check level.txt --tiles {flags}"));
    assert!(run("--start S --goal T --optional T").exits(0).out.contains("reach: there are no goals"));
    run("--agent M --optional M --radius 1").exits(0);
    run("--start S --optional exit").refuses(&["no goal"]);
    run("--start P --optional P --goal S").refuses(&["no start"]);
}

#[test]
fn a_start_and_goals_can_be_points() {
    let file = check(WALLED, "--tiles --start-at 0.5,0.5 --goal-at 1,1 --goal-at 4,1 --goal-at -1,1");
    assert_eq!(
        file["reach"]["start"],
        json!({"layer": "start", "id": "at (0.5, 0.5)", "point": [0.5, 0.5], "cell": [0, 0]})
    );
    assert_eq!(each(&file["reach"]["goals"], "widest_radius"), json!([0.5, 0.0, 0.0]));
    assert_eq!(file["counts"], json!({"unreachable": 2}));

    let desk = Desk::with("level.txt", WALLED);
    desk.run("check level.txt --tiles --start 1,1 --goal-at 2,2").refuses(&["\"1,1\"", "--start-at"]);
    for bad in ["1", "1,2,3", "1,nan", "1;2"] {
        desk.run(&format!("check level.txt --tiles --start-at {bad}")).refuses(&["two finite numbers"]);
    }
}

#[test]
fn points_replace_the_usual_layers_and_are_no_geometry() {
    let level =
        "layer,wkt\nfloor,\"POLYGON((0 0,9 0,9 9,0 9,0 0))\"\nstart,POINT(20 20)\nexit,POINT(30 30)\n";
    let points = "--start-at 4,4 --goal-at 0.001,0.001";
    let rules = "--near-miss 0.1 --survive 1";
    let [with, without] = [check(level, &format!("{points} {rules}")), check(level, rules)];
    assert_eq!(with["counts"], json!({"near-miss": 0, "short-edge": 0, "survival": 1, "unreachable": 0}));
    assert!(with["findings"][0]["message"].as_str().unwrap().contains("lies on a wall"), "{with}");
    assert!(["vertices", "minimum_clearance"].iter().all(|field| with[field] == without[field]));
    let named = check(level, &format!("{points} --start start --goal exit"));
    assert_eq!(each(&named["reach"]["goals"], "layer"), json!(["start", "exit", "goal"]));
}

#[test]
fn doors_are_reported_and_drawn() {
    let desk = Desk::with("level.txt", "kS=DKE\n");
    let flags = "level.txt --tiles --start S --goal E --door ==k --door D=K";
    let file = desk.check(flags);
    let doors = json!([{"door": "=", "key": "k", "opened": true, "opened_by": "k"}, {"door": "D", "key": "K", "opened": false, "cause": "key-behind-own-door"}]);
    assert_eq!((&file["doors"], &file["counts"]), (&doors, &json!({"unreachable": 1})));
    assert_eq!(
        each(&file["layers"], "role"),
        json!(["key", "start", "door", "door", "key", "goal", "floor"])
    );
    let table = desk.run(&format!("check {flags} --svg level.svg")).exits(1).out;
    assert!(table.contains("door D, key K: not opened") && table.contains("key K is behind its own door"));
    assert!(
        [">open door<", ">shut door<", ">key<"].iter().all(|label| desk.read("level.svg").contains(label))
    );

    desk.run(&format!("check {flags} --door D")).refuses(&["DOOR=KEY"]);
    desk.run(&format!("check {flags} --door X=K")).refuses(&["\"X\"", "--optional"]);
    desk.run(&format!("check {flags} --open D")).refuses(&["two roles"]);
}

#[test]
fn an_optional_layer_that_no_file_has_is_pointed_out() {
    let desk = Desk::with("rich.txt", "ES#T\n");
    desk.write("poor.txt", "ES#.\n");
    let said = |layer: &str, code| {
        let flags = format!("--tiles --start S --goal E --goal {layer} --optional {layer} --quiet");
        desk.run(&format!("check poor.txt rich.txt {flags}")).exits(code).err
    };
    assert!(said("t", 0).contains("no file has the optional layer \"t\"; did you mean \"T\"?"));
    assert!(said("X", 0).contains("no file has the optional layer \"X\""));
    assert_eq!(said("T", 1), "");
}
