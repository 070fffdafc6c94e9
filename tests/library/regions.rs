//! Barriers, pockets and goals with an inside. `level_checks` holds them against the plain method.

use std::cell::Cell;

use segdist::Grid;
use segdist::level::{Finding, Level, Measurement, Report, Rule, Rules, Storage};

use crate::for_all;
use crate::level_checks::{level, walls_and_reach, widest_radii};
use crate::levels::{distances, length, rectangle};
use crate::reach::{block, figure, figures, places};
use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::regions::Regions;
use crate::reference::{Exact, pair_squared, point, round_root};
use crate::tiles::{Rows, caves, cells};

fn reach(level: &Level<2>) -> Report {
    level.check(&Rules::default().with_reach()).unwrap()
}

fn areas(level: &Level<2>, rules: Rules) -> Vec<f64> {
    level.check(&rules).unwrap().findings().iter().filter_map(Finding::area).collect()
}

/// A narrow floor around a barrier.
fn strip(barrier: &Measurement) -> Figure {
    let [from, to] = barrier.places().each_ref().map(|place| place.point());
    let along = if from == to { [1.0, 0.0] } else { [to[0] - from[0], to[1] - from[1]] };
    let [x, y] = along.map(|part| part / along[0].hypot(along[1]) / 1024.0);
    let corners = vec![
        [from[0] - x + y, from[1] - y - x],
        [to[0] + x + y, to[1] + y - x],
        [to[0] + x - y, to[1] + y + x],
        [from[0] - x - y, from[1] - y + x],
    ];
    Figure { kind: Kind::Floor, runs: vec![corners] }
}

#[test]
fn the_plain_method_finds_the_regions_of_a_known_level() {
    // A square ring, a slanted island in its hole, and a room that touches it at a corner.
    let mut ring = block(Kind::Floor, [0, 0, 10, 10]);
    ring.runs.extend(block(Kind::Floor, [1, 1, 9, 9]).runs);
    let island = figure(Kind::Floor, &[[5, 3], [7, 5], [5, 7], [3, 5]]);
    let regions = Regions::of(&Map::new(&[ring, island, block(Kind::Floor, [10, 10, 12, 13])]));
    let [ring, island, room] =
        [[0.5, 5.0], [5.0, 5.0], [11.0, 11.0]].map(|p| &regions.all[regions.at(&point(&p)).unwrap()]);
    assert!(regions.all.len() == 3 && regions.at(&point(&[2, 2])).is_none());
    assert!([ring, island, room].map(|region| region.area.clone()) == [36, 8, 6].map(|x| Some(x.exact())));
    assert!([island, room].map(|region| ring.apart_squared(region)) == [4, 0].map(Exact::exact));
}

#[test]
fn levels_of_many_regions_agree_with_the_plain_method() {
    for_all(40, (figures(4), places()), |(mut figures, places)| {
        figures
            .extend([block(Kind::Floor, [0, 0, 12, 12]), figure(Kind::Solid, &[[4, -1], [5, -1], [8, 13]])]);
        figures.push(figure(Kind::Fence, &[[-1, 7], [13, 4]]));
        walls_and_reach(&figures, &places, 0.5);
    });
}

#[test]
fn a_floor_along_the_barrier_joins_the_regions() {
    let cuts = Cell::new(0);
    for_all(150, (figures(6), places()), |(mut figures, places)| {
        figures.retain(|figure| figure.kind == Kind::Floor);
        figures.push(figure(Kind::Floor, &[[0, 0], [4, 0], [5, 6], [3, 12], [0, 12]]));
        figures.push(figure(Kind::Floor, &[[12, 0], [6, 0], [7, 12], [12, 12]]));
        for finding in reach(&level(&figures, &places)).findings() {
            let (Some(goal), Some(barrier)) = (finding.goal(), finding.barrier()) else { continue };
            let ends = [places[0], places[goal.id().parse::<usize>().unwrap()]];
            let joined = [&figures[..], &[strip(barrier)]].concat();
            assert!(reach(&level(&joined, &ends)).findings().is_empty(), "{finding:?}");
            cuts.set(cuts.get() + 1);
        }
    });
    assert!(cuts.get() > 100);
}

#[test]
fn digging_the_cells_that_a_barrier_touches_joins_the_regions() {
    let digs = Cell::new(0);
    let rules = Rules::default().with_start("S").with_goal("E");
    let check = |rows: &Rows| Level::from_tiles(rows, 1.0, &rules).unwrap().check(&rules).unwrap();
    for_all(40, caves(9), |rows| {
        for finding in check(&rows).findings() {
            let [from, to] = finding.barrier().unwrap().places().each_ref().map(|end| point(end.point()));
            let mut dug = rows.clone();
            for [x, y] in cells(&rows, '#') {
                let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|corner| point(&corner));
                if (0..4).any(|i| pair_squared(&from, &to, &corners[i], &corners[(i + 1) % 4]).is_zero()) {
                    dug[y as usize][x as usize] = '.';
                }
            }
            assert!(check(&dug).findings().iter().all(|left| left.goal() != finding.goal()), "{finding:?}");
            digs.set(digs.get() + 1);
        }
    });
    assert!(digs.get() > 40);
}

