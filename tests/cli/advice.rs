//! What `check` says to fix: barriers, pockets and cracks.

use serde_json::json;

use crate::{Desk, check, each};

const CAVE: &str = "\
############
#S...#..E#.#
#....#.E.###
#....#.E.#E#
############
";
const REACH: &str = "--tiles --start S --goal E --radius 0.4";
const CRACKED: &str = "layer,id,wkt
floor,west,\"POLYGON((0 0,3.3 0,3.3 4,0 4,0 0))\"
floor,east,\"POLYGON((3.3000000000000003 0,8 0,8 4,3.3000000000000003 4,3.3000000000000003 0))\"
start,player,POINT(1 2)
goal,exit,POINT(7 2)
";

#[test]
fn the_table_lists_goals_behind_one_barrier_as_one_and_json_lists_each() {
    let desk = Desk::with("cave.txt", CAVE);
    let table = desk.run(&format!("check cave.txt {REACH}")).exits(1).out;
    assert!(
        table.contains("findings: 4 unreachable\n") && table.matches("error unreachable").count() == 2,
        "{table}"
    );
    assert!(
        table.contains("3 goals, [E column 8, row 1], [E column 7, row 2], [E column 7, row 3], are sealed"),
        "{table}"
    );

    let findings = &desk.check(&format!("cave.txt {REACH}"))["findings"];
    assert_eq!(
        each(&each(findings, "goal"), "point"),
        json!([[7.5, 2.5], [7.5, 3.5], [8.5, 1.5], [10.5, 3.5]])
    );
    assert_eq!(each(&each(findings, "barrier"), "distance"), json!([1.0, 1.0, 1.0, 5.0]));
    assert_eq!(
        findings[0]["barrier"]["from"],
        json!({"layer": "#", "id": "column 5, row 2", "point": [5.0, 2.5], "cell": [5, 2]})
    );
}

#[test]
fn pockets_come_largest_first_and_need_no_start() {
    let file = check(CAVE, "--tiles --connected");
    assert_eq!((&file["regions"], each(&file["findings"], "area")), (&json!(4), json!([9.0, 1.0, 1.0])));
    assert_eq!(each(&file["findings"], "distance"), json!([1.0, 5.0, 5.0]));
    assert_eq!(check(CAVE, "--tiles --min-area 9")["counts"], json!({"pocket": 1}));
    assert_eq!(check(CAVE, "--tiles --min-area 9.5")["passed"], true);

    let desk = Desk::with("mesh.obj", "o floor\nv 0 0 0\nv 1 0 1\nv 0 1 2\nf 1 2 3\n");
    desk.run("check mesh.obj --connected").refuses(&["pockets were not sought", "--plane"]);
    desk.run("check mesh.obj --min-area -1").refuses(&["area of 0 or more"]);
}

#[test]
fn a_cell_that_is_no_floor_is_named() {
    let file = check("#######\n#S.+.E#\n#######\n", &format!("{REACH} --floor ."));
    let message = file["findings"][0]["message"].as_str().unwrap();
    assert!(message.ends_with("across + column 3, row 1, which is no floor"), "{message}");

    // These barriers cross a third region, which is floor.
    for flags in ["--connected", "--connected --floor . --floor S --floor E", "--start S --goal E --floor ."]
    {
        let messages = each(&check(CAVE, &format!("--tiles {flags}"))["findings"], "message").to_string();
        assert!(messages.contains("5 thick") && !messages.contains("no floor"), "{messages}");
    }
}

#[test]
fn the_weld_that_a_crack_asks_for_works() {
    for rule in ["--reach --radius 0.5", "--connected"] {
        let finding = &check(CRACKED, rule)["findings"][0];
        let message = finding["message"].as_str().unwrap();
        assert!(
            finding["within_rounding"] == true && message.contains("floor west and floor east"),
            "{message}"
        );
        let advice = message.split_once("; pass ").unwrap().1.split_once(" to close").unwrap().0;
        let welded = check(CRACKED, &format!("{rule} {advice}"));
        assert_eq!((&welded["passed"], &welded["welded"]), (&json!(true), &json!(2)));
    }
}

#[test]
fn pictures_can_be_kept_to_the_levels_that_fail() {
    let desk = Desk::with("bad.txt", CAVE);
    desk.write("good.txt", "####\n#SE#\n####\n");
    let command = format!("check bad.txt good.txt {REACH} --quiet --svg");
    assert!(desk.run(&format!("{command} all")).exits(1).err.contains("--svg-only-failed"));
    assert_eq!(desk.run(&format!("{command} some --svg-only-failed")).exits(1).err, "");
    let drawn =
        ["all/bad.svg", "all/good.svg", "some/bad.svg", "some/good.svg"].map(|name| desk.path(name).exists());
    assert_eq!(drawn, [true, true, true, false]);
}

#[test]
fn the_picture_has_barriers_pockets_and_the_whole_of_a_long_title() {
    let name = format!("{}.txt", "a-cave-with-a-long-name-".repeat(5));
    let desk = Desk::with(&name, CAVE);
    desk.run(&format!("check {name} --tiles --connected --svg cave.svg")).exits(1);
    let picture = desk.read("cave.svg");
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts: Vec<&str> =
        document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    assert!(["barrier", "pocket", " 1.0 thick"].iter().all(|word| texts.contains(word)), "{texts:?}");
    let title: Vec<&str> =
        texts.iter().copied().filter(|text| text.len() > 1 && name.contains(text)).collect();
    assert!(title.len() > 1 && title.concat() == name, "{title:?}");
}
