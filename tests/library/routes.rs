//! Routes: that they are certified, that there is one whenever there must be, and that they are short.

use fastrand::Rng;
use segdist::Grid;
use segdist::level::{Length, Level, Route, Rules, Space};

use crate::for_all;
use crate::level_checks::level;
use crate::levels::{length, rectangle};
use crate::reach::block;
use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::shortest::Tangents;
use crate::route_checks::certify;
use crate::seeded_levels::{KINDS, place};
use crate::tiles::{caves, cells};

fn space(figures: &[Figure]) -> Space {
    level(figures, &[]).space(&Rules::default()).unwrap()
}

#[test]
fn routes_are_about_as_short_as_the_shortest_way() {
    for (number, kind) in KINDS.iter().enumerate() {
        let mut ratios = Vec::new();
        for (seed, radius) in (0..15).zip([0.0, 0.1, 0.3, 0.48, 0.97].into_iter().cycle()) {
            let mut random = Rng::with_seed(seed);
            let space = space(&kind(&mut random, 4 + seed as usize));
            let spots = (0..60).map(|_| place(&mut random)).filter(|&p| space.fits(p, radius).unwrap());
            let spots: Vec<[f64; 2]> = spots.take(7).collect();
            let walls: Vec<_> =
                space.walls().map(|ends| ends.map(|end| [end.point()[0], end.point()[1]])).collect();
            // The plain method needs a radius. This one adds less than a thousandth to a length.
            let tangents = Tangents::new(&walls, radius.max(1e-4), &spots);
            for (from, &start) in spots.iter().enumerate() {
                for (&goal, shortest) in spots[..from].iter().zip(tangents.lengths_from(from)) {
                    let route = space.route(start, goal, radius).unwrap();
                    assert_eq!(route.is_some(), shortest.is_finite(), "kind {number}, seed {seed}");
                    // Straight routes would flatter the average.
                    ratios.extend(
                        route.filter(|route| route.points().len() > 2).map(|route| route.length() / shortest),
                    );
                }
            }
        }
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        println!(
            "kind {number}: mean {mean:.4}, worst {:.4}",
            ratios.iter().fold(0.0, |most, ratio| ratio.max(most))
        );
        assert!(ratios.len() >= 40 && mean <= 1.02, "kind {number}: {mean} of {}", ratios.len());
        assert!(ratios.iter().all(|ratio| (0.999..=1.1).contains(ratio)), "kind {number}: {ratios:?}");
    }
}

#[test]
fn a_thousandth_to_spare_is_enough_at_any_exponent_and_origin() {
    let frames = [(1.0, 0.0), (1.0, 1e6), (2f64.powi(900), 0.0), (2f64.powi(-900), 0.0)];
    let mut bent = 0;
    for (seed, (scale, origin)) in (0..16).zip(frames.into_iter().cycle()) {
        for kind in KINDS {
            let mut random = Rng::with_seed(seed);
            let moved = |p: [f64; 2]| p.map(|x| x * scale + origin);
            let mut figures = kind(&mut random, 5);
            figures
                .iter_mut()
                .flat_map(|figure| figure.runs.iter_mut().flatten())
                .for_each(|p| *p = moved(*p));
            let (space, map) = (space(&figures), Map::new(&figures));
            for _ in 0..4 {
                let ends @ [from, to] = [0; 2].map(|_| moved(place(&mut random)));
                let widest = space.widest_radius(from, to).unwrap();
                for radius in [0.0, widest / 1.00101].into_iter().filter(|_| widest > 0.01 * scale) {
                    let route = space.route(from, to, radius).unwrap().unwrap();
                    certify(&map, &route, ends, radius);
                    bent += usize::from(route.points().len() > 2);
                }
                assert_eq!(space.route(from, to, widest.next_up()), Ok(None));
            }
        }
    }
    assert!(bent > 100, "{bent}");
}

#[test]
fn among_tiles_an_agent_of_half_a_tile_has_a_route() {
    for_all(25, caves(10), |rows| {
        let mut figures = vec![block(Kind::Floor, [0, 0, rows[0].len() as i32, rows.len() as i32])];
        figures.extend(cells(&rows, '#').into_iter().map(|[x, y]| block(Kind::Solid, [x, y, x + 1, y + 1])));
        let map = Map::new(&figures);
        let rules = Rules::default().with_start("S").with_goal("E").with_routes();
        let check = |tile: f64, rules: Rules| {
            let rules = rules.with_radius(length(tile / 2.0));
            Level::from_tiles(&rows, tile, &rules).unwrap().check(&rules).unwrap()
        };
        for goal in check(1.0, rules.clone()).reach().unwrap().goals() {
            assert_eq!(goal.route().is_some(), goal.is_reachable());
            let end = [goal.place().point()[0], goal.place().point()[1]];
            goal.route().inspect(|route| certify(&map, route, [[0.5, 0.5], end], 0.5));
        }
        for report in [check(24.0, rules.clone()), check(0.3, rules.with_grid(Grid::new(100).unwrap()))] {
            assert!(
                report
                    .reach()
                    .unwrap()
                    .goals()
                    .iter()
                    .all(|goal| goal.route().is_some() == goal.is_reachable())
            );
        }
    });
}

