//! Goals, routes, chokepoints and pockets at a radius, as a user asks for them.

use serde_json::{Value, json};

use crate::{Desk, check, each};

const TEXT: &str = "--tiles --start S --goal E";
const HALL: &str = "layer,wkt\nfloor,\"POLYGON((0 0,12 0,12 8,0 8,0 0))\"\n";
/// The key is behind a gap of 1, and the door is 3 wide.
const KEY_BEHIND_A_GAP: &str = "\
.....D.....
..S..D..E..
.....D.....
##.########
.....######
..K..######
.....######
";

fn message(file: &Value) -> &str {
    file["findings"][0]["message"].as_str().unwrap()
}

#[test]
fn the_gap_before_a_key_limits_what_lies_behind_its_door() {
    for radius in ["0.4", "1"] {
        let file = check(KEY_BEHIND_A_GAP, &format!("{TEXT} --door D=K --radius {radius}"));
        assert_eq!(each(&file["reach"]["goals"], "widest_radius"), json!([0.5]));
        assert_eq!(file["passed"], radius == "0.4");
    }
    let file = check(KEY_BEHIND_A_GAP, &format!("{TEXT} --door D=K --radius 1"));
    assert!(message(&file).contains("the widest way to key [K column 2, row 5] is 1.0 across"), "{file}");
    assert_eq!(each(&file["findings"][0]["chokepoints"], "distance"), json!([1.0, 1.0]));
}

#[test]
fn of_keys_that_are_equally_hard_to_get_to_the_needed_one_is_blamed() {
    let rows = "...#...#...\n.a.......b.\n...#...#...\n#A##.S.####\n#.##...####\n####BBB####\n####...####\n####.E.####\n####...####\n";
    for doors in ["--door A=a --door B=b", "--door B=b --door A=a"] {
        let file = check(rows, &format!("{TEXT} {doors} --radius 1"));
        assert!(message(&file).contains("the widest way to key [b column 9, row 1]"), "{file}");
    }
}

#[test]
fn a_door_says_which_key_opened_it() {
    let desk = Desk::with("level.txt", "S.aD.bE\n");
    let arguments = format!("level.txt {TEXT} --door D=a --door D=b");
    assert!(desk.run(&format!("check {arguments}")).exits(0).out.contains("door D, key b: opened by key a"));
    assert_eq!(each(&desk.check(&arguments)["doors"], "opened_by"), json!(["a", "a"]));
}

#[test]
fn pockets_at_a_radius_need_no_agents() {
    let rows = "......\n......\n......\n##.###\n......\n......\n";
    let file = check(rows, "--tiles --connected --radius 0.9");
    assert_eq!(file["counts"], json!({"pocket": 1}));
    let pocket = &file["findings"][0];
    assert_eq!(
        [&pocket["area"], &pocket["distance"], &pocket["cause"]],
        [&json!(12.0), &json!(0.5), &json!("bottleneck")]
    );
    assert_eq!(check(rows, "--tiles --connected --radius 0.5")["passed"], true);
}

#[test]
fn a_start_room_is_entered_where_the_agent_fits() {
    let shapes = "start,\"POLYGON((0 0,6 0,6 8,0 8,0 0))\"\nwall,\"POLYGON((3.2 3,4 3,4 5,3.2 5,3.2 3))\"\nexit,POINT(9 4)\n";
    assert_eq!(check(format!("{HALL}{shapes}"), "--reach --radius 0.5")["passed"], true);
}

#[test]
fn a_goal_that_holds_no_step_of_the_scale_still_has_its_barrier() {
    let ledge = "\"POLYGON((-2 -2,9 -2,9 -1,-1 -1,-1 9,-2 9,-2 -2))\"";
    let file = check(format!("{HALL}start,POINT(5 5)\nfloor,{ledge}\ngoal,{ledge}\n"), "--reach --scale 1");
    assert_eq!(
        [&file["findings"][0]["cause"], &file["findings"][0]["barrier"]["distance"]],
        [&json!("sealed"), &json!(1.0)]
    );
}

