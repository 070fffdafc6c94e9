//! No broken level passes, however it was saved or garbled, and every sound one does.

use std::io;

use proptest::prelude::any;
use segdist::Grid;
use segdist::level::{Checker, DoubtKind, Level, LevelVerdict, Reader, Role, Rules};
use serde_json::{Value, json};

use crate::for_all;
use crate::level_checks::shaped_goal;
use crate::reference::plane::{Figure, Kind};

const SIDE: usize = 7;

/// Rows of `#` and `.`, with `S` and `E` in openings of the outer wall.
#[derive(Clone)]
struct Maze(Vec<Vec<u8>>);

impl Maze {
    /// Each room opens to the north or the west, so there is just one way between any two.
    fn sound(random: &mut fastrand::Rng) -> Self {
        let mut rows = vec![vec![b'#'; SIDE]; SIDE];
        for (y, x) in (1..SIDE).step_by(2).flat_map(|y| (1..SIDE).step_by(2).map(move |x| (y, x))) {
            rows[y][x] = b'.';
            match (y > 1, x > 1) {
                (true, can_go_west) if !can_go_west || random.bool() => rows[y - 1][x] = b'.',
                (_, true) => rows[y][x - 1] = b'.',
                _ => {}
            }
        }
        rows[1 + 2 * random.usize(..SIDE / 2)][0] = b'S';
        rows[1 + 2 * random.usize(..SIDE / 2)][SIDE - 1] = b'E';
        Self(rows)
    }

    fn broken(&self, random: &mut fastrand::Rng) -> Self {
        loop {
            let mut maze = self.clone();
            maze.0[random.usize(1..SIDE - 1)][random.usize(1..SIDE - 1)] = b'#';
            if !maze.has_a_way() {
                return maze;
            }
        }
    }

    fn cells(&self, symbol: u8) -> Vec<[usize; 2]> {
        (0..SIDE * SIDE).map(|i| [i % SIDE, i / SIDE]).filter(|&[x, y]| self.0[y][x] == symbol).collect()
    }

    fn has_a_way(&self) -> bool {
        let (mut rows, mut pending) = (self.0.clone(), self.cells(b'S'));
        while let Some([x, y]) = pending.pop() {
            if x < SIDE && y < SIDE && std::mem::replace(&mut rows[y][x], b'#') != b'#' {
                pending.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
            }
        }
        Self(rows).cells(b'E').is_empty()
    }

