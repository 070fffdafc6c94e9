//! Diagonal steps, held against a flood over the cells in eight directions.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use segdist::Grid;
use segdist::level::{Level, LevelVerdict, Rules};

use crate::for_all;
use crate::levels::length;
use crate::tiles::{Rows, cells};

/// About as much rock as leaves half of the goals in reach, with a door and its key.
fn mines() -> impl Strategy<Value = Rows> {
    let cell = (0..100).prop_map(|roll| match roll {
        0..48 => '#',
        48..52 => 'D',
        _ => '.',
    });
    (4..10usize, 4..10usize)
        .prop_flat_map(move |(columns, rows)| vec(vec(cell.clone(), columns), rows))
        .prop_map(|mut rows| {
            let [right, bottom] = [rows[0].len() - 1, rows.len() - 1];
            for (row, column, symbol) in
                [(1, 1, 'S'), (0, right, 'E'), (bottom, right, 'E'), (bottom, 0, 'K'), (2, 2, 'D')]
            {
                rows[row][column] = symbol;
            }
            rows
        })
}

fn flood(rows: &Rows, from: [i32; 2], solid: &str) -> BTreeSet<[i32; 2]> {
    let (mut flooded, mut next) = (BTreeSet::new(), vec![from]);
    while let Some([x, y]) = next.pop() {
        let symbol = rows.get(y as usize).and_then(|row| row.get(x as usize));
        if symbol.is_some_and(|&symbol| !solid.contains(symbol)) && flooded.insert([x, y]) {
            next.extend((0..9).map(|way| [x + way % 3 - 1, y + way / 3 - 1]));
        }
    }
    flooded
}

fn rules() -> Rules {
    Rules::default().with_start("S").with_goal("E").with_door("D", "K").with_diagonal()
}

/// What is solid once the agent has opened what it can.
fn solid_in(rows: &Rows) -> &'static str {
    if flood(rows, [1, 1], "#D").contains(&cells(rows, 'K')[0]) { "#" } else { "#D" }
}

#[test]
fn goals_and_pockets_are_those_of_a_flood_in_eight_directions() {
    for_all(300, mines(), |rows| {
        let (solid, rules) = (solid_in(&rows), rules().with_connected());
        let report = Level::from_tiles(&rows, 1.0, &rules).unwrap().check(&rules).unwrap();
        let main = flood(&rows, [1, 1], solid);
        let reached: Vec<bool> =
            report.reach().unwrap().goals().iter().map(|goal| goal.is_reachable()).collect();
        assert_eq!(
            reached,
            cells(&rows, 'E').iter().map(|goal| main.contains(goal)).collect::<Vec<_>>(),
            "{rows:?}"
        );

        let everywhere = ".EKD".chars().flat_map(|symbol| cells(&rows, symbol));
        let parts: BTreeSet<_> = everywhere.map(|cell| flood(&rows, cell, solid)).collect();
        let mut expected: Vec<usize> =
            parts.iter().filter(|&part| *part != main).map(BTreeSet::len).filter(|&area| area > 0).collect();
        let mut areas: Vec<usize> =
            report.findings().iter().filter_map(|finding| Some(finding.area()? as usize)).collect();
        expected.sort_unstable();
        areas.sort_unstable();
        assert_eq!(areas, expected, "{rows:?}");
        assert_ne!(report.verdict(), LevelVerdict::Undecided, "{rows:?}");
    });
}

#[test]
fn a_route_keeps_to_open_cells_and_their_corners() {
    for_all(200, (mines(), 0..3usize), |(rows, variant)| {
        let (size, rules) = ([1.0, 16.0, 0.1][variant], rules().with_routes());
        let rules = if variant == 2 { rules.with_grid(Grid::new(20).unwrap()) } else { rules };
        let report = Level::from_tiles(&rows, size, &rules).unwrap().check(&rules).unwrap();
        for goal in report.reach().unwrap().goals().iter().filter(|goal| goal.is_reachable()) {
            let route = goal.route().unwrap_or_else(|| panic!("{rows:?}")).points();
            assert_eq!(route[route.len() - 1], goal.place().point());
            for (leg, step) in route.windows(2).flat_map(|leg| (0..64).map(move |step| (leg, step))) {
                let share = (f64::from(step) + 0.5) / 64.0;
                let [x, y] = [0, 1].map(|i| ((leg[0][i] + share * (leg[1][i] - leg[0][i])) / size) as usize);
                assert!(!solid_in(&rows).contains(rows[y][x]), "{rows:?} {route:?}");
            }
        }
    });
}

#[test]
fn a_space_steps_only_for_an_agent_of_no_radius() {
    let rules = Rules::default().with_diagonal();
    let rows = [b".#.", b"#.#", b"###"].map(|row| row.map(char::from));
    let space = Level::from_tiles(&rows, 1.0, &rules).unwrap().space(&rules).unwrap();
    let (from, to) = ([0.5, 0.5], [2.5, 0.5]);
    assert_eq!(space.region(from).unwrap(), space.region(to).unwrap());
    assert_ne!(space.region_for(from, 0.1).unwrap(), space.region_for(to, 0.1).unwrap());
    let route = space.route(from, to, 0.0).unwrap().unwrap();
    assert_eq!(route.points(), [from, [1.0, 1.0], [1.5, 1.5], [2.0, 1.0], to]);
    assert!(space.route(from, to, 0.1).unwrap().is_none());
    assert_eq!(
        (space.widest_radius(from, to).unwrap(), space.chokepoints(from, to, 0.1).unwrap().unwrap().len()),
        (0.0, 2)
    );
}

#[test]
fn whatever_else_is_at_a_corner_shuts_it() {
    let rules = Rules::default().with_start("S").with_goal("E").with_diagonal();
    let tiles = || Level::from_tiles(&[['S', '#'], ['#', 'E']], 1.0, &rules).unwrap();
    for wall in [&[[1.0, 1.0]][..], &[[1.0, 0.0], [1.0, 2.0]], &[[2.0, 0.0], [0.0, 2.0]]] {
        let mut level = tiles();
        level.add_polyline("wall", 0, wall).unwrap();
        assert_eq!(level.check(&rules).unwrap().verdict(), LevelVerdict::Failed, "{wall:?}");
    }
    let mut level = tiles();
    level.add_polyline("path", 0, &[[0.5, 0.5], [1.5, 1.5]]).unwrap();
    assert!(level.check(&rules.clone().with_radius(length(0.0))).unwrap().passed());
    assert!(level.check(&rules.with_radius(length(0.1))).unwrap_err().to_string().contains("radius above 0"));
}
