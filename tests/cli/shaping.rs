//! Thickness, storeys and diagonal steps, and the failures and doubts that name them.

use serde_json::{Value, json};

use crate::{Desk, check, each};

const ENDS: &str = "--start-at 1,2 --goal-at 9,2";
const HALL: &str = "\"POLYGON((0 0,10 0,10 4,0 4))\"";

fn widest(file: &Value) -> &Value {
    &file["reach"]["goals"][0]["widest_radius"]
}

fn message(file: &Value) -> &str {
    file["findings"][0]["message"].as_str().or(file["doubts"][0]["message"].as_str()).unwrap()
}

#[test]
fn every_format_gives_points_a_radius_and_lines_a_width() {
    let hall = r#"{"type":"Polygon","id":"floor","coordinates":[[[0,0],[10,0],[10,4],[0,4]]]}"#;
    let tiled = |object: &str, property: &str| {
        format!(
            r#"<map orientation="orthogonal" width="10" height="4" tilewidth="1" tileheight="1"><objectgroup name="wall">
            <object x="5" y="2"><properties><property {property}/></properties>{object}</object></objectgroup></map>"#
        )
    };
    for level in [
        format!(
            r#"[{hall},{{"type":"Feature","properties":{{"layer":"wall","Radius":"1.5"}},"geometry":{{"type":"Point","coordinates":[5,2]}}}}]"#
        ),
        format!(r#"[{hall},{{"type":"LineString","id":"wall","width":3,"coordinates":[[4,2],[6,2]]}}]"#),
        format!(
            r#"[{hall},{{"type":"GeometryCollection","id":"wall","geometries":[{{"type":"Point","radius":1.5,"coordinates":[5,2]}},
            {{"type":"Point","coordinates":[9.9,0.1]}}]}}]"#
        ),
        format!("layer,wkt,thickness\nfloor,{HALL},\nwall,\"LINESTRING(4 2,6 2)\",3\n"),
        format!("layer;wkt;x;y;radius\nfloor;{HALL};;;\nwall;;5;2;1,5\n"),
        "layer,x1,y1,x2,y2,width\nfloor,0,2,10,2,4\nwall,4,2,6,2,3\n".into(),
        tiled("<point/>", r#"name="radius" value="1.5""#),
        tiled(r#"<polyline points="-1,0 1,0"/>"#, r#"name="width" value="3""#),
    ] {
        let file = check(&level, ENDS);
        assert_eq!(
            (widest(&file), &file["verdict"], &file["warnings"]),
            (&json!(0.25), &json!("passed"), &json!([])),
            "{level}"
        );
    }
}

#[test]
fn a_size_that_is_unclear_names_the_flag_that_settles_it() {
    let level = format!("layer,wkt,size\nfloor,{HALL},\nwall,POINT(5 2),7\n");
    assert!(message(&check(&level, ENDS)).contains("--thicken"));
    for (radius, expected) in [("0", 1.0), ("1.5", 0.25)] {
        let file = check(&level, &format!("{ENDS} --thicken wall={radius}"));
        assert_eq!(
            (widest(&file), &file["verdict"], &file["warnings"]),
            (&json!(expected), &json!("passed"), &json!([]))
        );
    }
    let desk = Desk::with("level", level);
    desk.run("check level --thicken tree=1").refuses(&["no layer named \"tree\""]);
    desk.run("check level --thicken wall=-1").refuses(&["a radius of 0 or more"]);
}

#[test]
fn a_radius_that_is_no_length_is_a_doubt() {
    for (radius, verdict) in
        [("#REF!", "undecided"), ("2 m", "undecided"), ("-2", "undecided"), ("", "passed"), ("0", "passed")]
    {
        for row in [format!("wall,POINT(5 2),,,{radius}"), format!("wall,,5,2,{radius}")] {
            assert_eq!(
                check(format!("layer,wkt,x,y,radius\nfloor,{HALL},,,\n{row}\n"), ENDS)["verdict"],
                verdict,
                "{row}"
            );
        }
    }
}

#[test]
fn thickness_is_drawn_and_counts_towards_the_limit() {
    let desk = Desk::with("level", format!("layer,wkt,radius\nfloor,{HALL},\nwall,POINT(5 2),1\n"));
    let pictures = ["wall=0", "wall=1"].map(|thicken| {
        desk.run(&format!("check level {ENDS} --thicken {thicken} --svg level.svg")).exits(0);
        desk.read("level.svg").len()
    });
    assert!(pictures[1] > pictures[0] + 64 * 4);
    desk.write("forest", (0..61_000).fold("x,y\n".to_owned(), |rows, x| rows + &format!("{x},0\n")));
    desk.run("check forest --solid forest --thicken forest=0.1 --connected")
        .refuses(&["66 edges each", "limit of 4000000"]);
}

/// Faces of four vertices, with y up.
fn quads(objects: &[(&str, [[f64; 3]; 4])]) -> String {
    let quad = |(name, corners): &(&str, [[f64; 3]; 4])| {
        let vertices: String = corners.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
        format!("o {name}\n{vertices}f -4 -3 -2 -1\n")
    };
    objects.iter().map(quad).collect()
}

