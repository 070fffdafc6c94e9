//! Ordinary files that could be misread so that a broken level passes.

use serde_json::json;

use crate::{Desk, check, each, is_inside_solid};

#[test]
fn a_row_whose_id_starts_with_a_hash_is_no_comment() {
    let files = [
        "id,wkt\n#1,\"LINESTRING(0 0,9 0)\"\n#2,POINT(4 0.001)\n# a comment\n",
        "name,ax,ay,bx,by\n#north,0,0,9,0\n#dot,4,0.001,4,0.001\n",
        "layer;ax;ay;bx;by\n#ff0000;0;0;9;0\n#00ff00;4;0.001;4;0.001\n",
    ];
    for content in files {
        assert_eq!(
            each(&check(content, "--near-miss 0.01")["findings"], "distance"),
            json!([0.001]),
            "{content}"
        );
    }
    Desk::with("l", "layer,x,y\n#wall,0,0\nspawn,1,1\n").run("check l").refuses(&["row or a comment"]);
}

#[test]
fn segments_are_found_under_their_usual_names() {
    let headers = [
        "x,y,x2,y2",
        "x1,y1,x2,y2",
        "X0,Y0,X1,Y1",
        "start_x,start_y,end_x,end_y",
        "x,y,x_end,y_end",
        "from.x,from.y,to.x,to.y",
    ];
    for header in headers {
        let file = check(format!("layer,{header}\nwall,0,0,10,0\nspawn,5,0.1,5,0.1\n"), "--radius 1");
        assert_eq!(each(&file["findings"], "distance"), json!([0.1]), "{header}");
    }
}

#[test]
fn rectangles_have_an_inside() {
    for (header, spawn) in [
        ("x,y,width,height", "5,5,0,0"),
        ("X,Y,W,H", "5,5,,"),
        ("left,top,right,bottom", "5,5,5,5"),
        ("min_x,min_y,max_x,max_y", "5,5,5,5"),
    ] {
        assert!(
            is_inside_solid(&check(format!("layer,{header}\nwall,0,0,10,10\nspawn,{spawn}\n"), "--radius 1")),
            "{header}"
        );
    }
}

#[test]
fn wkt_is_read_from_any_column_and_outranks_a_position() {
    for name in ["geometry", "the_geom", "WKT", "outline"] {
        let content =
            format!("layer,x,y,{name}\nwall,5,50,\"LINESTRING (0 0, 10 0)\"\nspawn,5,0.1,POINT (5 0.1)\n");
        assert_eq!(each(&check(content, "--radius 1")["findings"], "distance"), json!([0.1]), "{name}");
    }
}

#[test]
fn columns_that_may_be_part_of_a_shape_get_a_warning() {
    for (column, values, doubt) in [
        ("id", ["a", "a", "p"], "rows share an id"),
        ("polygon_id", ["1", "1", "2"], "rows share an id"),
        ("diameter", ["3", "3", "0"], "\"diameter\" was ignored"),
    ] {
        let [first, second, third] = values;
        let content =
            format!("layer,{column},x,y\nwall,{first},0,0\nwall,{second},10,0\nspawn,{third},5,0.1\n");
        assert!(check(&content, "")["warnings"][0].as_str().unwrap().contains(doubt), "{column}");
        Desk::with("l", content).run("check l --radius 1 --deny-warnings").exits(1);
    }
}

#[test]
fn an_obj_face_is_in_each_of_its_groups_and_copies_keep_their_role() {
    let names =
        ["g walls north", "g north walls", "o walls\ng north", "o Wall.001", "o Wall (2)", "g Wall.014"];
    for name in names {
        let content = format!("v 0 0 0\nv 10 0 0\nv 10 0 10\nv 8 0 2\n{name}\nf 1 2 3\no spawn\np 4\n");
        for flags in ["--radius 1", "--radius 1 --plane xz"] {
            assert!(is_inside_solid(&check(&content, flags)), "{name} {flags}");
        }
    }
}

