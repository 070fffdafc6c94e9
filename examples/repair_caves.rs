//! Generates caves, and digs through the barriers of each broken one until it is playable.
//!
//! `cargo run --release --features index --example repair_caves`

use segdist::level::{Length, Level, Measurement, Rules};
use segdist::{Error, Segment, distance};

const SEEDS: u64 = 500;
const COLUMNS: usize = 40;
const ROWS: usize = 24;
/// More than half a cell's diagonal, so a dig takes every cell that the barrier touches.
const DIG_RADIUS: f64 = 0.75;

type Cave = [[char; COLUMNS]; ROWS];

fn main() -> Result<(), Error> {
    let rules = Rules::default().with_start("S").with_goal("E").with_radius(Length::new(0.4)?);
    let check = |cave: &Cave| Level::from_tiles(cave, 1.0, &rules)?.check(&rules);
    let [mut broken, mut dug] = [0; 2];
    for seed in 0..SEEDS {
        let mut cave = generate(seed);
        let mut report = check(&cave)?;
        broken += usize::from(!report.passed());
        while let Some(barrier) = report.findings().iter().find_map(|finding| finding.barrier()) {
            dug += dig(&mut cave, barrier);
            report = check(&cave)?;
        }
        assert!(report.passed(), "seed {seed}: {}", report.findings()[0].message());
    }
    println!("{broken} of {SEEDS} caves were broken. After digging out {dug} cells, all are playable.");
    Ok(())
}

/// Clears the rock along a barrier, and says how many cells that took.
fn dig(cave: &mut Cave, barrier: &Measurement) -> usize {
    let [from, to] = barrier.places().each_ref().map(|place| [place.point()[0], place.point()[1]]);
    let mut dug = 0;
    for (x, y) in inner_cells() {
        let centre = [x as f64 + 0.5, y as f64 + 0.5];
        if cave[y][x] == '#' && distance(centre, Segment::new(from, to)) < DIG_RADIUS {
            cave[y][x] = '.';
            dug += 1;
        }
    }
    dug
}

/// Noise, smoothed by a cellular automaton, with the start and the exit in opposite corners.
fn generate(seed: u64) -> Cave {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cave = [['#'; COLUMNS]; ROWS];
    for (x, y) in inner_cells() {
        cave[y][x] = if random.u8(..100) < 47 { '#' } else { '.' };
    }
    for _ in 0..4 {
        let before = cave;
        for (x, y) in inner_cells() {
            let around = before[y - 1..=y + 1].iter().flat_map(|row| &row[x - 1..=x + 1]);
            cave[y][x] = if around.filter(|&&cell| cell == '#').count() >= 5 { '#' } else { '.' };
        }
    }
    let open: Vec<_> = inner_cells().filter(|&(x, y)| cave[y][x] == '.').collect();
    let start = open.iter().min_by_key(|(x, y)| x + y);
    let exit = open.iter().max_by_key(|(x, y)| x + y);
    for (cell, symbol) in [(start, 'S'), (exit, 'E')] {
        let &(x, y) = cell.expect("some cell is open");
        cave[y][x] = symbol;
    }
    cave
}

fn inner_cells() -> impl Iterator<Item = (usize, usize)> {
    (1..ROWS - 1).flat_map(|y| (1..COLUMNS - 1).map(move |x| (x, y)))
}
