//! Welding, and the naming of cracks without it.

use proptest::collection::vec;
use segdist::level::{Level, Report, Rules};

use crate::for_all;
use crate::level_checks::{level, widest_radii};
use crate::levels::{length, rectangle};
use crate::reach::{block, figures, moved, places};
use crate::reference::plane::{Figure, Kind};

fn reach() -> Rules {
    Rules::default().with_reach().with_radius(length(0.5))
}

fn welded(level: &Level<2>, tolerance: f64) -> Report {
    level.check(&reach().with_weld(length(tolerance))).unwrap()
}

/// Two rooms, and a corridor 2 wide that abuts both, turned about the origin.
fn rooms(degrees: i32) -> Level<2> {
    let rooms = [[0, 0, 6, 6], [6, 2, 10, 4], [10, 0, 16, 6]].map(|room| block(Kind::Floor, room));
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    let turned = |&[x, y]: &[f64; 2]| [x * cos - y * sin, x * sin + y * cos];
    moved(&level(&rooms, &[[3.0, 3.0], [13.0, 3.0]]), |run, _| run.iter().map(turned).collect())
}

#[test]
fn rooms_that_abut_pass_at_every_rotation_once_welded_and_name_their_crack_before() {
    let mut cracked = 0;
    for level in (0..360).map(rooms) {
        let report = level.check(&reach().with_connected().with_weld(length(1e-9))).unwrap();
        assert!(report.passed() && report.regions() == Some(1), "{report:?}");
        // The corridor keeps its width.
        assert!(
            level.check(&reach().with_radius(length(0.999_999)).with_weld(length(1e-9))).unwrap().passed()
        );

        let unwelded = level.check(&reach().with_connected()).unwrap();
        for finding in unwelded.findings() {
            let message = finding.message();
            let names = ["floor 0 and floor 1", "floor 1 and floor 2"];
            assert!(finding.is_within_rounding() && message.contains("a crack of rounding"), "{message}");
            assert!(names.iter().any(|names| message.contains(names)), "{message}");
        }
        cracked += usize::from(!unwelded.passed());
    }
    assert!(cracked > 100);
}

#[test]
fn no_crack_is_blamed_unless_welding_is_enough() {
    let mut level = level(&[block(Kind::Floor, [0, 0, 4, 4])], &[[1.0, 2.0], [11.0, 2.0]]);
    level.add_polygon("floor", "east", &rectangle(4f64.next_up(), 0.0, 12.0, 4.0)).unwrap();
    let is_blamed = |level: &Level<2>| {
        let report = level.check(&reach()).unwrap();
        let [finding] = report.findings() else { panic!("{report:?}") };
        assert_eq!(finding.is_within_rounding(), finding.message().contains("crack"));
        finding.is_within_rounding()
    };
    assert!(is_blamed(&level));
    level.add_polygon("solid", "ajar", &rectangle(8.0, 0.0, 9.0, 3.5)).unwrap();
    assert!(!is_blamed(&level));
}

#[test]
fn a_weld_reaches_as_far_as_its_tolerance_and_no_farther() {
    // The first has its corners near the room's, and the second near its edge.
    for (other, changes) in [(rectangle(4.25, 0.0, 9.0, 4.0), 2), (rectangle(4.25, 1.0, 9.0, 3.0), 2)] {
        let mut level = level(&[block(Kind::Floor, [0, 0, 4, 4])], &[[2.0, 2.0], [7.0, 2.0]]);
        level.add_polygon("floor", "other", &other).unwrap();
        let [wide, narrow] = [0.25, 0.25f64.next_down()].map(|tolerance| welded(&level, tolerance));
        assert_eq!((wide.passed(), wide.welded()), (true, Some(changes)));
        assert_eq!((narrow.passed(), narrow.welded()), (false, Some(0)));
        let radius = level.widest_radius([2.0, 2.0], [7.0, 2.0], &Rules::default().with_weld(length(0.25)));
        assert_eq!(radius, Ok(widest_radii(&wide)[0]));
    }
}

#[test]
fn a_chain_of_near_vertices_does_not_fall_into_one() {
    // Each post is within 1 of the next. If they all became one, the way would be 7 or more across.
    let mut level = level(&[block(Kind::Floor, [-20, 0, 20, 14])], &[[-10.0, 7.0], [10.0, 7.0]]);
    for y in 2..=12 {
        level.add_point("solid", y, [0.0, f64::from(y)]).unwrap();
    }
    let report = welded(&level, 1.0);
    assert_eq!((report.welded(), widest_radii(&report)), (Some(5), vec![1.0]));
}

#[test]
fn a_weld_closes_a_crack_that_let_a_point_through() {
    let mut level = level(&[block(Kind::Floor, [0, 0, 9, 4])], &[[1.0, 2.0], [8.0, 2.0]]);
    level.add_polyline("solid", "fence", &[[4.0, 0.0], [4.0, 4f64.next_down()]]).unwrap();
    let rules = Rules::default().with_reach();
    assert_eq!(level.check(&rules).unwrap().verdict().to_string(), "undecided");
    assert_eq!(level.check(&rules.with_weld(length(1e-9))).unwrap().verdict().to_string(), "failed");
}

#[test]
fn a_level_with_nothing_within_the_tolerance_is_unchanged() {
    // Whole numbers up to 16 put a vertex either on an edge or at least 1/23 from it.
    for_all(60, (figures(7), places()), |(figures, places)| {
        let rules = reach().with_connected().with_near_miss(length(0.5)).with_min_gap(length(1.5));
        let text = |rules: &Rules| format!("{:?}", level(&figures, &places).check(rules));
        let with_weld = text(&rules.clone().with_weld(length(0.04)));
        assert_eq!(with_weld.replace("welded: Some(0)", "welded: None"), text(&rules));
    });
}

#[test]
fn the_order_of_shapes_and_of_corners_changes_no_weld() {
    for_all(80, (figures(7), places(), 1..8), |(figures, places, quarters)| {
        let outcome = |figures: &[Figure]| {
            let rules = reach().with_connected().with_weld(length(f64::from(quarters) / 4.0));
            let report = level(figures, &places).check(&rules).ok()?;
            Some((report.welded(), report.regions(), report.edges(), widest_radii(&report)))
        };
        let mut reversed = figures.clone();
        reversed.reverse();
        reversed.iter_mut().flat_map(|figure| &mut figure.runs).for_each(|run| run.reverse());
        assert_eq!(outcome(&reversed), outcome(&figures));
    });
}

#[test]
fn welding_undoes_noise_in_rooms_on_a_grid() {
    let room = (0..8, 0..8, 1..5, 1..5);
    for_all(80, (vec(room, 2..8), vec(-4..=4, 64)), |(rooms, noise)| {
        let mut figures: Vec<Figure> = rooms
            .iter()
            .map(|&(x, y, width, height)| block(Kind::Floor, [x, y, x + width, y + height]))
            .collect();
        let regions = |figures: &[Figure], rules: Rules| level(figures, &[]).check(&rules).unwrap().regions();
        let expected = regions(&figures, Rules::default().with_connected());
        let coordinates = figures.iter_mut().flat_map(|figure| figure.runs[0].as_flattened_mut());
        coordinates.zip(&noise).for_each(|(x, &steps)| *x += f64::from(steps) * 2f64.powi(-40));
        assert_eq!(regions(&figures, Rules::default().with_connected().with_weld(length(1e-9))), expected);
    });
}