#[test]
fn a_polygon_with_a_width_is_an_outline() {
    let ring = r#""coordinates":[[[0,0],[20,0],[20,20],[0,20]]]"#;
    let walls = [
        format!(r#"{{"type":"Polygon","id":"walls","width":2,{ring}}}"#),
        format!(
            r#"{{"type":"GeometryCollection","id":"walls","geometries":[{{"type":"Polygon",{ring},"width":2}}]}}"#
        ),
    ];
    for wall in walls {
        let file = check(
            format!(r#"[{wall},{{"type":"Point","id":"spawn","coordinates":[10,10]}}]"#),
            "--radius 9.5",
        );
        assert_eq!((each(&file["findings"], "distance"), &file["edges"]), (json!([9.0]), &json!(4)));
    }
}

#[test]
fn a_place_in_a_feature_of_several_shapes_gives_its_part() {
    let files = [
        r#"{"type":"MultiLineString","coordinates":[[[0,0],[9,0]],[[4,0.01],[4,5]]]}"#,
        "MULTILINESTRING ((0 0, 9 0), (4 0.01, 4 5))",
    ];
    for content in files {
        let finding = &check(content, "--near-miss 0.1")["findings"][0];
        assert_eq!([&finding["from"]["part"], &finding["to"]["part"]], [1, 0]);
        assert!(Desk::with("l", content).run("check l --near-miss 0.1").out.contains("part 1"));
    }
}

#[test]
fn measures_foreign_members_and_empty_parts_leave_the_shapes_alone() {
    let point =
        r#"{"type":"Feature","layers":[],"features":7,"geometry":{"type":"Point","coordinates":[4,1]}}"#;
    let line = r#"{"type":"LineString","coordinates":[[0,0],[9,0]]}"#;
    let files = [
        &format!("{point}\n{line}\n"),
        &format!("\u{1e}{line}\n\u{1e}{point}\n"),
        "GEOMETRYCOLLECTION M (LINESTRING(0 0 0,9 0 0),POINT(4 1 100))",
        "GEOMETRYCOLLECTIONM(LINESTRING(0 0 0,9 0 0),POINT(4 1 100))",
        "SRID=4326;LINESTRING(0 0 0 1,9 0 0 2)\nPOINT ZM (4 1 0 100)",
        "LINESTRING M (0 0 NaN,9 0 NaN)\nPOINT(4 1)",
        "POLYGON((0 0,9 0,5 -9,0 0),EMPTY)\nPOINT(4 1)",
        "WKT,layer\n\"LINESTRING (0 0,9 0)\",a\n,a\nNULL,a\nPOINT (4 1),a\n",
        "ax,ay,bx,by,\"note\nmore\"\n0,0,9,0,a\n4,1,4,1,b\n",
    ];
    for content in files {
        assert_eq!(check(content, "")["minimum_clearance"]["distance"], 1.0, "{content}");
    }
}

#[test]
fn xml_and_obj_numbers_have_no_commas() {
    for content in [r#"<map><objectgroup><object x="1,234"/></objectgroup></map>"#, "v 1,5 0 0\n"] {
        Desk::with("l", content).run("check l").refuses(&["comma"]);
    }
}

/// A room of 20 by 10 with a start and a goal at its ends, and these features too.
fn room(features: &str) -> String {
    format!(
        r#"[{{"type":"Polygon","id":"floor","coordinates":[[[0,0],[20,0],[20,10],[0,10]]]}},{features},
        {{"type":"Point","id":"start","coordinates":[2,5]}},{{"type":"Point","id":"goal","coordinates":[18,5]}}]"#
    )
}

fn feature(properties: &str, kind: &str, coordinates: &str) -> String {
    format!(
        r#"{{"type":"Feature","properties":{{{properties}}},"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}"#
    )
}

#[test]
fn blanks_around_a_name_leave_it_its_role() {
    for name in ["wall ", " Wall", r"walls\t", r"\u00a0solid", r"\ufeffwall", r"wall\u200b"] {
        let level = room(&feature(&format!(r#""layer":"{name}""#), "LineString", "[[10,0],[10,10]]"));
        assert_eq!(check(&level, "--reach")["passed"], false, "{name}");
    }
}

#[test]
fn a_size_that_a_wall_loses_is_named() {
    let warnings = |content: &str| check(content, "--radius 1 --reach")["warnings"].to_string();
    for (property, kind, coordinates) in [
        ("width", "Point", "[10,5]"),
        ("r", "Point", "[10,5]"),
        ("Diameter_m", "MultiPoint", "[[10,5]]"),
        ("radius", "LineString", "[[10,4],[10,6]]"),
    ] {
        let on = |layer| room(&feature(&format!(r#""layer":"{layer}","{property}":9"#), kind, coordinates));
        assert!(warnings(&on("wall")).contains("was ignored"), "{property}");
        assert_eq!(warnings(&on("lamp")), "[]", "{property}");
    }
    let stroke = feature(r#""layer":"wall","stroke-width":2"#, "LineString", "[[10,4],[10,6]]");
    assert_eq!(warnings(&room(&stroke)), "[]");
    let table = "layer,wkt,diameter\nwall,POINT(5 0),4\nstart,POINT(0 0),\ngoal,POINT(9 0),\n";
    assert!(warnings(table).contains("diameter was ignored"));
}

#[test]
fn a_wall_of_lone_points_is_named_but_posts_are_not() {
    let warnings = |layer: &str| {
        let table = format!("layer,x,y\n{layer},5,-9\n{layer},5,9\nstart,0,0\ngoal,9,0\n");
        check(table, "--reach")["warnings"].to_string()
    };
    assert!(warnings("wall").contains("lone points"));
    assert_eq!(warnings("obstacles"), "[]");
}

#[test]
fn a_fourth_number_is_named_if_it_may_follow_a_decimal_comma() {
    let warnings = |coordinates: &str| {
        check(format!(r#"{{"type":"LineString","coordinates":{coordinates}}}"#), "")["warnings"].to_string()
    };
    assert!(warnings("[[0,5,2,5],[10,25,2,5]]").contains("decimal commas"));
    assert_eq!(warnings("[[0.5,2,0,17],[10,2,0,18]]"), "[]");
}

#[test]
fn a_pass_that_rests_on_the_fill_rule_is_named() {
    let [square, inner, apart] = ["0 0,9 0,9 9,0 9", "2 2,7 2,7 7,2 7", "20 0,29 0,29 9,20 9"];
    let star = "4 -9,10 9,-5 -2,13 -2,-2 9";
    for (layer, rings, agent, is_named) in [
        ("solid", format!("({square},{square})"), "4 4", true),
        ("solid", format!("({star})"), "4 1", true),
        ("solid", format!("({apart}),({square})"), "4 4", true),
        ("solid", format!("({inner}),({square})"), "1 1", true),
        ("solid", format!("({square}),(1 1,8 1,8 8,1 8),({inner})"), "4 4", true),
        ("floor", format!("({square}),({inner},{inner})"), "4 4", true),
        ("solid", format!("({star})"), "15 4", false),
        ("solid", format!("({square}),({inner})"), "4 4", false),
        ("solid", "(0 0,9 9,9 0,0 9)".into(), "4.5 1", false),
    ] {
        let table = |other: &str| format!("layer,wkt\n{layer},\"POLYGON({rings})\"\n{other}\n");
        let files = [
            check(table(&format!("agent,POINT({agent})")), "--radius 0.25"),
            check(table(&format!("start,POINT({agent})\ngoal,POINT({agent})")), "--reach"),
        ];
        for file in files {
            let has_warning = file["warnings"].to_string().contains("even-odd");
            assert_eq!(
                (&file["verdict"], has_warning),
                (&json!(if is_named { "undecided" } else { "passed" }), is_named),
                "{rings}"
            );
        }
    }
}
