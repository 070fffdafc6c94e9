//! Goals that are shapes or need only be touched, chokepoints, and pockets at a radius.

use fastrand::Rng;
use proptest::prelude::*;
use segdist::level::{Finding, Level, Report, Rule, Rules, Storage};

use crate::for_all;
use crate::level_checks::{level, widest_radii};
use crate::levels::{length, rectangle};
use crate::reach::{block, figures};
use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::{Exact, compare_root, point, project};
use crate::seeded_levels::{KINDS, SIDE, place};

fn hall() -> Level<2> {
    level(&[block(Kind::Floor, [0, 0, 10, 10])], &[[2.0, 5.0]])
}

fn at_radius(radius: f64) -> Rules {
    Rules::default().with_radius(length(radius)).with_reach()
}

fn pockets(report: &Report) -> Vec<&Finding> {
    report.findings().iter().filter(|finding| finding.rule() == Rule::Pocket).collect()
}

/// Asserts, on fractions, that a goal which is reached has a place that the agent gets to, with its rim near enough.
fn verify_pass(
    figures: &[Figure],
    start: [f64; 2],
    line: [[f64; 2]; 2],
    report: &Report,
    [radius, reach]: [f64; 2],
) {
    let p = point(report.reach().unwrap().goals()[0].place().point());
    let widest = &Map::new(figures).widest_squared(&point(&start), std::slice::from_ref(&p))[0];
    assert!(!widest.is_zero() && compare_root(widest, &radius.exact()).is_ge(), "{report:?}");
    assert!(
        compare_root(&project(&p, &point(&line[0]), &point(&line[1])).squared, &reach.exact()).is_le(),
        "{report:?}"
    );
}

#[test]
fn a_line_is_reached_if_any_point_of_it_is_and_so_is_what_lies_within_reach() {
    let spot = || prop::array::uniform2((0..=24).prop_map(|x| f64::from(x) / 2.0));
    for_all(
        150,
        (figures(4), spot(), [spot(), spot()], 0..3, 0..4),
        |(figures, start, line, halves, within)| {
            let mut level = level(&figures, &[start]);
            level.add_polyline("goal", "line", &line).unwrap();
            let (radius, Ok(space)) = (f64::from(halves) / 2.0, level.space(&Rules::default())) else {
                return;
            };
            let (rules, reach) = match within {
                0 | 1 => (at_radius(radius), 0.0),
                _ => (
                    at_radius(radius).with_within(length(f64::from(within - 2))),
                    radius + f64::from(within - 2),
                ),
            };
            let report = level.check(&rules).unwrap();
            if report.reach().unwrap().goals()[0].is_reachable() {
                return verify_pass(&figures, start, line, &report, [radius, reach]);
            }
            let on_line = (0..=32)
                .map(|step| [0, 1].map(|i| line[0][i] + f64::from(step) / 32.0 * (line[1][i] - line[0][i])));
            let steps = [
                [0.0, 0.0],
                [1.0, 0.0],
                [-1.0, 0.0],
                [0.0, 1.0],
                [0.0, -1.0],
                [0.625, 0.75],
                [-0.75, -0.625],
            ];
            for p in on_line.flat_map(|[x, y]| steps.map(|[right, up]| [x + reach * right, y + reach * up])) {
                let widest = space.widest_radius(start, p).unwrap();
                assert!(widest == 0.0 || widest < radius, "{p:?} in {report:?}");
            }
            // The advice is true: an agent of the widest radius, or a hair less, gets there.
            let smaller = widest_radii(&report)[0] * 0.999;
            let again = level.check(&rules.with_radius(length(smaller))).unwrap();
            assert!(smaller == 0.0 || again.reach().unwrap().goals()[0].is_reachable(), "{report:?}");
        },
    );
}

#[test]
fn a_goal_across_a_corridor_that_just_fits_is_reached() {
    let mut level = level(&[block(Kind::Floor, [0, 0, 10, 1])], &[[0.5, 0.5]]);
    level.add_polyline("goal", "finish", &[[7.0, 0.2], [7.0, 3.0]]).unwrap();
    let report = level.check(&at_radius(0.5)).unwrap();
    assert!(report.passed());
    assert_eq!(report.reach().unwrap().goals()[0].place().point(), [7.0, 0.5]);
}

