//! Audits of programs that compute other functions, or that answer through files.

use crate::{Desk, Run};

/// Every segment of `degenerate` is a point, so A is its closest point.
const CLOSEST: &str = "--function closest --family degenerate --cases 300 --format json";
const FILES: &str = "--via-files -- sh subject.sh {queries} --out={answers}";

fn audit_script(script: &str, flags: &str) -> Run {
    let desk = Desk::with("subject.sh", format!("answers=${{2#--out=}}; {script}"));
    std::fs::create_dir(desk.path("tmp dir")).unwrap();
    let run = desk.command(&format!("audit {flags}")).env("TMPDIR", desk.path("tmp dir")).output().unwrap();
    assert_eq!(desk.path("tmp dir").read_dir().unwrap().count(), 0, "files were left behind");
    run.into()
}

#[test]
fn a_point_is_read_as_engines_print_it() {
    for form in ["$3 \" \" $4", "\"(\" $3 \", \" $4 \")\"", "$3 \"\\t\" $4 \"\\r\""] {
        let run = audit_script(&format!("awk '{{ print {form} }}'"), &format!("{CLOSEST} -- sh subject.sh"));
        assert_eq!(run.exits(0).json()["correct"], 300);
    }
}

#[test]
fn a_radius_test_is_read_in_any_case() {
    // Points of `on_line` are within every radius.
    let flags = "--function within --family on_line --cases 6 --format json -- sh subject.sh";
    let script =
        "awk 'BEGIN { split(\"true TRUE 1 True False 0\", words) } { print words[(NR - 1) % 6 + 1] }'";
    assert_eq!(audit_script(script, flags).json()["correct"], 4);
}

#[test]
fn answers_of_another_function_name_the_flag() {
    let run =
        |script: &str, flags: &str| audit_script(script, &format!("{flags} --cases 200 -- sh subject.sh"));
    run("sed 's/.*/1 2/'", "").refuses(&["--function closest"]);
    run("sed 's/.*/true/'", "").refuses(&["--function within"]);
    run("sed 's/.*/1 2 3/'", "--function closest").refuses(&["--dim 3"]);
    run("sed 's/.*/1.5/'", "--function closest").refuses(&["--function distance"]);

    let square = "($1 - $3) ^ 2 + ($2 - $4) ^ 2";
    let squares = run(&format!("awk '{{ print {square} }}'"), "--family degenerate");
    assert!(squares.exits(1).err.contains("--function squared"));
    let roots = run(&format!("awk '{{ print sqrt({square}) }}'"), "--family degenerate --function squared");
    assert!(roots.exits(1).err.contains("--function distance"));
}

#[test]
fn files_stand_in_for_pipes_and_stdout_is_ignored() {
    let script = "echo 'Engine v3'; cut -d ' ' -f 3,4 \"$1\" > \"$answers\"";
    assert_eq!(audit_script(script, &format!("{CLOSEST} {FILES}")).exits(0).json()["correct"], 300);
}

#[test]
fn a_program_that_misuses_its_files_is_named() {
    for (script, problem) in [
        ("true", "left no file"),
        ("head -n 5 \"$1\" | cut -d ' ' -f 3,4 > \"$answers\"", "too few"),
        ("echo oops > \"$answers\"", "\"oops\""),
        ("exit 3", "crashed"),
        ("exec sleep 60", "timed out"),
        ("yes 0 0 > \"$answers\"", "too many"),
    ] {
        audit_script(script, &format!("{CLOSEST} --timeout 1 {FILES}")).refuses(&[problem]);
    }
    audit_script("true", "--via-files -- sh subject.sh {queries}").refuses(&["{answers}"]);
    audit_script("true", "-- sh subject.sh {queries} {answers}").refuses(&["--via-files"]);
}

#[test]
fn an_interrupt_in_a_world_keeps_the_errors_by_distance() {
    // The second batch sends the signal to the audit itself.
    let script = "if [ -e once ]; then kill -INT $PPID; exec sleep 60; fi; : > once; sed 's/.*/0/' \"$1\" > \"$answers\"";
    let flags = format!("--function squared --world 30 --threads 1 --format json {FILES}");
    let report = audit_script(script, &flags).exits(130).json();
    assert_eq!((&report["by_distance"][0]["cases"], &report["complete"]), (&16_384.into(), &false.into()));
}

#[test]
fn a_report_opens_with_a_crash_and_claims_no_safe_range() {
    let script = "awk '$3 == $5 && $4 == $6 { exit 3 } { print 0 }'";
    let flags = "--world 1e6 --max-abs 99 --cases 999";
    let run = audit_script(script, &format!("{flags} -- sh subject.sh")).exits(2);
    assert!(
        run.out.starts_with("The audit broke off, because \"sh\" crashed")
            && !run.out.contains("Answers are"),
        "{}",
        run.out
    );
    let report = audit_script(script, &format!("{flags} --format json -- sh subject.sh")).json();
    assert!(report["safe_up_to"].is_null() && report["formula_at_fault"] == false, "{report}");
}
