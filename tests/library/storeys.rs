//! One storey of a building of boxes, held against the boxes themselves.

use std::fmt::Write;

use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use segdist::level::{Level, Plane, Reader, Rules};

use crate::for_all;

/// Its lowest corner and its size, with z up.
#[derive(Clone, Copy, Debug)]
struct Block {
    low: [i32; 3],
    size: [i32; 3],
    is_floor: bool,
}

impl Block {
    fn top(self) -> i32 {
        self.low[2] + self.size[2]
    }

    fn covers(self, [x, y]: [i32; 2]) -> bool {
        (self.low[0]..self.low[0] + self.size[0]).contains(&x)
            && (self.low[1]..self.low[1] + self.size[1]).contains(&y)
    }
}

fn blocks() -> impl Strategy<Value = Block> {
    (uniform3(0..5), uniform3(1..4), 0..3).prop_map(|(low, size, kind)| Block {
        low,
        size,
        is_floor: kind == 0,
    })
}

/// A turn and a stretch, so that cuts fall between floats.
fn turned([x, y]: [f64; 2]) -> [f64; 2] {
    [0.8 * x - 0.3 * y, 0.3 * x + 0.8 * y]
}

fn building(blocks: &[Block], is_turned: bool, has_triangles: bool) -> Level<2> {
    const FACES: [[i32; 4]; 6] =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let mut obj = String::new();
    for (number, block) in blocks.iter().enumerate() {
        writeln!(obj, "o {}", if block.is_floor { format!("floor.{number:03}") } else { "wall".into() })
            .unwrap();
        for corner in 0..8 {
            let [x, y, z] =
                [0, 1, 2].map(|axis| f64::from(block.low[axis] + (corner >> axis & 1) * block.size[axis]));
            let [x, y] = if is_turned { turned([x, y]) } else { [x, y] };
            writeln!(obj, "v {x} {y} {z}").unwrap();
        }
        for [a, b, c, d] in FACES.map(|face| face.map(|corner| corner - 8)) {
            let middle = if has_triangles { format!("\nf {a} {c}") } else { String::new() };
            writeln!(obj, "f {a} {b} {c}{middle} {d}").unwrap();
        }
    }
    Reader::new().read(obj.as_bytes()).unwrap().into_plane(Plane::Xy).unwrap()
}

#[test]
fn open_space_is_the_tops_of_floors_less_the_solids_between_the_heights() {
    let heights = (0..10, 1..7).prop_map(|(low, rise)| [low, low + rise].map(|half| f64::from(half) / 2.0));
    for_all(
        300,
        (vec(blocks(), 2..8), heights, any::<[bool; 2]>()),
        |(blocks, [low, high], [is_turned, has_triangles])| {
            let is_floor = |block: &&Block| block.is_floor && (low..=high).contains(&f64::from(block.top()));
            let is_solid = |block: &&Block| {
                !block.is_floor && f64::from(block.top()) > low && f64::from(block.low[2]) < high
            };
            let has_floors = blocks.iter().any(|block| block.is_floor);
            let is_open = |cell: [i32; 2]| {
                (!has_floors || blocks.iter().filter(is_floor).any(|block| block.covers(cell)))
                    && !blocks.iter().filter(is_solid).any(|block| block.covers(cell))
            };
            let cells = || (0..64).map(|cell| [cell % 8, cell / 8]);
            let Ok(space) =
                building(&blocks, is_turned, has_triangles).space(&Rules::default().with_heights(low, high))
            else {
                assert!(cells().all(is_open) || !cells().any(is_open), "there are walls");
                return;
            };
            for cell in cells() {
                let centre = [0.5 + f64::from(cell[0]), 0.375 + f64::from(cell[1])];
                let region = space.region(if is_turned { turned(centre) } else { centre }).unwrap();
                assert_eq!(region.is_some(), is_open(cell), "{cell:?}");
            }
        },
    );
}

fn regions(obj: &str, [low, high]: [f64; 2]) -> Option<usize> {
    let level = Reader::new().read(obj.as_bytes()).unwrap().into_plane(Plane::Xy).unwrap();
    level.check(&Rules::default().with_connected().with_heights(low, high)).unwrap().regions()
}

const HALL: &str = "o floor\nv 0 0 0\nv 9 0 0\nv 9 6 0\nv 0 6 0\nf -4 -3 -2 -1\no wall\n";

#[test]
fn a_doorway_in_one_face_is_open_below_its_lintel() {
    let outline = [[0, 0], [2, 0], [2, 2], [4, 2], [4, 0], [6, 0], [6, 3], [0, 3]];
    let vertices: String = outline.iter().map(|[y, z]| format!("v 5 {y} {z}\n")).collect();
    let obj = format!("{HALL}{vertices}f -8 -7 -6 -5 -4 -3 -2 -1\n");
    assert_eq!([1.8, 2.0, 2.5].map(|high| regions(&obj, [0.0, high])), [Some(1), Some(1), Some(2)]);
}

#[test]
fn a_closed_mesh_is_solid_whichever_way_its_faces_run() {
    let vertices = "v 2 2 -1\nv 6 2 -1\nv 4 5 -1\nv 4 3 9\n";
    for last in ["-4 -1 -2", "-4 -2 -1"] {
        let obj = format!("{HALL}{vertices}f -4 -2 -3\nf -4 -3 -1\nf -3 -2 -1\nf {last}\n");
        assert_eq!(regions(&obj, [0.0, 1.0]), Some(1), "{last}");
    }
    let tent = format!("{HALL}{vertices}f -4 -3 -1\nf -3 -2 -1\nf -4 -1 -2\n");
    assert_eq!(regions(&tent, [0.0, 1.0]), Some(2));
}

#[test]
fn a_ramp_counts_as_far_as_the_upper_height() {
    let obj = "o floor\nv 0 0 0\nv 8 0 4\nv 8 2 4\nv 0 2 0\nf 1 2 3\nf 1 3 4\n";
    let level = Reader::new().read(obj.as_bytes()).unwrap().into_plane(Plane::Xy).unwrap();
    let space = level.space(&Rules::default().with_heights(0.0, 1.0)).unwrap();
    assert_eq!([1.75, 2.5].map(|x| space.clearance([x, 1.0]).unwrap()), [0.25, -0.5]);
}
