//! LDtk projects. Members and their meanings follow its JSON documentation, version 1.5.

use serde_json::{Value, json};

use crate::{Desk, check, each};

/// Five cells of 16 pixels in a row, with a player in the first and an exit in the last.
fn level(name: &str, middle: u32) -> Value {
    let entity = |name: &str, px: [i32; 2], pivot: [f64; 2]| json!({"__identifier": name, "iid": "e1", "px": px, "__pivot": pivot, "width": 8, "height": 4});
    json!({"identifier": name, "pxWid": 80, "pxHei": 16, "worldX": 512, "externalRelPath": null, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 2, "__pxTotalOffsetY": 0, "intGridCsv": [],
         "entityInstances": [entity("Player", [6, 10], [0.5, 1.0]), entity("Exit", [66, 6], [0.0, 0.0])]},
        {"__identifier": "Walls", "__type": "Tiles", "gridTiles": [{"px": [16, 0]}]},
        {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 7, "__cWid": 5, "__cHei": 1, "__gridSize": 16,
         "intGridCsv": [0, 0, middle, 0, 0], "entityInstances": []},
    ]})
}

fn project(levels: Value) -> Value {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "lava", "groupUid": 4}, {"value": 5, "identifier": null}]);
    let ground = json!({"uid": 7, "intGridValues": values, "intGridValuesGroups": [{"uid": 4, "identifier": "Hazards"}]});
    json!({"jsonVersion": "1.5.3", "flags": ["UseMultilinesType"], "defs": {"layers": [ground], "entities": [{"uid": 1, "identifier": "Crate"}]}, "levels": levels})
}

fn files(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("check game.ldtk --format json --reach {flags}")).json()["files"].take()
}

#[test]
fn values_are_layers_and_entities_are_rectangles() {
    let levels = json!([level("Open", 0), level("Walled", 1), level("Hot", 2), level("Bare", 5)]);
    let desk = Desk::with("game.ldtk", project(levels).to_string());
    let all = files(&desk, "");
    assert_eq!(
        each(&all, "file"),
        json!(["game.ldtk#Open", "game.ldtk#Walled", "game.ldtk#Hot", "game.ldtk#Bare"])
    );
    assert_eq!(each(&all, "assumed_open"), json!([[], [], ["lava"], ["5"]]));
    assert_eq!(
        (&all[0]["reach"]["start"]["point"], &all[0]["reach"]["goals"][0]["point"]),
        (&json!([8.0, 8.0]), &json!([72.0, 8.0]))
    );
    assert_eq!(
        (&all[0]["reach"]["goals"][0]["widest_radius"], &all[1]["findings"][0]["barrier"]["from"]["cell"]),
        (&json!(8.0), &json!([2, 0]))
    );

    for (flags, expected) in [
        ("--tiles", ["passed", "failed", "undecided", "undecided"]),
        ("--solid lava --open 5 --solid Crate", ["passed", "failed", "failed", "passed"]),
        ("--solid Hazards --solid 5", ["passed", "failed", "failed", "failed"]),
        ("--open Ground --solid 2", ["passed", "failed", "failed", "passed"]),
    ] {
        assert_eq!(each(&files(&desk, flags), "verdict"), json!(expected), "{flags}");
    }
    assert_eq!(each(&files(&desk, "--level walled"), "file"), each(&files(&desk, "--level 2"), "file"));
}

#[test]
fn levels_in_worlds_and_in_files_of_their_own_are_read() {
    let stub = |path: &str| json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": path});
    let mut game = project(json!([]));
    game["worlds"] = json!([{"levels": [stub("a.ldtkl")], "identifier": "Over"}, {"identifier": "Under", "levels": [stub("b.ldtkl")]}]);
    let desk = Desk::with("game.ldtk", game.to_string());
    desk.write("a.ldtkl", level("Cave", 1).to_string());
    let all = files(&desk, "");
    assert_eq!((&all[0]["file"], &all[0]["verdict"]), (&json!("game.ldtk#Over-Cave"), &json!("failed")));
    assert!(all[1]["error"].as_str().unwrap().contains("\"b.ldtkl\" couldn't be opened"));
    assert_eq!(desk.check("a.ldtkl --reach --solid 1")["verdict"], "failed");

    desk.write("b.ldtkl", r#"{"pxWid": "hunter2"}"#);
    assert!(
        !desk.run("check game.ldtk --reach").refuses(&["b.ldtkl", "whole number"]).err.contains("hunter2")
    );
    for output in ["game.ldtk", "a.ldtkl"] {
        desk.run(&format!("check game.ldtk --reach --output {output}")).exits(2);
        assert!(desk.read(output).starts_with('{') && desk.read(output).contains("Cave"));
    }
}

#[test]
fn a_name_that_is_no_identifier_never_becomes_a_path() {
    let desk = Desk::with("game.ldtk", project(json!([level("../up", 0), level("Fine", 0)])).to_string());
    desk.run("check game.ldtk --reach --svg drawn/").exits(0);
    assert!(desk.path("drawn/game#1.svg").exists() && desk.path("drawn/game#2.svg").exists());
}

#[test]
fn a_damaged_project_names_the_place() {
    let text = project(json!([level("Only", 1)])).to_string();
    for (old, new, causes) in [
        ("[0,0,1,0,0]", "[0,0,1,0]", ["layer \"Ground\"", "4 cells, and not 5 × 1"]),
        ("[0,0,1,0,0]", "[0,0,-1,0,0]", ["intGridCsv", "-1 is not a whole number"]),
        ("\"intGridCsv\":[0,0,1,0,0]", "\"intGrid\":[]", ["no intGridCsv", "0.8 or later"]),
        ("\"px\":[6,10]", "\"px\":[6]", ["entityInstances", "two numbers"]),
        ("\"__gridSize\":16", "\"__gridSize\":0", ["game.ldtk#Only", "__gridSize"]),
    ] {
        Desk::with("game.ldtk", text.replace(old, new)).run("check game.ldtk --reach").refuses(&causes);
    }
    let only_tiles = check(text.replace("\"IntGrid\"", "\"AutoLayer\""), "--reach");
    assert!(only_tiles["doubts"][0]["message"].as_str().unwrap().contains("no IntGrid layer"));
}
