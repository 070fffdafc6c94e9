//! Whole checks of files, and the errors that they end in.

use std::fs;
use std::io::{self, Read};

use segdist::level::{Checker, Length, Level, LevelVerdict, Plane, Reader, Rules};
use segdist::{Error, Hint, ReadFailure};
use serde_json::{Value, json};

fn failure(error: Error) -> (ReadFailure, Option<Hint>) {
    let Error::Unreadable { kind, hint, .. } = error else { panic!("{error:?}") };
    (kind, hint)
}

fn map(tileset: &str, layer: &str, size: u32) -> String {
    format!(
        r#"<map width="{size}" height="{size}" tilewidth="8" tileheight="8"><tileset firstgid="1" source="{tileset}"/>
        <layer name="{layer}"><data encoding="csv">1</data></layer></map>"#
    )
}

#[test]
fn a_missing_file_is_told_from_every_other_failure() {
    use ReadFailure::*;
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let reader = Reader::new();
    assert_eq!(failure(reader.open(folder.path().join("absent")).unwrap_err()), (NotFound, None));
    assert_eq!(failure(reader.open(folder.path()).unwrap_err()), (Io, None));
    for start in ["", "<map>", "{\"type\":", "x,y\n"] {
        let text = start.to_string() + &" ".repeat(100_000);
        assert_eq!(failure(reader.read(text.as_bytes().chain(Broken)).unwrap_err()), (Io, None), "{start}");
    }

    let huge_json_map = json!({"width": 20000, "height": 20000, "tilewidth": 1, "tileheight": 1,
        "layers": [{"type": "tilelayer", "name": "walls", "data": [1]}]});
    for (text, expected) in [
        ("POINT (0".into(), (Malformed, None)),
        ("{\"type\": \"Point\"".into(), (Malformed, None)),
        ("x,y\n1,a\n".into(), (Malformed, None)),
        ("##\n..\n".into(), (UnknownFormat, Some(Hint::ReadTiles))),
        ("<html/>".into(), (UnknownFormat, Some(Hint::ReadTiles))),
        ("GEOMETRYCOLLECTION (".repeat(200), (TooLarge, None)),
        ("{\"a\":".repeat(200), (TooLarge, None)),
        ("<map>".repeat(200), (TooLarge, None)),
        ("type octile\nheight 20000\nwidth 20000\nmap\n".into(), (TooLarge, None)),
        (map("t", "walls", 20_000), (TooLarge, None)),
        (huge_json_map.to_string(), (TooLarge, None)),
    ] {
        assert_eq!(failure(reader.read(text.as_bytes()).unwrap_err()), expected, "{text}");
    }
    let undecoded = reader.read(&b"x,y\n1,2\xb0\n"[..]).unwrap_err();
    assert_eq!(failure(undecoded), (Malformed, Some(Hint::ChooseEncoding)));
}

#[test]
fn errors_of_settings_carry_their_hint() {
    let hint =
        |settings: &str, level: &[u8]| Checker::from_json(settings).unwrap().read(level).unwrap_err().hint();
    assert_eq!(hint("{}", map("t", "scenery", 1).as_bytes()), Some(Hint::NameTileLayer));
    assert_eq!(hint("{}", b"POINT EMPTY"), None);
    assert_eq!(hint(r#"{"plane": "xz"}"#, b"POINT (1 2)"), Some(Hint::OmitPlane));
    assert_eq!(hint(r#"{"crossings": true}"#, b"LINESTRING Z (0 0 0, 1 2 3)"), Some(Hint::ChoosePlane));
    assert_eq!(hint(r#"{"solid": "forêt"}"#, b"layer,x,y\nfor\xeat,1,2\n"), Some(Hint::ChooseEncoding));
    assert_eq!(hint(r#"{"solid": "forest"}"#, b"layer,x,y\nwood,1,2\n"), Some(Hint::MakeOptional));
}

#[test]
fn a_file_is_checked_with_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    fs::write(&path, map("posts.tsx", "walls", 1)).unwrap();
    let checker = Checker::new(Rules::default(), Reader::new()).with_deny_warnings();
    assert!(!checker.open(&path).unwrap().passed(), "its tileset is missing");

    let post = r#"<tileset><tile id="0"><objectgroup><object x="1" y="1"/></objectgroup></tile></tileset>"#;
    fs::write(folder.path().join("posts.tsx"), post).unwrap();
    let checked = checker.open(&path).unwrap();
    assert_eq!((checked.passed(), checked.report().vertices()), (true, 1));

    let own_files = Reader::new().with_linked_files(|_| Ok(&b"<tileset name=\"whole cells\"/>"[..]));
    assert_eq!(Checker::new(Rules::default(), own_files).open(&path).unwrap().report().vertices(), 4);

    fs::write(folder.path().join("posts.tsx"), "<tileset").unwrap();
    assert_eq!(failure(checker.open(&path).unwrap_err()), (ReadFailure::Malformed, None));
}

#[test]
fn a_rule_that_did_not_run_leaves_the_level_undecided() {
    let mut level = Level::new();
    level.add_polyline("wall", 0, &[[0.0, 0.0, 0.0], [2.0, 0.0, 2.0]]).unwrap();
    level.add_polyline("wall", 1, &[[0.0, 5.0, 2.0], [2.0, 5.0, 0.0]]).unwrap();
    let checker = |rules: &Rules| Checker::new(rules.clone(), Reader::new());
    let only_planar = Rules::default().with_crossings();
    let both = only_planar.clone().with_near_miss(Length::new(1.0).unwrap());

    let checked = checker(&both).check(level.clone()).unwrap();
    assert_eq!([checked.verdict(), level.check(&both).unwrap().verdict()], [LevelVerdict::Undecided; 2]);
    let json: Value = serde_json::from_str(&checked.to_json("ramps")).unwrap();
    let file = &json["files"][0];
    assert_eq!(
        [&file["file"], &file["passed"], &file["not_run"]],
        [&json!("ramps"), &json!(false), &json!(["crossing"])]
    );

    assert!(!checker(&both).with_deny_warnings().check(level.clone()).unwrap().passed());
    assert!(checker(&only_planar).check(level.clone()).is_err());
    assert!(checker(&both.clone().with_reach()).check(level.clone()).is_err());
    for (plane, passes) in [(Plane::Xy, true), (Plane::Xz, false)] {
        let checked = checker(&both).with_plane(plane).check(level.clone()).unwrap();
        assert_eq!([checked.passed(), checked.report().passed()], [passes; 2]);
    }
}