    fn spelt(&self, symbols: [&str; 4], between: &str) -> Vec<String> {
        let cell = |cell: &u8| symbols[b"#.SE".iter().position(|own| own == cell).unwrap()];
        self.0.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between)).collect()
    }

    /// Each wall is a box of its own, placed from its centre as an engine would.
    fn shapes(&self, garbling: Garbling) -> Vec<(&'static str, Vec<[f64; 2]>)> {
        let (sin, cos) = if let Garbling::Rotated { .. } = garbling { 0.4f64.sin_cos() } else { (0.0, 1.0) };
        let turned = |[x, y]: [f64; 2]| [x * cos - y * sin, x * sin + y * cos];
        let at = |centre: [f64; 2], offset: [f64; 2]| {
            let stored = |x: f64| {
                if garbling == (Garbling::Rotated { is_single: true }) { (x as f32).into() } else { x }
            };
            [0, 1].map(|i| stored(stored(turned(centre)[i]) + stored(turned(offset)[i])))
        };
        let square = |centre, half: f64| {
            [[-half, -half], [half, -half], [half, half], [-half, half]]
                .map(|offset| at(centre, offset))
                .to_vec()
        };
        let centres = |symbol| self.cells(symbol).into_iter().map(|cell| cell.map(|x| x as f64 + 0.5));
        let wall = if garbling == Garbling::Renamed { "blocks" } else { "wall" };
        let mut shapes: Vec<_> = centres(b'#').map(|centre| (wall, square(centre, 0.5))).collect();
        if garbling != Garbling::NoFloor {
            shapes.push(("floor", square([SIDE as f64 / 2.0; 2], SIDE as f64 / 2.0)));
        }
        for (layer, symbol) in [("start", b'S'), ("exit", b'E')] {
            shapes.extend(centres(symbol).map(|centre| (layer, vec![at(centre, [0.0; 2])])));
        }
        shapes
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Garbling {
    None,
    Renamed,
    NoFloor,
    Rotated { is_single: bool },
    Captioned(&'static str),
    NoTileset,
}

/// Takes a shape's number, layer and corners.
type ShapeWriter<'a> = dyn Fn(usize, &str, &[[f64; 2]]) -> String + 'a;

/// Each file, with the settings that its author would give.
fn saved(maze: &Maze, garbling: Garbling) -> Vec<(Vec<u8>, Value)> {
    let shapes = maze.shapes(garbling);
    let each = |write: &ShapeWriter<'_>, between: &str| {
        let shapes = shapes.iter().enumerate().map(|(id, (layer, corners))| write(id, layer, corners));
        shapes.collect::<Vec<_>>().join(between)
    };
    let listed = |corners: &[[f64; 2]], write: fn(&[f64; 2]) -> String, between: &str| {
        corners.iter().map(write).collect::<Vec<_>>().join(between)
    };
    let geojson = |_, layer: &str, corners: &[[f64; 2]]| {
        let geometry = match corners {
            [point] => json!({"type": "Point", "coordinates": point}),
            ring => json!({"type": "Polygon", "coordinates": [ring]}),
        };
        json!({"type": "Feature", "properties": {"layer": layer}, "geometry": geometry}).to_string()
    };
    let wkt = |_, layer: &str, corners: &[[f64; 2]]| match listed(corners, |[x, y]| format!("{x} {y}"), ",") {
        point if corners.len() == 1 => format!("{layer},POINT({point})"),
        ring => format!("{layer},\"POLYGON(({ring}))\""),
    };
    let obj = |_, layer: &str, corners: &[[f64; 2]]| {
        let element = if corners.len() == 1 { "p -1" } else { "f -4 -3 -2 -1" };
        format!("o {layer}\n{}{element}", listed(corners, |[x, y]| format!("v {x} 0 {y}\n"), ""))
    };
    let objects = |id, layer: &str, corners: &[[f64; 2]]| {
        let points: Vec<Value> = corners.iter().map(|[x, y]| json!({"x": x, "y": y})).collect();
        let object = json!({"id": id, "x": 0, "y": 0, if corners.len() == 1 { "polyline" } else { "polygon" }: points});
        json!({"type": "objectgroup", "name": layer, "objects": [object]}).to_string()
    };
    let reach = json!({"reach": true});
    let mut files = vec![
        (format!("[{}]", each(&geojson, ",")), reach.clone()),
        (format!("layer,wkt\n{}", each(&wkt, "\n")), reach.clone()),
        (each(&obj, "\n"), json!({"reach": true, "plane": "xz"})),
        (format!(r#"{{"layers": [{}]}}"#, each(&objects, ",")), reach),
    ];

    let [wall, number] = if garbling == Garbling::Renamed { ["X", "7"] } else { ["#", "1"] };
    let caption = if let Garbling::Captioned(caption) = garbling { caption } else { "" };
    let (letters, numbers) = ([wall, ".", "S", "E"], [number, "0", "2", "3"]);
    let by_letter = json!({"tiles": true, "start": "S", "goal": "E"});
    let by_number = json!({"tiles": true, "solid": 1, "optional": 1, "start": 2, "goal": 3});
    let moving_ai = maze.spelt([if wall == "#" { "@" } else { wall }, ".", "s", "E"], "").join("\n");
    let tiles = maze.spelt([number, "2", "2", "2"], ",").join(",");
    let [start, exit] = [b'S', b'E'].map(|symbol| maze.cells(symbol)[0].map(|x| x as f64 + 0.5));
    files.extend([
        (format!("{caption}{}", maze.spelt(letters, "").join("\n")), by_letter.clone()),
        (format!("{caption}{}", maze.spelt([wall, " ", "S", "E"], "").join("\n")), by_letter.clone()),
        (format!("{caption}[{}]", maze.spelt(letters, " ").join("]\n[")), by_letter.clone()),
        (json!(maze.spelt(letters, "")).to_string(), by_letter),
        (format!("{caption}{}", maze.spelt(numbers, ",").join("\n")), by_number.clone()),
        (format!("{caption}[[{}]]", maze.spelt(numbers, ", ").join("],\n [")), by_number),
        (
            format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{moving_ai}"),
            json!({"start": "s", "goal": "E"}),
        ),
    ]);
    if garbling != Garbling::Renamed {
        let tileset =
            if garbling == Garbling::NoTileset { r#"source="absent.tsx">"# } else { COLLIDING_TILE };
        let map = format!(
            r#"<map width="{SIDE}" height="{SIDE}" tilewidth="1" tileheight="1"><tileset firstgid="1" {tileset}</tileset>
            <layer name="World"><data encoding="csv">{tiles}</data></layer>
            <objectgroup><object x="0" y="0" width="1" height="1">{COLLIDES}</object></objectgroup></map>"#
        );
        files.push((
            map,
            json!({"layer_key": "collides", "solid": "true", "start_at": start, "goal_at": exit}),
        ));
    }
    let mut files: Vec<_> = files.into_iter().map(|(text, settings)| (text.into_bytes(), settings)).collect();
    files.push((
        picture(maze, if wall == "#" { 0 } else { 1 }),
        json!({"tiles": true, "start": "#404040", "goal": "#808080"}),
    ));
    files
}

const COLLIDES: &str = r#"<properties><property name="collides" value="true"/></properties>"#;
const COLLIDING_TILE: &str =
    r#"><tile id="0"><properties><property name="collides" value="true"/></properties></tile>"#;

fn picture(maze: &Maze, wall: u8) -> Vec<u8> {
    let shade = |cell: &u8| [wall, 255, 64, 128][b"#.SE".iter().position(|own| own == cell).unwrap()];
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32).write_header().unwrap();
    writer.write_image_data(&maze.0.concat().iter().map(shade).collect::<Vec<u8>>()).unwrap();
    writer.finish().unwrap();
    bytes
}

/// None for a refusal.
fn verdicts(maze: &Maze, garbling: Garbling) -> impl Iterator<Item = (Option<LevelVerdict>, String)> {
    saved(maze, garbling).into_iter().map(move |(file, settings)| {
        let checked = Checker::from_json(&settings.to_string()).unwrap().read(&file[..]);
        let context = format!(
            "{garbling:?} {:?}\n{}",
            checked.as_ref().map(ToString::to_string),
            String::from_utf8_lossy(&file)
        );
        (checked.ok().map(|checked| checked.verdict()), context)
    })
}

#[test]
fn no_broken_maze_passes_in_any_format_however_it_is_garbled() {
    use Garbling::{Captioned, NoFloor, NoTileset, Renamed, Rotated};
    let mut undecided = [0; 8];
    for seed in 0..8 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let sound = Maze::sound(random);
        let broken = sound.broken(random);
        for (maze, garbling, expected) in [
            (&sound, Garbling::None, LevelVerdict::Passed),
            (&sound, NoFloor, LevelVerdict::Passed),
            (&sound, Rotated { is_single: true }, LevelVerdict::Passed),
            (&broken, Garbling::None, LevelVerdict::Failed),
        ] {
            verdicts(maze, garbling)
                .for_each(|(verdict, context)| assert_eq!(verdict, Some(expected), "{context}"));
        }
        let rotated = [false, true].map(|is_single| Rotated { is_single });
        let captions = ["Seed 42\n", "a new maze, 7 x 7\n\n", "7 7\n"].map(Captioned);
        for (number, &garbling) in
            [Renamed, NoFloor, NoTileset].iter().chain(&rotated).chain(&captions).enumerate()
        {
            for (verdict, context) in verdicts(&broken, garbling) {
                assert_ne!(verdict, Some(LevelVerdict::Passed), "{context}");
                undecided[number] += usize::from(verdict == Some(LevelVerdict::Undecided));
            }
        }
    }
    // But for doubts, these would have passed.
    assert!(undecided[..5].iter().all(|&count| count > 0), "{undecided:?}");
}

#[test]
fn a_goal_that_is_a_shape_stands_for_a_point_of_it() {
    for_all(120, any::<u64>(), |seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut figure = |kind, corners| {
            let run = (0..corners).map(|_| [(); 2].map(|()| f64::from(random.u8(..9)))).collect();
            Figure { kind, runs: vec![run] }
        };
        let figures = [figure(Kind::Floor, 4), figure(Kind::Floor, 3), figure(Kind::Solid, 3)];
        let goal = figure([Kind::Fence, Kind::Solid][seed as usize % 2], 2 + seed / 2 % 4);
        let rules = if seed / 8 % 2 == 0 {
            Rules::default()
        } else {
            Rules::default().with_grid(Grid::new(1).unwrap())
        };
        shaped_goal(&figures, [4.0, 4.0], &goal, &rules);
    });
}

#[test]
fn a_level_carries_its_files_doubts_to_a_plain_check() {
    let map = r#"<map width="3" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="absent.tsx"/>
        <layer name="walls"><data encoding="csv">1,0,0</data></layer></map>"#;
    let rules = Rules::default().with_connected();
    let reader = Reader::new()
        .with_rules(&rules)
        .with_linked_files(|_| Err::<io::Empty, _>(io::ErrorKind::NotFound.into()));
    let level = reader.read(map.as_bytes()).unwrap().into_plane(segdist::level::Plane::Xy).unwrap();
    let report = level.check(&rules).unwrap();
    assert_eq!((report.verdict(), report.doubts()[0].kind()), (LevelVerdict::Undecided, DoubtKind::Unread));
    assert!(
        report.doubts()[0].message().contains("absent.tsx") && level.draw(&report, "").contains("undecided")
    );
    let allowed = level.check(&rules.with_allowed(DoubtKind::Unread)).unwrap();
    assert!(allowed.passed() && allowed.doubts()[0].is_allowed());
}

#[test]
fn two_ways_that_each_rest_on_something_else_are_no_proof() {
    let mut level = Level::new();
    level.add_polyline("wall", "north", &[[0.0, 4.0], [9.0, 4.0]]).unwrap();
    level.add_polyline("wall", "south", &[[0.0, 0.0], [9.0, 0.0]]).unwrap();
    level.add_polyline("hedge", "across", &[[4.0, 0.0], [4.0, 4.0]]).unwrap();
    let rules = Rules::default().with_start_at([1.0, 2.0]).with_goal_at([8.0, 2.0]);
    let kinds = |rules: Rules| {
        level.check(&rules).unwrap().doubts().iter().map(|doubt| doubt.kind()).collect::<Vec<_>>()
    };
    assert_eq!(kinds(rules.clone()), [DoubtKind::Unnamed, DoubtKind::Outside]);
    assert_eq!(kinds(rules.clone().with_role("hedge", Role::Open)), []);
    assert_eq!(kinds(rules.with_role("hedge", Role::Solid)), [DoubtKind::Outside]);
}
