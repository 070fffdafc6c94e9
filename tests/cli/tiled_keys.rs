//! Tiled maps whose walls are known by a property or an id, and the edge of the map.

use serde_json::{Value, json};

use crate::{Desk, check};

const PLACES: &str = r#"<objectgroup name="start"><object name="In" x="8" y="24"><point/></object></objectgroup>
    <objectgroup name="goal"><object name="Out" x="40" y="24"><point/></object></objectgroup>"#;
const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
const BY_PROPERTY: &str = "--reach --layer-key collides --solid true";

/// A map of 3 by 3 cells, with the start on the left and the goal on the right.
fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">{content}{PLACES}</map>"#
    )
}

fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

/// Tile 9, but for the middle column.
fn layer(attributes: &str, [top, middle, bottom]: [u32; 3]) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">9,{top},9,9,{middle},9,9,{bottom},9</data></layer>"#)
}

fn widest(file: &Value) -> f64 {
    file["reach"]["goals"][0]["widest_radius"].as_f64().unwrap()
}

fn notes(content: &str, flags: &str) -> String {
    Desk::with("m", content).run(&format!("check m --exit-zero {flags}")).exits(0).err
}

#[test]
fn no_way_leads_off_a_finite_map_that_holds_the_start_and_goals() {
    let fenced = map(r#"<objectgroup name="walls"><object x="20" width="8" height="48"/></objectgroup>"#);
    let file = check(&fenced, "--reach");
    assert_eq!((widest(&file), &file["edges"]), (0.0, &json!(4)));
    assert_eq!(widest(&check(fenced.replace("<map", r#"<map infinite="1""#), "--reach")), 12.0);
    assert_eq!(check(&fenced, "--radius 9 --agent start")["passed"], true);

    let outside = fenced.replace(r#"x="40""#, r#"x="400""#);
    assert_eq!(widest(&check(&outside, "--reach")), 12.0);
    assert!(notes(&outside, "--reach").contains("outside the map"));
}

#[test]
fn tiles_go_by_their_global_id_without_the_flip_bits() {
    let content = map(&(tileset("") + &layer(r#"name="World""#, [2, 3 | 1 << 31, 4 | 1 << 29])));
    let with = |flags: &str| check(&content, &format!("--reach --layer-key gid {flags}"));
    let sealed = with("--solid 2..4");
    assert_eq!((widest(&sealed), &sealed["warnings"]), (0.0, &json!([])));
    assert_eq!(with("--solid 2..3")["verdict"], "passed");
    assert_eq!(with("--open 2..3")["assumed_open"], json!(["9", "4"]));
    assert_eq!(with("--open 2..3 --open 9")["assumed_open"], json!([]));
    assert_eq!(with("--open 9 --strict")["passed"], false);
}

#[test]
fn a_skipped_tile_layer_is_assumed_open_until_it_has_a_role() {
    let content = map(&(tileset("") + &layer(r#"name="Rock""#, [1, 1, 1]).replace('9', "0")));
    assert_eq!(check(&content, "--reach")["assumed_open"], json!(["Rock"]));
    assert_eq!(check(&content, "--reach --strict")["passed"], false);
    assert_eq!(check(&content, "--reach --open Rock --deny-warnings")["passed"], true);
}

#[test]
fn the_first_key_that_a_shape_has_counts() {
    let fence = format!(
        r#"<objectgroup><object name="Fence" x="20" width="8" height="42">{COLLIDES}</object></objectgroup>"#
    );
    let with = |flags: &str| widest(&check(map(&fence), &format!("--start In --goal Out {flags}")));
    assert_eq!(with("--layer-key collides --layer-key name --solid true"), 3.0);
    assert_eq!(with("--layer-key name --layer-key collides --solid Fence"), 3.0);

    let table = "kind,name,wkt\nwall,north,\"LINESTRING(0 0,9 0)\"\n,spawn,POINT(4 0.5)\n";
    let features = r#"[{"type":"Feature","properties":{"name":"north","kind":"wall"},"geometry":{"type":"Point","coordinates":[4,0]}},
        {"type":"Feature","properties":{"name":"spawn"},"geometry":{"type":"Point","coordinates":[4,0.5]}}]"#;
    for content in [table, features] {
        assert_eq!(
            check(content, "--radius 1 --layer-key kind --layer-key name")["findings"][0]["distance"],
            0.5
        );
    }
}

#[test]
fn a_tile_takes_the_properties_of_its_collision_group() {
    let group = format!(r#"<objectgroup>{COLLIDES}<object width="16" height="16"/></objectgroup>"#);
    let content =
        map(&(tileset(&format!(r#"<tile id="0">{group}</tile>"#)) + &layer(r#"name="World""#, [1; 3])));
    assert_eq!(widest(&check(content, BY_PROPERTY)), 0.0);
}

#[test]
fn a_class_that_may_bring_the_key_gets_a_word() {
    let objects = format!(
        r#"<objectgroup name="Things"><object width="1" height="1">{COLLIDES}</object>
        <object class="Crate" x="20" width="8" height="48"/></objectgroup>"#
    );
    assert_eq!(check(map(&objects), BY_PROPERTY)["assumed_open"], json!(["Things"]));
    let doubts = check(map(&objects), &format!("{BY_PROPERTY} --open Things"))["doubts"].to_string();
    assert!(doubts.contains("unread") && doubts.contains("Resolve object types and properties"));
    Desk::with("m", map(&objects.replace(COLLIDES, "")))
        .run(&format!("check m {BY_PROPERTY}"))
        .refuses(&["project file"]);
}

#[test]
fn tile_layers_can_be_chosen_and_a_hidden_one_gets_a_note() {
    let tiles = tileset(&format!(r#"<tile id="0">{COLLIDES}</tile>"#)) + &layer(r#"name="World""#, [1, 1, 0]);
    let hidden = layer(r#"name="Roofs" visible="0""#, [0, 0, 1]);
    let in_hidden_group = format!(r#"<group visible="0">{}</group>"#, layer(r#"name="Roofs""#, [0, 0, 1]));
    for roofs in [hidden, in_hidden_group] {
        let content = map(&format!("{tiles}{roofs}"));
        assert_eq!(widest(&check(&content, BY_PROPERTY)), 0.0);
        assert!(notes(&content, BY_PROPERTY).contains("hidden tile layer \"Roofs\""));
        assert_eq!(widest(&check(&content, &format!("{BY_PROPERTY} --tile-layer world"))), 8.0);
        let desk = Desk::with("m", content);
        desk.run(&format!("check m {BY_PROPERTY} --tile-layer Wrold")).refuses(&["\"Wrold\"", "\"World\""]);
        desk.run("check m --tile-layer World").refuses(&["layer key"]);
    }
}

#[test]
fn a_tile_layer_is_no_agent_by_its_name_alone() {
    let content = map(&(tileset("")
        + &layer(r#"name="Path""#, [1; 3])
        + r#"<objectgroup name="walls"><object width="1" height="1"/></objectgroup>"#));
    assert_eq!(check(&content, "--reach --radius 8")["counts"], json!({"unreachable": 0}));
    assert_eq!(check(&content, "--radius 9 --agent Path")["counts"]["clearance"], 8);
}

#[test]
fn a_tile_that_is_larger_than_its_cell_gets_a_note() {
    let content = map(&(tileset("") + &layer(r#"name="Walls""#, [0, 1, 0]).replace('9', "0")));
    assert_eq!(notes(&content, "--reach"), "");
    let large = content.replace(r#"firstgid="1" tilewidth="16""#, r#"firstgid="1" tilewidth="32""#);
    assert!(notes(&large, "--reach").contains("beyond their cells"));
}

#[test]
fn a_tile_with_no_size_takes_that_of_its_image_or_is_named() {
    let crate_tile = r#"<tile id="0"><image source="crate.png"/><objectgroup><object y="1" width="16" height="14"/></objectgroup></tile>"#;
    let tiles = tileset(crate_tile).replace(r#"tileheight="16""#, r#"tileheight="64""#);
    let desk = Desk::with("m", map(&(tiles + &layer(r#"name="Walls""#, [1; 3]).replace('9', "0"))));
    assert!(desk.check("m --reach")["warnings"].to_string().contains("image's size"));

    let mut picture = Vec::new();
    png::Encoder::new(&mut picture, 16, 16).write_header().unwrap().write_image_data(&[0; 256]).unwrap();
    desk.write("crate.png", picture);
    let file = desk.check("m --reach");
    assert_eq!((widest(&file), &file["warnings"]), (1.0, &json!([])));
}
