//! Each kind of doubt, what settles it, and the ordinary levels that have none.

use serde_json::{Value, json};

use crate::{Desk, check, each};

/// The verdict, or for an undecided level the kinds of its doubts.
#[track_caller]
fn outcome(level: &str, flags: &str) -> String {
    let file = check(level, flags);
    assert_eq!(file["passed"], file["verdict"] == "passed");
    let kinds: Vec<String> = serde_json::from_value(each(&file["doubts"], "kind")).unwrap();
    if file["verdict"] == "undecided" { kinds.join(" ") } else { file["verdict"].as_str().unwrap().into() }
}

/// The flags, and those with which a message ends.
fn as_advised(message: &Value, flags: &str) -> String {
    let message = message.as_str().unwrap().trim_end_matches(" to close such cracks");
    format!("{flags} {}", &message[message.rfind("--").unwrap()..])
}

fn table(rows: &[(&str, &str)]) -> String {
    rows.iter().fold("layer,wkt\n".into(), |table, (layer, shape)| format!("{table}{layer},\"{shape}\"\n"))
}

fn block(x0: f64, y0: f64, x1: f64, y1: f64) -> String {
    format!("POLYGON(({x0} {y0},{x1} {y0},{x1} {y1},{x0} {y1}))")
}

const PLACES: &str = "--start-at 1,2 --goal-at 9,2";

#[test]
fn a_way_round_the_outside_is_a_doubt_and_its_bounds_settle_it() {
    let hall = |plug_top| {
        table(&[
            ("wall", "MULTILINESTRING((0 0,10 0),(0 4,10 4))"),
            ("wall", &block(4.0, 0.0, 6.0, plug_top)),
        ])
    };
    for radius in ["", "--radius 0.4", "--radius 0.4 --scale 10", "--connected"] {
        let flags = format!("{PLACES} {radius}");
        assert_eq!(
            [outcome(&hall(4.0), &flags), outcome(&hall(3.0), &flags)],
            ["outside", "passed"],
            "{radius}"
        );
        let advised = as_advised(&check(hall(4.0), &flags)["doubts"][0]["message"], &flags);
        assert!(advised.ends_with("--bounds 0,0,10,4") && outcome(&hall(4.0), &advised) == "failed");
        assert_eq!(outcome(&hall(4.0), &format!("{flags} --bounds 11,6,-1,-2")), "passed");
        assert_eq!(outcome(&hall(4.0), &format!("{flags} --allow outside")), "passed");
    }
    // The start and the goal are in the same face of the building, and only the outside joins them.
    let face = table(&[("wall", "MULTILINESTRING((0 0,0 4,10 4,10 0),(5 0,5 4),(3 0,7 0))")]);
    assert_eq!(outcome(&face, "--start-at 1,0 --goal-at 9,0"), "outside");
    assert_eq!(outcome(&face, "--start-at 1,-3 --goal-at 9,-3 --radius 1"), "passed");
}

#[test]
fn bounds_cut_floors_and_grids_too() {
    let room = table(&[("floor", &block(0.0, 0.0, 10.0, 8.0)), ("wall", "LINESTRING(5 0,5 5)")]);
    for (bounds, expected) in [("0,0,10,5", "failed"), ("0,0,10,6", "passed"), ("-9,-9,99,99", "passed")] {
        assert_eq!(outcome(&room, &format!("{PLACES} --bounds {bounds}")), expected);
    }
    assert_eq!(outcome("S#E\n...", "--tiles --start S --goal E --bounds 0,0,3,1"), "failed");
    assert_eq!(outcome("S#E\n.#.", "--tiles --start S --goal E --bounds -5,-5,9,9"), "failed");
    let desk = Desk::with("l", "LINESTRING Z (0 0 0,1 1 1)");
    desk.run("check l --bounds 0,0,1,1").refuses(&["--plane"]);
    desk.run("check l --bounds 0,0,0,1").refuses(&["area"]);
    desk.run("check l --allow all").refuses(&["unnamed"]);
}