#[test]
fn the_pockets_of_a_cave_are_those_of_a_flood_fill() {
    for_all(60, caves(14), |rows| {
        let mut unseen = rows.clone();
        let mut sizes = Vec::new();
        for first in (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y))) {
            let mut size = 0f64;
            let mut pending = vec![first];
            while let Some((x, y)) = pending.pop() {
                let cell = unseen.get_mut(y).and_then(|row| row.get_mut(x));
                if cell.is_some_and(|cell| std::mem::replace(cell, '#') != '#') {
                    size += 4.0;
                    pending.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
                }
            }
            sizes.extend((size > 0.0).then_some(size));
        }
        let found = |rules: Rules| areas(&Level::from_tiles(&rows, 2.0, &rules).unwrap(), rules);
        // The start is in the first cell.
        let mut apart_from_start = sizes[1..].to_vec();
        apart_from_start.sort_by(|x, y| y.total_cmp(x));
        assert_eq!(found(Rules::default().with_connected().with_start("S").with_goal("E")), apart_from_start);
        sizes.sort_by(|x, y| y.total_cmp(x));
        assert_eq!(found(Rules::default().with_connected()), sizes[1..]);
    });
}

#[test]
fn the_least_area_is_compared_exactly() {
    // The fence cuts a triangle from the corner. Its sides are 1 and 2/3, so its area is 1/3.
    let figures = [block(Kind::Floor, [0, 0, 9, 9]), figure(Kind::Fence, &[[4, -2], [-2, 2]])];
    let third = 1f64 / 3.0;
    let at_least = |area| Rules::default().with_min_area(length(area));
    assert_eq!(areas(&level(&figures, &[]), at_least(third)), [third]);
    assert!(areas(&level(&figures, &[]), at_least(third.next_up())).is_empty());

    // In binary, 0.7 × 0.1 is less than 0.07.
    let mut rooms = level(&figures[..1], &[]);
    rooms.add_polygon("floor", "niche", &rectangle(-0.7, -0.1, 0.0, 0.0)).unwrap();
    assert!(areas(&rooms, at_least(0.07)).is_empty());
    assert_eq!(areas(&rooms, at_least(0.07).with_grid(Grid::new(10).unwrap())), [0.07]);
}

#[test]
fn a_start_in_a_small_pocket_takes_the_blame() {
    let figures = [block(Kind::Floor, [0, 0, 30, 4]), block(Kind::Solid, [2, 0, 3, 4])];
    let messages = |places: &[[f64; 2]]| -> Vec<String> {
        reach(&level(&figures, places)).findings().iter().map(|finding| finding.message().into()).collect()
    };
    let barrier = "the thinnest barrier is 1 thick, solid 1, from";
    assert_eq!(
        messages(&[[1.0, 1.0], [20.0, 1.0]]),
        [format!(
            "the start is shut in a pocket of area 8, sealed off from spawn 1: {barrier} (2, 2) to (3, 2)"
        )]
    );
    assert_eq!(
        messages(&[[20.0, 1.0], [1.0, 1.0]]),
        [format!("spawn 1 is sealed off: {barrier} (3, 2) to (2, 2)")]
    );
    // Most goals are with the start, so it is the other that is astray.
    assert!(
        messages(&[[1.0, 1.0], [20.0, 1.0], [1.0, 2.0], [1.0, 3.0]])[0].starts_with("spawn 1 is sealed off")
    );
}

#[test]
fn storing_can_make_a_pocket_but_an_old_one_is_not_new() {
    let mut level = level(&[block(Kind::Floor, [0, 0, 12, 4]), block(Kind::Solid, [2, 0, 3, 4])], &[]);
    let rules =
        Rules::default().with_connected().with_survival(Storage::Grid(Grid::new(1).unwrap()), [0.0; 3]);
    let report = level.check(&rules).unwrap();
    assert_eq!([Rule::Pocket, Rule::Survival].map(|rule| distances(&report, rule)), [vec![1.0], vec![]]);

    level.add_polygon("solid", "ajar", &rectangle(9.0, 0.0, 11.0, 3.75)).unwrap();
    let report = level.check(&rules).unwrap();
    let is_new_pocket = |finding: &&Finding| finding.message().contains("a new pocket");
    let new: Vec<_> = report.findings().iter().filter(is_new_pocket).map(Finding::area).collect();
    assert_eq!(new, [Some(4.0)]);
}

#[test]
fn a_goal_with_an_inside_stands_for_a_roomy_point_of_it() {
    // The centre of the L is off the floor, and that of the hall is in a pillar.
    let corner = figure(Kind::Floor, &[[0, 0], [20, 0], [20, 4], [4, 4], [4, 20], [0, 20]]);
    let hall = [block(Kind::Floor, [0, 0, 20, 20]), block(Kind::Solid, [6, 6, 14, 14])];
    // The largest disc touches two outer walls and the inner corner: r + r/√2 is the arm's width.
    for (figures, width) in [(&[corner][..], 4.0), (&hall, 6.0)] {
        let mut level = level(figures, &[[2.0, 2.0]]);
        level.add_polygon("goal", "room", &figures[0].runs).unwrap();
        let report = reach(&level);
        let goal = point(report.reach().unwrap().goals()[0].place().point());
        let map = Map::new(figures);
        let room: f64 = round_root(&map.clearance_squared(&goal).unwrap());
        assert!(report.passed() && room * 17.0 / 16.0 >= width / (1.0 + 0.5f64.sqrt()), "{room}");
        assert_eq!(
            widest_radii(&report),
            [round_root::<f64>(&map.widest_squared(&point(&[2, 2]), &[goal])[0])]
        );
    }
}

#[test]
fn a_goal_that_has_no_open_point_is_not_reached_through_its_hole() {
    let mut frame = block(Kind::Solid, [4, 4, 10, 10]);
    frame.runs.extend(block(Kind::Solid, [6, 6, 8, 8]).runs);
    let mut level = level(&[block(Kind::Floor, [0, 0, 20, 20]), frame.clone()], &[[7.0, 7.5]]);
    level.add_polygon("goal", "frame", &frame.runs).unwrap();
    assert!(reach(&level).findings()[0].message().contains("inside a solid"));
}