fn level_face([left, right]: [f64; 2], y: f64) -> [[f64; 3]; 4] {
    [[left, y, 0.0], [right, y, 0.0], [right, y, 4.0], [left, y, 4.0]]
}

fn wall_across([low, high]: [f64; 2]) -> [[f64; 3]; 4] {
    [[5.0, low, 0.0], [5.0, low, 4.0], [5.0, high, 4.0], [5.0, high, 0.0]]
}

#[test]
fn a_failure_names_the_heights_that_mend_it_and_no_others() {
    for (wall, advice) in [([5.1, 6.0], Some("3..4.8")), ([4.0, 6.0], Some("3..4")), ([3.0, 6.0], None)] {
        let level = quads(&[("floor", level_face([0.0, 10.0], 3.0)), ("wall", wall_across(wall))]);
        let file = check(&level, &format!("{ENDS} --plane xz"));
        assert_eq!(message(&file).split_once("pass --heights ").map(|(_, heights)| heights), advice);
        for heights in advice.iter() {
            assert_eq!(check(&level, &format!("{ENDS} --plane xz --heights {heights}"))["verdict"], "passed");
        }
    }
}

#[test]
fn the_storey_above_bridges_no_pit() {
    let floors = [([0.0, 4.0], 0.0), ([6.0, 10.0], 0.0), ([0.0, 10.0], 3.0)]
        .map(|(span, y)| ("floor", level_face(span, y)));
    let flags = format!("{ENDS} --plane xz");
    assert!(message(&check(quads(&floors), &flags)).contains("--heights"));
    let verdicts = ["-1..2", "3..5", "0..5"]
        .map(|heights| check(quads(&floors), &format!("{flags} --heights {heights}"))["verdict"].take());
    assert_eq!(verdicts, ["failed", "passed", "undecided"]);

    let desk = Desk::with("level", quads(&floors));
    desk.run(&format!("check level {flags} --heights 7..9"))
        .refuses(&["no floor lies at the heights from 7 to 9"]);
    desk.run(&format!("check level {ENDS} --heights 0..2")).refuses(&["--plane"]);
    for heights in ["2..1", "1..1", "0,2", "0...2", "0..inf"] {
        desk.run(&format!("check level {flags} --heights {heights}")).refuses(&["the lower first"]);
    }
    Desk::with("flat", "LINESTRING (0 0, 1 1)")
        .run("check flat --plane xy --heights 0..1")
        .refuses(&["3D level"]);
}

#[test]
fn what_lies_on_the_floor_is_never_lost_without_a_word() {
    let floor = quads(&[("floor", level_face([0.0, 10.0], 1.0))]);
    let flags = format!("{ENDS} --plane xz --heights 1..2");
    assert_eq!(check(format!("{floor}o wall\nv 5 1 0\nv 5 1 4\nl -1 -2\n"), &flags)["verdict"], "failed");
    let footprint = check(floor.clone() + &quads(&[("wall", level_face([4.0, 6.0], 1.0))]), &flags);
    assert!(message(&footprint).contains("taken for the ground") && footprint["verdict"] == "undecided");

    let goals = format!("{floor}o goal\nv 9 1 2\nv 8 5 2\np -1 -2\n");
    let file = check(goals, "--start-at 1,2 --plane xz --heights 1..2");
    assert_eq!(each(&file["reach"]["goals"], "point"), json!([[9.0, 2.0]]));
    assert!(file["warnings"][0].as_str().unwrap().contains("left out"));
}

#[test]
fn a_failure_names_diagonal_only_if_that_mends_it() {
    let ends = "--tiles --start S --goal E";
    assert!(message(&check("S#\n#E\n", ends)).ends_with("pass --diagonal"));
    assert_eq!(check("S#\n#E\n", &format!("{ends} --diagonal --radius 0"))["verdict"], "passed");
    assert!(!message(&check("S#.\n#.#\n###\nE..\n", ends)).contains("diagonal"));
    assert!(!message(&check("S#\n#E\n", &format!("{ends} --radius 0.1"))).contains("diagonal"));
    Desk::with("level", "S#\n#E\n")
        .run(&format!("check level {ends} --diagonal --radius 0.1"))
        .refuses(&["radius above 0"]);
    Desk::with("wall", "LINESTRING (0 0, 1 1)")
        .run("check wall --connected --diagonal")
        .refuses(&["solid tiles"]);
}

#[test]
fn a_point_on_a_corner_is_offered_its_centre() {
    let advice =
        |flags: &str| message(&check("###\n#..\n", &format!("--tiles --tile-size 2 {flags}"))).to_owned();
    assert!(advice("--start-at 2,2 --goal-at 5,3").ends_with("pass --start-at 3,3"));
    assert!(advice("--start-at 3,3 --goal-at 4,2").ends_with("pass --goal-at 5,3"));
    assert!(!advice("--start-at 2,3 --goal-at 5,3").contains("centre pass"));
}
