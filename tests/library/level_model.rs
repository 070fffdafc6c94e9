//! Building, reading and drawing a level.

use segdist::Error;
use segdist::level::{Level, Plane, Reader, Rules};

fn runs<const D: usize>(level: &Level<D>) -> Vec<Vec<&[[f64; D]]>> {
    level.shapes().map(|shape| shape.runs().collect()).collect()
}

#[test]
fn shapes_come_back_as_given_and_a_refused_one_leaves_nothing() {
    let outer = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [0.0, 0.0]];
    let hole = [[1.0, 1.0], [2.0, 1.0], [1.0, 2.0]];
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &[&outer[..], &hole]).unwrap();
    assert!(level.add_polygon("lost", "empty ring", &[&outer[..], &[]]).is_err());
    let error = level.add_polyline_f32("lost", 7, &[[0.0, 0.0], [1.0, f32::NAN]]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "layer \"lost\", feature 7: the y coordinate of a vertex is NaN or infinite"
    );
    level.add_point_f32("spawn", 2, [0.1, 3.0]).unwrap();

    assert_eq!(runs(&level), [vec![&outer[..], &hole], vec![&[[f64::from(0.1f32), 3.0]]]]);
    let names: Vec<_> = level.shapes().map(|shape| (shape.layer(), shape.id(), shape.is_polygon())).collect();
    assert_eq!(names, [("floor", "hall", true), ("spawn", "2", false)]);
    assert_eq!(level.check(&Rules::default()).unwrap().zero_length_edges(), 0);
}

#[test]
fn a_file_is_read_into_space_or_any_plane() {
    let file = Reader::new().read("LINESTRING Z (1 2 3, 4 5 6)".as_bytes()).unwrap();
    assert_eq!(runs(&file.clone().into_space()), [[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]);
    for (plane, expected) in [
        (Plane::Xy, [[1.0, 2.0], [4.0, 5.0]]),
        (Plane::Xz, [[1.0, 3.0], [4.0, 6.0]]),
        (Plane::Yz, [[2.0, 3.0], [5.0, 6.0]]),
    ] {
        assert_eq!(runs(&file.clone().into_plane(plane).unwrap()), [[expected]]);
    }
}

#[test]
fn an_opened_file_names_its_default_layer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walls.wkt");
    std::fs::write(&path, "POINT (1 2)").unwrap();
    let level = Reader::new().open(path).unwrap().into_space();
    assert!(level.shapes().map(|shape| shape.layer()).eq(["walls"]));
}

#[test]
fn the_library_names_no_flag() {
    let point = "POINT (1 2)".as_bytes();
    let errors = [
        Reader::new().with_layer_key("kind").read(point).unwrap_err(),
        Reader::new().read(point).unwrap().into_plane(Plane::Xz).unwrap_err(),
        Reader::new().read("POINT (1".as_bytes()).unwrap_err(),
        Reader::new().read("POINT EMPTY".as_bytes()).unwrap_err(),
    ];
    assert!(matches!(
        errors,
        [
            Error::InvalidSetting { .. },
            Error::InvalidSetting { .. },
            Error::Unreadable { .. },
            Error::Empty { .. }
        ]
    ));
    assert!(errors.iter().all(|error| !error.to_string().contains("--")), "{errors:?}");

    let cross = Reader::new().read("MULTILINESTRING ((0 0, 2 2), (0 2, 2 0))".as_bytes()).unwrap();
    let level = cross.into_plane(Plane::Xy).unwrap();
    let svg = level.draw(&level.check(&Rules::default().with_crossings().with_max_findings(0)).unwrap(), "");
    assert!(svg.contains("1 crossing") && !svg.contains("--"));
}
