//! File readers must not panic or hang, and what they accept must be finite.

use std::collections::HashSet;
use std::io::{Cursor, ErrorKind};

use segdist::Grid;
use segdist::level::{Checker, Length, Level, Place, Plane, Reader, Role, Rules, Storage};

pub fn query_file(bytes: &[u8]) {
    for function in [0, 1 + bytes.len() % 5] {
        for rows in segdist::internal::read_queries(bytes, function).into_iter().flatten() {
            assert!(!rows.is_empty(), "a file without rows was accepted");
            assert!(rows.iter().flatten().all(|x| x.is_finite()));
        }
    }
}

/// The format is recognised by content, so each level target is this with its own seeds.
pub fn level_file(bytes: &[u8]) {
    let _ = Reader::new().with_layer_key("class").read(bytes);
    read_and_check(&Reader::new(), bytes);
}

/// A Tiled map and, after NUL bytes, the files that it names. Each is picked by its name's length.
pub fn linked_files(bytes: &[u8]) {
    let files: Vec<Vec<u8>> = bytes.split(|&byte| byte == 0).map(Vec::from).collect();
    let map = files[0].clone();
    let reader = Reader::new().with_linked_files(move |path| {
        files.get(path.as_os_str().len()).cloned().map(Cursor::new).ok_or(ErrorKind::NotFound.into())
    });
    read_and_check(&reader, &map);
    read_and_check(&reader.clone().with_layer_key("class"), &map);
    let rules = Rules::default().with_role("1..2", Role::Solid).with_reach();
    let _ = Checker::new(rules, reader.with_layer_keys(&["collides", "gid"])).read(&map[..]);
}

/// An LDtk project and, after a NUL byte, the file of any level that has its own.
pub fn ldtk(bytes: &[u8]) {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (project, level) = (files.next().unwrap_or_default(), files.next().unwrap_or_default().to_vec());
    let reader = Reader::new().with_linked_files(move |_| Ok(Cursor::new(level.clone())));
    let names: Vec<Option<String>> = (reader.read_all(project).into_iter().flatten().flatten())
        .map(|file| file.name().map(String::from))
        .collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len(), "two levels have one name");
    for name in names.iter().take(3) {
        assert!(
            read_and_check(&reader.clone().with_level(name.as_deref().unwrap_or("1")), project).is_some()
        );
    }
}

/// Mazes of wall bits, and grids in a member of an object.
pub fn maze(bytes: &[u8]) {
    read_and_check(&Reader::new().with_member("grid"), bytes);
    let reader = Reader::new().with_wall_bits("NESW").unwrap();
    let Some(level) = read_and_check(&reader, bytes) else { return };
    let rows: Vec<&[u8]> = bytes.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    if !rows.iter().all(|row| !row.is_empty() && row.iter().all(u8::is_ascii_hexdigit)) {
        return;
    }
    let bits = |x: usize, y: usize| char::from(rows[y][x]).to_digit(16).unwrap();
    let space = level.space(&Rules::default()).unwrap();
    let clearance = |x: f64, y: f64| space.clearance([x, y]).unwrap();
    for (x, y) in (0..rows.len()).flat_map(|y| (0..rows[y].len()).map(move |x| (x, y))) {
        let [left, top] = [x as f64, y as f64];
        assert_eq!(
            clearance(left, top + 0.5) == 0.0,
            x == 0 || bits(x, y) & 8 != 0 || bits(x - 1, y) & 2 != 0
        );
        assert_eq!(
            clearance(left + 0.5, top) == 0.0,
            y == 0 || bits(x, y) & 1 != 0 || bits(x, y - 1) & 4 != 0
        );
    }
}

/// An OBJ file, whole and then one storey of it with its lines made thick.
pub fn mesh(bytes: &[u8]) {
    level_file(bytes);
    let rules = Rules::default()
        .with_connected()
        .with_optional("wall")
        .with_thickness("wall", Length::new(0.25).unwrap());
    for rules in [rules.clone(), rules.with_heights(0.0, 1.0 + (bytes.len() % 2) as f64)]
        .into_iter()
        .filter(|_| bytes.len() < 600)
    {
        let _ = Checker::new(rules, Reader::new()).with_plane(Plane::Xz).read(bytes);
    }
}

/// Rows as programs print them. If they are JSON, the level must be that of the same cells in code.
pub fn printed_rows(bytes: &[u8]) {
    let level = read_and_check(&Reader::new().with_tiles(), bytes);
    let Ok(rows) = serde_json::from_slice::<Vec<Vec<u8>>>(bytes) else { return };
    let is_rectangle = rows.iter().all(|row| row.len() == rows[0].len());
    let expected = Level::from_tiles(&rows, 1.0, &Rules::default()).ok().filter(|_| is_rectangle);
    assert_eq!(level.as_ref().map(shapes), expected.as_ref().map(shapes));
}

fn shapes(level: &Level<2>) -> Vec<(&str, Vec<&[[f64; 2]]>)> {
    level.shapes().map(|shape| (shape.layer(), shape.runs().collect())).collect()
}

