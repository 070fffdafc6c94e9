//! Doors and keys, against a flood fill and on cases that are worked out here.

use std::collections::BTreeSet;

use proptest::collection::vec;
use segdist::Grid;
use segdist::level::{Door, Level, Report, Role, Rule, Rules, Storage};

use crate::for_all;
use crate::level_checks::{level, widest_radii};
use crate::levels::{distances, length, rectangle};
use crate::reach::block;
use crate::reference::plane::Kind;
use crate::tiles::{Rows, caves, cells};

const DOORS: [char; 3] = ['A', 'B', 'C'];

/// The cells that can be walked to, taking every key on the way. A door's key is its small letter.
fn flood(rows: &Rows) -> BTreeSet<[i32; 2]> {
    let symbol = |[x, y]: [i32; 2]| rows.get(y as usize).and_then(|row| row.get(x as usize)).copied();
    let mut reached = BTreeSet::from([[0, 0]]);
    loop {
        let has_key =
            |door: char| reached.iter().any(|&cell| symbol(cell) == Some(door.to_ascii_lowercase()));
        let can_enter = |own: char| own != '#' && (!DOORS.contains(&own) || has_key(own));
        let around = reached.iter().flat_map(|&[x, y]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        let new: Vec<_> =
            around.filter(|&cell| !reached.contains(&cell) && symbol(cell).is_some_and(can_enter)).collect();
        if new.is_empty() {
            return reached;
        }
        reached.extend(new);
    }
}

fn opened(report: &Report) -> Vec<bool> {
    report.doors().iter().map(Door::is_opened).collect()
}

fn check_row(row: &str, rules: Rules) -> Report {
    let rules = rules.with_start("S").with_goal("E");
    Level::from_tiles(&[row.chars().collect::<Vec<_>>()], 1.0, &rules).unwrap().check(&rules).unwrap()
}

#[test]
fn doors_open_as_in_a_flood_fill() {
    for_all(200, (caves(7), vec((0..7usize, 0..7usize, 0..9usize), 16), 0..4), |(mut rows, things, way)| {
        for (x, y, thing) in things {
            let cell = rows.get_mut(y).and_then(|row| row.get_mut(x)).filter(|cell| ".#".contains(**cell));
            cell.into_iter().for_each(|cell| *cell = b"AABBCCabc"[thing].into());
        }
        let mut rules = Rules::default().with_start("S").with_goal("E");
        for [door, key] in DOORS.map(|door| [door, door.to_ascii_lowercase()].map(String::from)) {
            rules = rules.with_door(&door, &key).with_optional(&door).with_optional(&key);
        }
        if way % 2 == 1 {
            rules = rules.with_radius(length(0.5));
        }
        if way >= 2 && !cells(&rows, '.').is_empty() {
            rules = rules.with_role(".", Role::Floor);
        }
        let check = |rows: &Rows| Level::from_tiles(rows, 1.0, &rules).unwrap().check(&rules).unwrap();
        let report = check(&rows);
        let reached = flood(&rows);
        let goals = report.reach().unwrap().goals().iter().map(|goal| goal.is_reachable());
        assert!(goals.eq(cells(&rows, 'E').iter().map(|goal| reached.contains(goal))));
        let has_key = |reached: &BTreeSet<_>, door: char| {
            cells(&rows, door.to_ascii_lowercase()).iter().any(|key| reached.contains(key))
        };
        assert_eq!(opened(&report), DOORS.map(|door| has_key(&reached, door)));

        for (door, finding) in DOORS.into_iter().zip(report.findings().first().into_iter().cycle()) {
            let without_door =
                rows.iter().map(|row| row.iter().map(|&c| if c == door { '.' } else { c }).collect());
            let is_behind = !has_key(&reached, door) && has_key(&flood(&without_door.collect()), door);
            let says = |words: String| finding.message().contains(&words);
            assert_eq!(says(format!("key {} is behind its own door", door.to_ascii_lowercase())), is_behind);
            let is_shut = !has_key(&reached, door) && !cells(&rows, door).is_empty();
            assert_eq!(says(format!("door {door} stays shut")), is_shut);
        }
    });
}

#[test]
fn a_finding_says_why_each_door_stays_shut() {
    let rules = || Rules::default().with_door("A", "a").with_door("B", "b").with_optional("b");
    for (row, ending) in [
        (
            "aBSAbE",
            "door A stays shut because key a is behind door B, door B stays shut because key b is behind door A",
        ),
        ("aSABE", "; door B stays shut because there is no key b"),
        ("b#aSABE", "; door B stays shut because key b can't be reached"),
    ] {
        let report = check_row(row, rules());
        assert!(report.findings()[0].message().ends_with(ending), "{:?}", report.findings());
    }
    assert!(check_row("bAaSBE", rules()).passed());

    let rules = Rules::default().with_start("S").with_goal("E").with_door("D", "K");
    let rows = [b"S#E", b".#.", b".DK"].map(|row| row.map(char::from));
    let report = Level::from_tiles(&rows, 1.0, &rules).unwrap().check(&rules).unwrap();
    assert_eq!(report.findings()[0].barrier().unwrap().places()[0].layer(), "D");
}

#[test]
fn any_key_opens_a_door_and_a_name_outranks_a_range() {
    let report = check_row("b#aSDE", Rules::default().with_door("D", "a").with_door("D", "b"));
    assert!(report.passed() && opened(&report) == [true, true]);
    let rules = || Rules::default().with_door("1..5", "a").with_door("3", "b");
    assert!(check_row("b#3aS12E", rules()).passed() && !check_row("b#aS13E", rules()).passed());
    assert!(!check_row("SDE", Rules::default().with_role("D", Role::Door)).passed());
}

/// Two rooms that only a door joins, which is 2 wide. The key is past a neck that is 1 wide.
fn vault(neck: [f64; 2]) -> Level<2> {
    let rooms = [[0, 0, 8, 8], [10, 0, 18, 8], [-9, 0, -2, 8]].map(|room| block(Kind::Floor, room));
    let mut level = level(&rooms, &[[4.0, 4.0], [14.0, 4.0]]);
    level.add_polygon("floor", "neck", &rectangle(-3.0, neck[0], 1.0, neck[1])).unwrap();
    level.add_polygon("gate", "gate", &rectangle(8.0, 3.0, 10.0, 5.0)).unwrap();
    level.add_polygon("lever", "lever", &rectangle(-7.0, 3.0, -5.0, 5.0)).unwrap();
    level
}

#[test]
fn a_key_must_be_reached_at_the_radius_and_an_open_door_is_floor() {
    let rules = |radius| Rules::default().with_door("gate", "lever").with_radius(length(radius));
    let [fits, too_wide] =
        [0.5, 0.5f64.next_up()].map(|radius| vault([3.0, 4.0]).check(&rules(radius)).unwrap());
    assert_eq!((opened(&fits), widest_radii(&fits)), (vec![true], vec![0.5]));
    assert_eq!((opened(&too_wide), widest_radii(&too_wide)), (vec![false], vec![0.5]));

    // In whole numbers, the neck is shut.
    let stored = rules(0.25).with_survival(Storage::Grid(Grid::new(1).unwrap()), [0.0; 3]);
    let report = vault([3.6, 4.4]).check(&stored).unwrap();
    assert!(distances(&report, Rule::Unreachable).is_empty());
    assert!(
        report.findings().iter().any(|finding| finding.message().ends_with("key lever can't be reached"))
    );
}

#[test]
fn a_door_can_be_a_line_but_a_point_is_doubted() {
    let rules = Rules::default().with_door("gate", "lever");
    let mut level = level(&[block(Kind::Floor, [0, 0, 9, 4])], &[[2.0, 2.0], [7.0, 2.0]]);
    level.add_polyline("gate", "bars", &[[4.0, 0.0], [4.0, 4.0]]).unwrap();
    level.add_point("lever", "far", [8.0, 1.0]).unwrap();
    assert!(!level.check(&rules).unwrap().passed());
    level.add_point("lever", "near", [1.0, 1.0]).unwrap();
    // No larger agent can stand on that lever.
    assert_eq!(widest_radii(&level.check(&rules).unwrap()), [1.0]);
    level.add_point("gate", "hinge", [5.0, 1.0]).unwrap();
    assert!(level.check(&rules).unwrap().warnings()[0].ends_with("post: gate hinge"));
}