#[test]
fn a_crack_that_lets_a_point_through_names_the_weld_that_shuts_it() {
    for gap in [1e-15, 3e-7] {
        let parted = |more: &[(&str, &str)]| {
            let (floor, south, north) =
                (block(0.0, 0.0, 10.0, 4.0), block(4.0, 0.0, 6.0, 1.0), block(4.0, 1.0 + gap, 6.0, 4.0));
            table(&[&[("floor", &*floor), ("wall", &south), ("wall", &north)], more].concat())
        };
        let with_key = parted(&[("key", "POINT(9 2)"), ("door", "LINESTRING(0 3,4 3)")]);
        for (level, flags) in [
            (&parted(&[]), PLACES),
            (&parted(&[]), "--connected"),
            (&with_key, "--start-at 1,2 --goal-at 1,3.5 --door door=key"),
        ] {
            assert_eq!(outcome(level, flags), "crack", "{gap} {flags}");
            assert_eq!(
                outcome(level, &as_advised(&check(level, flags)["doubts"][0]["message"], flags)),
                "failed"
            );
        }
        assert_eq!(outcome(&parted(&[]), &format!("{PLACES} --radius 0.1")), "failed");
    }
    // Far from the origin a real doorway is as narrow, and no weld is advised.
    let far =
        table(&[("floor", &block(1e7, 0.0, 1e7 + 9.0, 4.0)), ("wall", "LINESTRING(10000004 0,10000004 3)")]);
    let message = check(&far, "--start-at 10000001,2 --goal-at 10000008,2")["doubts"][0]["message"].take();
    assert!(message.as_str().unwrap().ends_with("--radius"), "{message}");
}

#[test]
fn a_crack_that_seals_something_off_is_named_wherever_it_is() {
    let hall = block(0.0, 0.0, 10.0, 4.0);
    for (name, second, third) in [
        ("a T-junction", ("floor", "POLYGON((2 4,6 4.000000000000001,6 8,2 8))".into()), None),
        ("a gap at one", ("floor", block(2.0, 4.000000000000001, 6.0, 8.0)), None),
        ("a pillar", ("floor", block(10.000000000000002, 0.0, 15.0, 4.0)), Some(block(9.0, 1.0, 11.0, 3.0))),
        ("f32", ("floor", block(10f32.next_up().into(), 0.0, 15.0, 4.0)), None),
        (
            "a sliver",
            ("wall", "POLYGON((6.000000000000001 0,8 0,8 2,6 2))".into()),
            Some(block(4.0, 0.0, 6.0, 2.0)),
        ),
    ] {
        let rows = [("floor", &*hall), (second.0, &second.1)]
            .into_iter()
            .chain(third.as_deref().map(|shape| ("wall", shape)));
        let level = table(&rows.collect::<Vec<_>>());
        let finding = check(&level, "--connected")["findings"][0].take();
        assert!(
            finding["within_rounding"] == true && finding["message"].to_string().contains("a crack"),
            "{name}: {finding}"
        );
        assert_eq!(outcome(&level, &as_advised(&finding["message"], "--connected")), "passed", "{name}");
    }
    // A real pocket beside a crack is not blamed on it.
    let level = table(&[
        ("floor", &hall),
        ("floor", &block(10.000000000000002, 0.0, 15.0, 4.0)),
        ("floor", &block(0.0, 5.0, 2.0, 6.0)),
    ]);
    assert_eq!(each(&check(level, "--connected")["findings"], "within_rounding"), json!([true, false]));
}

#[test]
fn vertices_that_were_one_within_rounding_may_merge() {
    let rooms = |west_end| {
        table(&[("floor", &block(0.0, 0.0, west_end, 4.0)), ("floor", &block(5.0, 0.0, 10.0, 4.0))])
    };
    let flags = format!("{PLACES} --radius 0.4 --survive f32");
    assert_eq!(
        [5.000000000000001, 5.0000000001].map(|end| outcome(&rooms(end), &flags)),
        ["passed", "failed"]
    );
}

