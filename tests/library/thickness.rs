//! Thick points and lines, held against the exact distance to the centre line.

use proptest::array::uniform2;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_oneof};
use segdist::Grid;
use segdist::level::{Level, Rule, Rules, Storage};

use crate::for_all;
use crate::levels::length;
use crate::reference::{Exact, Q, pair_squared, point, round_root};

type Line = Vec<[f64; 2]>;

/// Many segments run along an axis, or all but.
fn lines(most: usize) -> impl Strategy<Value = Line> {
    let coordinate = || prop_oneof![-8.0..8.0, (-4..4).prop_map(f64::from), Just(1e-20), Just(0.0)];
    vec(uniform2(coordinate()), 1..=most)
}

fn segments(line: &Line) -> Vec<[[f64; 2]; 2]> {
    (0..line.len().max(2) - 1).map(|i| [line[i], line[(i + 1) % line.len()]]).collect()
}

fn apart_squared([a, b]: [[f64; 2]; 2], line: &Line) -> Q {
    let to = |[c, d]: [[f64; 2]; 2]| pair_squared(&point(&a), &point(&b), &point(&c), &point(&d));
    segments(line).into_iter().map(to).min().unwrap()
}

fn squared(length: Q) -> Q {
    &length * &length
}

fn walls_of(layer: &str, line: &Line, radius: f64, rules: &Rules) -> Vec<[[f64; 2]; 2]> {
    let mut level = Level::new();
    level.add_thick_polyline(layer, 0, line, radius).unwrap();
    let space = level.space(rules).unwrap();
    space.walls().map(|ends| ends.map(|end| end.point().try_into().unwrap())).collect()
}

#[test]
fn a_solid_holds_its_true_shape_and_a_floor_lies_inside_it() {
    let frames = prop_oneof![Just((1.0, 0.0)), Just((1e300, 0.0)), Just((1e-300, 0.0)), Just((1.0, 1e9))];
    for_all(60, (lines(2), 0.01..3.0, frames), |(line, radius, (scale, origin))| {
        let line: Line = line.iter().map(|p| p.map(|x| origin + scale * x)).collect();
        let radius = scale * radius;
        let [solid, floor] = ["wall", "floor"].map(|layer| walls_of(layer, &line, radius, &Rules::default()));
        for wall in &solid {
            assert!(apart_squared(*wall, &line) >= squared(radius.exact()));
            assert!(apart_squared([wall[0]; 2], &line) <= squared((1.0013 * radius).exact()));
        }
        for wall in &floor {
            assert!(apart_squared([wall[0]; 2], &line) <= squared(radius.exact()));
            assert!(apart_squared(*wall, &line) >= squared((0.9987 * radius).exact()));
        }
    });
}

#[test]
fn rounding_is_to_the_safe_side_where_floats_or_steps_are_coarse() {
    let on_grid = Rules::default().with_grid(Grid::new(1).unwrap());
    let tiny = f64::from_bits(1);
    for (line, radius, rules) in [
        (vec![[1e16, 1e16]], 3.0, Rules::default()),
        (vec![[1e16, 0.0], [1e16 + 8.0, 5.0]], 7.0, Rules::default()),
        (vec![[0.0, 0.0], [9.0 * tiny, tiny]], 3.0 * tiny, Rules::default()),
        (vec![[0.0, 0.0], [7.0, 3.0]], 2.4, on_grid),
    ] {
        let limit = squared(radius.exact());
        assert!(
            walls_of("wall", &line, radius, &rules).iter().all(|&wall| apart_squared(wall, &line) >= limit)
        );
        assert!(
            walls_of("floor", &line, radius, &rules)
                .iter()
                .all(|wall| apart_squared([wall[0]; 2], &line) <= limit)
        );
    }
}

#[test]
fn no_pass_comes_nearer_than_the_two_radii() {
    for_all(25, (vec((lines(3), 0.1..1.5), 1..5), 0.05..0.6), |(solids, radius)| {
        let mut level = Level::new();
        for (number, (line, thickness)) in solids.iter().enumerate() {
            level.add_thick_polyline("wall", number, line, *thickness).unwrap();
        }
        let rules = Rules::default().with_bounds([-12.0, -9.0], [12.0, 9.0]).with_radius(length(radius));
        let report =
            level.check(&rules.with_start_at([-11.0, 0.0]).with_goal_at([11.0, 1.0]).with_routes()).unwrap();
        for leg in
            report.reach().unwrap().goals()[0].route().iter().flat_map(|route| route.points().windows(2))
        {
            for (line, thickness) in &solids {
                assert!(
                    apart_squared([leg[0], leg[1]], line) >= squared(&radius.exact() + &thickness.exact())
                );
            }
        }
    });
}

#[test]
fn the_way_between_two_trees_is_nearly_the_true_one_and_exact_along_an_axis() {
    for (centre, is_exact) in [([5.0, 7.0], true), ([7.0, 7.0], false), ([3.3, 6.9], false)] {
        let mut level = Level::new();
        level.add_thick_polyline("wall", 0, &[[5.0, 0.0]], 3.0).unwrap();
        level.add_thick_polyline("wall", 1, &[centre], 2.0).unwrap();
        let rules = Rules::default().with_bounds([-9.0, 0.0], [19.0, 7.5]);
        let widest = level.widest_radius([-4.0, 4.0], [14.0, 4.0], &rules).unwrap();
        let width = round_root::<f64>(&apart_squared([centre; 2], &vec![[5.0, 0.0]])) - 5.0;
        assert!(
            (width - 0.0013 * 5.0..=width).contains(&(2.0 * widest)) && (!is_exact || widest == 1.0),
            "{widest}"
        );
    }
}

#[test]
fn the_rules_for_edges_see_only_the_centre_lines() {
    let mut level = Level::new();
    level.add_thick_polyline("floor", "road", &[[0.0, 0.0], [90.0, 0.0], [90.0, 90.0]], 2.0).unwrap();
    level.add_point("spawn", "player", [10.0, 1.0]).unwrap();
    let rules =
        Rules::default().with_near_miss(length(0.5)).with_crossings().with_survival(Storage::F32, [1e7; 3]);
    let report = level.check(&rules.with_radius(length(1.0))).unwrap();
    assert_eq!((report.vertices(), report.edges(), report.layers()[0].shapes()), (4, 2, 1));
    assert!(report.passed() && report.counts().any(|count| count == (Rule::Clearance, 0)), "{report:?}");
    assert!(level.add_thick_polyline("floor", 0, &[[0.0; 2]], f64::NAN).is_err());
}
