//! Grids of characters or numbers, and Moving AI maps.

use serde_json::{Value, json};

use crate::{Desk, check, each};

/// The way to the near goal is 1 wide. The far one is behind two cells that share a corner.
const CAVE: &str = "S..#E\n....#\n.#...\nE#...\n";

fn widest(file: &Value) -> Value {
    each(&file["reach"]["goals"], "widest_radius")
}

/// The cave with 1 for rock, 2 for the start and 3 for goals.
fn as_numbers(delimiter: &str, suffix: &str) -> String {
    let cell = |symbol| format!("{}{suffix}", ".#SE".find(symbol).unwrap());
    CAVE.lines().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(delimiter) + "\n").collect()
}

#[test]
fn grids_as_people_save_them_read_alike() {
    let symbols = "--start S --goal E";
    let numbers = "--solid 1 --start 2 --goal 3";
    let files = [
        (CAVE.into(), symbols),
        (format!("\u{feff}\r\n{}\r\n", CAVE.replace('\n', "\r\n")), symbols),
        (CAVE.trim_end().replace('\n', "\r"), symbols),
        (CAVE.replace('.', " "), symbols),
        (CAVE.replace('\n', "  \n") + "     \n", symbols),
        (format!("```text\n{CAVE}```\n"), symbols),
        (format!("```\n{}```", as_numbers(",", "")), numbers),
        (CAVE.replace('#', "█"), "--solid █ --start S --goal E"),
        (as_numbers("", ""), numbers),
        (as_numbers(",", ""), numbers),
        (as_numbers(", ", "").replace('\n', ",\n"), numbers),
        (as_numbers(";", ""), numbers),
        (as_numbers("\t", ""), numbers),
        (as_numbers("  ", ""), numbers),
        (as_numbers(" ", ".000000000000000000e+00"), numbers),
    ];
    for (content, flags) in files {
        let file = check(&content, &format!("--tiles {flags}"));
        assert_eq!((widest(&file), &file["warnings"]), (json!([0.0, 0.5]), &json!([])), "{content}");
    }
}

#[test]
fn what_is_plainly_no_grid_is_refused_with_tiles_too() {
    let cases: [(&str, &str); 14] = [
        ("[gd_scene format=3]\n\n[node name=\"Level\" type=\"Node2D\"]\n", "Godot scene"),
        ("%YAML 1.1\n--- !u!29 &1\n", "YAML"),
        ("Dear player,\nthe exit is somewhere to the north.\nGood luck!\n", "mostly words"),
        (r#"{"jsonVersion":"1.5.3","levels":[]}"#, "no member is a list of rows"),
        (r#"{"walls":[[1,0]],"items":[[0,2]]}"#, "\"walls\", \"items\"; choose one with --member"),
        ("[[1, 0, 1],\n [1, 0]]", "has 2 cells, but the first row has 3"),
        ("[[1 0 ... 0 1]\n [1 0 ... 0 1]]", "cells were left out"),
        ("[[1, 0], [1, 0", "cut short"),
        ("{'name': 'cave', 'rows': ['#S', '.E']}", "only as plain JSON"),
        ("[1, 0, 1, 0]", "flat list"),
        ("[]", "no rows"),
        ("{}", "no rows"),
        ("[[], []]\n", "no cells"),
        ("[[[1, 0]], [[1, 0]]]", "two dimensions"),
    ];
    for (content, cause) in cases {
        let message = Desk::with("l", content).run("check l --tiles").refuses(&[cause]).err;
        assert!(!message.contains("--tiles"), "{message}");
    }
}

#[test]
fn findings_name_cells_and_sizes_scale() {
    let file = check("S.#.E\n.....\n..#..\n", "--tiles --tile-size 16 --start S --goal E --min-gap 17");
    assert_eq!((&file["reach"]["start"]["point"], widest(&file)), (&json!([8.0, 8.0]), json!([8.0])));
    let mut cells = ["from", "to"].map(|end| file["findings"][0][end]["id"].as_str().unwrap());
    cells.sort_unstable();
    assert_eq!(cells, ["column 2, row 0", "column 2, row 2"]);
}

#[test]
fn symbols_keep_their_case_and_the_hash_is_solid_unless_it_is_the_only_ground() {
    let passes =
        |row: &str, flags: &str| check(row, &format!("--tiles --start S --goal E {flags}"))["passed"] == true;
    assert!(!passes("S#E\nw#W", ""));
    assert!(
        passes("S#E\nwww", "--solid w")
            && !passes("S#E\nww.", "--solid w")
            && !passes("S,#,E\nw,,w", "--solid w")
    );
    assert!(passes("SWE\nwww", "--solid w --open W") && !passes("SwE\nWwW", "--solid w --open W"));
    assert!(passes("S#E\n   ", "") && !passes("S#E\n.#.\n   ", ""));
    assert!(passes("S..E\nxxxx", "--floor .") && !passes("S.xE\nxxxx", "--floor ."));
}

#[test]
fn doubtful_grids_get_a_warning() {
    for (content, doubt) in [
        ("# # # #\n# S E #\n# # # #\n", "a space after every symbol"),
        ("0,1,2,3\n1,0,0,1\n", "header"),
        ("S.X.E\n..X..\n", "no symbol is solid"),
    ] {
        assert!(check(content, "--tiles")["warnings"].to_string().contains(doubt), "{content}");
    }
    let short = Desk::with("cave", "S..\n#\nE..\n").run("check cave --tiles --start S --goal E").exits(1);
    assert!(short.err.contains("a row is short"));
}

fn moving_ai(rows: &str) -> String {
    format!("type octile\nheight 2\nwidth 3\nmap\n{rows}")
}

#[test]
fn moving_ai_maps_have_their_own_terrain() {
    for (terrain, blocks) in
        [('@', true), ('O', true), ('T', true), ('W', true), ('.', false), ('G', false), ('S', false)]
    {
        let map = moving_ai(&format!("a{terrain}b\n.@.\n"));
        for content in [map.replace('\n', "\r\n"), map] {
            assert_eq!(check(&content, "--start a --goal b")["passed"], !blocks, "{content}");
        }
    }
}

#[test]
fn bad_grids_are_named_by_place_and_cause() {
    let cases: [(String, &str, &[&str]); 9] = [
        (format!("Seed 12\nAuthor,Kim\n{}", as_numbers(",", "")), "--tiles", &["line 1", "\"Seed 12\""]),
        ("1,0,1\n1,wall,1\n".into(), "--tiles", &["line 2", "column 2", "\"wall\""]),
        ("####\n#\t.#\n####\n".into(), "--tiles", &["line 2", "column 2", "\\t"]),
        (CAVE.into(), "--tiles --tile-size 0", &["positive"]),
        (CAVE.into(), "--tiles --start s", &["\"s\"", "\"S\""]),
        (moving_ai("...\n"), "", &["1 rows", "height of 2"]),
        (moving_ai("...\n....\n"), "", &["line 6", "width of 3"]),
        (moving_ai("").replace('3', "three"), "", &["line 3", "\"three\""]),
        (moving_ai("").replace('3', "50000001"), "", &["limit of 100000000"]),
    ];
    for (content, flags, parts) in cases {
        Desk::with("cave", content).run(&format!("check cave {flags}")).refuses(parts);
    }
}