#[test]
fn what_may_be_a_wall_and_was_not_read_is_a_doubt() {
    let floor = block(0.0, 0.0, 10.0, 4.0);
    let tree = format!("layer,diameter,wkt\nfloor,,\"{floor}\"\ntree,2,POINT(5 2)\n");
    let posts = |layer, top: &str| {
        table(&[("floor", &floor), (layer, "POINT(5 0)"), (layer, &format!("POINT(5 {top})"))])
    };
    for (level, flags, expected) in [
        (&tree, "--solid tree", "unread"),
        (&tree, "", "unread"),
        (&tree, "--solid tree --thicken tree=1", "passed"),
        (&tree, "--solid tree --thicken tree=2", "failed"),
        (&tree, "--open tree", "passed"),
        (&posts("wall", "4"), "", "unread"),
        (&posts("wall", "3"), "", "passed"),
        (&posts("pillars", "4"), "--solid pillars", "passed"),
        (
            &table(&[("floor", &floor), ("door", "POINT(5 2)"), ("key", "POINT(2 2)")]),
            "--door door=key",
            "unread",
        ),
        (&"layer,x1,y1,x2,y2,height\nwall,0,0,10,0,3\nwall,0,4,10,4,3\n".into(), "", "passed"),
        (&"layer,x1,y1,x2,y2,depth\nwall,0,0,10,0,3\nwall,0,4,10,4,3\n".into(), "", "unread"),
    ] {
        assert_eq!(outcome(level, &format!("{PLACES} --radius 0.4 {flags}")), expected, "{flags}\n{level}");
    }
    assert_eq!(outcome(&tree, "--solid tree --crossings"), "passed");
}

#[test]
fn a_hole_outside_its_solid_is_named() {
    let rock = "POLYGON((0 0,1 0,1 1),(8 1,9.5 1,9.5 3,8 3))";
    let file = check(table(&[("floor", &block(0.0, 0.0, 10.0, 4.0)), ("wall", rock)]), PLACES);
    assert!(
        file["verdict"] == "failed"
            && file["warnings"].to_string().contains("outside its polygon: feature row 2")
    );
}

#[test]
fn a_grid_needs_a_wall_or_a_role_for_each_symbol() {
    let flags = "--tiles --start-at 0.5,0.5 --goal-at 2.5,0.5";
    let grid = "[[false,false,false],[false,true,false]]";
    assert_eq!(
        ["", "--solid 1", "--open 1", "--strict"].map(|more| outcome(grid, &format!("{flags} {more}"))),
        ["unnamed", "passed", "passed", "passed"]
    );
}

