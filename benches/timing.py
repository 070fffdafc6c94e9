"""Runs a command under GNU time."""

import subprocess
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

SEGDIST = Path(__file__).resolve().parent.parent / "target" / "release" / "segdist"


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def measure(*command: str | Path, repeats: int = 3) -> Run:
    """The least seconds of a few runs, peak MiB, and the output."""
    runs = []
    for _ in range(repeats):
        start = perf_counter()
        run = subprocess.run(
            ["time", "-f", "%M", *map(str, command)], capture_output=True, text=True, check=True
        )
        runs.append(Run(perf_counter() - start, int(run.stderr.split()[-1]) / 1024, run.stdout))
    return min(runs)
