//! Levels made of cells, held against a square for each cell.

use std::io::{self, Cursor};
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use segdist::Error;
use segdist::level::{Level, Plane, Reader, Role, Rule, Rules};

use crate::for_all;
use crate::level_checks::widest_radii;
use crate::levels::length;
use crate::reach::block;
use crate::reference::plane::{Kind, Map};
use crate::reference::{point, round_root};

pub type Rows = Vec<Vec<char>>;

/// Rock and air, with the start in one corner and goals in the other three.
pub fn caves(max_side: usize) -> impl Strategy<Value = Rows> {
    let cell = (0..100).prop_map(|roll| if roll < 35 { '#' } else { '.' });
    (3..=max_side, 3..=max_side)
        .prop_flat_map(move |(columns, rows)| vec(vec(cell.clone(), columns), rows))
        .prop_map(|mut rows| {
            let [right, bottom] = [rows[0].len() - 1, rows.len() - 1];
            rows[0][0] = 'S';
            rows[0][right] = 'E';
            rows[bottom][0] = 'E';
            rows[bottom][right] = 'E';
            rows
        })
}

/// The column and row of each cell that has a symbol, in the order of the file.
pub fn cells(rows: &Rows, symbol: char) -> Vec<[i32; 2]> {
    let all =
        (0..).zip(rows).flat_map(|(row, line)| (0..).zip(line).map(move |(column, &c)| (c, [column, row])));
    all.filter(|&(found, _)| found == symbol).map(|(_, cell)| cell).collect()
}

fn reach() -> Rules {
    Rules::default().with_start("S").with_goal("E")
}

#[test]
fn widest_radii_are_those_of_a_square_for_each_cell() {
    for_all(40, caves(5), |rows| {
        let mut figures = vec![block(Kind::Floor, [0, 0, rows[0].len() as i32, rows.len() as i32])];
        figures.extend(cells(&rows, '#').into_iter().map(|[x, y]| block(Kind::Solid, [x, y, x + 1, y + 1])));
        let centre = |cell: [i32; 2]| point(&cell.map(|step| f64::from(step) + 0.5));
        let goals: Vec<_> = cells(&rows, 'E').into_iter().map(centre).collect();
        let expected = Map::new(&figures).widest_squared(&centre([0, 0]), &goals);

        let report = Level::from_tiles(&rows, 1.0, &reach()).unwrap().check(&reach()).unwrap();
        assert_eq!(widest_radii(&report), expected.iter().map(round_root).collect::<Vec<f64>>(), "{rows:?}");
    });
}

#[test]
fn joined_cells_cover_just_their_squares_and_have_only_true_corners() {
    for_all(200, caves(12), |rows| {
        let rock = cells(&rows, '#');
        let level = Level::from_tiles(&rows, 1.0, &Rules::default()).unwrap();
        let rings: Vec<&[[f64; 2]]> =
            level.shapes().filter(|shape| shape.layer() == "#").flat_map(|shape| shape.runs()).collect();
        let edges =
            || rings.iter().flat_map(|ring| (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]]));

        let mut corners = 0;
        for row in 0..=rows.len() as i32 {
            for column in 0..=rows[0].len() as i32 {
                let [x, y] = [column, row].map(|step| f64::from(step) + 0.5);
                let to_the_right = edges().filter(|[a, b]| a[0] > x && (a[1] < y) != (b[1] < y)).count();
                assert_eq!(to_the_right % 2 == 1, rock.contains(&[column, row]), "{rows:?}");

                let around = [[0, 0], [1, 0], [1, 1], [0, 1]]
                    .map(|[left, up]| rock.contains(&[column - left, row - up]));
                corners += match around.iter().filter(|&&is_rock| is_rock).count() {
                    1 | 3 => 1,
                    2 if around[0] == around[2] => 2,
                    _ => 0,
                };
            }
        }
        assert_eq!(edges().count(), corners, "{rows:?}");
    });
}

