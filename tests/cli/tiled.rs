//! Which layers of a Tiled map count, and the files that it names.

use serde_json::json;

use crate::{Desk, check, each, is_inside_solid};

/// A spawn in the middle of a map of 3 by 3 cells.
fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">{content}
        <objectgroup name="spawn"><object id="9" x="24" y="24"><point/></object></objectgroup></map>"#
    )
}

fn middle_cell(name: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">0,0,0,0,1,0,0,0,0</data></layer>"#)
}

const POST: &str = r#"<objectgroup name="obstacles"><object id="1" width="2" height="2"/></objectgroup>"#;

#[test]
fn a_tile_layer_is_read_if_it_has_a_role_and_otherwise_named_in_a_warning() {
    let file = check(map(&middle_cell("Walls")), "--radius 1");
    assert!(is_inside_solid(&file));
    assert_eq!(file["findings"][0]["to"]["id"], "column 1, row 1");

    let rock = map(&(middle_cell("rock") + POST));
    assert!(is_inside_solid(&check(&rock, "--radius 1 --solid rock")));
    assert_eq!(check(&rock, "--layer rock")["edges"], 4);
    let skipped = check(&rock, "--radius 1");
    assert!(
        skipped["verdict"] == "undecided" && skipped["warnings"][0].as_str().unwrap().contains("\"rock\"")
    );
    Desk::with("m", &rock).run("check m --radius 1 --deny-warnings").exits(1);
}

#[test]
fn the_edge_of_a_map_with_tiles_is_a_wall_unless_there_is_a_floor() {
    let corner = r#"<layer name="walls"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer>"#;
    let file = check(map(corner), "--radius 25");
    assert_eq!(
        (&file["findings"][0]["distance"], &file["findings"][0]["to"]["layer"]),
        (&json!(24.0), &json!("bounds"))
    );

    let floor =
        r#"<objectgroup name="floor"><object x="-100" y="-100" width="300" height="300"/></objectgroup>"#;
    assert_eq!(check(map(&format!("{corner}{floor}")), "--radius 25")["passed"], true);
}

#[test]
fn tiles_of_other_orientations_are_refused_by_name_if_they_count() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let with = |layer| map(&(middle_cell(layer) + POST)).replace("orthogonal", orientation);
        Desk::with("m", with("walls")).run("check m").refuses(&["layer \"walls\"", orientation]);
        let warnings = check(with("decor"), "")["warnings"].to_string();
        assert_eq!(warnings.contains("own coordinates"), ["isometric", "oblique"].contains(&orientation));
    }
}

#[test]
fn the_declared_size_is_limited_before_anything_is_unpacked() {
    let huge =
        map(&middle_cell("walls")).replace(r#"width="3" height="3""#, r#"width="10001" height="10000""#);
    Desk::with("m", huge).run("check m").refuses(&["10001 × 10000", "limit of 100000000"]);
}

#[test]
fn a_layer_takes_the_role_of_its_nearest_group_that_has_one() {
    let block = r#"<objectgroup name="north"><object x="20" y="20" width="8" height="8"/></objectgroup>"#;
    let grouped = |outer: &str, inner: &str, layer: &str| {
        map(&format!(r#"{POST}<group name="{outer}"><group name="{inner}">{layer}</group></group>"#))
    };
    for layer in [block, &middle_cell("north")] {
        assert!(is_inside_solid(&check(grouped("walls", "castle", layer), "--radius 1")));
        assert!(is_inside_solid(&check(grouped("a", "castle", layer), "--radius 1 --solid castle")));
        assert_eq!(check(grouped("walls", "floor", layer), "--radius 1")["passed"], true);
    }
}

#[test]
fn objects_inherit_from_tilesets_and_templates_beside_the_map() {
    let tilesets = [
        r#"<tileset tilewidth="16" tileheight="16" objectalignment="topleft"><tile id="0" type="wall"/></tileset>"#,
        r#"{"tilewidth":16,"tileheight":16,"objectalignment":"topleft","tiles":[{"id":0,"class":"wall"}]}"#,
    ];
    let templates = [
        r#"<template><object type="wall" width="30" height="4" rotation="90"/></template>"#,
        r#"{"type":"template","object":{"class":"wall","width":30,"height":4,"rotation":90}}"#,
    ];
    let desk = Desk::new();
    std::fs::create_dir(desk.path("maps")).unwrap();
    let is_hit = |object: &str| {
        let things = format!(
            r#"<tileset firstgid="1" source="../art"/><objectgroup name="things">{object}</objectgroup>"#
        );
        desk.write("maps/m", map(&things));
        let file = desk.check("maps/m --layer-key class --radius 1");
        assert_eq!(file["warnings"], json!([]));
        is_inside_solid(&file)
    };
    for (tileset, template) in tilesets.into_iter().zip(templates) {
        desk.write("art", tileset);
        desk.write("maps/fence", template);
        assert!(is_hit(r#"<object gid="1" x="16" y="16"/>"#));
        assert!(is_hit(r#"<object template="fence" x="26" y="0"/>"#));
        assert!(!is_hit(r#"<object template="fence" x="26" y="0" rotation="0"/>"#));
    }
}

fn with_tileset(source: &str) -> String {
    map(&format!(r#"<tileset firstgid="1" source="{source}"/>{}"#, middle_cell("walls")))
}

#[test]
fn a_tileset_that_is_missing_or_no_regular_file_is_a_warning() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("folder")).unwrap();
    for (source, cause) in [("gone.tsx", "gone.tsx"), ("folder", "not a regular file")] {
        desk.write("m", with_tileset(source));
        let run = desk.run("check m --radius 1 --format json").exits(1);
        assert!(run.err.contains(cause), "{}", run.err);
        assert!(run.json()["files"][0]["warnings"][0].as_str().unwrap().contains("tileset is missing"));
    }
}

#[test]
fn a_linked_file_is_never_quoted_or_replaced() {
    let desk = Desk::with("m", with_tileset("t"));
    let contents = [
        "hunter2",
        "<hunter2/>",
        "<tileset></hunter2>",
        "<tileset>&hunter2;</tileset>",
        r#"<tileset tilewidth="hunter2"/>"#,
        r#"{"tiles":"hunter2"}"#,
        r#"{"tiles":{"hunter2":{}}}"#,
        r#"{"tiles":[{"objectgroup":{"name":"hunter2","objects":[{"id":"hunter2","x":"hunter2"}]}}]}"#,
    ];
    for content in contents {
        desk.write("t", content);
        let run = desk.run("check m").refuses(&["tileset \"t\""]);
        assert!(!(run.out + &run.err).contains("hunter2"), "{}", run.err);
    }

    let tileset = r#"<tileset name="t"/>"#;
    desk.write("t", tileset);
    for flag in ["--output", "--svg"] {
        desk.run(&format!("check m {flag} t")).exits(2);
        assert_eq!(desk.read("t"), tileset);
    }
}

#[test]
fn start_and_goal_tiles_are_the_centres_of_their_cells() {
    let layer = |name, cells| format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#);
    let layers = [layer("start", "1,0,0,0,0,0,0,0,0"), layer("exit", "0,0,0,0,0,0,0,1,1")];
    let file = check(map(&layers.concat()), "--reach");
    assert_eq!(each(&file["reach"]["goals"], "point"), json!([[24.0, 40.0], [40.0, 40.0]]));
}
