use std::io::Read;

use serde_json::json;

use crate::{Desk, Run};

#[test]
fn the_shipped_example_shows_every_verdict_and_the_main_causes() {
    let desk = Desk::with("q.csv", include_str!("../../examples/data/extreme.csv"));
    let table = desk.run("certify q.csv --exit-zero").exits(0).out;
    let rows = desk.run("certify q.csv --format csv").exits(1).out;
    for word in ["correct", "close", "wrong", "overflow", "underflow", "cancellation", "rounding"] {
        assert!(table.contains(word) && rows.contains(word), "{word}");
    }
    assert!(table.contains("--max-abs"));
}

#[test]
fn stored_rows_come_out_bit_for_bit() {
    for (file, scalar) in [("f64_2d", "f64"), ("f32_3d", "f32"), ("i64_3d", "i64")] {
        let text =
            std::fs::read_to_string(format!("{}/tests/data/{file}.csv", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let out = Desk::with("q.csv", &text)
            .run(&format!("distance q.csv --type {scalar} --format csv"))
            .exits(0)
            .out;
        let column =
            text.lines().next().unwrap().split(',').position(|name| name == "expected_distance").unwrap();
        let numbers = |text: &str, column: usize| -> Vec<f64> {
            let cells = text.lines().skip(1).map(|line| line.split(',').nth(column).unwrap());
            cells
                .map(|cell| {
                    if scalar == "f32" { cell.parse::<f32>().unwrap().into() } else { cell.parse().unwrap() }
                })
                .collect()
        };
        assert_eq!(numbers(&out, 1), numbers(&text, column));
    }
}

#[test]
fn distance_prints_its_documented_columns() {
    let desk = Desk::with("pair.csv", "ax,ay,bx,by,cx,cy,dx,dy\n0,0,4,0,1,0.7,2,3\n");
    let single = desk.run("distance --point -1,2 --from -2,0 --to 2,0 --exact --format csv").exits(0).out;
    assert_eq!(
        single,
        "row,distance,region,t,cx,cy,t_exact,distance_squared\n1,2.0,interior,0.25,-1.0,0.0,1/4,4\n"
    );
    let on_grid = desk
        .run("distance --point 0.7,1,0 --from 0.4,0,0 --to 0.4,2,0 --scale 10 --exact --format json")
        .json();
    let row = json!({"row": 1, "distance": 0.3, "region": "interior", "t": 0.5, "cx": 0.4, "cy": 1.0, "cz": 0.0, "t_exact": "1/2", "distance_squared": "9/100"});
    assert_eq!(on_grid["rows"], json!([row]));
    assert_eq!(desk.run("distance pair.csv --format csv").out, "row,distance\n1,0.7\n");
    assert_eq!(
        desk.run("distance pair.csv --format csv --scale 2 --exact").out,
        "row,distance,distance_squared\n1,0.5,1/4\n"
    );
    desk.run("certify pair.csv").refuses(&["pair.csv", "px"]);
    desk.run("distance --point 1,nan --from 0,0 --to 1,1").refuses(&["--point", "NaN"]);
    desk.run("distance --point 1,2,3 --from 0,0 --to 1,1").refuses(&["--from"]);
}

#[test]
fn certify_judges_claims_by_the_tolerances() {
    let desk = Desk::with("q.csv", "0,4,0,0,1,0,4\n0,4,0,0,1,0,4.5\n");
    let rows = desk.run("certify q.csv --format csv").exits(1).out;
    assert_eq!(
        rows,
        "row,claimed,distance,ulps,error_bound,verdict,cause\n1,4.0,4.0,0,0.0,correct,\n2,4.5,4.0,562949953421312,0.5,wrong,unexplained\n"
    );
    for (flags, code) in [
        ("--max-abs 0.5", 0),
        ("--max-rel 0.125", 0),
        ("--max-rel 0.12", 1),
        ("--max-ulps 562949953421312", 0),
        ("--max-abs -1", 2),
    ] {
        desk.run(&format!("certify q.csv {flags}")).exits(code);
    }
    desk.write("q.csv", "0,4,0,0,1,0,-nan(ind)\n");
    let row = json!({"row": 1, "claimed": "NaN", "distance": 4.0, "ulps": null, "error_bound": "inf", "verdict": "wrong", "cause": "unexplained"});
    assert_eq!(desk.run("certify q.csv --format json").exits(1).json()["rows"], json!([row]));
    desk.write("q.csv", "3,0.25,0,0,9,0\n");
    assert!(
        desk.run("certify q.csv --scale 10 --float-from original --format csv")
            .exits(1)
            .out
            .contains("0.25,0.2,")
    );
    assert!(
        desk.run("certify q.csv --scale 10 --rounding away --format csv").exits(0).out.contains("0.3,0.3,")
    );
}

#[test]
fn an_output_file_is_whole_or_untouched() {
    let desk = Desk::with("q.csv", "0,4,0,0,1,0\n0,x,0,0,1,0\n");
    desk.write("out.csv", "earlier results");
    desk.run("distance q.csv --output out.csv").exits(2);
    desk.run("distance q.csv --output ./q.csv").refuses(&["also an input"]);
    assert_eq!(
        (&*desk.read("out.csv"), std::fs::read_dir(desk.path("")).unwrap().count()),
        ("earlier results", 2)
    );
    desk.write("q.csv", "0,4,0,0,1,0\n");
    assert_eq!(desk.run("distance q.csv --format csv --output out.csv").exits(0).out, "");
    assert!(desk.read("out.csv").ends_with("1,4.0,start,0.0,0.0,0.0\n"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::with("q.csv", "0,4,0,0,1,0\n".repeat(50_000));
    let mut child =
        desk.command("distance -").stdin(std::fs::File::open(desk.path("q.csv")).unwrap()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).err, "");
}
