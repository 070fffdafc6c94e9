use serde_json::{Value, json};

use crate::{Desk, check};

fn layers(file: &Value) -> Vec<&str> {
    file["layers"].as_array().unwrap().iter().map(|layer| layer["name"].as_str().unwrap()).collect()
}

#[test]
fn every_format_gives_the_same_level() {
    // A 10 by 8 room, and a point 3 from its bottom edge.
    let files = [
        r#"{"type":"FeatureCollection","features":[{"type":"Feature","id":"values"},
            {"type":"Polygon","id":"room","coordinates":[[[0,0],[10,0],[10,0],[10,8],[-0.0,8]]]},
            {"type":"Feature","properties":{"class":"dot"},"geometry":{"type":"MultiPoint","coordinates":[[5,3]]}}]}"#,
        "{\"type\":\"Point\",\"coordinates\":[5,3]}\n{\"type\":\"LineString\",\"coordinates\":[[0,0],[10,0],[10,8],[0,8],[0,0]]}",
        "# room\nSRID=0;GeometryCollection(POLYGON((0 0,10 0,10 8,0 8,0 0)), POINT EMPTY);\nMULTIPOINT M (5 3 77)",
        "Room\nAX;AY;BX;BY\n0;0;10,0;0\n10;0;10;8\n0;8;10;8\n0;8;0;0\n10;0;0;0\n5;3;5;3\n",
        "layer,wkt,x,y\nroom,\"POLYGON ((0 0, 10 0, 10 8, 0 8))\",,\ndot,,5,3\n",
        "mtllib a.mtl\nv 0 0 0\nv 10 0 0\nv 10 8 0\nv 0 8 0 1\ng room\nf 1/1/1 2//1 \\\n -2 -1\nv 5 3 0\n",
        r#"<!DOCTYPE map SYSTEM "map.dtd"><map><tileset firstgid="1"/><group offsetx="1" offsety="2"><objectgroup offsetx="1">
            <object id="1" gid="2147483649" x="-2" y="-2" width="8" height="10" rotation="90"/>
            <object id="2" x="3" y="1"><point/></object></objectgroup></group></map>"#,
        r#"{"tilesets":[{"firstgid":1,"objectalignment":"center"}],"layers":[{"type":"objectgroup","objects":[
            {"gid":1,"x":5,"y":4,"width":10,"height":8},{"x":2,"y":2,"rotation":-270,"polyline":[{"x":1,"y":-3}]}]}]}"#,
    ];
    for content in files {
        let file = check(content, "");
        let least = &file["minimum_clearance"];
        let found = json!([
            file["vertices"],
            file["edges"],
            least["distance"],
            least["from"]["point"][1],
            least["to"]["point"][0]
        ]);
        assert_eq!(found, json!([5, 4, 3.0, 3.0, 5.0]), "{content}");
    }
}

#[test]
fn shapes_are_read_as_shapes_with_tiles_too() {
    for content in [
        "LINESTRING (0 0, 4 0, 4 3)",
        r#"{"geometry":{"type":"LineString","coordinates":[[0,0],[4,0],[4,3]]},"features":[]}"#,
        r#"<map><objectgroup><object><polyline points="0,0 4,0 4,3"/></object></objectgroup></map>"#,
        r#"<?xml version="1.0"?><map><objectgroup><object><polyline points="0,0 4,0 4,3"/></object></objectgroup></map>"#,
        "v 0 0 0\nv 4 0 0\nv 4 3 0\nl 1 2 3\n",
    ] {
        assert_eq!(check(content, "--tiles")["minimum_clearance"]["distance"], 3.0, "{content}");
    }
}

#[test]
fn geometries_in_wkt_are_numbered_from_0() {
    let file = check("POINT (50 50)\nLINESTRING (0 0, 9 0)\nPOINT (4 1)", "");
    assert_eq!(["to", "from"].map(|end| file["minimum_clearance"][end]["id"].clone()), ["#1", "#2"]);
}

#[test]
fn layers_come_from_where_the_docs_say() {
    let feature = |id: Value, properties| json!({"type": "Feature", "id": id, "properties": properties, "geometry": {"type": "Point", "coordinates": [0, 0]}});
    let features = json!([
        feature(json!("a"), json!({"type": "b", "role": "c", "biome": 7})),
        feature(json!("d"), json!({})),
        feature(json!(3), Value::Null)
    ]);
    assert_eq!(layers(&check(features.to_string(), "")), ["c", "d", "level"]);
    assert_eq!(layers(&check(features.to_string(), "--layer-key biome")), ["7", "level"]);
    assert_eq!(
        layers(&check("v 0 0 0\np 1\no Rock\np 1\ng Left wall\np -1\n", "")),
        ["level", "Rock", "Left wall"]
    );
    assert_eq!(layers(&check("Kind,x,y\ntree,1,2\n", "--layer-key kind")), ["tree"]);
    Desk::with("l.json", features.to_string()).run("check l.json --layer-key boime").refuses(&["boime"]);
}

