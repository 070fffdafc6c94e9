//! Pictures of levels that have more detail than pixels.

use std::collections::BTreeMap;

use segdist::level::{Level, Rules};

use crate::levels::rectangle;

/// The colour of each pixel that is drawn as one.
fn pixels(svg: &str) -> BTreeMap<[i32; 2], String> {
    let mut pixels = BTreeMap::new();
    let document = roxmltree::Document::parse(svg).unwrap();
    for path in document.descendants().filter(|node| node.attribute("shape-rendering").is_some()) {
        let data = path.attribute("d").unwrap().replace('M', ";M").replace('m', ";m");
        let [mut x, mut y] = [0, 0];
        for run in data.split(';').skip(1) {
            let numbers: Vec<i32> =
                run[1..].split([' ', 'h']).map(|n| n.parse::<f64>().unwrap() as i32).collect();
            [x, y] = if run.starts_with('M') { [numbers[0], numbers[1]] } else { [x + numbers[0], y] };
            for _ in 0..numbers[2] {
                assert!(pixels.insert([x, y], path.attribute("stroke").unwrap().into()).is_none());
                x += 1;
            }
        }
    }
    pixels
}

#[test]
fn a_panel_with_too_many_edges_is_drawn_as_pixels() {
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &rectangle(-60.0, -50.0, 60.0, 50.0)).unwrap();
    level.add_polygon("solid", "wall", &rectangle(20.0, -50.0, 30.0, 50.0)).unwrap();
    let hollow = [rectangle(-50.0, -40.0, -20.0, -10.0)[0], rectangle(-40.0, -30.0, -30.0, -20.0)[0]];
    level.add_polygon("solid", "hut", &hollow).unwrap();
    let rules = Rules::default().with_start_at([0.0, 0.0]).with_goal_at([0.0, 9.0]);
    let report = level.check(&rules).unwrap();
    assert!(pixels(&level.draw(&report, "")).is_empty());

    // It goes back and forth along one edge, which takes over 9 MB as a path.
    let scribble: Vec<[f64; 2]> = (0..400_000).map(|i| [-50.0, 20.0 + f64::from(i % 2) / 4.0]).collect();
    level.add_polyline("solid", "scribble", &scribble).unwrap();
    let svg = level.draw(&report, "");
    assert!(svg.len() < 100_000, "{}", svg.len());
    let pixels = pixels(&svg);
    // The level is centred in 720 by 600 pixels from (16, 60), with 6% to spare.
    let scale = 720.0 / (1.06 * 120.0);
    let colour =
        |[x, y]: [f64; 2]| pixels.get(&[(376.0 + scale * x) as i32, (360.0 - scale * y) as i32]).cloned();
    let (reached, floor, solid, line) = ("#b4e0b4", "#f4ecd8", "#9aa3ad", "#2c333b");
    for (place, expected) in [
        ([0.0, 30.0], reached),
        ([25.0, 0.0], solid),
        ([45.0, 0.0], floor),
        ([-45.0, -25.0], solid),
        ([-35.0, -25.0], floor),
        ([-50.0, 20.125], line),
    ] {
        assert_eq!(colour(place).as_deref(), Some(expected), "{place:?}");
    }
    assert_eq!(colour([62.0, 0.0]), None);
}

#[test]
fn one_mark_stands_for_crowded_goals_and_shows_one_that_is_cut_off() {
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &rectangle(0.0, 0.0, 100.0, 100.0)).unwrap();
    level.add_point("start", "hero", [20.0, 20.0]).unwrap();
    for number in 0..5001 {
        level.add_point("goal", "pellet", [50.0, 50.0 + f64::from(number) / 1e5]).unwrap();
    }
    level.add_point("solid", "post", [50.0, 50.0]).unwrap();
    level.add_point("goal", "x".repeat(100_000), [80.0, 80.0]).unwrap();
    let svg = level.draw(&level.check(&Rules::default().with_reach().with_max_findings(0)).unwrap(), "");
    assert_eq!(svg.matches("widest radius").count(), 2);
    assert!(svg.contains("pellet] widest radius 0.0<") && !svg.contains(&"x".repeat(61)));
}
