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

fn described(measurement: &Measurement, cell: f64) -> String {
    let ends =
        measurement.places().each_ref().map(|end| (end.point()[0] / cell, end.point()[1] / cell, end.id()));
    format!("{} between {ends:?}", measurement.distance() / cell)
}

/// All that was measured, in cells.
fn measurements(report: &Report, cell: f64) -> Vec<String> {
    let measured = |measurement: &Measurement| described(measurement, cell);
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

/// Unlike a cave, scattered fences often have their nearest pair far from the first columns.
#[test]
fn scattered_fences_on_a_lattice_have_the_minimum_clearance_of_the_general_way() {
    let fence = (0..60, 0..60, 2..9, 0..2usize);
    for_all(400, (vec(fence, 2..30), vec((0..240, 0..240), 0..3)), |(fences, posts)| {
        let least = |cell: f64| {
            let mut level = Level::new();
            for (id, &(x, y, length, axis)) in fences.iter().enumerate() {
                let mut ends = [[x, y]; 2];
                ends[1][axis] += length;
                level.add_polyline("solid", id, &ends.map(|end| end.map(|x| f64::from(x) * cell))).unwrap();
            }
            for (id, &(x, y)) in posts.iter().enumerate() {
                level.add_point("post", id, [x, y].map(|x| f64::from(x) / 4.0 * cell)).unwrap();
            }
            let report = level.check(&Rules::default()).unwrap();
            report.minimum_clearance().map(|least| described(least, cell))
        };
        assert_eq!(least(1.0), least(1.0 / 64.0), "{fences:?} {posts:?}");
    });
}
