//! Reach, against stored results, the plain method and cases that are worked out here.

use proptest::collection::vec;
use proptest::prelude::*;
use segdist::level::{Finding, Level, Plane, Reader, Report, Role, Rule, Rules, Storage};
use segdist::{Grid, Location, point_in_polygon};

use crate::for_all;
use crate::level_checks::{level, walls_and_reach, widest_radii};
use crate::levels::{distances, length, rectangle};
use crate::reference::plane::{Figure, Kind};

pub fn block(kind: Kind, [left, bottom, right, top]: [i32; 4]) -> Figure {
    Figure { kind, runs: vec![rectangle(left.into(), bottom.into(), right.into(), top.into())[0].to_vec()] }
}

pub fn figure(kind: Kind, corners: &[[i32; 2]]) -> Figure {
    Figure { kind, runs: vec![corners.iter().map(|p| p.map(f64::from)).collect()] }
}

/// Few coordinates, so that edges often touch, overlap and tie. Rings may cross themselves.
pub fn figures(most: usize) -> impl Strategy<Value = Vec<Figure>> {
    let corners = |count| vec(prop::array::uniform2((0..=12).prop_map(f64::from)), count);
    let kind = || prop::sample::select(vec![Kind::Floor, Kind::Floor, Kind::Solid]);
    let room = (kind(), prop::array::uniform2(-1..8), prop::array::uniform2(1..9))
        .prop_map(|(kind, [x, y], [width, height])| block(kind, [x, y, x + width, y + height]));
    let polygon = (kind(), vec(corners(3..5), 1..3)).prop_map(|(kind, runs)| Figure { kind, runs });
    let fence = corners(1..4).prop_map(|run| Figure { kind: Kind::Fence, runs: vec![run] });
    vec(prop_oneof![3 => room, 1 => polygon, 2 => fence], 1..=most)
}

pub fn places() -> impl Strategy<Value = Vec<[f64; 2]>> {
    vec(prop::array::uniform2((2..=20).prop_map(|x| f64::from(x) / 2.0)), 6)
}

fn reach(level: &Level<2>, radius: f64) -> Report {
    level.check(&Rules::default().with_radius(length(radius)).with_reach()).unwrap()
}

fn only_unreachable(report: &Report) -> &Finding {
    assert_eq!(distances(report, Rule::Unreachable).len(), 1);
    report.findings().iter().find(|finding| finding.rule() == Rule::Unreachable).unwrap()
}

pub fn moved(level: &Level<2>, change: impl Fn(&[[f64; 2]], bool) -> Vec<[f64; 2]>) -> Level<2> {
    let mut moved = Level::new();
    for shape in level.shapes() {
        let runs: Vec<_> = shape.runs().map(|run| change(run, shape.is_polygon())).collect();
        if shape.is_polygon() {
            moved.add_polygon(shape.layer(), shape.id(), &runs).unwrap();
        } else {
            moved.add_polyline(shape.layer(), shape.id(), &runs[0]).unwrap();
        }
    }
    moved
}

/// Adds the middle of every edge, which is exact for small whole numbers.
pub fn subdivided(run: &[[f64; 2]], is_ring: bool) -> Vec<[f64; 2]> {
    let next = run.iter().cycle().skip(1);
    let mut corners: Vec<_> =
        run.iter().zip(next).flat_map(|(a, b)| [*a, [a[0].midpoint(b[0]), a[1].midpoint(b[1])]]).collect();
    corners.truncate(corners.len() - usize::from(!is_ring));
    corners
}

#[test]
fn stored_levels_match_bit_for_bit_at_any_scale() {
    let lines: Vec<&str> = include_str!("../data/reach_levels.jsonl").lines().collect();
    assert_eq!(lines.len(), 27);
    for line in lines {
        let stored: serde_json::Value = serde_json::from_str(line).unwrap();
        let file = Reader::new().read(stored["level"].to_string().as_bytes()).unwrap();
        let level = file.into_plane(Plane::Xy).unwrap();
        for scale in [1.0, 2f64.powi(600), 2f64.powi(-600)] {
            let scaled = moved(&level, |run, _| run.iter().map(|p| p.map(|x| x * scale)).collect());
            let radii = stored["widest_radius"].as_array().unwrap().iter();
            let expected: Vec<f64> = radii.map(|radius| radius.as_f64().unwrap() * scale).collect();
            assert_eq!(
                widest_radii(&reach(&scaled, 0.5 * scale)),
                expected,
                "{} times {scale:e}",
                stored["name"]
            );
        }
    }
}

