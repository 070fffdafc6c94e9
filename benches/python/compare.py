"""Times the Python package against shapely and NumPy. Prints a Markdown table."""

import timeit
from collections.abc import Callable

import numpy as np
import segdist
import shapely
from numpy.typing import NDArray

PAIRS = 1_000_000
ROUNDS = 9

Floats = NDArray[np.float64]


def textbook(p: Floats, a: Floats, b: Floats) -> Floats:
    ab, ap = b - a, p - a
    t = np.clip(np.einsum("ij,ij->i", ap, ab) / np.einsum("ij,ij->i", ab, ab), 0, 1)
    offset = ap - t[:, None] * ab
    distances: Floats = np.sqrt(np.einsum("ij,ij->i", offset, offset))
    return distances


def main() -> None:
    p, a, b = np.random.default_rng(1).uniform(-1000, 1000, (3, PAIRS, 2))
    points, lines = shapely.points(p), shapely.linestrings(np.stack([a, b], axis=1))
    jobs: dict[str, Callable[[], object]] = {
        "`segdist.distance`": lambda: segdist.distance(p, a, b),
        "the textbook in NumPy": lambda: textbook(p, a, b),
        "`shapely.distance`, on geometries built before": lambda: shapely.distance(points, lines),
    }
    # The contestants take turns, so that a busy machine slows them alike.
    best = np.min([[timeit.timeit(job, number=1) for job in jobs.values()] for _ in range(ROUNDS)], axis=0)
    print("| a million pairs | time a pair | ratio |\n|---|---|---|")
    for name, seconds in zip(jobs, best, strict=True):
        print(f"| {name} | {seconds / PAIRS * 1e9:.1f} ns | {seconds / best[0]:.1f}× |")
    one = min(timeit.repeat(lambda: segdist.distance((1.0, 2.0), (0.0, 0.0), (4.0, 1.0)), number=2000))
    print(f"\nOne call on tuples takes {one / 2000 * 1e9:.0f} ns.")


if __name__ == "__main__":
    main()