/// In a fuzzer's build the decoder ignores checksums, so that changed bytes get past them.
pub fn picture(bytes: &[u8]) {
    read_and_check(&Reader::new().with_tiles(), bytes);
    let ranges = Rules::default().with_role("#000000..#7f7f7f", Role::Solid).with_start("#00ff00");
    read_and_check(&Reader::new().with_tiles().with_rules(&ranges), bytes);
}

/// A grid or a Moving AI map. Reach must agree with a flood over the cells that were read as open.
pub fn tile_grid(bytes: &[u8]) {
    let rules = Rules::default().with_start("S").with_goal("E");
    let reader = Reader::new().with_tiles().with_rules(&rules);
    assert!(
        reader.read_all(bytes).into_iter().flatten().flatten().all(|file| file.into_plane(Plane::Xy).is_ok())
    );
    let Some(level) = read_and_check(&reader, bytes) else { return };
    let Some(rows) = plain_rows(bytes) else { return };
    for (rules, is_diagonal) in [(rules.clone(), false), (rules.with_diagonal().with_routes(), true)] {
        let Ok(report) = level.check(&rules) else { return };
        let reach = report.reach().unwrap();
        let cell = |place: &Place| place.cell().unwrap().map(|step| step as usize);
        let flooded = flood(&rows, cell(reach.start()), is_diagonal);
        for goal in reach.goals() {
            assert_eq!(goal.is_reachable(), flooded.contains(&cell(goal.place())), "{goal:?}");
            assert_eq!(goal.route().is_some(), is_diagonal && goal.is_reachable(), "{goal:?}");
        }
    }
}

/// The rows of a grid that has only the usual characters.
fn plain_rows(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let is_plain = bytes.iter().all(|byte| b"#.SE\n".contains(byte));
    is_plain.then(|| bytes.split(|&byte| byte == b'\n').skip_while(|row| row.is_empty()).collect())
}

fn flood(rows: &[&[u8]], start: [usize; 2], is_diagonal: bool) -> HashSet<[usize; 2]> {
    let mut flooded = HashSet::new();
    let mut next = vec![start];
    while let Some([x, y]) = next.pop() {
        let is_open = rows.get(y).and_then(|row| row.get(x)).is_some_and(|&symbol| symbol != b'#');
        if is_open && flooded.insert([x, y]) {
            next.extend([[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]);
            let [xs, ys] = [x, y].map(|step| [step + 1, step.wrapping_sub(1)]);
            next.extend(xs.into_iter().flat_map(|x| ys.map(|y| [x, y])).filter(|_| is_diagonal));
        }
    }
    flooded
}

fn read_and_check(reader: &Reader, bytes: &[u8]) -> Option<Level<2>> {
    let file = reader.read(bytes).ok()?;
    let level = file.into_plane(Plane::Xy).unwrap();
    let corners: Vec<[f64; 2]> = level.shapes().flat_map(|shape| shape.runs().flatten().copied()).collect();
    assert!(!corners.is_empty() && corners.as_flattened().iter().all(|x| x.is_finite()));
    // On into the rules, if that is quick.
    if corners.len() <= 24 {
        check(&level, bytes.len());
    }
    Some(level)
}

/// Runs every rule, giving the shapes each role in turn.
fn check(source: &Level<2>, variant: usize) {
    let mut level = Level::<2>::new();
    level.add_point("agent", 0, [1.0, 1.0]).unwrap();
    level.add_point("start", 0, [2.0, 1.0]).unwrap();
    level.add_point("exit", 0, [2.0, 5.0]).unwrap();
    level.add_polyline("rock", 0, &[[0.0, 3.0], [3.0, 3.0]]).unwrap();
    for (index, shape) in source.shapes().enumerate() {
        let runs: Vec<&[[f64; 2]]> = shape.runs().collect();
        let layer = ["floor", "rock", "floor", "agent"][(index + variant) % 4];
        if shape.is_polygon() {
            level.add_polygon(layer, shape.id(), &runs).unwrap();
        } else {
            level.add_polyline(layer, shape.id(), runs[0]).unwrap();
        }
    }
    let length = Length::new((variant % 3) as f64 * 2.5).unwrap();
    let rules = Rules::default()
        .with_role("rock", Role::Solid)
        .with_crossings()
        .with_survival(Storage::F32, [1e7; 3]);
    let rules = rules.with_radius(length.clone()).with_near_miss(length.clone()).with_min_gap(length);
    // Reach is refused if the shapes leave no wall.
    let report = level.check(&rules.clone().with_reach()).or_else(|_| level.check(&rules)).unwrap();
    assert_eq!(report.counts().map(|(_, count)| count).sum::<u64>(), report.findings().len() as u64);
    for finding in report.findings() {
        assert!(
            finding.threshold().is_none_or(|limit| finding.measurement().distance() <= limit),
            "{finding:?}"
        );
    }
    assert!(level.draw(&report, "").ends_with("</svg>\n"));
    // Coordinates may overflow the grid, which is an error and no more.
    let _ = level.check(&rules.with_grid(Grid::new(3).unwrap()));
}
