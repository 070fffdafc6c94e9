"""Spreads an audit and a folder of levels over a Dask cluster.

Usage: python3 examples/cluster/spread.py FOLDER [SCHEDULER]

FOLDER has grids as `.txt` files, with a start S and an exit E. Without the address of a scheduler, it starts
a cluster on this machine. Every worker needs segdist, but not the files.
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import segdist
from distributed import Client

SHARDS = 8


def my_distance(p: Sequence[float], a: Sequence[float], b: Sequence[float]) -> float:
    """Replace this with your own function. This one forgets that A may equal B."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    t = max(0, min(1, ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy)))
    return math.hypot(p[0] - a[0] - t * dx, p[1] - a[1] - t * dy)


def audit(shard: tuple[int, int] | None = None) -> segdist.AuditReport:
    return segdist.audit(my_distance, world=1e6, max_abs=0.001, cases=80_000, shard=shard)


def verdict(level: bytes) -> str:
    return segdist.check(level, tiles=True, start="S", goal="E", radius=0.4).verdict


def spread(client: Any, folder: Path) -> tuple[segdist.AuditReport, dict[str, str]]:
    """The whole campaign's report, and the verdict of each level by its name."""
    paths = sorted(folder.glob("*.txt"))
    if not paths:
        raise ValueError(f"{folder} has no .txt files")
    shards = client.map(audit, [(index, SHARDS) for index in range(1, SHARDS + 1)])
    verdicts = client.map(verdict, [path.read_bytes() for path in paths])
    report = segdist.AuditReport.merge(client.gather(shards))
    return report, {path.name: found for path, found in zip(paths, client.gather(verdicts), strict=True)}


def main(folder: str, scheduler: str | None = None) -> int:
    with Client(scheduler) if scheduler else Client(dashboard_address=None) as client:
        report, verdicts = spread(client, Path(folder))
    print(report)
    for name, found in verdicts.items():
        print(f"{name}: {found}")
    return 0 if report.passed and set(verdicts.values()) == {"passed"} else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in [2, 3] else __doc__)