#[test]
fn a_gap_that_floats_cannot_thread_gives_way_to_a_wider_one() {
    // The slanted gap between the first two fences is exactly 5 wide. No float lies on its middle line.
    let fence = |run: [[f64; 2]; 2]| Figure { kind: Kind::Fence, runs: vec![run.into()] };
    let far = 2f64.powi(52);
    let mut figures = vec![fence([[0.0, 0.0], [-80.0, -60.0]]), fence([[4.0, 3.0], [84.0, 63.0]])];
    figures.iter_mut().flat_map(|figure| figure.runs[0].iter_mut()).for_each(|p| *p = p.map(|x| x + far));
    let ends = [[far - 10.0, far + 30.0], [far + 13.0, far - 21.0]];
    let route = space(&figures).route(ends[0], ends[1], 2.5).unwrap().unwrap();
    certify(&Map::new(&figures), &route, ends, 2.5);
}

#[test]
fn a_radius_far_larger_than_the_level_goes_round_it() {
    let figures = [Figure { kind: Kind::Fence, runs: vec![vec![[0.0, 0.0]]] }];
    for radius in [1.0, 1e9] {
        let ends = [[-2.0 * radius, 0.0], [2.0 * radius, 0.0]];
        let route = space(&figures).route(ends[0], ends[1], radius).unwrap().unwrap();
        certify(&Map::new(&figures), &route, ends, radius);
        // Two tangents of √3 radii, and a sixth of the circle.
        assert!(route.length() < 1.02 * radius * (2.0 * 3f64.sqrt() + std::f64::consts::FRAC_PI_3));
    }
}

#[test]
fn with_a_scale_a_route_keeps_clear_of_the_snapped_walls() {
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &rectangle(0.0, 0.0, 4.0, 2.0)).unwrap();
    level.add_polyline("wall", "screen", &[[2.1, 0.0], [2.1, 1.1]]).unwrap();
    let space = level.space(&Rules::default().with_grid(Grid::new(4).unwrap())).unwrap();
    let route = space.route([0.5, 0.5], [3.5, 0.5], 0.25).unwrap().unwrap();
    let snapped = [
        block(Kind::Floor, [0, 0, 4, 2]),
        Figure { kind: Kind::Fence, runs: vec![vec![[2.0, 0.0], [2.0, 1.0]]] },
    ];
    certify(&Map::new(&snapped), &route, [[0.5, 0.5], [3.5, 0.5]], 0.25);
}

fn route_in(rows: &[&str], doors: &[(&str, &str)]) -> Route {
    let rules =
        Rules::default().with_start("S").with_goal("E").with_routes().with_radius(Length::new(0.4).unwrap());
    let rules = doors.iter().fold(rules, |rules, (door, key)| rules.with_door(door, key));
    let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let report = Level::from_tiles(&rows, 1.0, &rules).unwrap().check(&rules).unwrap();
    report.reach().unwrap().goals()[0].route().unwrap().clone()
}

#[test]
fn a_route_goes_by_just_the_keys_that_it_needs() {
    let xs = |route: Route| route.points().iter().map(|p| p[0]).collect::<Vec<_>>();
    assert_eq!(xs(route_in(&["bA.S.aBE"], &[("A", "a"), ("B", "b")])), [3.5, 5.5, 0.5, 7.5]);
    assert_eq!(xs(route_in(&["Cc.S.aAE"], &[("A", "a"), ("C", "c")])), [3.5, 5.5, 7.5]);
    assert_eq!(xs(route_in(&["b...SaDE"], &[("D", "b"), ("D", "a")])), [4.5, 5.5, 7.5]);
    assert_eq!(xs(route_in(&["E..S.KD."], &[("D", "K")])), [3.5, 0.5]);
}

#[test]
fn a_door_is_shut_on_the_way_to_its_key() {
    // The short way to the key is through its door.
    let rows = ["SDK#.", ".#.DE", "...#."];
    let route = route_in(&rows, &[("D", "K")]);
    let at_key = route.points().iter().position(|&p| p == [2.5, 0.5]).unwrap();
    assert!(route.points()[..at_key].iter().any(|p| p[1] >= 2.4), "{route:?}");
}
