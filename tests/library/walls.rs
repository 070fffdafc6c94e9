//! Walls where floors and solids overlap, and agents that touch them.

use segdist::level::{Level, Rule, Rules};

use crate::for_all;
use crate::gaps::gaps;
use crate::level_checks::level;
use crate::levels::{distances, length, rectangle};
use crate::reach::{block, figure, figures, moved, subdivided};
use crate::reference::plane::{Figure, Kind};

fn passes(level: &Level<2>, radius: f64) -> bool {
    let report = level.check(&Rules::default().with_radius(length(radius))).unwrap();
    assert!(report.warnings().is_empty());
    report.passed()
}

fn path_passes(figures: &[Figure], path: &[[i32; 2]]) -> bool {
    let mut level = level(figures, &[]);
    level.add_polyline("path", "path", &figure(Kind::Fence, path).runs[0]).unwrap();
    let verdict = passes(&level, 0.0);
    assert_eq!(passes(&moved(&level, subdivided), 0.0), verdict, "{path:?}");
    assert_eq!(
        passes(&moved(&level, |run, _| run.iter().rev().copied().collect()), 0.0),
        verdict,
        "{path:?}"
    );
    verdict
}

#[test]
fn an_edge_between_floors_is_no_wall_and_one_between_solids_is_buried() {
    for other in [[5, 4, 20, 6], [4, 4, 6, 6], [0, 0, 10, 10]] {
        assert!(passes(
            &level(&[block(Kind::Floor, [0, 0, 10, 10]), block(Kind::Floor, other)], &[[5.0, 5.0]]),
            5.0
        ));
    }
    let solids = [block(Kind::Solid, [0, 0, 4, 4]), block(Kind::Solid, [4, 0, 8, 4])];
    assert!(!passes(&level(&solids, &[[4.0, 2.0]]), 0.0) && passes(&level(&solids, &[[4.0, 4.0]]), 0.0));
    // A solid that buries every wall leaves no room.
    assert!(!passes(&level(&[block(Kind::Floor, [1, 1, 2, 2]), solids[0].clone()], &[[1.5, 1.5]]), 0.0));
}

#[test]
fn gaps_end_where_solids_cut_or_bury_them() {
    let cut = [block(Kind::Floor, [0, 0, 40, 1]), block(Kind::Solid, [18, -4, 22, 4])];
    assert_eq!(gaps(&level(&cut, &[]), 2.0), [1.0, 1.0]);

    let buried = [[0, 0, 8, 18], [9, 0, 18, 18], [6, -2, 12, 2], [6, 16, 12, 20]]
        .map(|sides| block(Kind::Solid, sides));
    let report = level(&buried, &[]).check(&Rules::default().with_min_gap(length(2.0))).unwrap();
    assert_eq!(distances(&report, Rule::Gap), [1.0]);
    assert!(
        report.findings()[0]
            .measurement()
            .places()
            .iter()
            .all(|place| (2.0..=16.0).contains(&place.point()[1]))
    );
}

#[test]
fn the_narrowest_gap_survives_subdividing_and_swapping_axes() {
    for_all(60, figures(6), |figures| {
        let given = level(&figures, &[]);
        let swapped = moved(&given, |run, _| run.iter().map(|&[x, y]| [y, x]).collect());
        assert_eq!(gaps(&swapped, 2.5), gaps(&given, 2.5));
        assert_eq!(gaps(&moved(&given, subdivided), 2.5).first(), gaps(&given, 2.5).first());
    });
}

#[test]
fn a_path_of_no_radius_may_touch_a_fence_but_not_change_sides() {
    let fence = [figure(Kind::Fence, &[[0, 0], [8, 0], [8, 8]])];
    assert!(!path_passes(&fence, &[[4, -2], [4, 2]]));
    assert!(!path_passes(&fence, &[[10, -2], [6, 2]]));
    assert!(!path_passes(&fence, &[[2, -2], [2, 0], [6, 0], [6, 2]]));
    assert!(path_passes(&fence, &[[2, -2], [2, 0], [6, 0], [6, -2]]));
    assert!(path_passes(&fence, &[[2, -2], [2, 0], [8, 0], [8, 4], [10, 4]]));
    assert!(path_passes(&fence, &[[6, -2], [10, 2]]));
    // Round its free end.
    assert!(path_passes(&fence, &[[2, -2], [2, 0], [0, 0], [2, 2]]));

    let touching = [block(Kind::Solid, [0, 0, 4, 4]), block(Kind::Solid, [4, 4, 8, 8])];
    assert!(!path_passes(&touching, &[[0, 8], [8, 0]]) && !path_passes(&touching, &[[4, 0], [4, 8]]));
    assert!(path_passes(&touching, &[[4, 0], [4, 4], [8, 4]]));
    let abutting = [block(Kind::Solid, [0, 0, 4, 4]), block(Kind::Solid, [4, 0, 8, 4])];
    assert!(!path_passes(&abutting, &[[4, -2], [4, 6]]));
}

#[test]
fn an_area_of_no_radius_may_touch_a_solid_but_not_be_one() {
    let zone_passes = |figure: Figure| {
        let mut level = level(&[figure], &[]);
        level.add_polygon("spawn", "zone", &rectangle(0.0, 0.0, 4.0, 4.0)).unwrap();
        passes(&level, 0.0)
    };
    assert!(zone_passes(block(Kind::Solid, [4, 0, 8, 4])) && zone_passes(block(Kind::Floor, [0, 0, 4, 4])));
    assert!(
        !zone_passes(block(Kind::Solid, [0, 0, 4, 4]))
            && !zone_passes(figure(Kind::Fence, &[[2, 0], [2, 4]]))
    );
}
