//! Holds a level's walls, reach and regions against the plain method. Tests and a fuzz target share this.

use segdist::level::{Length, Level, Measurement, Report, Rule, Rules};

use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::regions::{Region, Regions};
use crate::reference::{Exact, Q, compare_root, dot, point, project, round, round_root};
use crate::route_checks::ways_in_space;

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

/// Every goal's widest radius, verdict and barrier, every agent's clearance, and every pocket.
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
    let regions = Regions::of(&map);
    barriers_and_pockets(&map, &regions, &level, places);
    space(&map, &regions, &level, places, &squares, radius);
}

/// A goal that is a line or polygon stands for a point of it, and its widest radius is exact for that point.
///
/// The goal's coordinates must be multiples of a power of two, so that no point that stands for it is rounded.
pub fn shaped_goal(figures: &[Figure], start: [f64; 2], goal: &Figure, rules: &Rules) {
    let context = (figures, start, goal);
    let (map, mut level) = (Map::new(figures), level(figures, &[start]));
    match goal.kind {
        Kind::Fence => level.add_polyline("goal", "shape", &goal.runs[0]).unwrap(),
        _ => level.add_polygon("goal", "shape", &goal.runs).unwrap(),
    }
    let Ok(report) = level.check(&rules.clone().with_reach()) else {
        return assert!(map.walls.is_empty(), "{context:?}");
    };
    let found = &report.reach().unwrap().goals()[0];
    let p = point(found.place().point());
    let is_on_outline = goal.runs.iter().any(|run| {
        let closing = run.first().filter(|_| goal.kind != Kind::Fence || run.len() == 1);
        let corners: Vec<_> = run.iter().chain(closing).map(|corner| point(corner)).collect();
        corners.windows(2).any(|ends| project(&p, &ends[0], &ends[1]).squared.is_zero())
    });
    let as_floor = || Map::new(&[Figure { kind: Kind::Floor, runs: goal.runs.clone() }]);
    assert!(
        is_on_outline || (goal.kind != Kind::Fence && as_floor().is_open(&p, &point(&[1, 0]))),
        "{found:?} in {context:?}"
    );
    assert_eq!(
        found.widest_radius(),
        round_root::<f64>(&map.widest_squared(&point(&start), &[p])[0]),
        "{context:?}"
    );
}

fn region_at(map: &Map, regions: &Regions, place: &[f64; 2]) -> Option<usize> {
    let p = point(place);
    map.clearance_squared(&p).filter(|squared| !squared.is_zero()).and_then(|_| regions.at(&p))
}

/// `squares` are those of the widest radii from the first place to the others.
fn space(map: &Map, regions: &Regions, level: &Level<2>, places: &[[f64; 2]], squares: &[Q], radius: f64) {
    let space = level.space(&Rules::default()).unwrap();
    for (&goal, squared) in places[1..].iter().zip(squares) {
        let expected: f64 = round_root(squared);
        assert_eq!(
            [space.widest_radius(places[0], goal), space.widest_radius(goal, places[0])],
            [Ok(expected), Ok(expected)]
        );
    }
    ways_in_space(map, &space, places, squares, radius);
    let mut numbers = Vec::new();
    for place in places {
        let p = point(place);
        let nearest = map.walls.iter().map(|[a, b]| project(&p, a, b).squared).min().unwrap();
        let is_open = map.clearance_squared(&p).is_some();
        let distance: f64 = round_root(&nearest);
        assert_eq!(
            space.clearance(*place).unwrap().to_bits(),
            // Zero is always +0, even where a negative distance underflows.
            if is_open { distance } else { 0.0 - distance }.to_bits()
        );
        assert_eq!(
            space.fits(*place, radius),
            Ok(is_open && compare_root(&nearest, &radius.exact()).is_ge())
        );
        numbers.push([space.region(*place).unwrap(), region_at(map, regions, place)]);
    }
    for [own, plain] in &numbers {
        assert!(
            own.is_some() == plain.is_some()
                && numbers.iter().all(|other| (other[0] == *own) == (other[1] == *plain))
        );
    }
}

fn barriers_and_pockets(map: &Map, regions: &Regions, level: &Level<2>, places: &[[f64; 2]]) {
    let region_at = |place| region_at(map, regions, place);
    let start = region_at(&places[0]);
    let connected = Rules::default().with_connected();
    let report = level.check(&connected.clone().with_radius(Length::new(0.0).unwrap()).with_reach()).unwrap();
    for (id, goal) in places.iter().enumerate().skip(1) {
        let mut findings = report.findings().iter();
        let own = findings.find(|finding| finding.goal().is_some_and(|goal| goal.id() == id.to_string()));
        let barrier = own.and_then(|finding| finding.barrier());
        match start.zip(region_at(goal)).filter(|(start, goal)| start != goal) {
            Some((start, goal)) => {
                assert!(is_barrier(barrier.unwrap(), [&regions.all[start], &regions.all[goal]]), "{own:?}");
            }
            None => assert_eq!(barrier, None),
        }
    }
    pockets(&regions.all, start, &report);
    pockets(&regions.all, None, &level.check(&connected).unwrap());
    assert!(level.draw(&report, "").ends_with("</svg>\n"));
}

fn is_barrier(barrier: &Measurement, regions: [&Region; 2]) -> bool {
    // Each coordinate of an end is rounded, by at most half the step to the next float.
    let touches = |end: &[f64], region: &Region| {
        let slack: Vec<Q> = end.iter().map(|x| (x.abs().next_up() - x.abs()).exact() * 0.5.exact()).collect();
        region.walls.iter().any(|[a, b]| project(&point(end), a, b).squared <= dot(&slack, &slack))
    };
    barrier.places().iter().zip(regions).all(|(end, region)| touches(end.point(), region))
        && barrier.distance() == round_root::<f64>(&regions[0].apart_squared(regions[1]))
}

fn pockets(regions: &[Region], start: Option<usize>, report: &Report) {
    assert_eq!(report.regions(), Some(regions.len()));
    let found: Vec<_> = report.findings().iter().filter(|finding| finding.rule() == Rule::Pocket).collect();
    let are_right_around = |main: usize| {
        let others = regions.iter().enumerate().filter(|&(number, _)| number != main);
        let mut pockets: Vec<(f64, &Region)> =
            others.filter_map(|(_, region)| Some((round(region.area.as_ref()?), region))).collect();
        pockets.sort_by(|x, y| y.0.total_cmp(&x.0));
        let has_finding = |&(area, pocket): &(f64, &Region)| {
            let mut alike = found.iter().filter(|finding| finding.area() == Some(area));
            alike.any(|finding| is_barrier(finding.measurement(), [&regions[main], pocket]))
        };
        found.iter().map(|finding| finding.area()).eq(pockets.iter().map(|&(area, _)| Some(area)))
            && pockets.iter().all(has_finding)
    };
    match start.or(regions.iter().position(|region| region.area.is_none())) {
        Some(main) => assert!(are_right_around(main), "{found:#?}"),
        // Any of the largest may be the main one.
        None => {
            let most = regions.iter().map(|region| &region.area).max();
            let mut largest = (0..regions.len()).filter(|&number| Some(&regions[number].area) == most);
            assert!(largest.any(are_right_around), "{found:#?}");
        }
    }
}
