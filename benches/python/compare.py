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


def race(jobs: dict[str, Callable[[], object]], calls: int) -> dict[str, tuple[float, float]]:
    """Each job's best time for a call, and its ratio to the first job's."""
    # The contestants take turns, so that a busy machine slows them alike.
    turns = [[timeit.timeit(job, number=calls) for job in jobs.values()] for _ in range(ROUNDS)]
    best = np.min(turns, axis=0) / calls
    return {name: (seconds, seconds / best[0]) for name, seconds in zip(jobs, best, strict=True)}


def main() -> None:
    p, a, b = np.random.default_rng(1).uniform(-1000, 1000, (3, PAIRS, 2))
    points, lines = shapely.points(p), shapely.linestrings(np.stack([a, b], axis=1))
    jobs: dict[str, Callable[[], object]] = {
        "`segdist.distance`": lambda: segdist.distance(p, a, b),
        "the textbook in NumPy": lambda: textbook(p, a, b),
        "`shapely.distance`, on geometries built before": lambda: shapely.distance(points, lines),
    }
    print("| a million pairs | time a pair | ratio |\n|---|---|---|")
    for name, (seconds, ratio) in race(jobs, calls=1).items():
        print(f"| {name} | {seconds / PAIRS * 1e9:.1f} ns | {ratio:.1f}× |")
    single_queries()


def single_queries() -> None:
    """Among 500 short fences in a field of 100 by 100."""
    starts = np.random.default_rng(1).uniform(0, 100, (500, 2))
    ends = starts + (3, 1)
    fences = shapely.linestrings(np.stack([starts, ends], axis=1))
    index, tree, space = segdist.Index(starts, ends), shapely.STRtree(fences), segdist.Space({"wall": fences})
    p, q, a, b = (50.3, 50.7), (53.1, 52.9), (48.2, 47.1), (55.5, 49.4)
    point, ring, right = shapely.Point(p), [a, b, q, (47.0, 54.0)], segdist.distance(p, a, b)
    jobs: dict[str, Callable[[], object]] = {
        "shapely's `STRtree.query` with `dwithin`": lambda: tree.query(point, "dwithin", 2),
        "`distance`": lambda: segdist.distance(p, a, b),
        "`within`": lambda: segdist.within(p, a, b, 2),
        "`project`": lambda: segdist.project(p, a, b),
        "`segment_distance`": lambda: segdist.segment_distance(p, q, a, b),
        "`closest_pair`": lambda: segdist.closest_pair(p, q, a, b),
        "`polyline_distance`, 4 vertices": lambda: segdist.polyline_distance(p, ring),
        "`signed_distance`, 4 vertices": lambda: segdist.signed_distance(p, [ring]),
        "`point_in_polygon`, 4 vertices": lambda: segdist.point_in_polygon(p, [ring]),
        "`certify`, a correct claim": lambda: segdist.certify(p, a, b, right),
        "`certify`, a wrong claim": lambda: segdist.certify(p, a, b, 3.5),
        "`exact.project`": lambda: segdist.exact.project(p, a, b),
        "`Index.any_within`": lambda: index.any_within(p, 2, to=q),
        "`Index.within`": lambda: index.within(p, 2),
        "`Index.nearest`": lambda: index.nearest(p),
        "`Index.k_nearest`, 3": lambda: index.k_nearest(p, 3),
        "`Space.clearance`": lambda: space.clearance(p),
        "`Space.fits`": lambda: space.fits(p, 0.5),
        "`Space.widest_radius`": lambda: space.widest_radius(p, q),
    }
    print("\n| one query on tuples | time | ratio |\n|---|---|---|")
    for name, (seconds, ratio) in race(jobs, calls=2000).items():
        print(f"| {name} | {seconds * 1e6:.2f} µs | {ratio:.2f}× |")


if __name__ == "__main__":
    main()