#[test]
fn what_is_not_read_is_counted() {
    let map = r#"<map><layer name="ground"/><objectgroup name="things"><object template="a.tx" x="1"/><object template="a.tx"/>
        <object width="4" height="2"><ellipse/></object></objectgroup></map>"#;
    let file = check(map, "");
    assert_eq!(
        file["warnings"],
        json!([
            "skipped objects that take their shape from a template: 2",
            "skipped tile layers named \"ground\", which have no role: 1"
        ])
    );
    assert_eq!(file["edges"], 64);
    assert_eq!(check(map, "--layer things")["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn bad_levels_are_named_by_place_and_cause() {
    let deep = |open: &str, close: &str| format!("{}{}", open.repeat(5000), close.repeat(5000));
    let cases: [(&str, &[&str]); 20] = [
        ("", &["empty"]),
        (r#"{"type":"FeatureCollection","features":[]}"#, &["no geometry"]),
        (
            r#"{"features":[{"type":"LineString","coordinates":[[0,0],[1,null]]}]}"#,
            &["features[0].coordinates[1][1]", "null"],
        ),
        (r#"{"type":"Point","coordinates":[0,1e999]}"#, &["line 1", "out of range"]),
        (r#"{"type":"Circle","coordinates":[0,1]}"#, &["Circle"]),
        (&deep("{\"a\":", "}"), &["limit of 128"]),
        ("POINT (1 2)\nPOINT (1 1e999)", &["line 2, column 10", "overflows"]),
        ("POINT (1 2) junk", &["column 13", "junk"]),
        ("LINESTRING (0 0, 1 1 2 2)", &["column 22"]),
        ("POLYGON ((0 0, 1 1", &["cut short"]),
        (&deep("GEOMETRYCOLLECTION(", ")"), &["limit of 128"]),
        ("x,y\n1,NaN\n", &["line 2, column 2", "NaN"]),
        ("v 0 0 0\nl 1 2\n", &["line 2", "index 2"]),
        ("v 0 0 0\nl 1 -2\n", &["line 2", "-2"]),
        ("v 0 0 0\nv 1 1", &["line 2", "three numbers"]),
        ("v 0 0 0\n1 1 1\nv 2 2 2\n", &["line 2", "not an OBJ statement"]),
        (
            r#"<map><objectgroup name="a"><object id="4" x="nan"/></objectgroup></map>"#,
            &["layer \"a\"", "object 4", "NaN"],
        ),
        (r#"<!DOCTYPE map [<!ENTITY e SYSTEM "level.txt">]><map>&e;</map>"#, &["entities"]),
        ("<map><objectgroup>", &["cut short"]),
        (&format!("<map>{}</map>", deep("<group>", "</group>")), &["limit of 128"]),
    ];
    for (content, parts) in cases {
        Desk::with("level.txt", content).run("check level.txt").refuses(&[&["level.txt"], parts].concat());
    }
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    let json = |depth: usize| {
        let [open, close] = ["[", "]"].map(|mark| mark.repeat(depth - 1));
        format!(r#"{{"type":"Point","coordinates":[0,0],"extra":{open}{close}}}"#)
    };
    let xml = |depth: usize| {
        let [open, close] = ["<group>", "</group>"].map(|tag| tag.repeat(depth - 3));
        format!("<map>{open}<objectgroup><object/></objectgroup>{close}</map>")
    };
    for nested in [json, xml] {
        assert_eq!(check(nested(128), "")["vertices"], 1);
        Desk::with("level", nested(129)).run("check level").refuses(&["limit of 128"]);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("level")).unwrap().set_len((512 << 20) + 1).unwrap();
    desk.run("check level").refuses(&["limit of 512 MiB"]);
}

#[test]
fn other_formats_and_bad_json_are_called_that() {
    let others: [&[u8]; 5] = [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"<html><body/></html>",
        br#"{"jsonVersion":"1.5.3","levels":[]}"#,
        b"ply\nformat ascii 1.0\nelement vertex 1\nend_header\n0 0 0\n",
        b"#####\n#S.E#\n#####\n",
    ];
    for content in others {
        let run = Desk::with("level", content).run("check level");
        let message = run.refuses(&["not a level format that segdist reads", "GeoJSON", "--tiles"]).err;
        assert!(!message.contains("read as CSV"), "{message}");
    }
    for content in ["```json\n{\"type\":\"Point\",\"coordinates\":[0,0]}\n```\n", "```\nPOINT (0 0)\n```\n"] {
        Desk::with("level", content).run("check level").refuses(&["Markdown fence"]);
    }
    for content in
        [r#"{"type":"Point","coordinates":[0,0],}"#, "{'type': 'Point'}", "// map\n{\"type\":\"Point\"}"]
    {
        Desk::with("level", content).run("check level").refuses(&["JSON syntax error", "line 1"]);
    }
}

#[test]
fn bytes_that_do_not_decode_change_nothing_else() {
    let level = ["layer,note,x,y\nforêt,".as_bytes(), b"caf\xe9", b",1,2\n"].concat();
    let file = check(level, "--solid forêt");
    assert_eq!((layers(&file), &file["warnings"]), (vec!["forêt"], &json!([])));

    let legacy = b"layer,x,y\nfor\xeat,1,2\n";
    assert_eq!(layers(&check(legacy, "--encoding windows-1252")), ["forêt"]);
    assert!(check(legacy, "")["warnings"][0].as_str().unwrap().contains("don't decode"));
    assert_eq!(layers(&check(b"layer,x,y\n\x95\xc7,1,2\n", "--encoding shift_jis")), ["壁"]);
    assert_eq!(layers(&check("\u{feff}layer,x,y\nforêt,1,2\n", "--encoding latin1")), ["forêt"]);
    Desk::with("level", legacy).run("check level --encoding klingon").refuses(&["klingon"]);

    let in_a_number: [&[u8]; 5] = [
        b"x,y\n1\xa0000,2\n",
        b"POINT (1\xff5 2)",
        b"v \x961 2 3\n",
        b"{\"type\":\"Point\",\"coordinates\":[1\xff5,2]}",
        b"<map><objectgroup><object x=\"1\xff5\"/></objectgroup></map>",
    ];
    for content in in_a_number {
        Desk::with("level", content).run("check level").exits(2);
    }
}
