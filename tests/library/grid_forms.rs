//! One grid, in every form that people save it in and with whatever they put around it.

use png::{BitDepth, ColorType, Encoder};
use proptest::collection::vec;
use proptest::prelude::*;
use segdist::level::{Checked, Checker, Level, Reader, Role, Rules};
use segdist::{Error, ReadFailure};

use crate::for_all;
use crate::level_checks::widest_radii;
use crate::tiles::{Rows, caves};

/// How ground, rock, the start and a goal are spelled.
type Alphabet = [&'static str; 4];

const SIGNS: Alphabet = [".", "#", "S", "E"];
const SPACES: Alphabet = [" ", "#", "S", "E"];
const DIGITS: Alphabet = ["0", "1", "2", "3"];
const FLOATS: Alphabet = ["0.", "1.", "2.", "3."];
const TILE_IDS: Alphabet = ["0", "17", "204", "-3"];
const COLOURS: Alphabet = ["#ffffff", "#000000", "#00FF00", "#ff0000"];

/// The text before, between and after the cells of a row, and the same for the rows.
struct Form(Alphabet, [&'static str; 3], [&'static str; 3]);

const LINES: [&str; 3] = ["", "\n", "\n"];
const FORMS: [Form; 28] = [
    Form(SIGNS, ["", "", ""], LINES),
    Form(SPACES, ["", "", ""], LINES),
    Form(DIGITS, ["", "", ""], LINES),
    Form(SIGNS, ["", " ", ""], LINES),
    Form(SIGNS, [" ", " ", ""], LINES),
    Form(SIGNS, ["", ",", ""], LINES),
    Form(SIGNS, ["| ", " | ", " |"], LINES),
    Form(SIGNS, ["['", "', '", "']"], LINES),
    Form(SPACES, ["['", "', '", "']"], ["[", ",\n ", "]\n"]),
    Form(SIGNS, ["\"", "", "\""], ["[\n  ", ",\n  ", "\n]\n"]),
    Form(SPACES, ["\"", "", "\""], ["const char *map[] = {\n    ", ",\n    ", ",\n};\n"]),
    Form(SIGNS, ["\"", "", "\""], ["{\"seed\": 7, \"rows\": [", ", ", "], \"size\": [3, 3]}"]),
    Form(DIGITS, ["", ",", ""], LINES),
    Form(DIGITS, ["", ",", ","], LINES),
    Form(DIGITS, [",", ",", ",,"], [",,,,\n", "\n", "\n,,,,\n"]),
    Form(TILE_IDS, ["", ";", ""], LINES),
    Form(DIGITS, ["", ";", ""], ["sep=;\n", "\n", "\n"]),
    Form(TILE_IDS, ["", "\t", ""], LINES),
    Form(TILE_IDS, ["", " ", " "], LINES),
    Form(DIGITS, ["", "|", ""], LINES),
    Form(DIGITS, ["|", "|", "|"], LINES),
    Form(TILE_IDS, ["[", ",", "]"], ["[", ",", "]"]),
    Form(DIGITS, ["[\n", ",\n", "\n]"], ["{\"map\": [\n", ",\n", "\n]}\n"]),
    Form(DIGITS, ["(", ", ", ")"], LINES),
    Form(DIGITS, ["[np.int64(", "), np.int64(", ")]"], ["[", ", ", "]\n"]),
    Form(FLOATS, ["[", " ", "]"], ["[", "\n ", "]\n"]),
    Form(DIGITS, ["[", ", ", "]"], ["array([", ",\n       ", "], dtype=uint8)\n"]),
    Form(TILE_IDS, ["{ ", ", ", " }"], ["int map[][9] = {\n\t", ", // a row\n\t", "\n};\n"]),
];

/// It takes the text of a grid, and its numbers of columns and rows.
type Decoration = fn(&str, usize, usize) -> String;

fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

/// The first three leave nothing in doubt.
const DECORATIONS: [Decoration; 16] = [
    |text, _, _| text.into(),
    |text, _, _| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    |text, _, _| format!("\n\n{text}\n\n"),
    |text, _, _| format!("```\n{text}\n```\n"),
    |text, _, _| format!("Level 1\n{text}"),
    |text, _, _| format!("The Goblin Warren\n\n{text}"),
    |text, _, _| format!("== cave ==\n{text}\n----------\n"),
    |text, columns, rows| format!("{columns} {rows}\n{text}"),
    |text, columns, rows| format!("{columns}x{rows}\n{text}"),
    |text, columns, rows| format!("{rows},{columns}\n{text}"),
    |text, columns, rows| format!("{columns}\n{rows}\n{text}"),
    |text, _, _| format!("{text}\nseed: 48213\n"),
    |text, _, _| format!("# seed 48213\n{text}"),
    |text, _, _| each_line(text, "    ", ""),
    |text, _, _| each_line(text, "\t", ""),
    |text, _, _| each_line(text, "", "  "),
];

fn spelled(cell: char, alphabet: Alphabet) -> &'static str {
    alphabet[".#SE".find(cell).unwrap()]
}

fn saved(rows: &Rows, Form(alphabet, row_marks, marks): &Form) -> String {
    let wrapped = |parts: Vec<String>, [before, between, after]: &[&str; 3]| {
        format!("{before}{}{after}", parts.join(between))
    };
    let line = |row: &Vec<char>| {
        wrapped(row.iter().map(|&cell| spelled(cell, *alphabet).into()).collect(), row_marks)
    };
    wrapped(rows.iter().map(line).collect(), marks)
}

fn checker([_, rock, start, goal]: Alphabet) -> Checker {
    let rules = Rules::default().with_role(rock, Role::Solid).with_start(start).with_goal(goal);
    Checker::new(rules, Reader::new().with_tiles())
}