#[test]
fn rows_in_brackets_are_printed_rows_or_are_refused() {
    let flags = "--tiles --start S --goal E";
    for (sound, broken) in [
        ("[S . #]\n[# . E]", "[S . #]\n[# # E]"),
        ("[S.#, #.E]", "[S.#, ##E]"),
        ("[S.#]\n[#.E]", "[S.#]\n[##E]"),
    ] {
        assert_eq!([sound, broken].map(|grid| outcome(grid, flags)), ["passed", "failed"], "{sound}");
    }
    for blank in ["[# # # #]\n[# S   E]", "[[#, #, #, #], [#, S,  , E]]", "[####, #S #, #E.#]"] {
        Desk::with("l", blank).run(&format!("check l {flags}")).refuses(&["may be blank"]);
    }
    Desk::with("l", r#"[[{"wall": true}]]"#)
        .run("check l --tiles")
        .refuses(&["an object", "never as a cell"]);
    Desk::with("l", b"GIF89a\x07\0\x05\0\x81").run("check l --tiles").refuses(&["a GIF"]);
    assert!(check("0,1,0,0,1,0", "--tiles --solid 1")["warnings"].to_string().contains("one row"));
}

fn tiled(layers: &[(&str, &str)], rest: &str) -> String {
    let layer = |(name, cells): &(&str, &str)| {
        format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
    };
    let layers: String = layers.iter().map(layer).collect();
    format!(r#"<map width="5" height="1" tilewidth="2" tileheight="4">{rest}{layers}</map>"#)
}

#[test]
fn once_solids_are_named_other_tile_layers_are_scenery() {
    let map = tiled(
        &[("floor", "1,1,0,1,1"), ("Walls", "0,1,0,0,0"), ("rugs", "0,0,1,0,0")],
        r#"<objectgroup name="Collisions"><object x="0" y="0" width="10" height="1"/></objectgroup>"#,
    );
    for (flags, expected) in
        [("--solid Collisions", "passed"), ("", "failed"), ("--solid Collisions --strict", "failed")]
    {
        assert_eq!(outcome(&map, &format!("{PLACES} {flags}")), expected, "{flags}");
    }
}

#[test]
fn a_missing_tileset_is_named_and_a_templates_tile_has_its_id() {
    let lacking = tiled(&[("World", "0,0,1,0,0")], r#"<tileset firstgid="1" source="absent.tsx"/>"#);
    Desk::with("m", lacking)
        .run("check m --layer-key collides --solid true --connected")
        .refuses(&["absent.tsx"]);

    let crate_at = r#"<tileset firstgid="5" source="t.tsx"/><objectgroup name="Things"><object template="sub/c.tx" x="4" y="4"/></objectgroup>"#;
    let desk = Desk::with("m", tiled(&[("World", "0,0,0,0,0")], crate_at));
    std::fs::create_dir(desk.path("sub")).unwrap();
    desk.write("t.tsx", r#"<tileset name="t" tilewidth="2" tileheight="4"/>"#);
    desk.write("sub/c.tx", r#"<template><tileset firstgid="1" source="../t.tsx"/><object gid="2" width="2" height="4"/></template>"#);
    assert_eq!(
        desk.check(&format!("m {PLACES} --layer-key gid --solid 6"))["findings"][0]["cause"],
        "sealed"
    );
}

/// A closed box, with y up.
fn slab(name: &str, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> String {
    let corners: String = (0..8)
        .map(|i| format!("v {} {} {}\n", [x0, x1][i % 2], [y0, y1][i / 2 % 2], [z0, z1][i / 4]))
        .collect();
    format!(
        "o {name}\n{corners}f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -5 -1 -3\n"
    )
}

/// An open face from x0 to x1, with a height at each.
fn ramp(name: &str, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2]) -> String {
    format!("o {name}\nv {x0} {y0} 0\nv {x1} {y1} 0\nv {x1} {y1} 4\nv {x0} {y0} 4\nf -4 -3 -2 -1\n")
}

#[test]
fn a_projection_may_not_join_floors_of_different_heights() {
    let floor = |x, y| slab("floor", x, y, [0.0, 4.0]);
    let west = floor([0.0, 4.0], [-0.2, 0.0]);
    for (name, east, expected) in [
        ("level", floor([4.0, 10.0], [-1.0, 0.0]), "passed"),
        ("overlapping", floor([3.0, 10.0], [-0.2, 0.0]), "passed"),
        ("a ramp", ramp("floor", [4.0, 7.0], [0.0, 2.0]) + &floor([7.0, 10.0], [1.8, 2.0]), "passed"),
        ("a cliff", floor([4.0, 10.0], [4.8, 5.0]), "height"),
        ("a storey", ramp("floor", [0.0, 10.0], [9.0, 9.0]), "height"),
    ] {
        for flags in [PLACES, "--connected"] {
            assert_eq!(
                outcome(&format!("{west}{east}"), &format!("--plane xz {flags}")),
                expected,
                "{name} {flags}"
            );
        }
    }
}

#[test]
fn a_solid_face_may_not_fill_rooms_or_be_measured_by_its_edges() {
    let partition = slab("maze", [4.0, 5.0], [0.0, 2.0], [0.0, 4.0]);
    let flags = "--plane xz --solid maze --connected";
    for ground in [ramp("maze", [0.0, 10.0], [0.0, 0.0]), slab("maze", [0.0, 10.0], [-1.0, 0.0], [0.0, 4.0])]
    {
        assert_eq!(outcome(&format!("{ground}{partition}"), flags), "height");
    }
    let corner =
        slab("maze", [4.0, 9.0], [0.0, 2.0], [0.5, 1.5]) + &slab("maze", [7.0, 8.0], [0.0, 1.0], [3.0, 4.0]);
    assert_eq!(outcome(&format!("{partition}{corner}"), flags), "passed");
    assert_eq!(outcome(&format!("{partition}o spawn\nv 3.99 1 2\n"), "--solid maze --radius 0.5"), "height");
}