#[test]
fn a_finding_names_a_cell_of_its_layer_that_touches_its_point() {
    let rules = reach().with_radius(length(12.0)).with_min_gap(length(40.0));
    let named = std::cell::Cell::new(0);
    for_all(100, caves(9), |rows| {
        let report = Level::from_tiles(&rows, 16.0, &rules).unwrap().check(&rules).unwrap();
        let places = report.findings().iter().flat_map(|finding| finding.measurement().places());
        for place in places.filter(|place| place.layer() != "bounds") {
            let (column, row) = place.id().strip_prefix("column ").unwrap().split_once(", row ").unwrap();
            let cell = [column, row].map(|text| text.parse::<u8>().unwrap());
            assert_eq!(rows[usize::from(cell[1])][usize::from(cell[0])].to_string(), place.layer());
            for (step, coordinate) in cell.into_iter().zip(place.point()) {
                let low = 16.0 * f64::from(step);
                assert!((low..=low + 16.0).contains(coordinate), "{place:?} in {rows:?}");
            }
            named.set(named.get() + 1);
        }
    });
    assert!(named.get() > 500);
}

#[test]
fn a_block_of_cells_costs_four_edges() {
    let mut rows = vec![vec![0; 300]; 300];
    rows[100..200].iter_mut().for_each(|row| row[50..250].fill(1));
    let rules = Rules::default().with_role("1", Role::Solid).with_layer("1");
    assert_eq!(Level::from_tiles(&rows, 1.0, &rules).unwrap().check(&rules).unwrap().edges(), 4);
}

#[test]
fn what_a_short_row_lacks_is_solid() {
    let passes = |middle: &str| {
        let rows: Rows = ["S..", middle, "E.."].map(|row| row.chars().collect()).into();
        Level::from_tiles(&rows, 1.0, &reach()).unwrap().check(&reach()).unwrap().passed()
    };
    assert!(passes("##.") && !passes("##") && !passes(""));
}

#[test]
fn cells_are_refused_if_they_were_made_for_other_rules() {
    let rows = [['S', '.', 'E']];
    let made_as_areas = Level::from_tiles(&rows, 1.0, &Rules::default()).unwrap();
    assert!(made_as_areas.check(&reach()).unwrap_err().to_string().contains("another role"));

    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><layer name="rock"><data encoding="csv">1</data>
        </layer><objectgroup name="spawn"><object x="4" y="4"/></objectgroup></map>"#;
    let rules = Rules::default().with_role("rock", Role::Solid).with_radius(length(1.0));
    let check = |reader: Reader| reader.read(map.as_bytes())?.into_plane(Plane::Xy)?.check(&rules);
    assert!(check(Reader::new()).unwrap_err().to_string().contains("\"rock\" was not read"));
    assert_eq!(check(Reader::new().with_rules(&rules)).unwrap().findings()[0].rule(), Rule::Clearance);
}

#[test]
fn bad_grids_are_errors() {
    let rules = Rules::default();
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(Level::from_tiles(&[[1]], size, &rules), Err(Error::InvalidSetting { .. })));
    }
    assert!(matches!(Level::from_tiles::<u8>(&[[]; 2], 1.0, &rules), Err(Error::Empty { .. })));
    assert!(matches!(Level::from_tiles(&[[1, 1]], f64::MAX, &rules), Err(Error::At { .. })));
}

#[test]
fn the_caller_supplies_linked_files_by_their_paths_from_the_map() {
    let map = r#"<map><objectgroup name="walls"><object template="props/crate.tx" x="10" y="20"/></objectgroup></map>"#;
    let open = |path: &Path| match path.to_str().map(|path| path.replace('\\', "/")).as_deref() {
        Some("props/crate.tx") => Ok(Cursor::new(
            r#"<template><tileset firstgid="1" source="art/wood.tsx"/><object gid="1"/></template>"#,
        )),
        Some("props/art/wood.tsx") => {
            Ok(Cursor::new(r#"<tileset tilewidth="4" tileheight="2" objectalignment="topleft"/>"#))
        }
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let file = Reader::new().with_linked_files(open).read(map.as_bytes()).unwrap();
    assert_eq!(file.warnings(&Rules::default()), [""; 0]);
    let level = file.into_plane(Plane::Xy).unwrap();
    let ring = level.shapes().next().unwrap().runs().next().unwrap();
    assert_eq!(ring, [[10.0, 20.0], [14.0, 20.0], [14.0, 22.0], [10.0, 22.0]]);

    assert!(Reader::new().read(map.as_bytes()).unwrap_err().to_string().contains("from a template"));
}
