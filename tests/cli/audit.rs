use crate::Desk;

#[test]
fn saved_counterexamples_replay_as_wrong() {
    for flags in ["--type f64", "--type f32 --max-ulps 0", "--type i64"] {
        let desk = Desk::new();
        let report = desk
            .run(&format!("audit --cases 2000 --dim 3 {flags} --save bad.csv --svg map.svg --format json"))
            .exits(1)
            .json();
        let replay = desk.run(&format!("certify bad.csv {flags} --format json")).exits(1).json();
        let judged = |list: &serde_json::Value| -> Vec<_> {
            list.as_array()
                .unwrap()
                .iter()
                .map(|row| ["verdict", "cause", "claimed", "distance"].map(|key| row[key].clone()))
                .collect()
        };
        assert_eq!(judged(&replay["rows"]), judged(&report["counterexamples"]));
        assert_eq!(
            ["correct", "close", "wrong"].map(|key| report[key].as_u64().unwrap()).iter().sum::<u64>(),
            2000
        );
        assert!(roxmltree::Document::parse(&desk.read("map.svg")).is_ok());
    }
}

#[test]
fn shards_merge_into_exactly_the_unsharded_report() {
    let (desk, campaign) =
        (Desk::new(), "audit --cases 2000 --type f32 --exponents -140..120 --exit-zero --format json");
    for index in 1..=3 {
        desk.run(&format!("{campaign} --shard {index}/3 --output {index}.json")).exits(0);
    }
    assert_eq!(
        desk.run("audit --merge 3.json 1.json 2.json --format json").exits(1).out,
        desk.run(campaign).out
    );

    desk.run("audit --merge 1.json 3.json").refuses(&["2/3", "missing"]);
    desk.run("audit --merge 1.json 2.json 2.json 3.json").refuses(&["2/3", "repeated"]);
    desk.run(&format!("{campaign} --shard 2/3 --seed 1 --output other.json"));
    desk.run("audit --merge 1.json other.json 3.json").refuses(&["other.json", "seed"]);
    desk.write("edited.json", desk.read("2.json").replacen("\"wrong\":", "\"wrong\":1", 1));
    desk.run("audit --merge 1.json edited.json 3.json").refuses(&["edited.json", "add up"]);
    desk.run("audit --shard 0/3").refuses(&["shard"]);
}

#[cfg(unix)]
mod programs {
    use crate::{Desk, Run};

    fn audit_script(script: &str, flags: &str) -> Run {
        Desk::with("subject.sh", script)
            .run(&format!("audit --family on_line --cases 5000 --format json {flags} -- sh subject.sh"))
    }

    #[test]
    fn a_program_may_buffer_and_spell_non_finite_values_its_own_way() {
        let buffering = audit_script("cat > all.txt; sed 's/.*/0/' all.txt", "").exits(0);
        assert_eq!(buffering.json()["correct"], 5000);
        let spellings = "while read -r q; do printf '%s\\r\\n' \"$1\"; set -- \"$@\" \"$1\"; shift; done";
        let run = audit_script(
            &format!("set -- nan -nan NaN inf Infinity -Infinity ∞ '-nan(ind)' 1,5 1E+05; {spellings}"),
            "",
        );
        assert_eq!(run.exits(1).json()["wrong"], 5000);
    }

    #[test]
    fn csv_counts_cases_by_family_verdict_and_cause() {
        // Points of `on_line` are at distance 0. No float hazard explains a claim of −1.
        let desk = Desk::with("subject.sh", "sed '1,3s/.*/-1/; 4,$s/.*/0/'");
        let run = desk.run("audit --family on_line --cases 10 --format csv -- sh subject.sh").exits(1);
        assert_eq!(run.out, "family,verdict,cause,cases\non_line,correct,,7\non_line,wrong,unexplained,3\n");
    }

    #[test]
    fn a_misbehaving_program_is_named_and_its_answers_are_kept() {
        let three = "read -r q || exit 0; echo 0; read -r q || exit 0; echo 0; read -r q || exit 0; echo 0";
        let endings = [
            ("read -r q || exit 0; printf 12; exit 7", "crashed"),
            ("exec sleep 60", "timed out"),
            ("echo oops", "\"oops\""),
            ("true", "too few"),
        ];
        for (ending, problem) in endings {
            let report = audit_script(&format!("{three}; {ending}"), "--timeout 2")
                .refuses(&[problem, "query 4 "])
                .json();
            assert_eq!((&report["cases"], &report["complete"]), (&3.into(), &false.into()));
        }
        audit_script("sed 's/.*/0/'; echo 0", "").refuses(&["too many"]);
        Desk::new().run("audit -- ./no-such-program").refuses(&["can't start", "no-such-program"]);
    }

    #[test]
    fn a_crash_is_traced_to_its_query_although_answers_were_lost() {
        audit_script(
            "head -n 777 > seen.txt; [ $(wc -l < seen.txt) -lt 777 ] || exit 3; sed 's/.*/0/' seen.txt",
            "",
        )
        .refuses(&["case 776)"]);
    }

    #[test]
    fn an_interrupt_prints_the_results_so_far() {
        // The second batch sends the signal to the audit itself.
        let desk = Desk::with(
            "subject.sh",
            "if [ -e once ]; then kill -INT $PPID; exec sleep 60; fi; : > once; sed 's/.*/0/'",
        );
        let report =
            desk.run("audit --family on_line --threads 1 --format json -- sh subject.sh").exits(130).json();
        assert_eq!((&report["correct"], &report["complete"]), (&16_384.into(), &false.into()));
    }
}

#[test]
fn the_heat_map_colours_its_cells_as_its_legend_says() {
    let desk = Desk::new();
    desk.run("audit --cases 400 --family uniform --exponents 480..560 --svg map.svg").exits(1);
    let text = desk.read("map.svg");
    let map = roxmltree::Document::parse(&text).unwrap();
    let key = |label: &str| {
        let node = map.descendants().find(|node| node.is_element() && node.text() == Some(label)).unwrap();
        node.prev_sibling_element().unwrap().attribute("fill")
    };
    let (mut sound, mut broken) = (0, 0);
    for tip in map.descendants().filter(|node| node.has_tag_name("title")) {
        let (wrong, cases) = tip.text().unwrap().split_once(" of ").unwrap();
        let colour = tip.next_sibling_element().unwrap().attribute("fill");
        assert_eq!(colour == key("none wrong"), wrong == "0");
        assert!(wrong != cases || colour == key("over 90%"));
        sound += usize::from(wrong == "0");
        broken += usize::from(wrong == cases);
    }
    assert!(sound > 0 && broken > 0);
}
