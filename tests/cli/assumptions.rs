//! What a pass rests on: layers without a role.

use serde_json::json;

use crate::{Desk, check, each};

const PLACES: &str = "--tiles --start S --goal E";

#[test]
fn a_pass_that_needs_a_layer_without_a_role_says_so_in_every_format() {
    let desk = Desk::with("l", "S~E\n.~#\n");
    let file = desk.check(&format!("l {PLACES} --deny-warnings"));
    assert_eq!((&file["verdict"], &file["assumed_open"]), (&json!("undecided"), &json!(["~"])));
    assert_eq!((&file["passed"], each(&file["doubts"], "kind")), (&json!(false), json!(["unnamed"])));
    for flags in ["", "--quiet", "--format csv"] {
        let run = desk.run(&format!("check l {PLACES} {flags}")).exits(1);
        desk.run(&format!("check l {PLACES} {flags} --allow unnamed")).exits(0);
        let said = if flags.contains("csv") { run.err } else { run.out };
        assert!(said.contains("rests on") && said.contains("\"~\"") && said.contains("--strict"), "{said}");
    }
}

#[test]
fn a_role_settles_it() {
    for (flags, passes) in
        [("--open ~", true), ("--open ~ --strict", true), ("--strict", false), ("--solid ~", false)]
    {
        let file = check("S~E\n.~.\n", &format!("{PLACES} {flags}"));
        assert_eq!((&file["passed"], &file["assumed_open"]), (&json!(passes), &json!([])), "{flags}");
    }
    assert_eq!(check("S#E\n~#.\n", &format!("{PLACES} --solid ~"))["verdict"], "failed");
    Desk::with("l", "S~E").run(&format!("check l {PLACES} --open ~ --solid ~")).refuses(&["two roles"]);
}

#[test]
fn a_pass_that_needs_no_assumption_prints_no_note() {
    for (grid, flags) in [
        ("S#E\n...\n", PLACES),
        ("S#E\n   \n###\n", PLACES),
        ("S#E~\n....\n", PLACES),
        ("2,1,3\n0,0,0\n", "--tiles --solid 1 --start 2 --goal 3"),
    ] {
        let run = Desk::with("l", grid).run(&format!("check l {flags}")).exits(0);
        assert!(
            run.err.is_empty() && !run.out.contains("rests on") && !run.out.contains("warning"),
            "{grid}"
        );
    }
    let door = Desk::with("l", "S.+.E\n#####\n").run(&format!("check l {PLACES} --floor .")).exits(1);
    assert!(door.err.is_empty() && !door.out.contains("rests on"));
}

#[test]
fn only_the_first_of_the_usual_grounds_is_open_unasked() {
    for (grid, flags, assumed) in [
        ("S.0E#", "", json!(["0"])),
        ("#####\nS0 0E\n#####", "", json!([" "])),
        ("S0E.", "--solid .", json!([])),
    ] {
        assert_eq!(check(grid, &format!("{PLACES} {flags}"))["assumed_open"], assumed, "{grid}");
    }
}

#[test]
fn strict_rules_make_lines_and_polygons_solid_but_not_points() {
    let level =
        |shape: &str| format!("layer,wkt\nwall,\"LINESTRING(0 0,9 0)\"\nspawn,POINT(4 4)\n,\"{shape}\"\n");
    for (shape, blocks) in
        [("LINESTRING(0 4,9 4)", true), ("POLYGON((1 1,8 1,8 8,1 8))", true), ("POINT(4 4)", false)]
    {
        assert_eq!(check(level(shape), "--radius 1 --strict")["passed"], !blocks);
        let expected = if blocks { json!(["level"]) } else { json!([]) };
        assert_eq!(check(level(shape), "--radius 1")["assumed_open"], expected);
        assert_eq!(check(level(shape), "--crossings")["assumed_open"], json!([]));
    }
}

#[test]
fn a_range_names_every_number_in_it() {
    let solids = |grid: &str, flags: &str| {
        let mut layers = check(grid, &format!("--tiles {flags}"))["layers"].take();
        layers.as_array_mut().unwrap().retain(|layer| layer["role"] == "solid");
        each(&layers, "name")
    };
    let grid = "-1,0,9,10\n15,20,21,100\n";
    assert_eq!(solids(grid, "--solid 10..20"), json!(["10", "15", "20"]));
    assert_eq!(solids(grid, "--solid -5..-1 --solid 21..999"), json!(["-1", "21", "100"]));
    assert_eq!(solids(grid, "--solid 9..21 --open 15 --start 20 --goal 0"), json!(["9", "10", "21"]));
    assert_eq!(solids(r#"[["1..3", "2"], ["0", "0"]]"#, "--solid 1..3"), json!(["1..3"]));
    for range in ["30..99", "20..10"] {
        Desk::with("l", grid).run(&format!("check l --tiles --solid {range}")).refuses(&[range, "\"15\""]);
    }
}