#[test]
fn a_failure_suggests_a_reach_that_passes() {
    let strip = "exit,\"POLYGON((11.8 3,12 3,12 5,11.8 5,11.8 3))\"\n";
    let chest = "wall,\"POLYGON((6 4,7 4,7 5,6 4))\"\ngoal,\"POLYGON((6 4,7 4,7 5,6 4))\"\n";
    let by_a_wall = "...K.#...\n.S...D...\n.....D.E.\n.....D...\n".to_owned();
    let cases = [
        (format!("{HALL}start,POINT(2 4)\n{strip}"), "--reach --radius 0.5"),
        (format!("{HALL}start,POINT(2 4)\n{chest}"), "--reach --radius 0.5"),
        (format!("{HALL}start,POINT(2 4)\n{chest}"), "--reach"),
        (by_a_wall, "--tiles --start S --goal E --door D=K --radius 0.6"),
    ];
    for (level, flags) in cases {
        let file = check(&level, flags);
        let (_, advice) = message(&file).rsplit_once("pass ").unwrap();
        assert!(advice.starts_with("--within "), "{file}");
        assert_eq!(check(&level, &format!("{flags} {advice}"))["passed"], true, "{advice}");
    }
    let deep =
        format!("{HALL}start,POINT(2 4)\nwall,\"POLYGON((6 2,10 2,10 6,6 6,6 2))\"\ngoal,POINT(8 4)\n");
    assert!(!message(&check(deep, "--reach --radius 0.5")).contains("within"));
}

#[test]
fn a_patch_of_pixels_is_one_marker() {
    let mut pixels = [[[255u8; 3]; 16]; 8];
    for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
        (pixels[row][column], pixels[row + 4][column + 12]) = ([0, 255, 0], [255, 0, 0]);
    }
    pixels[3][8] = [255, 0, 0];
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 16, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened().as_flattened()).unwrap();
    let file = check(picture, "--tiles --start #00ff00 --goal #ff0000 --radius 2");
    assert_eq!(file["passed"], true);
    assert_eq!(each(&file["reach"]["goals"], "point"), json!([[8.5, 3.5], [14.0, 6.0]]));
}

#[test]
fn an_object_of_faces_is_one_marker() {
    // One of the exit's two triangles is too near the corner for the agent.
    let model = "o floor\nv 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\no start\nv 2 2 0\nv 3 2 0\nv 3 3 0\nv 2 3 0\nf 5 6 7\nf 5 7 8\n\
                 o exit\nv 7.5 7.5 0\nv 9 7.5 0\nv 7.5 9 0\nf 9 10 11\nf 10 3 11\n";
    let file = Desk::with("level.obj", model).check("level.obj --plane xy --reach --radius 1");
    assert_eq!((&file["passed"], file["reach"]["goals"].as_array().unwrap().len()), (&json!(true), 1));
}

#[test]
fn routes_are_listed_and_drawn_only_when_asked_for() {
    let desk = Desk::with("level.txt", "S#E\n..E\n###\n..E\n");
    let goals =
        desk.check(&format!("level.txt {TEXT} --route --radius 0.5 --svg level.svg"))["reach"]["goals"]
            .take();
    let points = goals[0]["route"]["points"].as_array().unwrap();
    assert_eq!([&points[0], points.last().unwrap()], [&json!([0.5, 0.5]), &json!([2.5, 0.5])]);
    // It is half a cell down, a quarter turn, one cell along, and the same back up.
    let shortest = 2.0 + std::f64::consts::FRAC_PI_2;
    assert!((shortest..1.02 * shortest).contains(&goals[0]["route"]["length"].as_f64().unwrap()), "{goals}");
    assert_eq!(goals[2].get("route"), Some(&Value::Null));
    assert!(desk.read("level.svg").contains(">route<"));
    assert_eq!(desk.check(&format!("level.txt {TEXT}"))["reach"]["goals"][0].get("route"), None);
}