#[test]
fn crowded_levels_agree_with_the_plain_method() {
    for_all(120, (figures(5), places(), 0..4), |(figures, places, halves)| {
        walls_and_reach(&figures, &places, f64::from(halves) / 2.0);
    });
}

#[test]
fn forests_agree_with_the_plain_method() {
    // No floor, and enough posts and fences to fill several leaves of the tree.
    let tree = (prop::array::uniform2(0..=12), prop::array::uniform2(-2..=2));
    for_all(12, (vec(tree, 24), places()), |(trees, places)| {
        let fences: Vec<_> = trees
            .iter()
            .map(|&([x, y], [dx, dy])| figure(Kind::Fence, &[[x, y], [x + dx, y + dy]]))
            .collect();
        walls_and_reach(&fences, &places, 0.5);
    });
}

#[test]
fn subdividing_reordering_repeating_and_swapping_axes_change_nothing() {
    for_all(80, (figures(9), places()), |(mut figures, places)| {
        let radii = |level: &Level<2>| {
            level.check(&Rules::default().with_reach()).ok().map(|report| widest_radii(&report))
        };
        let given = level(&figures, &places);
        let expected = radii(&given);
        assert_eq!(radii(&moved(&given, subdivided)), expected);
        assert_eq!(radii(&moved(&given, |run, _| run.iter().map(|&[x, y]| [y, x]).collect())), expected);
        figures.reverse();
        figures.extend(figures.clone().into_iter().filter(|figure| figure.kind == Kind::Floor));
        assert_eq!(radii(&level(&figures, &places)), expected);
    });
}

#[test]
fn a_3_4_5_corridor_fits_an_agent_of_its_own_width() {
    // Its sides run along (4, 3), and are (−3, 4) apart.
    let corridor = figure(Kind::Floor, &[[1, -3], [41, 27], [38, 31], [-2, 1]]);
    let figures = [block(Kind::Floor, [-9, -9, 9, 9]), corridor, block(Kind::Floor, [31, 21, 49, 39])];
    let level = level(&figures, &[[0.0, 0.0], [40.0, 30.0]]);
    assert!(reach(&level, 2.5).passed());
    let report = reach(&level, 2.5f64.next_up());
    let measurement = only_unreachable(&report).measurement();
    let [from, to] = measurement.places().each_ref().map(|place| place.point());
    assert_eq!(measurement.distance(), 2.5);
    assert_eq!([0, 1].map(|i| (from[i] - to[i]).abs()), [3.0, 4.0]);
}

#[test]
fn there_is_no_way_through_a_point() {
    let rooms = [block(Kind::Floor, [0, 0, 4, 4]), block(Kind::Floor, [4, 4, 8, 8])];
    let report = reach(&level(&rooms, &[[2.0, 2.0], [6.0, 6.0]]), 0.0);
    let finding = only_unreachable(&report);
    assert_eq!(
        (finding.measurement().distance(), finding.measurement().places()[0].point()),
        (0.0, &[4.0, 4.0][..])
    );
    assert!(finding.message().contains("sealed off"), "{finding:?}");
}

#[test]
fn collinear_overlaps_open_a_door_and_holes_are_walked_round() {
    let rooms = [block(Kind::Floor, [0, 0, 10, 10]), block(Kind::Floor, [10, 7, 20, 17])];
    assert_eq!(widest_radii(&reach(&level(&rooms, &[[5.0, 5.0], [15.0, 12.0]]), 1.0)), [1.5]);

    let mut hall = block(Kind::Floor, [0, 0, 30, 10]);
    hall.runs.extend(block(Kind::Floor, [10, 1, 20, 7]).runs);
    let report = reach(&level(&[hall], &[[5.0, 5.0], [25.0, 5.0], [15.0, 5.0], [15.0, 0.5]]), 1.0);
    assert_eq!(widest_radii(&report), [1.5, 0.0, 0.5]);
}

