#!/usr/bin/env python3
"""Time and peak memory of the binary on large files, beside shapely. Prints Markdown tables.

Needs GNU time, numpy and shapely.
Usage: cargo build --release --features cli && python3 benches/cli.py
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from timing import SEGDIST, Run, measure

SHAPELY = """
import sys, numpy, shapely
edges = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1).reshape(-1, 2, 2)
print(shapely.minimum_clearance(shapely.multilinestrings(shapely.linestrings(edges))))
"""
random = np.random.default_rng(1)


def jittered_grid(edges: int) -> NDArray[np.float64]:
    side = round((edges / 2) ** 0.5) + 1
    points = np.moveaxis(np.mgrid[:side, :side], 0, -1) + random.uniform(-0.3, 0.3, (side, side, 2))
    pairs = [(points[:-1], points[1:]), (points[:, :-1], points[:, 1:])]
    return np.concatenate([np.concatenate(pair, axis=-1).reshape(-1, 4) for pair in pairs])


def levels(path: Path) -> None:
    def check(edges: NDArray[np.float64], *flags: str) -> Run:
        np.savetxt(path, edges, "%.17g", ",", header="ax,ay,bx,by", comments="")
        return measure(SEGDIST, "check", path, "--format", "json", "--exit-zero", *flags)

    grid = jittered_grid(1_000_000)
    base = check(grid)
    theirs = measure(sys.executable, "-c", SHAPELY, path)
    ours = json.loads(base[2])["files"][0]["minimum_clearance"]["distance"]
    print(f"Minimum clearance: segdist {ours}, shapely {theirs[2]}")
    long_edges = random.uniform(0, 707, (20, 4)) * [0, 1, 0, 1] + [-1000, 0, 2000, 0]
    results = {
        "`check`, 1,000,000 edges": base,
        "shapely, the same file": theirs,
        "`check`, 100,000 edges": check(jittered_grid(100_000)),
        "`check`, 1,000,000 edges and one at 1e300": check(np.vstack([grid, [[1e300, 1e300, 2e300, 1e300]]])),
        "`check`, 1,000,000 edges and 20 across them all": check(np.vstack([grid, long_edges])),
        "`check --near-miss 0.05 --crossings`, 1,000,000 edges": check(
            grid, "--near-miss", "0.05", "--crossings"
        ),
    }
    print("| run | time | memory | time ratio | memory ratio |\n|---|---|---|---|---|")
    for name, (seconds, memory, _) in results.items():
        print(
            f"| {name} | {seconds:.2f} s | {memory:.0f} MiB | {seconds / base[0]:.2f}× | {memory / base[1]:.2f}× |"
        )


def queries(path: Path) -> None:
    np.savetxt(path, random.uniform(-1000, 1000, (1_000_000, 6)), "%.17g", ",")
    print("\n| `certify`, 1,000,000 rows | time | memory |\n|---|---|---|")
    for format in ["table", "csv", "json"]:
        seconds, memory, _ = measure(
            SEGDIST, "certify", path, "--exit-zero", "--format", format, "--output", "/dev/null"
        )
        print(f"| `--format {format}` | {seconds:.2f} s | {memory:.0f} MiB |")


with tempfile.TemporaryDirectory() as folder:
    levels(Path(folder) / "level.csv")
    queries(Path(folder) / "queries.csv")
