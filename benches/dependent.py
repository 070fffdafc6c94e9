#!/usr/bin/env python3
"""What segdist costs a game that optimises its dependencies and not its own code.

Usage: python3 benches/dependent.py
"""

import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

MANIFEST = """
[package]
name = "game"
edition = "2024"

[dependencies]
{dependency}

[profile.dev.package."*"]
opt-level = 3
"""

GAME = """
use std::hint::black_box;
use std::time::Instant;

use segdist::level::{Length, Level, Rules};
use segdist::{Segment, distance};

const CALLS: u32 = 1_000_000;

fn main() {
    let mut level = Level::new();
    level.add_polygon("floor", "hall", &[[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]]).unwrap();
    level.add_point("spawn", "player", [2.0, 2.0]).unwrap();
    let rules = Rules::default().with_radius(Length::new(0.5).unwrap());
    assert!(level.check(&rules).unwrap().passed());

    let wall = Segment::new([0.1, 0.2], [700.3, 90.4]);
    let points: Vec<[f64; 2]> = (0..CALLS).map(|i| [f64::from(i) * 0.001, 300.5]).collect();
    let (mut ours, mut yardstick, mut sum) = (f64::MAX, f64::MAX, 0.0);
    for _ in 0..9 {
        let start = Instant::now();
        for &p in &points {
            sum += distance(black_box(p), wall);
        }
        ours = ours.min(start.elapsed().as_secs_f64());
        let start = Instant::now();
        for &p in &points {
            let [x, _] = black_box(p);
            sum += (x * x + 1.0).sqrt();
        }
        yardstick = yardstick.min(start.elapsed().as_secs_f64());
    }
    black_box(sum);
    println!("{} {}", ours * 1e9 / CALLS as f64, yardstick * 1e9 / CALLS as f64);
}
"""


def cargo(folder: Path, *arguments: str) -> str:
    environment = {**os.environ, "CARGO_TARGET_DIR": str(folder / "target")}
    command = ["cargo", "--quiet", *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def make_crate(folder: Path, dependency: str, source: str) -> Path:
    (folder / "src").mkdir(parents=True)
    (folder / "Cargo.toml").write_text(MANIFEST.format(dependency=dependency))
    (folder / "src" / "main.rs").write_text(source)
    cargo(folder, "build")
    return folder


def rebuild_seconds(folder: Path) -> float:
    """The least time to build after an edit, over five edits."""
    times = []
    for edit in range(5):
        with (folder / "src" / "main.rs").open("a") as source:
            source.write(f"pub fn edit_{edit}() {{}}\n")
        start = time.perf_counter()
        cargo(folder, "build")
        times.append(time.perf_counter() - start)
    return min(times)


def clean_release_cpu_seconds(folder: Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    cargo(folder, "build", "--release", "--manifest-path", str(ROOT / "Cargo.toml"))
    return used() - before


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        game = make_crate(scratch / "game", f'segdist = {{ path = "{ROOT}", features = ["index"] }}', GAME)
        empty = make_crate(scratch / "empty", "", "fn main() {}\n")
        call, root = map(float, cargo(game, "run").split())
        ours, theirs = rebuild_seconds(game), rebuild_seconds(empty)
        print("| work | time | ratio | to |\n|---|---|---|---|")
        print(f"| `distance` | {call:.1f} ns | {call / root:.1f}× | `(x * x + 1.0).sqrt()` |")
        print(f"| rebuild after an edit | {ours:.2f} s | {ours / theirs:.1f}× | an empty crate |")
        print(
            f"\nA clean release build of the default features: {clean_release_cpu_seconds(scratch):.0f} s of CPU"
        )


if __name__ == "__main__":
    main()
