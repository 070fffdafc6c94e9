//! Holds a level's walls and reach against the plain method. Tests and a fuzz target share this.

use segdist::level::{Length, Level, Report, Rule, Rules};

use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::{Exact, compare_root, point, round_root};

/// The first of the `places` is the start, and each is an agent too.
pub fn level(figures: &[Figure], places: &[[f64; 2]]) -> Level<2> {
    let mut level = Level::new();
    for (id, Figure { kind, runs }) in figures.iter().enumerate() {
        match kind {
            Kind::Floor => level.add_polygon("floor", id, runs).unwrap(),
            Kind::Solid => level.add_polygon("solid", id, runs).unwrap(),
            Kind::Fence => level.add_polyline("solid", id, &runs[0]).unwrap(),
        }
    }
    places.iter().enumerate().for_each(|(id, &place)| level.add_point("spawn", id, place).unwrap());
    level
}

pub fn widest_radii(report: &Report) -> Vec<f64> {
    report.reach().unwrap().goals().iter().map(|goal| goal.widest_radius()).collect()
}

/// Every goal's widest radius and verdict, and every agent's clearance.
pub fn walls_and_reach(figures: &[Figure], places: &[[f64; 2]], radius: f64) {
    let context = (figures, places, radius);
    let map = Map::new(figures);
    let level = level(figures, places);
    let checked = level.check(&Rules::default().with_radius(Length::new(radius).unwrap()).with_reach());
    assert_eq!(checked.is_err(), map.walls.is_empty(), "{context:?}");
    let Ok(report) = checked else { return };

    let points: Vec<_> = places.iter().map(|place| point(place)).collect();
    let squares = map.widest_squared(&points[0], &points[1..]);
    assert_eq!(widest_radii(&report), squares.iter().map(round_root).collect::<Vec<f64>>(), "{context:?}");
    let fits = |squared: &_| compare_root(squared, &radius.exact()).is_ge();
    let reachable: Vec<bool> = squares.iter().map(|squared| fits(squared) && !squared.is_zero()).collect();
    assert!(
        report.reach().unwrap().goals().iter().map(|goal| goal.is_reachable()).eq(reachable.iter().copied()),
        "{context:?}"
    );
    let findings = |rule| report.findings().iter().filter(move |finding| finding.rule() == rule);
    assert_eq!(
        findings(Rule::Unreachable).count(),
        reachable.iter().filter(|&&is| !is).count(),
        "{context:?}"
    );

    for (id, p) in points.iter().enumerate() {
        let expected = match map.clearance_squared(p) {
            Some(squared) => (!fits(&squared)).then(|| round_root(&squared)),
            None => Some(0.0),
        };
        let mut own = findings(Rule::Clearance)
            .map(|finding| finding.measurement())
            .filter(|found| found.places()[0].id() == id.to_string());
        assert_eq!(own.next().map(|found| found.distance()), expected, "agent {id} in {context:?}");
    }
    assert!(level.draw(&report, "").ends_with("</svg>\n"));
}