#[test]
fn a_zone_is_reached_on_the_near_side_of_a_wall_that_parts_it() {
    let mut level = hall();
    level.add_polyline("wall", "screen", &[[6.0, 0.0], [6.0, 10.0]]).unwrap();
    level.add_polygon("goal", "zone", &rectangle(5.0, 3.0, 9.0, 7.0)).unwrap();
    assert!(level.check(&at_radius(1.0)).unwrap().passed());
    let report = level.check(&at_radius(1.5)).unwrap();
    assert_eq!((report.passed(), widest_radii(&report)), (false, vec![1.0]));
}

#[test]
fn a_solid_goal_can_be_touched_though_no_float_is_at_that_distance() {
    let mut level = hall();
    for layer in ["wall", "goal"] {
        level.add_polygon(layer, "chest", &rectangle(6.0, 4.0, 7.0, 5.0)).unwrap();
    }
    assert!(!level.check(&at_radius(0.4)).unwrap().passed());
    assert!(level.check(&at_radius(0.4).with_within(length(0.0))).unwrap().passed());
    // With no radius, touching it would put the agent's centre on a wall.
    assert!(!level.check(&at_radius(0.0).with_within(length(0.0))).unwrap().passed());
}

#[test]
fn a_goal_within_reach_of_a_room_that_is_too_hard_to_enter_blames_the_way_in() {
    let mut level = hall();
    level.add_polyline("wall", "screen", &[[5.0, 0.0], [5.0, 9.0]]).unwrap();
    level.add_point("goal", "lever", [10.0, 5.0]).unwrap();
    let report = level.check(&at_radius(1.0).with_within(length(0.0))).unwrap();
    assert!(report.findings()[0].message().contains("the widest way is 1.0 across"), "{report:?}");
}

#[test]
fn with_doors_the_widest_radius_is_where_the_verdict_turns() {
    let mut with_open_doors = 0;
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut level = Level::new();
        level.add_polygon("floor", "hall", &rectangle(0.0, 0.0, 40.0, 10.0)).unwrap();
        // Each screen has a gap and a door, and there is a key to each door in one of the first rooms.
        for (number, x) in [10.0, 20.0, 30.0].into_iter().enumerate() {
            let [gap, door] = [random.u8(0..8), random.u8(2..16)].map(|quarters| f64::from(quarters) / 4.0);
            level.add_polyline("wall", "screen", &[[x, gap], [x, 10.0 - door]]).unwrap();
            level.add_polyline(&format!("door{number}"), "door", &[[x, 10.0 - door], [x, 10.0]]).unwrap();
            let key = [f64::from(random.u8(0..3)) * 10.0 + 5.0, f64::from(random.u8(1..12)) / 4.0];
            level.add_point(&format!("key{number}"), "key", key).unwrap();
        }
        let check = |radius: f64| {
            let rules = at_radius(radius).with_start_at([5.0, 5.0]).with_goal_at([35.0, 5.0]);
            let rules =
                (0..3).fold(rules, |rules, n| rules.with_door(&format!("door{n}"), &format!("key{n}")));
            level.check(&rules).unwrap()
        };
        let widest = widest_radii(&check(0.0))[0];
        for radius in (0..18).map(|eighths| f64::from(eighths) / 8.0) {
            let report = check(radius);
            assert_eq!(widest_radii(&report), [widest], "seed {seed}, radius {radius}");
            assert_eq!(report.passed(), widest > 0.0 && radius <= widest, "seed {seed}, radius {radius}");
            assert_eq!(report.passed(), gets_through(&level, radius), "seed {seed}, radius {radius}");
        }
        with_open_doors +=
            usize::from(widest > 0.0 && check(widest).doors().iter().any(|door| door.is_opened()));
    }
    assert!(with_open_doors > 15, "{with_open_doors}");
}

/// Plays the level above from its numbers alone.
fn gets_through(level: &Level<2>, radius: f64) -> bool {
    let ys = |layer: &str| -> Vec<Vec<[f64; 2]>> {
        level
            .shapes()
            .filter(|shape| shape.layer() == layer)
            .map(|shape| shape.runs().next().unwrap().to_vec())
            .collect()
    };
    let fits = |width: f64| width > 0.0 && width >= 2.0 * radius;
    (0..3).all(|screen| {
        let (wall, [x, y]) = (&ys("wall")[screen], ys(&format!("key{screen}"))[0][0]);
        fits(wall[0][1]) || (x < wall[0][0] && y >= radius && fits(10.0 - wall[1][1]))
    })
}

