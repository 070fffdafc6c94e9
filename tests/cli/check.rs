use serde_json::json;

use crate::Desk;

const DUNGEON: &str = include_str!("../../examples/data/dungeon.geojson");

#[test]
fn the_shipped_level_has_the_faults_that_were_put_in_it() {
    let desk = Desk::with("level.json", DUNGEON);
    let report = desk.run("check level.json --radius 0.5 --near-miss 0.01 --min-gap 1 --scale 1000 --format json --max-findings 3").exits(1).json();
    let file = &report["files"][0];
    assert_eq!(file["counts"], json!({"clearance": 2, "near-miss": 1, "short-edge": 0, "gap": 3}));
    assert_eq!(file["minimum_clearance"]["distance"], 0.004);
    let listed: Vec<_> = file["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|f| json!([f["from"]["id"], f["distance"], f["severity"]]))
        .collect();
    assert_eq!(
        listed,
        [json!(["chest", 0.0, "error"]), json!(["railing", 0.004, "error"]), json!(["rat", 0.3, "error"])]
    );

    for (flags, code) in [
        ("", 0),
        ("--min-gap 1", 0),
        ("--min-gap 1 --deny-warnings", 1),
        ("--radius 1 --exit-zero", 0),
        ("--survive f32", 0),
    ] {
        desk.run(&format!("check level.json {flags}")).exits(code);
    }
    desk.run("check level.json --survive f32 --offset -1e8,0").exits(1);
    desk.run("check level.json --radius -1").refuses(&["0 or more"]);
    desk.run("check level.json --solid rocks").refuses(&["\"rocks\"", "\"floor\", \"solid\""]);
    desk.run("check level.json --layer FLOOR --radius 1").refuses(&["nothing to check"]);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let desk = Desk::with("a.json", DUNGEON);
    desk.write("b.json", &DUNGEON[..900]);
    desk.write("a.csv", "layer,x,y\nwall,0,0\nspawn,5,5\n");
    let run = desk
        .run("check a.json b.json a.csv --radius 1 --svg pictures --exit-zero")
        .refuses(&["b.json", "cut short"]);
    let quiet = desk.run("check a.json b.json a.csv --radius 1 --quiet").exits(2);
    assert!(run.out.contains("a.csv: passed") && run.out.ends_with(&quiet.out), "{}", run.out);
    let [total, first, second] = quiet.out.lines().collect::<Vec<_>>()[..] else { panic!("{}", quiet.out) };
    assert_eq!((total, &*quiet.err), ("2 of 3 files failed:", ""));
    assert!(
        first.starts_with("  a.json: ")
            && first.ends_with(" clearance: an agent is inside a solid [spawn, chest]"),
        "{first}"
    );
    assert!(second.starts_with("  b.json: the JSON is cut short"), "{second}");
    assert_eq!(desk.run("check a.csv --radius 1 --quiet").exits(0).out, "0 of 1 files failed\n");
    assert!(
        desk.read("pictures/a.json.svg").contains("a.json")
            && desk.read("pictures/a.csv.svg").contains("a.csv")
    );
}

#[test]
fn rules_that_need_a_plane_say_so() {
    let desk = Desk::with("level.wkt", "LINESTRING Z (0 0 0, 2 0 2)\nLINESTRING Z (0 5 2, 2 5 0)");
    assert!(desk.run("check level.wkt --crossings").refuses(&["--plane"]).out.contains("not run"));
    let file =
        &desk.run("check level.wkt --crossings --near-miss 1 --format json").exits(1).json()["files"][0];
    assert_eq!(file["doubts"][0]["kind"], "height");
    assert_eq!(
        (&file["not_run"], &file["counts"]),
        (&json!(["crossing"]), &json!({"near-miss": 0, "short-edge": 0}))
    );
    desk.run("check level.wkt --crossings --plane xz").exits(1);
    desk.run("check level.wkt --crossings --plane xy").exits(0);
}

#[test]
fn reach_gives_every_goal_its_widest_radius() {
    // Two rooms at a height of 7, joined by a corridor 1 wide.
    let rows = [
        "layer,id,wkt",
        "floor,west,\"POLYGON Z((0 7 0,6 7 0,6 7 6,0 7 6))\"",
        "floor,corridor,\"POLYGON Z((3 7 2,12 7 2,12 7 3,3 7 3))\"",
        "floor,east,\"POLYGON Z((10 7 0,16 7 0,16 7 6,10 7 6))\"",
        "player,hero,POINT Z(3 7 3)",
        "exit,<stairs>,POINT Z(13 7 3)",
        "loot,gem,POINT Z(1 7 3)",
    ];
    let desk = Desk::with("level.csv", rows.join("\n"));
    let check = |flags: &str, code| {
        desk.run(&format!("check level.csv --plane xz --format json {flags}")).exits(code).json()["files"][0]
            .take()
    };
    let file = check("--radius 0.5 --reach", 0);
    let start = json!({"layer": "player", "id": "hero", "point": [3.0, 3.0]});
    let goal = json!({"layer": "exit", "id": "<stairs>", "point": [13.0, 3.0], "widest_radius": 0.5});
    assert_eq!(
        (&file["reach"], &file["counts"]),
        (&json!({"start": start, "goals": [goal]}), &json!({"unreachable": 0}))
    );
    assert_eq!(check("--radius 0.6 --goal loot --scale 10", 0)["reach"]["goals"][0]["widest_radius"], 1.0);
    assert_eq!(check("--start loot", 0)["reach"]["start"]["id"], "gem");
    assert!(check("--min-gap 1", 0).get("reach").is_none());

    let finding = &check("--radius 0.6 --reach --svg level.svg", 1)["findings"][0];
    let found = ["rule", "severity", "distance", "threshold"].map(|key| finding[key].clone());
    assert_eq!(found, [json!("unreachable"), json!("error"), json!(0.5), json!(0.6)]);
    assert_eq!(finding["from"]["point"][0], finding["to"]["point"][0]);
    let svg = desk.read("level.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|node| node.has_tag_name("clipPath")) && svg.contains("fill-opacity"));

    desk.run("check level.csv --radius 0.5 --reach --near-miss 0.1").refuses(&["reach", "--plane"]);
    desk.run("check level.csv --plane xz --goal lot").refuses(&["\"lot\"", "\"loot\""]);
}

#[test]
fn names_stay_text_and_pictures_stay_in_range() {
    let name = "=1+1,\"<script>\u{1b}[2J&";
    let shape = |kind, coordinates| json!({"type": kind, "id": name, "coordinates": coordinates});
    let level = json!([
        shape("LineString", json!([[-1.7e308, 0], [1.7e308, 0]])),
        shape("Point", json!([0, 1e-300]))
    ]);
    let desk = Desk::with("level.json", level.to_string());
    assert!(!desk.run("check level.json --near-miss 1 --svg level.svg").exits(1).out.contains('\u{1b}'));
    assert!(
        desk.run("check level.json --near-miss 1 --format csv")
            .out
            .contains(",\"'=1+1,\"\"<script>\\u{1b}[2J&\",")
    );
    let svg = desk.read("level.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    let paths = picture.descendants().filter_map(|node| node.attribute("d"));
    let numbers: Vec<f64> = paths
        .flat_map(|path| path.split(['M', 'L', 'Z', 'h', ' ']))
        .filter(|n| !n.is_empty())
        .map(|n| n.parse().unwrap())
        .collect();
    assert!(numbers.len() > 8 && numbers.iter().all(|n| (0.0..2000.0).contains(n)));
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let name = "a\u{7f}\u{9b}2J\u{202e}\u{2066}\u{2028}é";
    let run = Desk::with("l", format!("layer,x,y\n{name},0,0\n")).run("check l --format json").exits(0);
    assert!(run.out.contains(r"a\u007f\u009b2J\u202e\u2066\u2028é"), "{}", run.out);
    assert_eq!(run.json()["files"][0]["layers"][0]["name"], name);
}
