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
    assert!(
        run.out.contains("a.csv: passed") && run.out.ends_with("2 of 3 files failed:\n  a.json\n  b.json\n"),
        "{}",
        run.out
    );
    assert!(
        desk.read("pictures/a.svg").contains("a.json") && desk.read("pictures/a-2.svg").contains("a.csv")
    );
}

#[test]
fn rules_that_need_a_plane_say_so() {
    let desk = Desk::with("level.wkt", "LINESTRING Z (0 0 0, 2 0 2)\nLINESTRING Z (0 5 2, 2 5 0)");
    assert!(desk.run("check level.wkt --crossings").refuses(&["--plane"]).out.contains("not run"));
    let file =
        &desk.run("check level.wkt --crossings --near-miss 1 --format json").exits(0).json()["files"][0];
    assert_eq!(
        (&file["not_run"], &file["counts"]),
        (&json!(["crossing"]), &json!({"near-miss": 0, "short-edge": 0}))
    );
    desk.run("check level.wkt --crossings --plane xz").exits(1);
    desk.run("check level.wkt --crossings --plane xy").exits(0);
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