#[test]
fn widening_every_chokepoint_once_opens_the_way() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let mut gaps: Vec<f64> = (0..11).map(|_| f64::from(random.u8(1..12)) / 4.0).collect();
        let check = |gaps: &[f64]| {
            let mut level = level(&[block(Kind::Floor, [0, 0, 120, 10])], &[[115.0, 5.0], [5.0, 5.0]]);
            for (number, &gap) in (1..).zip(gaps) {
                // Beside its widest gap, each screen has a narrower one.
                let x = 10.0 * f64::from(number);
                level.add_polyline("wall", number, &[[x, gap], [x, 10.0 - gap / 2.0]]).unwrap();
            }
            let space = level.space(&Rules::default()).unwrap();
            (
                level.check(&at_radius(1.0)).unwrap(),
                space.chokepoints([115.0, 5.0], [5.0, 5.0], 1.0).unwrap().unwrap(),
            )
        };
        let (report, of_space) = check(&gaps);
        let chokepoints = report.findings()[0].chokepoints();
        assert!(
            chokepoints.iter().map(|gap| gap.distance()).eq(gaps
                .iter()
                .rev()
                .copied()
                .filter(|&gap| gap < 2.0))
        );
        assert_eq!(chokepoints, of_space);
        for gap in chokepoints {
            gaps[gap.places()[0].point()[0] as usize / 10 - 1] = 2.0;
        }
        assert!(check(&gaps).0.passed());
    }
}

#[test]
fn no_part_where_the_agent_fits_is_missed() {
    let mut narrow = 0;
    for (seed, kind) in (0..36).zip(KINDS.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let level = level(&kind(&mut random, 20), &[]);
        let space = level.space(&Rules::default()).unwrap();
        let radius = 0.6 + random.f64();
        let Some(start) = (0..200).map(|_| place(&mut random)).find(|&p| space.fits(p, radius).unwrap())
        else {
            continue;
        };
        let parts_at = |radius: f64, step: f64| {
            let steps = || (0..).map(move |i| f64::from(i) * step - 4.0).take_while(|&x| x < SIDE + 8.0);
            let near = steps().flat_map(|x| steps().map(move |y| [x, y]));
            let mut parts: Vec<_> = near
                .filter(|&p| space.region(p) == space.region(start))
                .filter_map(|p| space.region_for(p, radius).unwrap())
                .collect();
            parts.sort_unstable();
            parts.dedup();
            parts.len()
        };
        let rules = at_radius(radius).with_start_at(start).with_goal_at(start).with_connected();
        let report = level.check(&rules).unwrap();
        let found = pockets(&report).iter().filter(|pocket| pocket.barrier().is_none()).count();
        assert!(found + 1 >= parts_at(radius, 0.5), "seed {seed}");
        narrow += found;
    }
    assert!(narrow > 10, "{narrow}");
}

#[test]
fn a_room_is_a_pocket_up_to_the_radius_that_just_fits_in_it() {
    // The door is off the middle of a room of 3 by 3, or of a triangle whose incircle has radius 1.5.
    let square = vec![[11.0, 0.0], [14.0, 0.0], [14.0, 3.0], [11.0, 3.0]];
    for room in [square, vec![[11.0, 0.0], [17.0, 0.0], [11.0, 4.5]]] {
        let mut figures =
            vec![block(Kind::Floor, [0, 0, 10, 10]), Figure { kind: Kind::Floor, runs: vec![room] }];
        figures.push(Figure { kind: Kind::Floor, runs: vec![rectangle(10.0, 0.5, 11.0, 0.75)[0].to_vec()] });
        let check = |radius: f64, rules: Rules| {
            level(&figures, &[]).check(&rules.with_connected().with_radius(length(radius)))
        };
        for (radius, count) in [(0.125, 0), (0.2, 1), (1.5, 1), (1.51, 0)] {
            let report = check(radius, Rules::default()).unwrap();
            assert_eq!(pockets(&report).len(), count, "{radius} in {figures:?}");
            assert!(pockets(&report).iter().all(|pocket| pocket.measurement().distance() == 0.125));
        }
        assert!(check(1.0, Rules::default().with_min_area(length(20.0))).unwrap().passed());
        assert_eq!(
            check(1.0, Rules::default().with_survival(Storage::F32, [0.1; 3])).unwrap().findings().len(),
            1
        );
        assert!(check(6.0, Rules::default()).unwrap_err().to_string().contains("fits nowhere"));
    }
}