#[test]
fn each_message_says_what_stops_the_agent() {
    let figures = [
        block(Kind::Floor, [0, 0, 30, 10]),
        block(Kind::Solid, [9, 1, 11, 10]),
        block(Kind::Solid, [19, 0, 21, 10]),
    ];
    let message = |start: [f64; 2], goal: [f64; 2]| {
        only_unreachable(&reach(&level(&figures, &[start, goal]), 0.6)).message().to_owned()
    };
    let cases = [
        ([5.0, 5.0], [15.0, 5.0], "the widest way is 1.0 across, between solid 1 at ("),
        ([5.0, 5.0], [15.0, 5.0], "0.0); radius 0.5 fits"),
        (
            [5.0, 5.0],
            [25.0, 5.0],
            "spawn 1 is sealed off: the thinnest barrier is 2 thick, solid 2, from (19, 5) to (21, 5)",
        ),
        ([5.0, 5.0], [10.0, 5.0], "inside a solid"),
        ([10.0, 5.0], [5.0, 5.0], "the start is inside a solid"),
        ([0.0, 5.0], [5.0, 5.0], "the start lies on a wall, floor 0 at (0.0, 5.0), where no agent's centre"),
        ([5.0, 5.0], [0.0, 5.0], "it lies on a wall, floor 0 at (0.0, 5.0), where no agent's centre"),
        ([0.5, 5.0], [5.0, 5.0], "the start is only 0.5 from floor 0 at (0.0, 5.0)"),
        // The float nearest to 0.3 fits, and the one below it doesn't reach 0.3.
        ([5.0, 5.0], [0.3, 5.0], "it is only 0.3 from floor 0 at (0.0, 5.0); radius 0.3 fits"),
        ([5.0, 5.0], [0.3f64.next_down(), 5.0], "radius 0.2999 fits"),
    ];
    for (start, goal, expected) in cases {
        assert!(message(start, goal).contains(expected), "{}", message(start, goal));
    }
}

#[test]
fn starts_and_goals_come_from_their_layers() {
    let mut level = level(&[block(Kind::Floor, [0, 0, 20, 20])], &[[1.0, 9.0]]);
    level.add_point("Exit", "stairs", [2.0, 9.0]).unwrap();
    level.add_point("player", "one", [9.0, 9.0]).unwrap();
    level.add_polyline("player", "two", &[[1.0, 8.0], [5.0, 9.0], [2.0, 10.0]]).unwrap();
    level.add_point("key", "key", [4.0, 9.0]).unwrap();
    let places = |rules: Rules| {
        let report = level.check(&rules).unwrap();
        let reach = report.reach().unwrap();
        let goals =
            reach.goals().iter().map(|goal| format!("{} {}", goal.place().id(), goal.widest_radius()));
        format!("{}: {}", reach.start().id(), goals.collect::<Vec<_>>().join(", "))
    };
    // The centre of the line's box isn't on it, so its vertex with the most room stands for it.
    assert_eq!(places(Rules::default().with_reach()), "one: stairs 2, two 5");
    assert_eq!(places(Rules::default().with_goal("KEY")), "one: two 5, key 4");
    assert_eq!(places(Rules::default().with_start("key").with_start("spawn")), "key: 0 1, stairs 2");

    let roles = |rules: Rules| {
        level.check(&rules).unwrap().layers()[1..].iter().map(|layer| layer.role()).collect::<Vec<_>>()
    };
    assert_eq!(roles(Rules::default()), [Some(Role::Agent), None, None, None]);
    assert_eq!(
        roles(Rules::default().with_reach()),
        [Some(Role::Agent), Some(Role::Goal), Some(Role::Start), None]
    );

    for (layers, lack) in
        [(["floor", "exit"], "no start"), (["floor", "spawn"], "no goal"), (["player", "exit"], "no walls")]
    {
        let rules = Rules::default().with_reach().with_layer(layers[0]).with_layer(layers[1]);
        assert!(level.check(&rules).unwrap_err().to_string().contains(lack));
    }
}

