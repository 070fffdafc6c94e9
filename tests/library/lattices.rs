//! Walls on a lattice of whole numbers take shortcuts. The same level at 1/64 of the size has fractions, and takes none.

use proptest::collection::vec;
use proptest::prelude::Strategy;
use segdist::level::{Level, Measurement, Report, Rules};

use crate::for_all;
use crate::levels::length;
use crate::tiles::Rows;

/// Blocks of rock that are one to three cells wide, with the markers anywhere.
fn caves() -> impl Strategy<Value = Rows> {
    let sizes = (5..24usize, 5..24usize, 1..4usize, 5..45);
    let rock = sizes.prop_flat_map(|(columns, rows, block, share)| {
        vec(vec(0..100, columns), rows).prop_map(move |rolls| {
            let cell = |x: usize, y: usize| if rolls[y / block][x / block] < share { '#' } else { '.' };
            (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect()).collect::<Rows>()
        })
    });
    (rock, vec(0..1000usize, 5)).prop_map(|(mut rows, places)| {
        let mut free: Vec<[usize; 2]> =
            (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| [x, y])).collect();
        for (symbol, place) in "SEEDK".chars().zip(places) {
            let [x, y] = free.swap_remove(place % free.len());
            rows[y][x] = symbol;
        }
        rows
    })
}

/// All that was measured, in cells.
fn measurements(report: &Report, cell: f64) -> Vec<String> {
    let measured = |measurement: &Measurement| {
        let ends = measurement
            .places()
            .each_ref()
            .map(|end| (end.point()[0] / cell, end.point()[1] / cell, end.id()));
        format!("{} between {ends:?}", measurement.distance() / cell)
    };
    let mut all: Vec<String> = report.minimum_clearance().map(measured).into_iter().collect();
    let goals = report.reach().unwrap().goals().iter();
    all.extend(goals.map(|goal| format!("{} {}", goal.widest_radius() / cell, goal.is_reachable())));
    for finding in report.findings() {
        all.push(format!("{} {}", finding.rule(), measured(finding.measurement())));
        all.extend(finding.barrier().into_iter().chain(finding.chokepoints()).map(measured));
    }
    all
}

#[test]
fn a_lattice_gives_the_results_of_the_general_way() {
    for_all(400, (caves(), 0..5usize, 0..3usize), |(rows, radius, size)| {
        let check = |cell: f64| {
            let radius = [0.0, 0.25, 0.5, 0.5f64.next_up(), 1.0][radius] * cell;
            let rules = Rules::default()
                .with_start("S")
                .with_goal("E")
                .with_door("D", "K")
                .with_radius(length(radius));
            measurements(&Level::from_tiles(&rows, cell, &rules).unwrap().check(&rules).unwrap(), cell)
        };
        let cell = [1.0, 2.0, 16.0][size];
        assert_eq!(check(cell), check(cell / 64.0), "{rows:?}");
    });
}
