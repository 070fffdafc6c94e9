//! Mazes of wall bits, grids among other members of an object, and smoothed pictures.

use serde_json::json;

use crate::{Desk, check, each};

#[test]
fn a_maze_is_the_same_in_every_spelling() {
    // A U through two rows of three cells, and a closed cell at the end of each row.
    let spellings = [
        ("D53F\nD56F\n\n0,0\n2,1\nEES\n", "NESW"),
        ("A maze\nd 5 3 f\nd 5 6 f\n", "nesw"),
        ("13,5,3,15\r\n13,5,6,15\r\n", "NESW"),
        ("[[13, 5, 3, 15], [13, 5, 6, 15]]", "NESW"),
        (r#"{"width": 4, "cells": [11, 3, 5, 15, 11, 3, 6, 15]}"#, "NSEW"),
        ("3113\n3103\n", "NW"),
    ];
    for (maze, sides) in spellings {
        let file = check(
            maze,
            &format!("--wall-bits {sides} --connected --start-at .5,.5 --goal-at .5,1.5 --route"),
        );
        assert_eq!(each(&file["findings"], "area"), json!([1.0, 1.0]), "{maze}");
        assert!(file["reach"]["goals"][0]["route"]["length"].as_f64().unwrap() > 3.0, "{maze}");
        assert!(!file["warnings"].to_string().contains("only one of"), "{maze}");
    }
}

#[test]
fn a_maze_that_may_be_misread_says_so() {
    let flags = "--wall-bits NESW --connected";
    let one_sided = check("F7", flags);
    assert!(one_sided["regions"] == 2 && one_sided["warnings"].to_string().contains("another order"));
    assert_eq!(check("93\nC6\n\nFF\nFF\n", flags)["verdict"], "undecided");
    assert!(check("953F\nC56F\n", "--tiles --connected")["doubts"].to_string().contains("--wall-bits"));
    for (maze, cause) in [
        ("93\nC\n", "row 1 of the maze has 1 cells"),
        ("9,16\n", "\"16\" in row 0"),
        ("93\nCx\n", "\"x\" in row 1"),
    ] {
        Desk::with("maze", maze).run(&format!("check maze {flags}")).refuses(&[cause]);
    }
    for sides in ["NNSW", "UDLR", "NESWN"] {
        Desk::with("maze", "F").run(&format!("check maze --wall-bits {sides}")).refuses(&["N, E, S and W"]);
    }
}

#[test]
fn the_grid_is_found_among_other_members() {
    for (object, flags) in [
        (r#"{"grid": [[0,1,0]], "path": [[0,0],[1,0]]}"#, "--member grid"),
        (r#"{"layers": [[0,1,0]], "type": "Point"}"#, "--member layers"),
        (r#"{"seed": [1], "map": {"tiles": [0,1,0,0,1,0], "width": 3}}"#, "--member tiles"),
        (r#"{"data": [0,1,0,0,1,0], "start": [0,0], "Width": 3}"#, "--tiles"),
        (r#"{"width": 3, "height": 1, "data": ["0","1","0"], "tags": ["a"]}"#, "--tiles"),
        (r#"{"width": 3, "height": 1, "grid": [[0,1,0]], "light": [7,7,7]}"#, "--tiles"),
        (r#"{"levels": [[0,1,0]]}"#, "--tiles"),
    ] {
        assert_eq!(check(object, &format!("--solid 1 --connected {flags}"))["regions"], 2, "{object}");
    }
    for (object, flags, cause) in [
        (
            r#"{"width": 3, "height": 1, "data": [0,1,0], "rooms": [[1,2,3,4]]}"#,
            "--tiles",
            "choose one with --member",
        ),
        (r#"{"width": 4, "data": [0,1,0,0,1,0]}"#, "--tiles", "6 cells don't make whole rows of 4"),
        (r#"{"width": 3, "height": 3, "data": [0,1,0,0,1,0]}"#, "--tiles", "don't make 3 rows of 3"),
        (r#"{"data": [0,1,0]}"#, "--member data", "no \"width\""),
        (r#"{"grid": [[0,1,0]]}"#, "--member gird", "the lists are \"grid\""),
        (r#"{"a": {"grid": [[0]]}, "b": {"grid": [[1]]}}"#, "--member grid", "several objects"),
        ("[[0,1,0]]", "--member grid", "no JSON object"),
    ] {
        Desk::with("level", object).run(&format!("check level --connected {flags}")).refuses(&[cause]);
    }
}

/// One row of pixels.
fn picture(colours: &[[u8; 3]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, colours.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(colours.as_flattened()).unwrap();
    bytes
}

#[test]
fn a_range_of_colours_is_one_layer() {
    let shades =
        |red: u8| (0..300u16).map(move |shade| [red, 130 + (shade / 100) as u8, 130 + (shade % 100) as u8]);
    let colours: Vec<[u8; 3]> =
        shades(255).chain([[90; 3], [0; 3], [70, 0, 0], [100; 3]]).chain(shades(254)).collect();
    let desk = Desk::with("level.png", picture(&colours));
    desk.run("check level.png --tiles --connected").refuses(&["more than 256 colours", "#000000..#7f7f7f"]);
    let file = desk.check("level.png --tiles --connected --solid #000000..#7F7F7F");
    assert_eq!(each(&file["layers"], "name"), json!(["other", "#000000..#7F7F7F", "bounds"]));
    assert_eq!(
        (&file["findings"][0]["area"], &file["findings"][0]["distance"]),
        (&json!(300.0), &json!(4.0))
    );

    // A name outranks a range, and a narrower range a wider one.
    let file = desk.check(
        "level.png --tiles --connected --open #000000..#ffffff --solid #7f7f7f..#000000 --open #460000",
    );
    assert_eq!(file["regions"], 3);
    // Black is solid outside any range too.
    assert_eq!(desk.check("level.png --tiles --connected --solid #ff0000..#ffffff")["regions"], 2);
}

#[test]
fn formats_that_are_not_read_are_refused_by_their_names() {
    let formats: [(&[u8], &str); 8] = [
        (b"GIF89a\x01\0", "GIF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "JPEG"),
        (b"\x93NUMPY\x01\0", "NumPy"),
        (b"PK\x03\x04\x14\0", "ZIP"),
        (b"<svg><path d=\"M0 0\"/></svg>", "SVG"),
        (b"<?xml version=\"1.0\"?>\n<!-- drawn -->\n<svg/>", "SVG"),
        (b"glTF\x02\0\0\0", "glTF"),
        (br#"{"asset": {"version": "2.0"}, "meshes": [{}], "extensionsUsed": ["KHR_lights"]}"#, "glTF"),
    ];
    for ((content, name), flags) in formats.into_iter().flat_map(|format| [(format, ""), (format, "--tiles")])
    {
        assert!(
            !Desk::with("level", content)
                .run(&format!("check level {flags}"))
                .refuses(&[name])
                .err
                .contains("--tiles")
        );
    }
}