fn is_silent(checked: &Checked) -> bool {
    checked.warnings().is_empty() && checked.assumed_open().is_empty()
}

/// Half are cut in two by a wall from edge to edge, so that only a misread leads round it.
fn grids() -> impl Strategy<Value = Rows> {
    (caves(7), 0..4).prop_map(|(mut rows, wall)| {
        rows[1][1] = '#';
        rows[0][1] = '.';
        match wall {
            0 => rows.iter_mut().for_each(|row| row[1] = '#'),
            1 => rows[1].fill('#'),
            _ => {}
        }
        rows
    })
}

fn clean_radii(rows: &Rows) -> Vec<f64> {
    let rules = Rules::default().with_start("S").with_goal("E");
    widest_radii(&Level::from_tiles(rows, 1.0, &rules).unwrap().check(&rules).unwrap())
}

#[test]
fn a_saved_grid_has_the_radii_of_the_clean_one_or_the_doubt_is_named() {
    for_all(4, vec(grids(), FORMS.len()), |grids| {
        for (rows, form) in grids.iter().zip(&FORMS) {
            let expected = clean_radii(rows);
            for (number, decorate) in DECORATIONS.iter().enumerate() {
                let text = decorate(&saved(rows, form), rows[0].len(), rows.len());
                match checker(form.0).read(text.as_bytes()) {
                    Ok(checked) if is_silent(&checked) => {
                        assert_eq!(widest_radii(checked.report()), expected, "\n{text}")
                    }
                    // Without a written ground, nothing tells spacing from open cells.
                    _ if number >= 3 || !rows.concat().contains(&'.') || form.0 == SPACES => {}
                    outcome => panic!("{:?}\n{text}", outcome.map(|checked| checked.warnings().to_vec())),
                }
            }
        }
    });
}

fn png(size: [usize; 2], kind: (ColorType, BitDepth), palette: &[u8], pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, size[0] as u32, size[1] as u32);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn a_picture_has_the_radii_of_the_clean_grid() {
    const RGB: [[u8; 3]; 4] = [[255, 255, 255], [0, 0, 0], [0, 255, 0], [255, 0, 0]];
    type Pixel = fn(usize) -> Vec<u8>;
    let kinds: [(ColorType, BitDepth, Pixel); 4] =
        [
            (ColorType::Rgb, BitDepth::Eight, |i| RGB[i].into()),
            (ColorType::Rgb, BitDepth::Sixteen, |i| RGB[i].map(|byte| [byte; 2]).concat()),
            (ColorType::Indexed, BitDepth::Eight, |i| vec![i as u8]),
            (ColorType::Rgba, BitDepth::Eight, |i| {
                if i == 0 { vec![0; 4] } else { [&RGB[i][..], &[255]].concat() }
            }),
        ];
    let rules = Rules::default().with_start(COLOURS[2]).with_goal(COLOURS[3]);
    for_all(20, grids(), |rows| {
        for (colours, depth, pixel) in kinds {
            let pixels: Vec<u8> =
                rows.concat().into_iter().flat_map(|cell| pixel(".#SE".find(cell).unwrap())).collect();
            let picture = png([rows[0].len(), rows.len()], (colours, depth), RGB.as_flattened(), &pixels);
            let checked = Checker::new(rules.clone(), Reader::new().with_tiles()).read(&picture[..]).unwrap();
            assert!(is_silent(&checked) && checked.notes().is_empty());
            assert_eq!(widest_radii(checked.report()), clean_radii(&rows));
        }
    });
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    let refusal = |bytes: &[u8]| match Reader::new().with_tiles().read(bytes) {
        Err(Error::Unreadable { reason, kind, .. }) => (kind, reason),
        other => panic!("{other:?}"),
    };
    let shades = |count: u16| {
        let pixels: Vec<u8> = (0..count).flat_map(|shade| [shade as u8, (shade >> 8) as u8, 0]).collect();
        png([count.into(), 1], (ColorType::Rgb, BitDepth::Eight), &[], &pixels)
    };
    assert!(Reader::new().with_tiles().read(&shades(256)[..]).is_ok());
    assert!(refusal(&shades(257)).1.contains("more than 256 colours"));
    assert!(refusal(&shades(200)[..60]).1.contains("damaged"));

    // It has no pixels, so only its header can have been read.
    let mut huge = Vec::new();
    drop(Encoder::new(&mut huge, 10_001, 10_000).write_header());
    let (kind, reason) = refusal(&huge);
    assert!(kind == ReadFailure::TooLarge && reason.contains("10001 × 10000"), "{reason}");
}

#[test]
fn a_caption_as_wide_as_the_rows_is_no_row() {
    let sealed = [
        (SPACES, "3 4\nS#E\n # \n # \n # \n"),
        (DIGITS, "Level 1\n2001003\n0001000\n0001000\n"),
        (SIGNS, "#GoblinWarren\nS,.,.,#,.,.,E\n.,.,.,#,.,.,.\n.,.,.,#,.,.,.\n"),
    ];
    for (alphabet, text) in sealed {
        let checked = checker(alphabet).read(text.as_bytes()).unwrap();
        assert_eq!(widest_radii(checked.report()), [0.0], "{text}");
        assert!(checked.warnings()[0].contains("line 1"), "{text}");
    }
    let sheet = "# seed 48213\n,,,,\n,2,0,1,0,3,,\n,0,0,1,0,0,,\n,0,0,1,0,0,,\n,,,,\n";
    assert!(checker(DIGITS).read(sheet.as_bytes()).unwrap_err().to_string().contains("line 1"));
}