#[test]
fn a_grid_settles_a_door_in_decimals_and_storing_can_narrow_one() {
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &rectangle(0.0, 0.0, 8.0, 4.0)).unwrap();
    level.add_polyline("walls", "jamb", &[[4.0, 0.0], [4.0, 0.4]]).unwrap();
    level.add_polyline("walls", "jamb", &[[4.0, 1.2], [4.0, 4.0]]).unwrap();
    level.add_point("start", "start", [2.0, 2.0]).unwrap();
    level.add_point("exit", "exit", [6.0, 2.0]).unwrap();
    assert!(only_unreachable(&reach(&level, 0.4)).is_within_rounding());

    let rules = Rules::default().with_radius(length(0.4)).with_reach().with_grid(Grid::new(10).unwrap());
    let report = level.check(&rules).unwrap();
    assert!(report.passed() && report.counts().eq([(Rule::Unreachable, 0)]));
    assert_eq!(level.widest_radius([2.0, 2.0], [6.0, 2.0], &rules), Ok(0.4));
    // In halves, the door runs from 0.5 to 1.
    let stored = level.check(&rules.with_survival(Storage::Grid(Grid::new(2).unwrap()), [0.0; 3])).unwrap();
    assert_eq!(distances(&stored, Rule::Survival), [0.25]);
}

#[test]
fn a_width_is_shown_short_unless_that_hides_the_fault() {
    // In binary, 31.4 − 30.6 is a little under 0.8.
    let mut level = Level::new();
    level.add_polygon("floor", "south", &rectangle(20.0, 0.0, 40.0, 10.0)).unwrap();
    level.add_polygon("floor", "corridor", &rectangle(30.6, 5.0, 31.4, 25.0)).unwrap();
    level.add_polygon("floor", "north", &rectangle(20.0, 20.0, 40.0, 30.0)).unwrap();
    level.add_point("start", "player", [30.0, 5.0]).unwrap();
    level.add_point("exit", "exit", [30.0, 25.0]).unwrap();
    for (radius, width) in [(0.5, "0.8"), (0.4, "0.7999999999999972")] {
        let report = reach(&level, radius);
        let message = only_unreachable(&report).message();
        assert!(message.contains(&format!("is {width} across")), "{message}");
        assert!(message.ends_with("radius 0.3999 fits"), "{message}");
    }
}

#[test]
fn the_picture_shades_the_goals_that_are_reached_and_no_others() {
    let points = |path: &str| -> Vec<[f64; 2]> {
        let numbers: Vec<f64> = path.split(['M', 'L', ' ']).filter_map(|word| word.parse().ok()).collect();
        numbers.as_chunks().0.to_vec()
    };
    // The second room lies past a wide door, the third past a narrow one, and the fourth is apart.
    let rooms = [[0, 0, 9, 9], [9, 3, 12, 6], [12, 0, 20, 9], [20, 4, 23, 5], [23, 0, 30, 9], [0, 12, 9, 20]];
    let level = level(
        &rooms.map(|room| block(Kind::Floor, room)),
        &[[4.0, 4.0], [16.0, 2.0], [27.0, 2.0], [4.0, 16.0]],
    );
    let picture = level.draw(&reach(&level, 1.0), "");
    let path_after = |sign: &str| {
        let rest = picture.split_once(sign).unwrap().1.split_once(" d=\"").unwrap().1;
        rest.split(['"', 'm']).next().unwrap()
    };
    let rings: Vec<Vec<[f64; 2]>> = path_after("id=\"reached").split_terminator('Z').map(points).collect();
    let is_shaded = |goal: usize| {
        let mark = points(path_after(&format!("[spawn, {goal}] widest")))[0];
        point_in_polygon(mark, &rings) == Ok(Location::Inside)
    };
    assert_eq!([1, 2, 3].map(is_shaded), [true, false, false]);
}
